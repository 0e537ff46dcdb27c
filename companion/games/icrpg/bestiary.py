"""Bringing in foes, the book's or the GM's own (pp. 97-127)."""

from collections.abc import Iterable, Iterator, Mapping

from companion.commands.play import creatures
from companion.commands.play.adding import kind_meant, new_foes
from companion.common.errors import Reason, Refusal
from companion.dice import Dice, Expression, Number
from companion.games.icrpg import figures
from companion.games.icrpg.book import BOOK, HEART, Creature
from companion.games.icrpg.sheets import Traits, counters_of
from companion.language import Command
from companion.rules import Bestiary, Commands, Game, Outcome
from companion.scene import Actor, Draft, Scene
from companion.storage.library import Library, LibraryContents

commands = Commands("Actors")

_ONE = Number(1)
_SIZE = ("hp", "max_hp")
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
    contents: LibraryContents,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: Traits = (),
) -> Outcome:
    """Add foes. With no stats given, a kind has yours, those it had, the book's, or 1 heart."""
    kind = kind_meant(scene, kind, count != _ONE, (*BOOK.creatures, *contents.kinds))
    creature = BOOK.creatures.get(kind.lower())
    own = creatures.own_counters(game, contents, kind)
    usual = (not own and creatures.as_last_added(scene, kind)) or _figures(kind, own)
    roll = dice.roll(count)
    added = new_foes(scene, game, kind, counters_of(traits) if traits else usual, roll.total)
    actions = doings(creature, creature.actions) if creature and not traits else []
    return Outcome(rolls=[roll], details=roll.details) + added + Outcome(details=actions)


@commands.add("creature bog troll with 3 hearts, bonus 4", "creature skeleton with 2 hearts")
def keep_creature(
    game: Game, contents: LibraryContents, library: Library, *, kind: str, traits: Traits
) -> Outcome:
    """Keep a creature of your own, or correct one of the book's, for every campaign."""
    sized = any(trait in ("hearts", "hp") for trait, _ in traits)
    given = {name: n for name, n in counters_of(traits).items() if sized or name not in _SIZE}
    return _kept(game, contents, library, kind, given)


@commands.add("remember the ogre")
def remember_foe(
    scene: Scene, game: Game, contents: LibraryContents, library: Library, *, who: Actor
) -> Outcome:
    """Keep a foe's figures in that way, as they now stand, less its wounds."""
    lasting = creatures.lasting(scene, who, figures.SPOKEN)
    counters = {
        name: n for name, n in lasting.items() if name != "estimated" and "chunk" not in name
    }
    size = {} if "chunks" in who.counters or who.counters.get("estimated") else {"hp": who.max_hp}
    given = {name: n for name, n in counters.items() if size or name not in _SIZE} | size
    return _kept(game, contents, library, who.kind, given)


def _kept(
    game: Game, contents: LibraryContents, library: Library, kind: str, counters: Mapping[str, int]
) -> Outcome:
    if "hp" in counters and "chunks" in _figures(kind, {}):
        raise Refusal(Reason.NOT_ALLOWED, "Its hit points come from its chunks.")
    return creatures.kept(game, contents, library, kind, counters)


def doings(creature: Creature, which: Iterable[Mapping[str, str]]) -> list[str]:
    lines = [f"{each['name']}: {each['text']}" for each in which]
    return [f"Actions a turn: {creature.per_turn}.", *lines] if creature.actions else lines


def stat_line(kind: str, own: Mapping[str, int]) -> str:
    return figures.describe(Draft("foe", kind, _figures(kind, own)).as_actor)


def on_gm_turn(scene: Scene) -> Iterator[Command]:
    """Some regain hit points every round."""
    for foe in scene.actors:
        die = foe.counters.get("regains_die")
        amount = f"d{die}" if die else foe.counters.get("regains")
        if amount and 0 < foe.hp < foe.max_hp:
            yield Command("heal", {"who": foe.name, "amount": amount})


def _filed_as(kind: str) -> str:
    return BOOK.creatures[kind.lower()].name if kind.lower() in BOOK.creatures else kind


def _figures(kind: str, own: Mapping[str, int]) -> dict[str, int]:
    creature = BOOK.creatures.get(kind.lower())
    counters = _counters(creature) if creature else counters_of(())
    if "hp" in own:
        counters.pop("estimated", None)
    return {**counters, **own}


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


BESTIARY = Bestiary(_filed_as, stat_line)
