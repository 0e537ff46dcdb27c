"""The number that a d20 must reach when no other is named."""

from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.rules import Commands, Game, Outcome
from companion.scene import Scene
from companion.scene.events import ValueSet

commands = Commands("The number to beat")

_TARGETS = range(1, 100)


@commands.add("target 14", open_mic=True)
def set_target(game: Game, *, target: int) -> Outcome:
    """Set the number to beat."""
    if target not in _TARGETS:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"The {game.look.target} runs from {_TARGETS[0]} to {_TARGETS[-1]}.",
        )
    change = f"{game.look.target} {target}"
    return Outcome(sentence(f"{change}."), [ValueSet("target", target)], undo_as=change)


@commands.add("target up 2", "target down 1", open_mic=True)
def move_target(scene: Scene, game: Game, *, way: str, by: int) -> Outcome:
    """Raise it or lower it."""
    return set_target(game, target=scene.target + (by if way == "up" else -by))


@commands.add("what's the target", open_mic=True, query=True)
def read_target(scene: Scene) -> Outcome:
    """Read it out."""
    return Outcome(f"{scene.target}.")
