"""What wears off, or comes to a head, as hours go by."""

from collections.abc import Sequence

from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, listed, sentence
from companion.games.vast_grimm import broken
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.d20 import BLEEDING, hours_left
from companion.games.vast_grimm.sheet import HOURS_OF, WAKES_WITH, Mark, marks_in
from companion.games.vast_grimm.wounds import death
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import Actor, Scene
from companion.scene.events import ConditionSet, CounterSet

commands = Commands[Context]("Rest and days")

HOURS_A_DAY = 24


@commands.add("an hour passes", "3 hours pass")
def pass_hours(context: Context, *, hours: int = 1) -> Outcome:
    """Run down dizziness, drugs and bleeding. Whatever lasts for rounds is over."""
    if not 1 <= hours <= HOURS_A_DAY:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"That takes 1 to {HOURS_A_DAY} hours. For more, say: new day."
        )
    outcome = Outcome(f"{counted(hours, 'hour')} later.", undo_as="the time passing")
    for hero in (hero for hero in context.scene.heroes if not hero.gone):
        outcome += passing(context.scene, hero, hours, tell=True)
    return outcome


def require_settled(heroes: Sequence[Actor], treated: str | None) -> None:
    """A night would kill one who is bleeding, and the GM may only have forgotten to say."""
    if not treated and (bleeding := [hero for hero in heroes if BLEEDING in hero.conditions]):
        answers: dict[Value, Value] = {"yes": "yes", "no": "no"}
        question = f"Was the bleeding treated, for {listed(hero.name for hero in bleeding)}?"
        raise Question(question, "treated", answers)


def passing(
    scene: Scene,
    hero: Actor,
    hours: int,
    treated: bool = False,
    asleep: bool = False,
    tell: bool = False,
) -> Outcome:
    """Even no hours at all, as in a short rest, outlast any number of rounds."""
    outcome = broken.woken(scene, hero) if hero[WAKES_WITH] else Outcome()
    for name, rounds in hero.conditions.items():
        left = hours_left(hero, name)
        slept_off = asleep and Mark.UNTIL_SLEEP in marks_in(BOOK.conditions.get(name, {}))
        if rounds or slept_off or (name == BLEEDING and treated):
            outcome += Outcome(events=[ConditionSet(hero.id, name, 0)])
        elif left > hours:
            outcome += Outcome(events=[CounterSet(hero.id, HOURS_OF[name], left - hours)])
        elif left and name == BLEEDING:
            outcome += Outcome(f"{hero.name} bleeds to death.", death(hero))
        elif left:
            news = sentence(f"{hero.name} is no longer {name}.")
            over = [ConditionSet(hero.id, name, 0), CounterSet(hero.id, HOURS_OF[name], 0)]
            outcome += Outcome(news if tell else "", over)
    return outcome
