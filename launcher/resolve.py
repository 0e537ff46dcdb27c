"""Checks that the dependencies have wheels for every computer and Python that we claim.

    python3 -m launcher.resolve

It needs the network, and installs nothing but uv.
"""

from __future__ import annotations

import os
import sys

from launcher import uv
from launcher.failures import Failure
from launcher.main import ROOT
from launcher.packages import FOR_LISTENING, LINUX_TORCH, NEVER_USED, WHISPER, name_of
from launcher.pythons import Computer
from launcher.shell import Shell

# Each has uv's name for its platform.
CLAIMED = {
    "Windows, x86-64": (Computer("win32", "x86_64"), "x86_64-pc-windows-msvc"),
    "macOS 14, Arm": (Computer("darwin", "aarch64", 14), "aarch64-apple-darwin"),
    "macOS 13, Arm": (Computer("darwin", "aarch64", 13), "aarch64-apple-darwin"),
    "macOS 12, Arm": (Computer("darwin", "aarch64", 12), "aarch64-apple-darwin"),
    "macOS 14, Intel": (Computer("darwin", "x86_64", 14), "x86_64-apple-darwin"),
    "macOS 12, Intel": (Computer("darwin", "x86_64", 12), "x86_64-apple-darwin"),
    "Linux, x86-64": (Computer("linux", "x86_64"), "x86_64-manylinux_2_28"),
    "Linux, Arm": (Computer("linux", "aarch64"), "aarch64-manylinux_2_28"),
}


def main() -> int:
    shell = Shell(ROOT / ".launcher")
    status = 0
    for name, (computer, platform) in CLAIMED.items():
        for minor in sorted(computer.versions):
            try:
                result = resolve(computer, platform, minor, shell)
            except Failure as failure:
                result = f"FAILED. {failure}"
                status = 1
            print(f"{name}, Python 3.{minor}: {result}", flush=True)
    return status


def resolve(computer: Computer, platform: str, minor: int, shell: Shell) -> str:
    program = uv.install(shell)
    left_out = NEVER_USED | FOR_LISTENING if computer.why_no_listening else NEVER_USED
    excludes = shell.folder / "excludes.txt"
    excludes.write_text("\n".join(left_out), encoding="utf-8")
    pins = shell.folder / "pins.txt"
    pins.write_text(f"{LINUX_TORCH}; sys_platform == 'linux'", encoding="utf-8")
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = f"{computer.macos}.0"

    command = [program, "pip", "compile", str(ROOT / "pyproject.toml"), "--quiet"]
    command += ["--python", sys.executable, "--no-header", "--no-annotate"]
    command += ["--python-platform", platform, "--python-version", f"3.{minor}"]
    command += ["--only-binary", ":all:", "--no-binary", WHISPER]
    command += ["--excludes", str(excludes), "--constraints", str(pins)]
    chosen = {name_of(line) for line in shell.run(command).splitlines()}
    return "everything" if chosen >= FOR_LISTENING else "typing and the voice"


if __name__ == "__main__":
    sys.exit(main())
