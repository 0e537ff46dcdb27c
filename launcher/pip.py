"""Calls pip."""

from __future__ import annotations

from launcher.failures import Cause, Failure
from launcher.shell import Shell

# A GM has no compiler. Without this, pip tries to build what has no wheel, and fails obscurely.
WHEELS_ONLY = ["--only-binary", ":all:"]


def command(python: str, arguments: list[str]) -> list[str]:
    # pip compiles on one core, so the installer does that afterwards on all of them.
    options = ["--disable-pip-version-check", "--no-input", "--no-compile"]
    return [python, "-m", "pip", "install", *options, *arguments]


def install(python: str, arguments: list[str], shell: Shell) -> None:
    try:
        shell.run(command(python, arguments))
    except Failure as failure:
        if failure.cause is not Cause.NO_BUILD:
            raise
        # pip says the same when a server refuses it, and tells them apart only when verbose.
        shell.run(command(python, ["-vv", *arguments]))
