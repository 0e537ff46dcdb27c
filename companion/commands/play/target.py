"""The number that a d20 must reach when no other is named."""

from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.rules import Commands, Context, Outcome
from companion.scene import TARGET
from companion.scene.events import ValueSet

commands = Commands[Context]("The number to beat")

TARGETS = range(1, 100)


@commands.add("target 14", open_mic=True, sets_up=True)
def set_target(context: Context, *, target: int) -> Outcome:
    """Set the number to beat."""
    game = context.game
    if target not in TARGETS:
        raise Refusal(
            Reason.OUT_OF_RANGE,
            f"The {game.presentation.target} runs from {TARGETS[0]} to {TARGETS[-1]}.",
        )
    change = f"{game.presentation.target} {target}"
    return Outcome(sentence(f"{change}."), [ValueSet(TARGET, target)], undo_as=change)


@commands.add("target up 2", "target down 1", open_mic=True)
def move_target(context: Context, *, way: str, by: int) -> Outcome:
    """Raise it or lower it."""
    return set_target(context, target=context.scene.target + (by if way == "up" else -by))


@commands.add("what's the target", open_mic=True, query=True, brisk=True)
def read_target(context: Context) -> Outcome:
    """Read it out."""
    scene = context.scene
    return Outcome(f"{scene.target}.")
