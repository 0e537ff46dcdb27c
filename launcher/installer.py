"""Brings the environment up to date, doing no more than is needed."""

from __future__ import annotations

import hashlib
import sys
from dataclasses import replace
from pathlib import Path

from launcher import pythons
from launcher.environment import Environment, Record
from launcher.failures import Cause, Failure
from launcher.packages import Packages
from launcher.pythons import Computer, Python
from launcher.shell import Shell, say


class Installer:
    def __init__(
        self, root: Path, environment: Environment, computer: Computer, shell: Shell
    ) -> None:
        self._root = root
        self._environment = environment
        self._computer = computer
        self._shell = shell
        # An update of macOS can make listening possible, so the computer counts too.
        wanted = (root / "pyproject.toml").read_bytes() + repr(computer).encode()
        self._project = hashlib.sha256(wanted).hexdigest()

    def ensure(self, extras: set[str], wants_listening: bool) -> None:
        """Installs what is missing. If nothing is, it needs no network and writes nothing."""
        record = self._valid_record()
        if record is None or not self._is_enough(record, extras, wants_listening):
            with self._shell.alone():
                record = self._update(extras, wants_listening)
        if record.why_no_listening and wants_listening:
            say(f"Typing and the voice are installed, but not listening. {record.why_no_listening}")

    def _update(self, extras: set[str], wants_listening: bool) -> Record:
        record = self._valid_record()
        if record and self._is_enough(record, extras, wants_listening):
            return record  # Another window has done it meanwhile.
        try:
            return self._install(record, extras)
        except Failure as failure:
            # A game should not be held up by an update that can wait.
            record = self._valid_record()
            if not (record and record.project and extras <= set(record.extras)):
                raise
            say(f"Couldn't update, so it starts with the packages that it has. {failure}")
            return record

    def _valid_record(self) -> Record | None:
        """Returns the record, if the environment runs and belongs to this folder and its Python."""
        python = pythons.describe([self._environment.python], self._shell)
        if python is None:
            return None
        here = Record(str(self._environment.folder), python.identity)
        record = self._environment.record()
        if record is None:
            # It was made by hand, or by an earlier run.py, or its making was cut short.
            has_pip = self._shell.ask([self._environment.python, "-m", "pip", "--version"])
            return here if has_pip else None
        if (record.folder, record.python) != (here.folder, here.python):
            return None
        return record

    def _is_enough(self, record: Record, extras: set[str], wants_listening: bool) -> bool:
        if record.project != self._project or not extras <= set(record.extras):
            return False
        return not (wants_listening and record.try_again)

    def _install(self, record: Record | None, extras: set[str]) -> Record:
        earlier = self._environment.record()
        if earlier:
            extras = extras | set(earlier.extras)
        say(f"Installing GM Companion. This takes a few minutes, once. Log: {self._shell.log}")

        python, not_fetched = self._choose_python(record)
        say(f"[1/4] Python 3.{python.minor}")
        if record is None or record.python != python.identity:
            record = self._environment.make_afresh(python, self._shell)
        packages = Packages(self._root, self._environment, self._shell)

        say("[2/4] Typing and the voice")
        if record.project != self._project or extras != set(record.extras):
            try:
                packages.install_companion(sorted(extras))
            except Failure as failure:
                if not_fetched and failure.cause is Cause.NO_BUILD:
                    raise not_fetched from failure  # The right Python would have had that build.
                raise
        record = replace(record, project=self._project, extras=sorted(extras))
        self._environment.remember(
            replace(record, why_no_listening="Its installation was cut short.", try_again=True)
        )

        say("[3/4] Listening, which is the largest part")
        why, try_again = self._install_listening(packages, not_fetched)
        say("[4/4] Getting ready")
        packages.compile()
        record = replace(record, why_no_listening=why, try_again=try_again)
        self._environment.remember(record)
        return record

    def _choose_python(self, record: Record | None) -> tuple[Python, Failure | None]:
        """Returns a suitable Python; or else one that may do for typing, with the reason."""
        running = pythons.describe([sys.executable], self._shell)
        present = pythons.describe([self._environment.python], self._shell) if record else None
        # An environment that works is kept. After a failure, the GM may be trying another Python.
        order = [present, running] if record and record.project else [running, present]
        at_hand = [python for python in order if python]
        for python in at_hand:
            if self._computer.suits(python):
                return python, None
        try:
            found = pythons.find(self._computer, self._shell)
            return found or pythons.fetch(self._computer, self._shell), None
        except Failure as failure:
            for python in at_hand:
                if python.can_run_companion:
                    return python, failure
            raise

    def _install_listening(
        self, packages: Packages, not_fetched: Failure | None
    ) -> tuple[str, bool]:
        """Returns why listening was left out, if it was, and whether to try again."""
        if self._computer.why_no_listening:
            return self._computer.why_no_listening, False
        if not_fetched:
            why = f"It needs another Python, which couldn't be fetched. {not_fetched}"
            return why, True
        try:
            packages.install_listening(self._computer)
        except Failure as failure:
            return str(failure), failure.cause is not Cause.NO_BUILD
        return "", False
