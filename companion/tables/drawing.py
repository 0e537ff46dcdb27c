"""Rolling on a table, and following its entries to other tables."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.dice import Dice, Roll, parse
from companion.dice.odds import totals_of
from companion.tables import cues
from companion.tables.history import DrawHistory
from companion.tables.table import Entry, Table, Tables, with_sides

_DICE_IN_TEXT = re.compile(r"\{([^:}]+):? ?(.*?)\}")
_NAME_WHEN_ALL_SECRET = "On screen"
_MOST_THROWS_FOR_A_NEW_ROW = 20


@dataclass(frozen=True)
class Draw:
    table: Table
    face: int
    entry: Entry
    name: str
    text: str
    """These two are the entry's, with its dice rolled."""
    amounts: tuple[Roll, ...] = ()
    passed_over: bool = False
    """The entry only led to other draws, or is a part of one."""
    secret: str = ""
    """The entry's secret, with its dice rolled."""
    secret_amounts: tuple[Roll, ...] = ()
    secret_draws: tuple["Draw", ...] = ()
    """Where the secret led."""


class Drawing:
    """The draws and rolls of one command, in the order that they were made.

    Those that a secret calls for are not listed here. They stay inside the draw that has it.
    """

    def __init__(
        self,
        tables: Tables,
        dice: Dice,
        world: str | None = None,
        drawn_before: Callable[[Table], Collection[int]] = lambda _: (),
    ) -> None:
        """`drawn_before` gives the first number of each row that a table has given already."""
        self._tables, self._dice, self._world = tables, dice, world
        self.draws: list[Draw] = []
        self.rolls: list[Roll] = []
        self.history = DrawHistory(drawn_before)
        # Counted apart, so that no secret decides whether a command is refused.
        self._draw_count, self._secret_draw_count = count(1), count(1)

    @property
    def results(self) -> list[Draw]:
        return [draw for draw in self.draws if not draw.passed_over]

    def roll(
        self, name: str, skip: Collection[int] = (), bonus: int = 0, repeats: bool = True
    ) -> None:
        """Draws a row. Without `repeats`, it is one that has not been drawn yet."""
        table = self._tables[name]
        if not (repeats and table.repeats):
            return self._roll_a_new_row(table, skip, bonus)
        for _ in range(limits.DICE_PER_ROLL):
            face = _face_for(self._throw(table, bonus), table, bonus)
            if face not in skip and table.entry_at(face):
                return self.look_up(name, face)
        raise _too_few_rows(table)

    def _roll_a_new_row(self, table: Table, skip: Collection[int], bonus: int) -> None:
        faces = {_face_for(total + bonus, table, bonus) for total in _totals(table.die)}
        rows = {
            face: entry.roll
            for face in sorted(faces)
            if face not in skip and (entry := table.entry_at(face))
        }
        if not rows:
            raise _too_few_rows(table)
        unused = self.history.unused(table, set(rows.values()))
        left = [face for face, row in rows.items() if row in unused]
        for _ in range(_MOST_THROWS_FOR_A_NEW_ROW):
            if (face := _face_for(self._throw(table, bonus), table, bonus)) in left:
                break
        else:  # The last rows of a long table might take thousands of throws.
            face = left[self._roll(with_sides(len(left))).total - 1]
        self.history.add(table, rows[face])
        self.look_up(table.name, face)

    def _throw(self, table: Table, bonus: int) -> int:
        return self._roll(f"{table.die}{bonus:+}" if bonus else table.die).total

    def look_up(self, name: str, number: int) -> None:
        table = self._tables[name]
        if not (entry := table.entry_at(number)):
            lowest, highest = min(table.entries), max(table.entries)
            if lowest < number < highest:
                raise Refusal(Reason.NOT_FOUND, f"{table.title} has no {number}.")
            raise Refusal(Reason.OUT_OF_RANGE, f"{table.title} runs from {lowest} to {highest}.")
        if next(self._draw_count) > limits.DRAWS_PER_COMMAND:
            raise Refusal(
                Reason.OUT_OF_RANGE,
                f"One command can draw {limits.DRAWS_PER_COMMAND} entries at most.",
            )

        if table.origin:
            self.history.add(table, entry.roll)
        draw = Draw(table, number, entry, entry.name or _NAME_WHEN_ALL_SECRET, entry.text)
        if table.origin:
            place = len(self.draws)
            self._follow_cues(draw)
            if entry.secret:
                self.draws[place] = self._with_secret(self.draws[place])
        elif entry.world in (None, self._world):
            self._follow_data(draw)
        else:
            text = f"{entry.text} This is {self._world}, so it is rolled again."
            self.draws.append(replace(draw, text=text, passed_over=True))
            self.roll(name)

    def _follow_data(self, draw: Draw) -> None:
        entry = draw.entry
        amounts = tuple(self._roll(dice) for dice, _ in _DICE_IN_TEXT.findall(entry.text))
        rolls = iter(amounts)
        text = _DICE_IN_TEXT.sub(lambda match: _filled(next(rolls), match[2]), entry.text)
        self.draws.append(replace(draw, text=text, amounts=amounts, passed_over=entry.redirect))
        for other in entry.draws:
            self.roll(other, entry.skip)

    def _follow_cues(self, draw: Draw) -> None:
        place, amounts = len(self.draws), list[Roll]()
        self.draws.append(draw)
        leads = [lead for lead in cues.leads(draw.entry, draw.table, self._tables) if lead.table]

        def amount(dice: re.Match[str]) -> str:
            if dice["named"] or len(amounts) == cues.MOST_DICE:
                return dice[0]
            amounts.append(self._roll(cues.notation(dice[0])))
            return str(amounts[-1].total)

        def filled(text: str) -> str:
            parts = cues.LINK.split(text)
            return "".join(
                self._inline(part, draw.table) if n % 2 else cues.DICE.sub(amount, part)
                for n, part in enumerate(parts)
            )

        name, text = filled(draw.name), filled(draw.text)
        # Prose stays the result, or what it led to would be spoken in its place.
        only_leads = draw.table.kind != "prose" and any(lead.alone for lead in leads)
        self.draws[place] = replace(
            draw, name=name, text=text, amounts=tuple(amounts), passed_over=only_leads
        )
        for lead in leads:
            assert lead.table
            for _ in range(self._roll(lead.times).total):
                self._roll_from(draw.table, lead.table)

    def _with_secret(self, draw: Draw) -> Draw:
        """Follows the entry's secret as if it were an entry, in a drawing of its own."""
        apart = Drawing(self._tables, self._dice, self._world)
        apart.history = self.history
        apart._draw_count = apart._secret_draw_count = self._secret_draw_count
        entry = Entry(draw.entry.roll, draw.entry.secret)
        try:
            apart._follow_cues(Draw(draw.table, draw.face, entry, entry.name, ""))
        except Refusal as refusal:  # A refusal is spoken, and would tell of the secret.
            return replace(draw, secret=f"{entry.name} (Not rolled. {refusal})")
        secret, *led_to = apart.draws
        return replace(
            draw, secret=secret.name, secret_amounts=secret.amounts, secret_draws=tuple(led_to)
        )

    def _inline(self, link: str, table: Table) -> str:
        if not (other := cues.linked(link, table, self._tables)):
            return f"[[{link}]]"
        place = len(self.draws)
        self._roll_from(table, other)
        place = next(n for n in range(place, len(self.draws)) if not self.draws[n].passed_over)
        self.draws[place] = replace(self.draws[place], passed_over=True)
        return self.draws[place].name

    def _roll_from(self, table: Table, other: Table) -> None:
        skip = cues.faces_leading_back(table, self._tables) if other is table else ()
        self.roll(other.name, skip)

    def _roll(self, notation: str) -> Roll:
        self.rolls.append(self._dice.roll(parse(notation)))
        return self.rolls[-1]


@cache
def _totals(die: str) -> list[int]:
    return totals_of(parse(die))


def _face_for(total: int, table: Table, bonus: int) -> int:
    """A total that a bonus takes off the table, or into a gap, goes to the nearest row."""
    if not bonus or table.entry_at(total):
        return total
    return min(table.entries, key=lambda face: (abs(face - total), -face * bonus))


def _too_few_rows(table: Table) -> Refusal:
    return Refusal(Reason.OUT_OF_RANGE, f"{table.title} has too few rows for its {table.die}.")


def _filled(roll: Roll, options: str) -> str:
    """Returns the total, or the option that it picks. The options share the faces evenly."""
    if not options:
        return str(roll.total)
    listed = options.split("|")
    return listed[(roll.total - 1) * len(listed) // roll.sides[0]]
