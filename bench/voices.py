"""Synthetic speakers: Piper's neural voices, and flite's older ones."""

import hashlib
import re
import subprocess
import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

from bench.table import CACHE
from companion.speech.audio import RATE, Samples, read_all

PIPER = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
}
FLITE = ("rms", "slt", "awb")
VOICES = (*PIPER, *FLITE)


def synthesise(text: str, voice: str) -> Samples:
    """Speak the text at 16 kHz, with a moment of silence on each side."""
    return padded(spoken(text, voice))


def padded(*sounds: Samples) -> Samples:
    return np.pad(np.concatenate(sounds), (RATE * 2 // 5, RATE * 4 // 5))


def spoken(text: str, voice: str) -> Samples:
    """Speak the text with no silence around it. It is cached, as Piper varies each time."""
    said = re.sub(r"(\b|(?<=\d))d(?=\d)", " dee ", text).replace("DR", "dee are")
    path = CACHE / f"{voice}-{hashlib.sha256(said.encode()).hexdigest()[:16]}.flac"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, _made(said, voice), RATE)
    sound: Samples = soundfile.read(path, dtype="float32")[0]
    return sound


def _made(text: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.wav"
        if voice in FLITE:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        else:
            with wave.open(str(path), "wb") as file:
                _piper(voice).synthesize_wav(text if text[-1] in ".?!" else f"{text}.", file)
        speech = read_all(path)
    speech *= 0.7 / np.abs(speech).max()
    audible = np.flatnonzero(np.abs(speech) > 0.01)
    return speech[audible[0] : audible[-1]]


@cache
def _piper(voice: str) -> Any:
    from piper import PiperVoice

    hf_hub_download("rhasspy/piper-voices", f"{PIPER[voice]}.json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", PIPER[voice]))
