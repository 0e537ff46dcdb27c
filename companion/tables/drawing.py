"""Rolling on a table, and following its entries to other tables."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from companion import limits
from companion.dice import Dice, Roll, parse
from companion.errors import Refusal
from companion.tables.table import Entry, Table, Tables

_DICE_IN_TEXT = re.compile(r"\{([^:}]+):? ?(.*?)\}")


@dataclass(frozen=True)
class Draw:
    table: Table
    face: int
    entry: Entry
    text: str
    """The entry's text with its dice rolled."""
    amounts: tuple[Roll, ...] = ()
    passed_over: bool = False
    """The entry only led to other draws."""


class Drawing:
    """The draws and rolls of one command, in the order that they were made."""

    def __init__(self, tables: Tables, dice: Dice, world: str | None = None) -> None:
        self._tables, self._dice, self._world = tables, dice, world
        self.draws: list[Draw] = []
        self.rolls: list[Roll] = []

    @property
    def results(self) -> list[Draw]:
        return [draw for draw in self.draws if not draw.passed_over]

    def roll(self, name: str, skip: Collection[int] = ()) -> None:
        while (face := self._roll(self._tables[name].die).total) in skip:
            pass
        self.look_up(name, face)

    def look_up(self, name: str, number: int) -> None:
        table = self._tables[name]
        if min(table.entries) < number < max(table.entries) and number not in table.entries:
            raise Refusal(f"{table.title} has no {number}.")
        if number not in table.entries:
            raise Refusal(f"{table.title} runs from {min(table.entries)} to {max(table.entries)}.")
        if len(self.draws) == limits.DRAWS_PER_COMMAND:
            raise Refusal(f"One command can draw {limits.DRAWS_PER_COMMAND} entries at most.")

        entry = table.entries[number]
        if entry.world not in (None, self._world):
            text = f"{entry.text} This is {self._world}, so it is rolled again."
            self.draws.append(Draw(table, number, entry, text, passed_over=True))
            self.roll(name)
            return

        amounts = tuple(self._roll(dice) for dice, _ in _DICE_IN_TEXT.findall(entry.text))
        rolls = iter(amounts)
        text = _DICE_IN_TEXT.sub(lambda match: _filled(next(rolls), match[2]), entry.text)
        self.draws.append(Draw(table, number, entry, text, amounts, entry.redirect))
        for other in entry.draws:
            self.roll(other, entry.skip)

    def _roll(self, notation: str) -> Roll:
        self.rolls.append(self._dice.roll(parse(notation)))
        return self.rolls[-1]


def _filled(roll: Roll, options: str) -> str:
    """The die's faces are shared evenly among the options."""
    if not options:
        return str(roll.total)
    listed = options.split("|")
    return listed[(roll.total - 1) * len(listed) // roll.sides[0]]
