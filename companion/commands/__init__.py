"""Every command that the games share."""
