"""Installs what Linux needs for sound. Windows and macOS need nothing."""

from __future__ import annotations

import ctypes.util
import importlib.util
import shutil
from contextlib import suppress

from launcher.failures import Failure
from launcher.shell import Shell, say

SOUND_PACKAGES = {"portaudio": "libportaudio2", "espeak-ng": "espeak-ng"}
VIRTUAL_MICROPHONE = ["pulseaudio", "pulseaudio-utils", "libasound2-plugins"]


def install(shell: Shell, testing: bool) -> None:
    missing = [name for lib, name in SOUND_PACKAGES.items() if not ctypes.util.find_library(lib)]
    if not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    if testing and shutil.which("dpkg-query"):
        missing += [name for name in VIRTUAL_MICROPHONE if not _is_installed(name, shell)]
    if not missing:
        return

    names = ", ".join(missing)
    apt = ["apt-get", "-qq"]
    if shell.ask(["id", "-u"]) != "0":
        apt = ["sudo", *apt]
    if not (shutil.which("apt-get") and shutil.which(apt[0])):
        say(f"For sound, install your system's {names}.")
        return

    say(f"Installing {names}. This may ask for your password.")
    with suppress(Failure):  # One broken source need not stop the rest.
        shell.run([*apt, "update"])
    try:
        shell.run([*apt, "install", "--yes", *missing])
    except Failure as failure:
        say(f"Couldn't install them, so there may be no sound. {failure}")


def _is_installed(name: str, shell: Shell) -> bool:
    status = shell.ask(["dpkg-query", "--show", "--showformat=${Status}", name])
    return "ok installed" in (status or "")
