"""Rolling on tables, and keeping track of who has what."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.commands.play.goods import quantity_of
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, listed, sentence
from companion.dice import Dice
from companion.language import Command
from companion.rules import ON_SCREEN, Commands, Context, Outcome, Rerun, Slots, pointer
from companion.scene import Actor, Item, Scene, SceneValue
from companion.scene.events import Drawn, Event, Found, ItemsNamed, ItemsSet, ValueSet
from companion.tables import Draw, Drawing, Table, Tables
from companion.tables.showing import described, lines_of, reading, summary

commands = Commands[Context]("Tables and loot")

WORLD = SceneValue("world", "")
"""An entry may be for one world only."""
LOOT_TABLE = SceneValue("loot_table", "")
"""The one last rolled on."""
LOOT_HOLDER = SceneValue("loot_holder", 0)
"""The id of whoever was given the last loot."""

_ZERO_IS = {"d10": 10, "d100": 100, "d1000": 1000}
_MOST_ROWS_SHOWN = 200


@dataclass(frozen=True)
class Finder(Slots):
    """Whom a find is for, and whether the table is to hear of it."""

    who: Actor | None = None
    secret: str | None = None


@commands.add(open_mic=True, roll=True)
def roll_table(
    context: Context,
    finder: Finder,
    *,
    table: str,
    die: str = "",
    bonus: int = 0,
    count: int = 1,
    no_repeats: str | None = None,
) -> Outcome | Rerun:
    """Roll on any table by name. You may add "plus 3", "twice" or "without repeats"."""
    if die not in ("", context.tables[table].die):
        wanted = context.tables[table]
        raise Refusal(Reason.OUT_OF_RANGE, f"{wanted.title} is rolled on a {wanted.die}.")
    if die:
        return Rerun(context.rolling.command.without("die"))
    if command := context.tables[table].command:
        if bonus or count != 1 or no_repeats:
            cause = f"{context.tables[table].title} has its own rules. Roll on it plainly."
            raise Refusal(Reason.NOT_ALLOWED, cause)
        return Rerun(Command(command))
    played = context.tables[as_played(context, table)]
    if not 1 <= count <= limits.SEPARATE_ROLLS:
        cause = f"I can roll on a table 1 to {limits.SEPARATE_ROLLS} times at once."
        raise Refusal(Reason.OUT_OF_RANGE, cause)
    if no_repeats and count > len(played.rows):
        cause = f"{played.title} has only {counted(len(played.rows), 'row')}."
        raise Refusal(Reason.OUT_OF_RANGE, cause)
    drawing, faces = drawing_for(context.scene, context.dice, context.tables), []
    for _ in range(count):
        place = len(drawing.draws)
        drawing.roll(played.name, bonus=bonus, repeats=not no_repeats)
        faces.append(drawing.draws[place].face)
    return found(drawing, finder, faces=faces)


@commands.add()
def look_up(context: Context, finder: Finder, *, table: str, entry: int) -> Outcome:
    """Look up a physical die on any table. A d100's 00 is 100, and a d10's 0 is 10."""
    tables = context.tables
    drawing = drawing_for(context.scene, context.dice, tables)
    on_the_die = 0 if 0 in tables[table].entries else _ZERO_IS.get(tables[table].die, 0)
    drawing.look_up(table, entry or on_the_die)
    return found(drawing, finder, rolled=False)


@commands.add("list tables", query=True, quotes=True)
def list_tables(context: Context) -> Outcome:
    """Show every table's name and die, your own last."""
    tables = context.contents.tables.values()
    ours, own = (
        ", ".join(f"{each.name} ({each.die})" for each in tables if bool(each.origin) is imported)
        for imported in (False, True)
    )
    details = [ours, *filter(None, [own and f"Yours: {own}", context.contents.trouble])]
    return Outcome(pointer(f"{len(tables)} tables, on screen."), details=details)


@commands.add(query=True)
def show_table(context: Context, *, table: str) -> Outcome:
    """Show a table's rows."""
    rows = lines_of(context.tables[table])
    if more := rows[_MOST_ROWS_SHOWN:]:
        rows[_MOST_ROWS_SHOWN:] = [f"For {len(more)} more, run: companion tables show"]
    return Outcome(ON_SCREEN, details=[summary(context.tables[table])], excerpt=rows)


@commands.add("give it to Tobin", follow_up=True, hideable=True)
def give(context: Context, *, who: Actor) -> Outcome:
    """Record the last loot as someone's, in place of whoever had it."""
    scene = context.scene
    if not scene.found:
        raise Refusal(Reason.NOTHING_TO_DO, "No loot has been rolled.")
    change = f"{who.name} has {listed(item.name for item in scene.found)}"
    secret = any(item.secret for item in scene.found)
    holder = loot_holder(scene)
    if holder == who:
        return Outcome(sentence(f"{change}."), secret=secret)
    events = [*_hand_over(who, scene.found), ItemsNamed(tuple(item.name for item in scene.found))]
    if holder:
        events.append(ItemsSet(holder.id, without(holder.items, scene.found)))
    return Outcome(sentence(f"{change}."), events, undo_as=change, secret=secret)


@commands.add("Tobin's loot", query=True)
def belongings(context: Context, *, who: Actor) -> Outcome:
    """List what someone has. What was found in secret is only shown."""
    counts = Counter((item.name, item.secret) for item in who.items)
    names = [
        joined(quantity_of(name, count), "(secret)" if secret else "")
        for (name, secret), count in counts.items()
    ]
    return Outcome(f"{listed(names)}." if names else sentence(f"{who.name} has no loot."))


def loot_holder(scene: Scene) -> Actor | None:
    """Whoever was given the last loot, if any has been rolled."""
    holder = scene[LOOT_HOLDER]
    return next((each for each in scene.actors if each.id == holder), None)


def without(items: Sequence[Item], gone: Sequence[Item]) -> tuple[Item, ...]:
    """Less one of each thing named, the newest first."""
    kept = list(reversed(items))
    for item in gone:
        alike = [each for each in kept if (each.name, each.source) == (item.name, item.source)]
        if alike:
            kept.remove(item if item in alike else alike[0])
    return tuple(reversed(kept))


def as_played(context: Context, table: str) -> str:
    """The GM's table that a house rule puts in the place of one of ours, or else that one."""
    name = context.game.rulebook.own(context.scene).table_for(table)
    return next((each for each in context.tables if each.casefold() == name.casefold()), name)


def drawing_for(scene: Scene, dice: Dice, tables: Tables) -> Drawing:
    def drawn_before(table: Table) -> list[int]:
        return list(map(int, scene[_rows_drawn(table.name)].split()))

    return Drawing(tables, dice, scene[WORLD], drawn_before)


def _rows_drawn(table: str) -> SceneValue[str]:
    """The first number of each row that the table has given, with spaces between."""
    return SceneValue(f"drawn from {table}", "")


def _remembered(drawing: Drawing, tables: Iterable[str]) -> list[Event]:
    drawn = drawing.history.drawn
    return [
        ValueSet(_rows_drawn(name), " ".join(map(str, sorted(drawn[name]))))
        for name in sorted(tables)
    ]


def recorded(drawing: Drawing) -> Outcome:
    """The draws as facts and as lines for the screen, with nothing said of them."""
    draws = [Drawn(d.table.name, d.face, d.name, d.text) for d in drawing.draws]
    details = [line for each in drawing.draws for line in described(each)]
    for name in sorted(drawing.history.started_again):
        details.append(f"Every row of {name} had been drawn, so it has started again.")
    return Outcome(
        events=[*draws, *_remembered(drawing, drawing.history.without_repeats)],
        rolls=drawing.rolls,
        details=details,
        reading=joined(*(reading(each) for each in drawing.results)),
    )


def on_screen(drawing: Drawing) -> Outcome:
    return recorded(drawing).saying(ON_SCREEN)


def found(
    drawing: Drawing, finder: Finder, rolled: bool = True, faces: Sequence[int] = ()
) -> Outcome:
    """Announce what was drawn, and keep any loot for `give it to`.

    `faces` are those of each roll, where the table was rolled on several times.
    """
    first = drawing.draws[0].table
    loot = tuple(
        Item(
            _name(each),
            f"{each.table.name} {each.entry.roll}",
            secret=bool(finder.secret),
            worth=each.amounts[0].total if each.amounts else 0,
        )
        for each in drawing.results
        if each.table.kind == "loot"
    )
    events: list[Event] = [Found(loot), ValueSet(LOOT_HOLDER, 0)] if loot else []
    if first.kind == "loot" and not (finder.secret or first.origin):
        events.append(ValueSet(LOOT_TABLE, first.name))
    if finder.who and loot:
        events += _hand_over(finder.who, loot)
    history = drawing.history
    if not finder.secret:  # A later roll without repeats passes over these too.
        events += _remembered(drawing, history.drawn.keys() - history.without_repeats)
    # Loot that an adventure's detail led to has not been spoken, so undo does not name it.
    undo_as = "that draw" if history.without_repeats else None
    if loot:
        undo_as = "the find" if first.kind == "prose" else listed(item.name for item in loot)
    announced = _announce(drawing.results, rolled, finder.who)
    if first.kind == "prose" and len(faces) > 1:
        announced = Outcome(pointer(f"Numbers {listed(map(str, faces))}, on screen."))
    return announced + recorded(drawing) + Outcome(events=events, undo_as=undo_as)


def _hand_over(who: Actor, loot: tuple[Item, ...]) -> list[Event]:
    return [ItemsSet(who.id, who.items + loot), ValueSet(LOOT_HOLDER, who.id)]


def _name(draw: Draw) -> str:
    """An amount of coin is the point of the find, so it goes with the name."""
    if draw.amounts and len(draw.text.split()) <= 3 and not draw.table.origin:
        return f"{draw.name}, {draw.text.rstrip('.').lower()}"
    return draw.name


def _announce(results: Sequence[Draw], rolled: bool, who: Actor | None) -> Outcome:
    first = results[0]
    if first.table.kind == "prose":  # For the GM's eyes: it may give the plot away.
        return Outcome(pointer(f"Number {first.face}, on screen."))
    # What hatches from an egg is likewise left on the screen.
    names = tuple(_name(each) for each in results if each.table.kind == first.table.kind)
    events = [ItemsNamed(names)] if first.table.kind == "loot" else []
    if who:
        return Outcome(f"{listed(names)}, for {who.name}.", events)
    source = f"{first.table.title} {first.face}." if rolled and len(names) == 1 else ""
    return Outcome(joined(*(f"{name.rstrip('.!')}." for name in names), source), events)
