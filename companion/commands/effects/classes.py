"""What a class or a skill does as a hero gains it."""

from companion.commands.effects import triggers
from companion.effects import Occasion
from companion.rules import Context, Outcome
from companion.scene import Actor


def begun(context: Context, hero: Actor, name: str | None) -> Outcome:
    """`hero` has it already."""
    rulebook, scene = context.game.rulebook, context.scene
    return triggers.fired(rulebook, scene, hero, Occasion.IS_TAKEN, only=lambda e: e.name == name)
