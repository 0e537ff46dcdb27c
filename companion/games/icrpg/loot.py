"""The six d100 loot tables, and the chests and foes that yield them (pp. 18, 198-209)."""

from dataclasses import replace

from companion.commands.play.health import require_up
from companion.commands.play.tables import Finder, drawing_for, found, look_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Dice
from companion.games.icrpg import actions, d20, figures
from companion.games.icrpg.book import HEART
from companion.games.icrpg.effort import Work
from companion.games.icrpg.sheets import new_obstacle
from companion.games.icrpg.wounds import chest_loot, drops, loot_roll
from companion.rules import Commands, Outcome, RollContext
from companion.scene import Actor, Group, Scene
from companion.scene.events import LabelSet, ValueSet, fold
from companion.tables import Tables

commands = Commands("Tables and loot")

_MIGHTY_CHEST = "mighty chest"


@commands.add(
    "roll loot cursed",
    "roll loot",
    "roll 3 loot epic",
    "roll loot shabby for Reyna",
    open_mic=True,
    roll=True,
)
def roll_loot(
    scene: Scene,
    dice: Dice,
    tables: Tables,
    finder: Finder,
    *,
    table: str | None = None,
    count: int = 1,
) -> Outcome:
    """Roll on ancient, shabby, cursed, sci fi, epic or bizarre; unless told, the last one used."""
    if count < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "That rolls nothing.")
    drawing = drawing_for(scene, dice, tables)
    for _ in range(count * (1 + figures.has_effect(finder.who, "double loot"))):
        drawing.roll(table or str(scene.values["loot_table"]))
    return found(drawing, finder)


@commands.add("cursed loot 47", "cursed loot double zero", open_mic=True)
def look_up_loot(
    scene: Scene, dice: Dice, tables: Tables, finder: Finder, *, table: str, entry: int
) -> Outcome:
    """Look up a physical d100. Its 00 is 100."""
    return look_up(scene, dice, tables, finder, table=table, entry=entry)


@commands.add(
    "Krodar opens a standard chest",
    "Reyna opens the mighty chest of epic loot",
    open_mic=True,
    roll=True,
)
def open_chest(
    scene: Scene,
    rolling: RollContext,
    terms: d20.Terms,
    *,
    who: Actor | None = None,
    grade: str | None = None,
    table: str | None = None,
) -> Outcome:
    """A `simple` chest just opens, a `standard` one takes a check, and a `mighty` one a heart."""
    who = who or scene.hero_up
    require_up(who)
    chest = next((each for each in scene.actors if each.counters.get("chest") and each.hp), None)
    stat = figures.best(who, "str", "dex", "int")
    if grade == "simple":
        return Outcome(then=[chest_loot(who, False, table)])
    if grade == "standard" or not (grade or chest):
        check = d20.challenge(scene, who, stat, terms).roll(rolling)
        loot = [chest_loot(who, check.critical, table)] if check.success else []
        opened = check.outcome.saying(check.verdict(briefly=True)) + Outcome(then=loot)
        return opened + actions.consequences(scene, rolling, check, casting=False)

    events = [] if chest else list(add_chest(scene).events)
    chest_id = (chest or fold(scene, events).actors[-1]).id
    events += [LabelSet(chest_id, "table", table)] if table else []
    scene = fold(scene, events)
    tried = actions.act(
        scene, rolling, actions.Action(stat, Work(who, "basic"), terms, scene.actor(chest_id))
    ).outcome
    return replace(
        tried,
        events=(*events, *tried.events),
        undo_as=tried.undo_as or ("the chest" if events else None),
    )


@commands.add("add a mighty chest", open_mic=True)
def add_chest(scene: Scene) -> Outcome:
    """Add a heart of effort that yields loot, however it is overcome."""
    return new_obstacle(scene, _MIGHTY_CHEST, {"hp": HEART, "max_hp": HEART, "chest": 1})


@commands.add("roll drops for the ogre", open_mic=True)
def loot_foe(*, who: Group, table: str | None = None) -> Outcome:
    """Roll what foes leave behind: one for each heart beyond the first."""
    count = sum(map(drops, who.members))
    if not count:
        return Outcome(sentence(f"nothing on {who.crowd or who.members[0].name}."))
    return Outcome(then=[loot_roll(count, table)])


@commands.add("world Warp Shell", "world Alfheim")
def set_world(*, world: str) -> Outcome:
    """Choose the setting, for the generators and for Bizarre 83 and 84. It is Alfheim at first."""
    name = world.replace("_", " ").title()
    return Outcome(f"{name}.", [ValueSet("world", name)], undo_as=name)
