"""Loads sounddevice late, since importing it fails on a machine without PortAudio."""

from typing import Any

from companion.errors import Trouble


def sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise Trouble("No PortAudio. On Linux, run: sudo apt install libportaudio2") from error
    return sounddevice
