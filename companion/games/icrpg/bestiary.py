"""Bringing in foes, the book's or the GM's own (pp. 97-127)."""

from collections.abc import Iterable, Iterator, Mapping

from companion.commands.cast import enter, kind_meant, new_foes
from companion.dice import Dice, Expression, Number
from companion.games.icrpg import figures
from companion.games.icrpg.book import BOOK, HEART, Creature
from companion.games.icrpg.sheets import Traits, counters_of
from companion.language import Command
from companion.rules import Commands, Game, Outcome
from companion.scene import Scene
from companion.scene.events import fold

commands = Commands("Actors")

_ONE = Number(1)
_HABITS = (
    "estimated",
    "ignores_under",
    "ignores_weapon_under",
    "hard_to_hit",
    "hard_to_hit_physically",
    "unkillable",
    "horde",
)


@commands.add(
    "add 3 skeletons",
    "add troll with 2 hearts, bonus 3",
    "add d4 goblins",
    "add a horde",
    open_mic=True,
)
def add_foes(
    scene: Scene,
    dice: Dice,
    game: Game,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: Traits = (),
) -> Outcome:
    """Add foes. With no stats given, a kind keeps those it had, or the book's, or has 1 heart."""
    kind = kind_meant(scene, kind, count != _ONE, BOOK.creatures)
    creature = BOOK.creatures.get(kind.lower())
    usual = scene.kinds.get(kind) or (creature and _counters(creature))
    roll = dice.roll(count)
    added = new_foes(
        scene, game, kind, usual if usual and not traits else counters_of(traits), roll.total
    )
    actions = doings(creature, creature.actions) if creature and not traits else []
    return Outcome(rolls=[roll], details=roll.details) + added + Outcome(details=actions)


def doings(creature: Creature, which: Iterable[Mapping[str, str]]) -> list[str]:
    lines = [f"{each['name']}: {each['text']}" for each in which]
    return [f"Actions a turn: {creature.per_turn}.", *lines] if creature.actions else lines


def stat_line(creature: Creature) -> str:
    return figures.describe(
        fold(Scene(), enter(Scene(), "foe", "it", _counters(creature))).actors[0]
    )


def on_gm_turn(scene: Scene) -> Iterator[Command]:
    """Some regain hit points every round."""
    for foe in scene.actors:
        die = foe.counters.get("regains_die")
        amount = f"d{die}" if die else foe.counters.get("regains")
        if amount and 0 < foe.hp < foe.max_hp:
            yield Command("heal", {"who": foe.name, "amount": amount})


def _counters(creature: Creature) -> dict[str, int]:
    hp = creature.hp or creature.hearts * HEART
    counters = {**creature.figures, "hp": hp, "max_hp": hp}
    counters |= {name: int(getattr(creature, name)) for name in _HABITS if getattr(creature, name)}
    if creature.drops is not None:
        counters["drops"] = creature.drops
    if creature.regains:
        name = "regains_die" if creature.regains.startswith("d") else "regains"
        counters[name] = int(creature.regains.removeprefix("d"))
    return counters | (figures.chunk_counters(creature.chunks, HEART) if creature.chunks else {})
