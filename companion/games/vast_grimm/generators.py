"""Rolling up heroes, raiders, ships, adventures and names (pp. 23, 84, 108, 116-119)."""

from dataclasses import replace

from companion.commands.play.adding import as_spelled, new_foes, seated
from companion.commands.play.tables import drawing_for, on_screen, roll_table
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Dice
from companion.games.vast_grimm import bestiary, ships
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.characters import Creation
from companion.games.vast_grimm.presentation import describe_draft
from companion.games.vast_grimm.sheet import CAPTAINS_EXTRA_HP, LEADER, MORALE
from companion.rules import ON_SCREEN, Commands, Context, Outcome, Rerun
from companion.scene import CLASS, HP, MAX_HP, Draft, Scene
from companion.scene.events import Drafted
from companion.tables import Drawing, Tables

commands = Commands[Context]("Generators")

_PARTS = {
    "adventure": ("sparks", "contacts", "wanderings"),
    "spark": ("sparks",),
    "contact": ("contacts",),
    "location": ("wanderings",),
    "obstacle": ("traps",),
    "encounter": ("creature encounters",),
}
_DERELICT = ("status", "dooms", "dwellers", "features")
_ROOMS = 4
_USUAL_LEGION = 4
_CAPTAINS_MORALE = 3


@commands.add("generate a hero", "generate a Harvester", open_mic=True, roll=True)
def generate_hero(context: Context, *, hero_class: str | None = None) -> Outcome:
    """Show a whole character, of any class or a random one. `add it` seats them."""
    return (
        Creation(context.scene, context.dice, context.tables)
        .rolled(hero_class, None)
        .saying(ON_SCREEN)
    )


@commands.add(
    "add a random hero", "add a random Devout called Wren", adds_a_hero=True, sets_up=True
)
def add_random_hero(
    context: Context, *, hero_class: str | None = None, name: str | None = None
) -> Outcome:
    """Roll up a whole character and seat them, in one go."""
    scene = context.scene
    rolled = Creation(scene, context.dice, context.tables).rolled(hero_class, name)
    draft = rolled.after(scene).draft
    assert draft
    joins = seated(scene, draft, draft.name)
    spoken = f"{draft.name} joins: {draft.labels[CLASS]}, {draft.counters[HP]} HP."
    return replace((rolled + joins).saying(spoken), undo_as=joins.undo_as)


@commands.add("generate a raider crew", "generate a crew of 5 raiders", open_mic=True, roll=True)
def generate_crew(context: Context, *, count: int | None = None) -> Outcome:
    """Show raiders and their captain: half again as many as the heroes. `add it` brings them in."""
    legion = sum(not hero.gone for hero in context.scene.heroes) or _USUAL_LEGION
    count = (3 * legion + 1) // 2 if count is None else count
    if count < 2:
        raise Refusal(Reason.OUT_OF_RANGE, "A crew is a captain and at least one more.")
    drawing = drawing_for(context.scene, context.dice, context.tables)
    drawing.roll("raider types")
    kind = drawing.draws[0].entry.name.lower()
    for table in ("traits", "specialties", "values"):
        drawing.roll(f"{kind} {table}")
    creature, extra = BOOK.creatures[kind], context.dice.die(4)
    counters = bestiary.counters_of(creature, int(creature.hp))
    draft = Draft("foe", kind, {**counters, CAPTAINS_EXTRA_HP: extra.total}, count=count - 1)
    lines = [
        describe_draft(replace(draft, name=counted(count - 1, kind))),
        describe_draft(_captain(draft, kind)),
    ]
    return on_screen(drawing) + _drafted(draft, lines) + Outcome(rolls=[extra])


@commands.add("generate a monster", open_mic=True, roll=True)
def generate_monster(context: Context) -> Outcome:
    """Show a mutated animal's twist, for a beast of your choosing."""
    return _drawn(context.scene, context.dice, context.tables, "animal mutations")


@commands.add("generate a starship", open_mic=True, roll=True)
def generate_ship(context: Context) -> Outcome:
    """Show a ship with a name. `add it` makes it the legion's."""
    drawing = drawing_for(context.scene, context.dice, context.tables)
    ship = _ship(drawing)
    return on_screen(drawing) + ship


@commands.add("generate a derelict", open_mic=True, roll=True)
def generate_derelict(context: Context) -> Outcome:
    """Show a wreck: its name and type, what befell it, who is aboard, and four rooms."""
    drawing = drawing_for(context.scene, context.dice, context.tables)
    ship = _ship(drawing)
    for table in _DERELICT:
        drawing.roll(f"derelict {table}")
    for _ in range(_ROOMS):
        rooms = [draw.face for draw in drawing.draws if draw.table.name == "derelict rooms"]
        drawing.roll("derelict rooms", skip=rooms)
    return on_screen(drawing) + ship


@commands.add("generate an adventure", "generate an encounter", open_mic=True, roll=True)
def generate(context: Context, *, part: str) -> Outcome:
    """Show a spark, a contact and a location, or any one of them, a trap or an encounter."""
    return _drawn(context.scene, context.dice, context.tables, *_PARTS[part])


@commands.add("generate a name", open_mic=True, roll=True)
def generate_name(context: Context) -> Outcome:
    """Show a name from the book's chart."""
    return _drawn(context.scene, context.dice, context.tables, "names")


@commands.add("roll loot", "loot the body for Jinx", open_mic=True, roll=True)
def loot_body(context: Context, *, who: str | None = None) -> Rerun:
    """Roll on the table for stealing from the dead."""
    return Rerun(roll_table.command(table="steal from the dead", who=who))


@commands.add("add it", "add that hero as Wren", follow_up=True)
def add_draft(context: Context, *, name: str | None = None) -> Outcome:
    """Bring in the hero, crew or ship last generated, under its own name or yours."""
    scene = context.scene
    if not (draft := scene.draft):
        raise Refusal(Reason.NOTHING_TO_DO, "No hero, crew or ship has been generated.")
    if draft.role != "foe":
        return seated(scene, draft, name or draft.name)
    kind = as_spelled(name or draft.name, scene.kinds)
    counters = {each: value for each, value in draft.counters.items() if each != CAPTAINS_EXTRA_HP}
    crew, captain = (
        new_foes(scene, context.game, kind, counters, draft.count),
        _captain(draft, kind),
    )
    return crew + new_foes(crew.after(scene), context.game, captain.name, captain.counters, 1)


def _captain(crew: Draft, kind: str) -> Draft:
    counters = dict(crew.counters)
    hp = counters[HP] + counters.pop(CAPTAINS_EXTRA_HP)
    counters |= {
        HP: hp,
        MAX_HP: hp,
        MORALE: counters[MORALE] + _CAPTAINS_MORALE,
        LEADER: 1,
    }
    return Draft("foe", f"{kind} captain", counters)


def _ship(drawing: Drawing) -> Outcome:
    for table in ("ships", "ship name beginnings", "ship name endings"):
        drawing.roll(table)
    model, *words = (draw.entry.name for draw in drawing.draws)
    draft = ships.drafted(BOOK.thing(model), " ".join(words))
    return _drafted(draft, [describe_draft(draft)])


def _drafted(draft: Draft, lines: list[str]) -> Outcome:
    return Outcome(events=[Drafted(draft)], details=lines, undo_as="what was generated")


def _drawn(scene: Scene, dice: Dice, tables: Tables, *names: str) -> Outcome:
    drawing = drawing_for(scene, dice, tables)
    for name in names:
        drawing.roll(name)
    return on_screen(drawing)
