"""Leaves a shortcut that opens the table."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from launcher.failures import Failure
from launcher.pythons import Computer
from launcher.shell import Shell, say

NAME = "GM Companion"
WINDOWS_STARTER = "Start on Windows.bat"
MAC_STARTER = "Start on Mac.command"


def offer(root: Path, computer: Computer, shell: Shell) -> None:
    try:
        if input("Leave a shortcut on the desktop? [Y/n] ").strip().lower() in ("", "y", "yes"):
            leave(root, computer, shell)
    except EOFError:
        return
    except (Failure, OSError) as error:
        say(f"Couldn't leave a shortcut. {error}")


def leave(root: Path, computer: Computer, shell: Shell) -> None:
    if computer.system == "win32":
        shell.run(["powershell", "-NoProfile", "-Command", _link_script(root)])
        say(f"{NAME} is on your desktop.")
    elif computer.system == "darwin":
        script = f"#!/bin/sh\nexec sh {shlex.quote(str(root / MAC_STARTER))}\n"
        _write_program(Path.home() / "Desktop" / f"{NAME}.command", script)
        say(f"{NAME} is on your desktop.")
    else:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
        _write_program(data / "applications" / "gm-companion.desktop", _desktop_entry(root))
        say(f"{NAME} is in your menu of applications.")


def _link_script(root: Path) -> str:
    # Windows is asked for the desktop, because OneDrive moves it.
    return (
        f"$path = Join-Path ([Environment]::GetFolderPath('Desktop')) '{NAME}.lnk'; "
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($path); "
        f"$link.TargetPath = {_for_powershell(root / WINDOWS_STARTER)}; "
        f"$link.WorkingDirectory = {_for_powershell(root)}; "
        "$link.Save()"
    )


def _for_powershell(path: Path) -> str:
    """Quotes a path. PowerShell takes curly apostrophes for quotes too."""
    return "'" + re.sub("(['‘’])", r"\1\1", str(path)) + "'"


def _desktop_entry(root: Path) -> str:
    # The folder goes in Path, which needs none of the quoting that Exec does.
    folder = str(root).replace("\\", "\\\\")
    return (
        f"[Desktop Entry]\nType=Application\nName={NAME}\n"
        f"Path={folder}\nExec=python3 run.py\nTerminal=true\nCategories=Game;\n"
    )


def _write_program(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)
