"""Going back over a reply. None of these rolls anything."""

from companion.commands.play import secrets
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, listed, sentence
from companion.rules import Commands, Outcome
from companion.scene import Scene
from companion.scene.events import Found, Rolled, TimerSet
from companion.storage.journal import Exchange, History

commands = Commands("Questions")


@commands.add("say that again", follow_up=True, query=True)
def say_again(history: History) -> Outcome:
    """Repeat the last spoken reply."""
    last = next((each for each in reversed(history.recent) if each.spoken or each.secret), None)
    if not last:
        raise Refusal(Reason.NOTHING_TO_DO, "I have said nothing yet.")
    return Outcome("That is on screen." if last.secret else last.spoken)


@commands.add("explain that", follow_up=True, query=True)
def explain(history: History) -> Outcome:
    """Give the arithmetic of the last roll. That of a secret stays on the screen."""
    for exchange in reversed(history.recent):
        rolls = [roll for roll in exchange.facts(Rolled) if roll.faces]
        # A hidden timer may have been rolled again in passing.
        hidden = any(timer.secret for timer in exchange.facts(TimerSet))
        if exchange.working or rolls:
            working = exchange.working or joined(*map(_working, rolls))
            return Outcome(working, secret=exchange.secret or hidden)
    raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been rolled.")


@commands.add("read it out", follow_up=True)
def read_out(scene: Scene, history: History) -> Outcome:
    """Speak the last screen-only result or loot effect. A secret needs the wake word."""
    if not (last := _last_unspoken(history)):
        raise Refusal(Reason.NOTHING_TO_DO, "There is nothing to read out.")
    return secrets.unveil(scene, last.events).saying(last.unspoken)


def would_tell(history: History) -> bool:
    """Whether "read it out" would speak more than the effect of loot that the table has heard of.

    A player may well say those words, so then they need the wake word.
    """
    last = _last_unspoken(history)
    if not last or last.secret or not last.spoken:  # Nothing is spoken while muted.
        return True
    return "on screen" in last.spoken or not last.facts(Found)


def _last_unspoken(history: History) -> Exchange | None:
    return next((each for each in reversed(history.recent) if each.unspoken), None)


def _working(roll: Rolled) -> str:
    making = "" if roll.faces == (roll.total,) else f", making {roll.total}"
    return sentence(f"{listed(map(str, roll.faces))} on {roll.notation}{making}.")
