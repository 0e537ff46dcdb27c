"""Bringing in foes, the book's or the GM's own (pp. 97-127)."""

from collections.abc import Iterable

from companion.commands.play import creatures
from companion.commands.play.adding import is_an_obstacle, kind_meant, new_foes
from companion.common.errors import Reason, Refusal
from companion.dice import Expression, Number
from companion.effects import Feature
from companion.games.icrpg import figures
from companion.games.icrpg.book import BOOK, Creature
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    CHUNK_HP,
    CHUNKS,
    DROPS,
    ESTIMATED,
    HEART,
    HEARTS,
    HORDE,
    LAYOUT,
    UNKILLABLE,
)
from companion.games.icrpg.sheets import Traits, add_obstacle, counters_of
from companion.rules import Bestiary, Commands, Context, Outcome, Rerun
from companion.scene import HP, MAX_HP, Actor, Draft, Figure, Figures, Role, Scene, at_full

commands = Commands[Context]("Actors")

_ONE = Number(1)
_SIZE = (HP, MAX_HP)


@commands.add(
    "add 3 skeletons",
    "add troll with 2 hearts, bonus 3",
    "add d4 goblins",
    "add a horde",
    "add ally wolf with 1 heart",
    open_mic=True,
    sets_up=True,
)
def add_foes(
    context: Context,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: Traits = (),
    side: Role | None = None,
) -> Outcome | Rerun:
    """Add foes. With no stats given, a kind has yours, those it had, the book's, or 1 heart."""
    scene = context.scene
    kind = kind_meant(scene, kind, count != _ONE, (*BOOK.creatures, *context.contents.kinds))
    creature = BOOK.creatures.get(kind.lower())
    own = creatures.own_figures(context, kind)
    if not (side or creature or own) and is_an_obstacle(kind, dict(traits)) and count == _ONE:
        return Rerun(add_obstacle.command(name=kind, traits=traits or None))
    usual = (not own and creatures.as_last_added(scene, kind)) or _figures(kind, own)
    roll = context.dice.roll(count)
    added = new_foes(
        scene,
        context.game,
        kind,
        counters_of(traits) if traits else usual,
        roll.total,
        side or (creature.role if creature else "foe"),
    )
    actions = doings(creature, creature.actions) if creature and not traits else []
    added += creatures.own_actions(context, kind)
    return Outcome(rolls=[roll], details=roll.details) + added + Outcome(details=actions)


@commands.add(
    "creature bog troll with 3 hearts, bonus 4", "creature skeleton with 2 hearts", sets_up=True
)
def keep_creature(context: Context, *, kind: str, traits: Traits) -> Outcome:
    """Keep a creature of your own, or correct one of the book's, for every campaign."""
    sized = any(trait in (HEARTS, HP) for trait, _ in traits)
    given = {name: n for name, n in counters_of(traits).items() if sized or name not in _SIZE}
    return _kept(context, kind, given)


@commands.add("remember the ogre")
def remember_foe(context: Context, *, who: Actor) -> Outcome:
    """Keep a foe's figures in that way, as they now stand, less its wounds."""
    lasting = creatures.lasting(context.scene, who, (*LAYOUT.stats, *LAYOUT.traits))
    left_out = (ESTIMATED, CHUNKS, *_SIZE)
    given = {
        name: n for name, n in lasting.items() if name not in left_out and name not in CHUNK_HP
    }
    size = {} if CHUNKS in who or who[ESTIMATED] else at_full(who.max_hp)
    return _kept(context, who.kind, given | size)


def _kept(context: Context, kind: str, counters: Figures) -> Outcome:
    if HP in counters and CHUNKS in _figures(kind, {}):
        raise Refusal(Reason.NOT_ALLOWED, "Its hit points come from its chunks.")
    return creatures.kept(context, kind, counters)


def doings(creature: Creature, which: Iterable[Feature]) -> list[str]:
    lines = [f"{each.name}: {each.text}" for each in which]
    return [f"Actions a turn: {creature.per_turn}.", *lines] if creature.actions else lines


def stat_line(kind: str, own: Figures) -> str:
    return figures.describe(Scene(), Draft("foe", kind, _figures(kind, own)).as_actor)


def _figures(kind: str, own: Figures) -> dict[Figure, int]:
    creature = BOOK.creatures.get(kind.lower())
    counters = _counters(creature) if creature else counters_of(())
    if HP in own:
        counters.pop(ESTIMATED, None)
    return {**counters, **own}


def _counters(creature: Creature) -> dict[Figure, int]:
    habits = {
        ESTIMATED: creature.estimated,
        UNKILLABLE: creature.unkillable,
        HORDE: creature.horde,
    }
    counters = {**creature.figures, **at_full(creature.hp or creature.hearts * HEART)}
    counters |= {habit: int(value) for habit, value in habits.items() if value}
    if creature.drops is not None:
        counters[DROPS] = creature.drops
    return counters | (figures.chunk_counters(creature.chunks, HEART) if creature.chunks else {})


BESTIARY = Bestiary(RULEBOOK.filed_as, stat_line)
