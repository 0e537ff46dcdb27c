"""Which Pythons the dependencies have wheels for, and finding or fetching one."""

from __future__ import annotations

import json
import platform
import sys
from dataclasses import dataclass

from launcher import uv
from launcher.failures import Cause, Failure
from launcher.shell import Shell, say

# Minor versions of Python 3, the best first. `python -m launcher.resolve` checks them.
VERSIONS = (13, 12, 11, 14)
# The builds of onnxruntime for Python 3.14 need macOS 14.
VERSIONS_BEFORE_MACOS_14 = (13, 12, 11)
PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}

# A Python that lacks one of these modules cannot run the companion, and so gives no answer.
DESCRIBE = """
import ctypes, json, os, platform, sqlite3, ssl, sys, sysconfig
from importlib.util import find_spec
windows = sys.platform == "win32"
print(json.dumps({
    "executable": getattr(sys, "_base_executable", sys.executable),
    "home": os.path.realpath(sys.base_prefix),
    "minor": sys.version_info[1],
    "processor": sysconfig.get_platform().split("-")[-1] if windows else platform.machine(),
    "standard": platform.python_implementation() == "CPython"
        and sys.maxsize > 2**32 and not sysconfig.get_config_var("Py_GIL_DISABLED"),
    "has_venv": find_spec("ensurepip") is not None,
}))
"""


@dataclass(frozen=True)
class Python:
    executable: str  # It is outside any environment, so it outlasts one that is deleted.
    home: str
    minor: int
    processor: str
    standard: bool
    has_venv: bool

    @property
    def identity(self) -> str:
        """Is the same for a Python and for every environment that is made from it."""
        return f"3.{self.minor} {self.processor} {self.home}"

    @property
    def can_run_companion(self) -> bool:
        return self.minor >= min(VERSIONS) and self.has_venv


@dataclass(frozen=True)
class Computer:
    system: str  # As in sys.platform.
    processor: str  # The one that its Python should be built for.
    macos: int = 0

    @classmethod
    def this_one(cls) -> Computer:
        system = platform.system()
        if system == "Windows":
            # Windows on Arm lacks several wheels, but runs x86-64 programs.
            return cls("win32", "x86_64")
        if system == "Darwin":
            # An Intel Python is told that the processor is Intel's. The kernel's name is true.
            processor = "aarch64" if "ARM64" in platform.version() else "x86_64"
            return cls("darwin", processor, int(platform.mac_ver()[0].split(".")[0]))
        return cls(sys.platform, _processor(platform.machine()))

    @property
    def versions(self) -> tuple[int, ...]:
        if self.system == "darwin" and self.macos < 14:
            return VERSIONS_BEFORE_MACOS_14
        return VERSIONS

    @property
    def why_no_listening(self) -> str:
        """Is empty unless it is known beforehand that listening cannot be installed."""
        if self.system == "darwin" and self.processor == "x86_64":
            return "PyTorch is no longer made for Intel Macs."
        if self.system == "darwin" and self.macos < 13:
            return "It needs macOS 13 or later."
        return ""

    def suits(self, python: Python) -> bool:
        return (
            python.standard
            and python.has_venv
            and python.minor in self.versions
            and _processor(python.processor) == self.processor
        )


def describe(command: list[str], shell: Shell) -> Python | None:
    answer = shell.ask([*command, "-I", "-c", DESCRIBE])
    if not answer:
        return None
    return Python(**json.loads(answer.splitlines()[-1]))


def find(computer: Computer, shell: Shell) -> Python | None:
    """Looks for a suitable Python under its usual names."""
    for minor in computer.versions:
        command = ["py", f"-3.{minor}"] if computer.system == "win32" else [f"python3.{minor}"]
        python = describe(command, shell)
        if python and computer.suits(python):
            return python
    return None


def fetch(computer: Computer, shell: Shell) -> Python:
    """Has uv download a suitable Python, unless it has one already."""
    version = f"3.{computer.versions[0]}"
    say(f"Fetching Python {version}, because no Python here has all that the companion needs.")
    request = f"cpython-{version}"
    if computer.system != "linux":
        system = "windows" if computer.system == "win32" else "macos"
        request += f"-{system}-{computer.processor}-none"
    program = uv.install(shell)
    shell.run([program, "python", "install", "--no-bin", "--no-registry", request])
    path = shell.ask([program, "python", "find", "--system", "--managed-python", request])
    python = describe([path], shell) if path else None
    if python is None:
        raise Failure(Cause.NO_BUILD, f"Python {version}")
    return python


def _processor(name: str) -> str:
    return PROCESSORS.get(name.lower(), name.lower())
