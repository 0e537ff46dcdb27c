"""Gets uv, which knows where to find Pythons and PyTorch's builds for the CPU."""

from __future__ import annotations

import os
import sys

from launcher import pip
from launcher.shell import Shell

REQUIREMENT = "uv>=0.9"


def install(shell: Shell) -> str:
    """Returns the path of the launcher's own uv. One on the PATH might be too old."""
    folder = shell.folder / "uv"
    path = "Scripts/{}.exe" if os.name == "nt" else "bin/{}"
    program = str(folder / path.format("uv"))
    if shell.ask([program, "--version"]) is None:
        shell.run([sys.executable, "-m", "venv", "--clear", str(folder)])
        # uv is no Python program, so the age of this Python does not matter to it.
        options = [*pip.WHEELS_ONLY, "--ignore-requires-python"]
        pip.install(str(folder / path.format("python")), [*options, REQUIREMENT], shell)
    return program
