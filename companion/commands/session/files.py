"""Bringing in a file without leaving the table."""

import re
import shlex
from contextlib import suppress
from pathlib import Path

from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.language.words import clean
from companion.rules import Commands, Outcome, WithSideEffect, Write, pointer, setup
from companion.storage.library.watched import ASKED_FOR, WatchedFile, version_of

commands = Commands[SessionContext]("Scenes and prep")

_FOR_POWERSHELL = re.compile(r"(?:& *)?'(.*)'")


@commands.add("import friday.md", final=True)
def import_file(context: SessionContext, *, text: str) -> WithSideEffect:
    """Have the open table bring in a file or a folder. Type its path, or drag it to the window."""
    path = next(filter(version_of, _paths_meant(text)), None)
    if not path:
        advice = ["Type the whole of its path, or drag the file to this window."]
        raise Refusal(Reason.NOT_FOUND, "There is no such file.", advice)
    asked = WatchedFile(clean(str(path.resolve())), ASKED_FOR)

    def ask() -> None:
        with context.library.changing():
            context.library.watch(asked)

    notice = f"The open table will read {clean(path.name)}."
    return WithSideEffect(Outcome(setup("Importing."), details=[notice]), Write(ask))


@commands.add("list imported files", query=True)
def list_files(context: SessionContext) -> Outcome:
    """Show the files that are read again whenever you save them."""
    paths = [each.path for each in context.library.watched() if version_of(Path(each.path))]
    if not paths:
        return Outcome("You have imported none.")
    return Outcome(pointer(f"{counted(len(paths), 'file')}, on screen."), details=paths)


def _paths_meant(text: str) -> list[Path]:
    """Each terminal has its own way of quoting a path that is dragged to it."""
    ways = [text, text.strip("\"' ")]
    if quoted := _FOR_POWERSHELL.fullmatch(text):
        ways.append(quoted[1].replace("''", "'"))
    with suppress(ValueError):
        ways += shlex.split(text)[:1]
    paths = []
    for way in filter(None, ways):
        with suppress(RuntimeError):  # "~somebody" may be nobody.
            paths.append(Path(way).expanduser())
    return paths
