"""Saying, after a roll or a hit, that something which depends on the moment was to count."""

from companion.commands.effects.using import meant
from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.effects import Domain
from companion.effects.rulebook import EVERYTHING
from companion.language import Command, Value
from companion.rules import Commands, Rerun
from companion.rules.rolling import COUNTING
from companion.scene import Actor
from companion.scene.events import Wounded
from companion.scene.knowledge import true_events

commands = Commands[SessionContext]("Effects")


@commands.add("count it", follow_up=True)
def count_in(context: SessionContext, *, name: str = EVERYTHING) -> Rerun:
    """Make the last roll again on the same dice, with what the screen says was not counted."""
    return _counting(context, name)


@commands.add("Krodar sacrifices his shield", open_mic=True)
def sacrifice(context: SessionContext, *, who: Actor, name: str) -> Rerun:
    """Give up a shield or the like, to lessen the hit that was just taken."""
    action, rulebook = context.last_action, context.game.rulebook
    wounds = (e for e in true_events(action.events) if isinstance(e, Wounded)) if action else ()
    if not (action and any(each.actor == who.id and each.amount for each in wounds)):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has just taken no damage.")
    before, was = action.before, action.before.actor(who.id)
    feature = meant(rulebook, before, was, name)
    shields = (each for each in rulebook.sources(before, was) if each.name == feature.name)
    guards = (each for source in shields for each in source.effect.modifiers)
    if not any(each.domain is Domain.TAKEN and each.circumstances for each in guards):
        raise Refusal(Reason.NOT_FOUND, f"{who.name} has no {name} in hand that can stop a hit.")
    return _counting(context, (feature.name, who.id))


def _counting(context: SessionContext, granted: Value) -> Rerun:
    command: Command | None = context.last_action.command if context.last_action else None
    if not command:
        raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been rolled.")
    earlier = command.slots.get(COUNTING, ())
    assert isinstance(earlier, tuple)
    return Rerun(command.given({COUNTING: (*earlier, granted)}), mend=True)
