"""What wears off, or comes to a head, as hours go by."""

from collections.abc import Sequence

from companion.commands.play import secrets
from companion.common.errors import Reason, Refusal
from companion.common.wording import aside, counted, listed, sentence
from companion.games.vast_grimm import broken
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.d20 import BLEEDING, hours_left
from companion.games.vast_grimm.wounds import WAKES_WITH, death
from companion.language import Value
from companion.rules import Commands, Outcome, Question
from companion.scene import Actor, Scene
from companion.scene.events import ConditionSet, CounterSet

commands = Commands("Rest and days")

DAY = 24


@commands.add("an hour passes", "3 hours pass")
def pass_hours(scene: Scene, *, hours: int = 1) -> Outcome:
    """Run down dizziness, drugs and bleeding. Whatever lasts for rounds is over."""
    if not 1 <= hours <= DAY:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {DAY} hours. For more, say: new day.")
    outcome = Outcome(f"{counted(hours, 'hour')} later.", undo_as="the time passing")
    for hero in (hero for hero in scene.heroes if not hero.gone):
        outcome += passing(scene, hero, hours, tell=True)
    return outcome


def require_settled(heroes: Sequence[Actor], treated: str | None) -> None:
    """A night would kill one who is bleeding, and the GM may only have forgotten to say."""
    if not treated and (bleeding := [hero for hero in heroes if BLEEDING in hero.conditions]):
        answers: dict[Value, Value] = {"yes": "yes", "no": "no"}
        question = f"Was the bleeding treated, for {listed(hero.name for hero in bleeding)}?"
        hushed = any(secrets.is_hushed(hero, BLEEDING) for hero in bleeding)
        raise Question(question, "treated", answers, secret=hushed)


def passing(
    scene: Scene,
    hero: Actor,
    hours: int,
    treated: bool = False,
    asleep: bool = False,
    tell: bool = False,
) -> Outcome:
    """Even no hours at all, as in a short rest, outlast any number of rounds."""
    outcome = broken.woken(scene, hero) if hero.counters.get(WAKES_WITH) else Outcome()
    for name, rounds in hero.conditions.items():
        left, hushed = hours_left(hero, name), secrets.is_hushed(hero, name)
        slept_off = asleep and "until sleep" in BOOK.conditions.get(name, {}).get("is", ())
        if rounds or slept_off or (name == BLEEDING and treated):
            outcome += Outcome(events=[ConditionSet(hero.id, name, 0)])
        elif left > hours:
            outcome += Outcome(events=[CounterSet(hero.id, f"{name} hours", left - hours)])
        elif left and name == BLEEDING:
            outcome += Outcome(f"{hero.name} bleeds to death.", death(hero))
        elif left:
            news = aside(sentence(f"{hero.name} is no longer {name}."), hushed)
            over = [ConditionSet(hero.id, name, 0), CounterSet(hero.id, f"{name} hours", 0)]
            outcome += Outcome(news * tell, over)
    return outcome
