"""The six d100 loot tables (pp. 198-209)."""

from companion.commands.tables import draw
from companion.dice import Dice
from companion.rules import Commands, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import ValueSet
from companion.tables import Tables

commands = Commands("Tables and loot")


@commands.add(
    "roll loot cursed", "roll loot", "roll 3 loot epic", "roll loot shabby for Reyna", open_mic=True
)
def roll_loot(
    scene: Scene,
    dice: Dice,
    tables: Tables,
    *,
    table: str | None = None,
    count: int = 1,
    who: Actor | None = None,
) -> Outcome:
    """Roll on ancient, shabby, cursed, sci fi, epic or bizarre; unless told, the last one used."""
    return draw(scene, dice, tables, table or str(scene.values["loot_table"]), count=count, who=who)


@commands.add("cursed loot 47", open_mic=True)
def look_up_loot(
    scene: Scene, dice: Dice, tables: Tables, *, table: str, entry: int, who: Actor | None = None
) -> Outcome:
    """Look up a physical d100. Its 00 is 100."""
    return draw(scene, dice, tables, table, entry=entry or 100, who=who)


@commands.add("world Warp Shell", "world Alfheim")
def set_world(*, world: str) -> Outcome:
    """Choose the setting, which decides Bizarre 83 and 84. It is Alfheim at first."""
    name = world.replace("_", " ").title()
    return Outcome(f"{name}.", [ValueSet("world", name)], undo_as=name)
