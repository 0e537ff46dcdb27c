"""Going back over a reply. None of these rolls anything."""

from collections.abc import Sequence

from companion.commands.play.secrets import HIT_POINTS_IN_DOUBT, no_longer_in_doubt
from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, listed, sentence
from companion.rules import Commands, Outcome, Question, pointer
from companion.scene import HP, Actor, Scene
from companion.scene.events import Found, ItemsNamed, Place, Rolled
from companion.scene.knowledge import Disclosed
from companion.storage.journal import History
from companion.storage.journal.history import Readable

commands = Commands[SessionContext]("Questions")


@commands.add("say that again", follow_up=True, query=True, brisk=True)
def say_again(context: SessionContext) -> Outcome:
    """Repeat the last spoken reply."""
    recent = reversed(context.history.recent)
    last = next((each for each in recent if each.spoken or each.secret), None)
    if not last:
        raise Refusal(Reason.NOTHING_TO_DO, "I have said nothing yet.")
    return Outcome(pointer("That is on screen.") if last.secret else last.spoken)


@commands.add("explain that", follow_up=True, query=True)
def explain(context: SessionContext) -> Outcome:
    """Give the arithmetic of the last roll. That of a secret stays on the screen."""
    for exchange in reversed(context.history.recent):
        rolls = exchange.facts(Rolled) if exchange.secret else exchange.known_facts(Rolled)
        working = exchange.working or joined(*(_working(roll) for roll in rolls if roll.faces))
        if working:
            return Outcome(working, secret=exchange.secret)
    raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been rolled.")


@commands.add("read it out", follow_up=True)
def read_out(context: SessionContext, *, exchange: int | None = None) -> Outcome:
    """Speak the last screen-only result or loot effect. A secret needs the wake word."""
    readables = context.history.readables
    if exchange:
        readables = [each for each in readables if each.exchange.id == exchange]
    if not readables:
        raise Refusal(Reason.NOTHING_TO_DO, "There is nothing to read out.")
    last = readables[-1]
    if len(readables) > 1 and _may_not_be_meant(last, readables[-2]):
        raise Question(
            f"Read out this secret? {last.exchange.reading}",
            "exchange",
            {"yes": last.exchange.id, "no": readables[-2].exchange.id},
            ["Answer no for the result before it."],
            secret=True,
            needs_wake_word=True,
        )
    return _disclosed(context.scene, last.places).saying(last.exchange.reading)


def would_tell(history: History) -> bool:
    """Whether "read it out" would speak more than the effect of loot that the table has heard of.

    A player may well say those words, so then they need the wake word.
    """
    if not history.readables:
        return True
    last = history.readables[-1].exchange
    found_aloud = all([last.spoken, last.facts(Found), last.known_facts(ItemsNamed)])
    return last.secret_reading or not found_aloud


def _may_not_be_meant(last: Readable, earlier: Readable) -> bool:
    """A secret that an open command set off may have come between the GM and what they mean."""
    set_off = last.exchange.secret_reading and not last.exchange.secret
    return set_off and last.actors.isdisjoint(earlier.actors)


def _disclosed(scene: Scene, places: Sequence[Place]) -> Outcome:
    """Whoever was wounded, or is told to be down, has hit points that are known again."""
    told: list[Actor] = []
    for actor in scene.actors:
        names = {place.name for place in places if place.actor == actor.id}
        if names & {HP, HIT_POINTS_IN_DOUBT} or (names and not actor.hp):
            told.append(actor)
    hit_points = (Place(actor.id, "counters", HP) for actor in told)
    events = [
        Disclosed((*places, *hit_points)),
        ItemsNamed(tuple(place.name for place in places if place.part == "items")),
        *(event for actor in told for event in no_longer_in_doubt(actor)),
    ]
    return Outcome(events=events, undo_as="reading it out" if places else None)


def _working(roll: Rolled) -> str:
    making = "" if roll.faces == (roll.total,) else f", making {roll.total}"
    return sentence(f"{listed(map(str, roll.faces))} on {roll.notation}{making}.")
