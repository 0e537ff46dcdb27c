"""The GM's own creatures, and their corrections to the book's. A game says what a figure is."""

from collections.abc import Iterable, Mapping

from companion.commands.play.adding import require_short
from companion.common.errors import Reason, Refusal
from companion.common.wording import aside, counted, sentence
from companion.rules import Commands, Game, Outcome
from companion.scene import Actor, Scene
from companion.storage.library import Creature, Library, LibraryContents

commands = Commands("Your creatures")

OWN = "own figures"
"""The counter that marks a foe as made from the library."""


@commands.add("list creatures", query=True)
def list_creatures(game: Game, contents: LibraryContents) -> Outcome:
    """Show your own creatures, and the book's that you have corrected."""
    if not contents.creatures:
        return Outcome("You have none of your own.", details=[*filter(None, [contents.trouble])])
    lines = [f"{each.name}: {sheet(game, each)}" for each in contents.creatures]
    return Outcome(f"{counted(len(lines), 'creature')}, on screen.", details=lines)


@commands.add("forget creature bog troll")
def forget_creature(
    game: Game, contents: LibraryContents, library: Library, *, kind: str
) -> Outcome:
    """Drop one of yours, or go back to the book's figures. There is no undo, so it shows them."""
    if not (creature := contents.creature(game.bestiary.filed_as(kind))):
        raise Refusal(Reason.NOT_FOUND, f"You have no figures of your own for {kind}.")

    def drop() -> None:
        with library.changing():
            library.drop_creature(game, creature.name)

    was = f"It had {sheet(game, creature)}."
    return Outcome(sentence(f"{creature.name} forgotten."), details=[was], errand=drop)


def kept(
    game: Game, contents: LibraryContents, library: Library, kind: str, counters: Mapping[str, int]
) -> Outcome:
    """These figures go over any that it had before."""
    require_short(kind)
    earlier = contents.creature(name := game.bestiary.filed_as(kind)) or Creature(name, {})
    creature = Creature(earlier.name, {**earlier.counters, **counters})

    def keep() -> None:
        with library.changing():
            library.keep_creature(game, creature)

    spoken = f"Kept for every campaign. {aside(sentence(f'{name}: {sheet(game, creature)}.'))}"
    return Outcome(spoken, errand=keep)


def lasting(scene: Scene, foe: Actor, settable: Iterable[str]) -> dict[str, int]:
    """The counters that its kind came with or that the GM can set, and none that play added."""
    if foe.role != "foe":
        raise Refusal(Reason.NOT_ALLOWED, "That is for foes.")
    names = {*scene.kinds.get(foe.kind, ()), *settable} - {OWN}
    return {name: value for name, value in foe.counters.items() if name in names}


def own_counters(game: Game, contents: LibraryContents, kind: str) -> Mapping[str, int]:
    creature = contents.creature(game.bestiary.filed_as(kind))
    return {**creature.counters, OWN: 1} if creature else {}


def as_last_added(scene: Scene, kind: str) -> Mapping[str, int]:
    """Not from the library, which may have changed since."""
    counters = scene.kinds.get(kind, {})
    return {} if OWN in counters else counters


def sheet(game: Game, creature: Creature) -> str:
    return game.bestiary.sheet(creature.name, creature.counters)
