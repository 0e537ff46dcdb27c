"""Finds microphones and speakers by name."""

import re
from typing import Any, Literal, TypeAlias

from companion.common.errors import Lacking, Trouble

Kind: TypeAlias = Literal["input", "output"]

_DEVICE_WORDS = {"input": "microphone", "output": "speaker"}


def sounddevice() -> Any:
    """Import the sounddevice package, which is left until now as it fails without PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        raise Lacking("No PortAudio. On Linux, run: sudo apt install libportaudio2") from error
    return sounddevice


def connected(kind: Kind) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for device in sounddevice().query_devices():
        if device[f"max_{kind}_channels"]:
            # ALSA's card number changes from one plugging-in to the next.
            found.setdefault(re.sub(r" \(hw:\d+,\d+\)$", "", device["name"]), device)
    return found


def find(kind: Kind, name: str) -> Any:
    """Return the device of that name, or with no name the system's own choice."""
    try:
        return connected(kind)[name] if name else sounddevice().query_devices(kind=kind)
    except (KeyError, sounddevice().PortAudioError) as error:
        raise missing(kind, name) from error


def missing(kind: Kind, name: str) -> Trouble:
    if name:
        return Trouble(
            f"No {_DEVICE_WORDS[kind]}. Connect {name}, or choose another: companion settings"
        )
    return Trouble(f"No {_DEVICE_WORDS[kind]}. Connect one, and I will find it.")
