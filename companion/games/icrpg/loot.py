"""The six d100 loot tables (pp. 198-209)."""

from companion.commands.play.tables import (
    LOOT_TABLE,
    WORLD,
    Finder,
    as_played,
    drawing_for,
    found,
    look_up,
)
from companion.common.errors import Reason, Refusal
from companion.games.icrpg import figures
from companion.games.icrpg.sheet import FINDS
from companion.rules import Commands, Context, Outcome
from companion.scene.events import ValueSet

commands = Commands[Context]("Tables and loot")


@commands.add(
    "roll loot cursed",
    "roll loot",
    "roll 3 loot epic",
    "roll loot shabby for Reyna",
    open_mic=True,
    roll=True,
)
def roll_loot(
    context: Context, finder: Finder, *, table: str | None = None, count: int = 1
) -> Outcome:
    """Roll on ancient, shabby, cursed, sci fi, epic or bizarre; unless told, the last one used."""
    if count < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "That rolls nothing.")
    drawing = drawing_for(context.scene, context.dice, context.tables)
    for _ in range(count * figures.figure(context.scene, finder.who, FINDS)):
        drawing.roll(as_played(context, table or context.scene[LOOT_TABLE]))
    return found(drawing, finder)


@commands.add("cursed loot 47", "cursed loot double zero", open_mic=True)
def look_up_loot(context: Context, finder: Finder, *, table: str, entry: int) -> Outcome:
    """Look up a physical d100. Its 00 is 100."""
    return look_up(context, finder, table=table, entry=entry)


@commands.add("world Warp Shell", "world Alfheim")
def set_world(context: Context, *, world: str) -> Outcome:
    """Choose the setting, for the generators and for Bizarre 83 and 84. It is Alfheim at first."""
    name = world.replace("_", " ").title()
    return Outcome(f"{name}.", [ValueSet(WORLD, name)], undo_as=name)
