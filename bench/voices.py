"""Synthetic speakers: Piper's neural voices, and flite's older ones."""

import subprocess
import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download

from companion.voice.audio import RATE, Samples, read_blocks

PIPER = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
}
FLITE = ("rms", "slt", "awb")
VOICES = (*PIPER, *FLITE)


def synthesise(text: str, voice: str) -> Samples:
    """The text spoken at 16 kHz, with a moment of silence on each side."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.wav"
        if voice in FLITE:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        else:
            with wave.open(str(path), "wb") as file:
                _piper(voice).synthesize_wav(text if text[-1] in ".?!" else f"{text}.", file)
        speech = np.concatenate(list(read_blocks(path)))
    return np.pad(0.7 * speech / np.abs(speech).max(), (RATE // 4, RATE * 3 // 4))


@cache
def _piper(voice: str) -> Any:
    from piper import PiperVoice

    hf_hub_download("rhasspy/piper-voices", f"{PIPER[voice]}.json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", PIPER[voice]))
