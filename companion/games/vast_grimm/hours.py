"""What wears off, or comes to a head, as hours go by."""

from collections.abc import Sequence

from companion.commands.effects import clock, lasting
from companion.commands.effects.lasting import HOURS_A_DAY
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, listed
from companion.games.vast_grimm import broken
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import BLEEDING, WAKES_WITH
from companion.games.vast_grimm.wounds import death
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import Actor, Scene

commands = Commands[Context]("Rest and days")


@commands.add("an hour passes", "3 hours pass")
def pass_hours(context: Context, *, hours: int = 1) -> Outcome:
    """Run down dizziness, drugs and bleeding. Whatever lasts for rounds is over."""
    if not 1 <= hours <= HOURS_A_DAY:
        raise Refusal(
            Reason.OUT_OF_RANGE, f"That takes 1 to {HOURS_A_DAY} hours. For more, say: new day."
        )
    outcome = Outcome(f"{counted(hours, 'hour')} later.", undo_as="the time passing")
    for actor in (each for each in context.scene.actors if not each.gone):
        outcome += passing(context.scene, actor, hours, tell=True)
    return outcome


def require_settled(heroes: Sequence[Actor], treated: str | None) -> None:
    """A night would kill one who is bleeding, and the GM may only have forgotten to say."""
    if not treated and (bleeding := [hero for hero in heroes if BLEEDING in hero.conditions]):
        answers: dict[Value, Value] = {"yes": "yes", "no": "no"}
        question = f"Was the bleeding treated, for {listed(hero.name for hero in bleeding)}?"
        raise Question(question, "treated", answers)


def passing(
    scene: Scene, hero: Actor, hours: int, treated: bool = False, tell: bool = False
) -> Outcome:
    """Even no hours at all, as in a short rest, outlast any number of rounds."""
    outcome = broken.woken(scene, hero) if hero[WAKES_WITH] else Outcome()
    if BLEEDING in hero.conditions and treated:
        outcome += Outcome(events=lasting.taken_off(hero, BLEEDING))
    elif BLEEDING in hero.conditions and clock.hours_left(RULEBOOK, scene, hero, BLEEDING) <= hours:
        return outcome + Outcome(f"{hero.name} bleeds to death.", death(hero))
    scene = outcome.after(scene)
    return outcome + clock.hours_passed(RULEBOOK, scene, scene.actor(hero.id), hours, aloud=tell)
