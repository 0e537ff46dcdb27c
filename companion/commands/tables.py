"""Rolling on tables, and keeping track of who has what."""

from collections.abc import Sequence

from companion.dice import Dice
from companion.errors import Refusal
from companion.rules import Commands, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import Drawn, Event, Found, ItemsSet, ValueSet
from companion.tables import Draw, Drawing, Tables
from companion.wording import joined, listed, sentence

commands = Commands("Tables and loot")


@commands.add("roll on Doomvault details", open_mic=True)
def roll_table(scene: Scene, dice: Dice, tables: Tables, *, table: str) -> Outcome:
    """Roll on any table by name."""
    return draw(scene, dice, tables, table)


@commands.add("Doomvault details 7")
def look_up(scene: Scene, dice: Dice, tables: Tables, *, table: str, entry: int) -> Outcome:
    """Look up a physical die on any table."""
    return draw(scene, dice, tables, table, entry=entry)


@commands.add("give it to Tobin", follow_up=True)
def give(scene: Scene, *, who: Actor) -> Outcome:
    """Record the last loot as someone's, in place of whoever had it."""
    if not scene.found:
        raise Refusal("No loot has been rolled.")
    change = f"{who.name} has {listed(scene.found)}"
    holder = next((each for each in scene.actors if each.id == scene.values["loot_holder"]), None)
    if holder == who:
        return Outcome(sentence(f"{change}."))
    events = _hand_over(who, scene.found)
    if holder:
        events.append(ItemsSet(holder.id, holder.items[: -len(scene.found)]))
    return Outcome(sentence(f"{change}."), events, undo_as=change)


@commands.add("Tobin's loot", query=True)
def belongings(*, who: Actor) -> Outcome:
    """List what someone has been given."""
    return Outcome(f"{listed(who.items)}." if who.items else sentence(f"{who.name} has no loot."))


def draw(
    scene: Scene,
    dice: Dice,
    tables: Tables,
    table: str,
    *,
    entry: int | None = None,
    count: int = 1,
    who: Actor | None = None,
) -> Outcome:
    """Roll on a table, or look up one of its entries, and word the result."""
    if count < 1:
        raise Refusal("That rolls nothing.")
    drawing = Drawing(tables, dice, str(scene.values.get("world")))
    for _ in range(count):
        if entry is None:
            drawing.roll(table)
        else:
            drawing.look_up(table, entry)

    results = [each for each in drawing.draws if not each.passed_over]
    loot = tuple(_name(each) for each in results if each.table.kind == "loot")
    events: list[Event] = [
        Drawn(each.table.name, each.entry.roll, each.entry.name, each.text)
        for each in drawing.draws
    ]
    if loot:
        events += [Found(loot), ValueSet("loot_holder", 0)]
    if tables[table].kind == "loot":
        events.append(ValueSet("loot_table", table))
    if who:
        events += _hand_over(who, loot)
    return Outcome(
        _announce(results, rolled=entry is None, who=who),
        events,
        drawing.rolls,
        details=[line for each in drawing.draws for line in _describe(each)],
        undo_as=listed(loot) if loot else None,
    )


def _hand_over(who: Actor, loot: tuple[str, ...]) -> list[Event]:
    return [ItemsSet(who.id, who.items + loot), ValueSet("loot_holder", who.id)]


def _name(draw: Draw) -> str:
    """An amount of coin is the point of the find, so it goes with the name."""
    if draw.amounts and len(draw.text.split()) <= 3:
        return f"{draw.entry.name}, {draw.text.rstrip('.').lower()}"
    return draw.entry.name


def _announce(results: Sequence[Draw], rolled: bool, who: Actor | None) -> str:
    first = results[0]
    if first.table.kind == "prose":  # For the GM's eyes: it may give the plot away.
        return f"Number {first.entry.roll}, on screen."
    # What hatches from an egg is likewise left on the screen.
    names = [_name(each) for each in results if each.table.kind == first.table.kind]
    if who:
        return f"{listed(names)}, for {who.name}."
    source = f"{first.table.title} {first.entry.roll}." if rolled and len(names) == 1 else ""
    return joined(*(f"{name.rstrip('.!')}." for name in names), source)


def _describe(draw: Draw) -> list[str]:
    entry, ours = draw.entry, joined(draw.entry.ours, draw.table.ours)
    source = ", ".join(filter(None, (entry.type, f"page {entry.page}")))
    heading = f"{draw.table.title} {entry.roll}: {entry.name} ({source})."
    return [joined(heading, draw.text, ours), *map(str, draw.amounts)]
