"""Makes the sounds that the companion plays: its voice and its tones."""
