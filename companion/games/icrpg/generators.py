"""Rolling up adventures, rooms, monsters, heroes and names (pp. 85-88, 187-196)."""

from collections import Counter

from companion.commands.play.adding import new_foes, seated
from companion.commands.play.tables import drawing_for, on_screen
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.dice import Dice
from companion.games.icrpg import figures, packs
from companion.games.icrpg.book import BOOK, HEART
from companion.rules import Commands, Game, Outcome
from companion.scene import Actor, Draft, Scene
from companion.scene.events import Drafted
from companion.tables import Drawing, Tables

commands = Commands("Generators")

_POINTS = 6
_POINTS_FOR_THE_BUILD = 5
_SPENDABLE = (*figures.STATS, "armor", *figures.EFFORT_DICE)
_THREE_DS = {"Damage": None, "Disruption": "room disruptions", "Duration": "room durations"}


@commands.add(
    "generate an adventure", "generate a location", "generate a goal", open_mic=True, roll=True
)
def generate(scene: Scene, dice: Dice, tables: Tables, *, part: str) -> Outcome:
    """Show a location, an obstacle and a goal for this world, or any one of them."""
    drawing = drawing_for(scene, dice, tables)
    for each in ("location", "obstacle", "goal") if part == "adventure" else (part,):
        drawing.roll(f"{scene.values['world']} {each}s")
    return on_screen(drawing)


@commands.add("generate a room", open_mic=True, roll=True)
def generate_room(scene: Scene, dice: Dice, tables: Tables) -> Outcome:
    """Show a timer, a threat and a treat, and a d6 each for damage, disruption and duration."""
    drawing = drawing_for(scene, dice, tables)
    for table in ("room timers", "room threats", "room treats", *filter(None, _THREE_DS.values())):
        drawing.roll(table)
    rolls = {name: dice.die(6) for name in _THREE_DS}
    line = ", ".join(f"{name} {roll.total}" for name, roll in rolls.items())
    levels = Outcome(
        rolls=list(rolls.values()),
        details=[f"{line} (1 is slight, 6 extreme; page 87)."],
        unspoken=f"{line}.",
    )
    return on_screen(drawing) + levels


@commands.add("generate a monster", open_mic=True, roll=True)
def generate_monster(scene: Scene, dice: Dice, tables: Tables) -> Outcome:
    """Show a state, a motive, an ability and an upgrade. `add it` brings it in."""
    drawing = drawing_for(scene, dice, tables)
    for table in ("states", "motives", "abilities", "upgrades"):
        drawing.roll(f"monster {table}")
    totals: Counter[str] = Counter()
    for draw in drawing.results:
        totals.update(
            {draw.entry.facts["adds"]: draw.amounts[0].total} if "adds" in draw.entry.facts else {}
        )
        totals |= Counter(draw.entry.facts.get("sets", {}))
    count, hp = totals.pop("count", 1), (1 + totals.pop("hearts", 0)) * HEART
    name = _name(drawing_for(scene, dice, tables))
    draft = Draft("foe", name.spoken, {**totals, "hp": hp, "max_hp": hp}, count=count)
    return (
        _drafted(draft, "It starts from 1 heart and no bonus (our ruling).")
        + on_screen(drawing)
        + Outcome(rolls=name.rolls)
    )


@commands.add("generate a hero", open_mic=True, roll=True)
def generate_hero(scene: Scene, dice: Dice, tables: Tables) -> Outcome:
    """Show a ready-made hero: bio-form, class, 6 points, gear and a past. `add it` seats them."""
    drawing = drawing_for(scene, dice, tables)
    for table in ("hero types", "hero gear", "origins", "stories", "quotes"):
        drawing.roll(f"{scene.values['world']} {table}")
    kind, kit = (draw.entry.facts for draw in drawing.draws[:2])

    pools = [kind["build"]] * _POINTS_FOR_THE_BUILD + [_SPENDABLE] * (
        _POINTS - _POINTS_FOR_THE_BUILD
    )
    rolls = [dice.die(len(pool)) for pool in pools]
    points = Counter(pool[roll.total - 1] for pool, roll in zip(pools, rolls, strict=True))
    by_points = sorted(figures.STATS, key=lambda stat: -points[stat])
    points.update(by_points[: BOOK.forms[kind["form"]].facts.get("chosen", 0)])
    points["armor"] += figures.BASE_ARMOR

    hero = Actor(0, "hero", "", None, points, labels={"form": kind["form"], "class": kind["class"]})
    for thing in (
        BOOK.classes[kind["class"]].starter,
        *(BOOK.named(name)[0] for name in kit["gear"]),
    ):
        hero = packs.given(hero, thing)
    hp = (1 + figures.extra(hero, "hearts")) * HEART
    name = _name(drawing_for(scene, dice, tables))
    draft = Draft("hero", name.spoken, {**points, "hp": hp, "max_hp": hp}, hero.labels, hero.items)
    kit_line = ", ".join(item.name + " (carried)" * (not item.equipped) for item in hero.items)
    return (
        _drafted(draft, f"{kit_line}.") + on_screen(drawing) + Outcome(rolls=[*rolls, *name.rolls])
    )


@commands.add("generate a name", open_mic=True, roll=True)
def generate_name(scene: Scene, dice: Dice, tables: Tables) -> Outcome:
    """Show a name, for the stranger nobody expected to matter."""
    name = _name(drawing_for(scene, dice, tables))
    return Outcome(
        "On screen.", rolls=name.rolls, details=[name.spoken], unspoken=f"{name.spoken}."
    )


@commands.add("add it", "add that hero as Mira", follow_up=True)
def add_draft(scene: Scene, game: Game, *, name: str | None = None) -> Outcome:
    """Bring in the hero or monster last generated, under its own name or yours."""
    if not scene.draft:
        raise Refusal(Reason.NOTHING_TO_DO, "No hero or monster has been generated.")
    draft, name = scene.draft, name or scene.draft.name
    if draft.role == "foe":
        return new_foes(scene, game, name, draft.counters, draft.count)
    return seated(scene, draft, name)


def _name(drawing: Drawing) -> Outcome:
    drawing.roll("name beginnings")
    drawing.roll("name endings")
    return Outcome("".join(draw.entry.name for draw in drawing.draws), rolls=drawing.rolls)


def _drafted(draft: Draft, more: str) -> Outcome:
    sheet = joined(f"{draft.name}: {figures.describe(draft.as_actor)}.", more)
    return Outcome(
        events=[Drafted(draft)],
        details=[sheet],
        undo_as=f"the new {'hero' if draft.role == 'hero' else 'monster'}",
        unspoken=f"{draft.name}.",
    )
