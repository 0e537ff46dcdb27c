"""Whom an effect is for. We know no distances, so the GM names who is caught, or is asked once."""

from collections.abc import Sequence

from companion.commands.play.health import require_up
from companion.effects import Effect, steps
from companion.effects.settings import Reach
from companion.effects.statement import Step
from companion.language import Value
from companion.rules import Question
from companion.scene import Actor, Group, Scene, names

# These are done to someone.
ON_TARGETS = (
    *(steps.Damage, steps.Heal, steps.Kill, steps.Ward, steps.Temporary, steps.Alter),
    *(steps.Afflict, steps.End, steps.Save, steps.Give, steps.Deed, steps.Leave),
)
_HARMS = (steps.Damage, steps.Kill, steps.Save)


def is_aimed(step: Step) -> bool:
    """Whether it has to be told whom it is for."""
    match step:
        case steps.Redirect(whom):
            return whom is steps.Whom.RANDOM_TARGET
        case steps.StartTimer(effect=effect):
            return effect.reach is not Reach.AREA and _any_aimed(effect)
        case steps.Break(at_random):
            return at_random
        case steps.Chance(branches=branches):
            return _any_aimed(*(each.effect for each in branches))
        case steps.If(then=then, otherwise=otherwise):
            return _any_aimed(then, otherwise)
        case steps.Repeat(effect=effect):
            return _any_aimed(effect)
    return isinstance(step, (*ON_TARGETS, steps.Draw))


def is_harmful(effect: Effect) -> bool:
    """Whether it is plainly meant for an enemy."""
    return any(
        next(step.within(harm), None) for step in effect.steps if is_aimed(step) for harm in _HARMS
    )


def targets_of(
    scene: Scene, user: Actor | None, effect: Effect, on: Group | None
) -> Sequence[Actor]:
    if on is not None:
        raises_the_dead = any(each.revives for each in effect.within(steps.Heal))
        named = on.members if raises_the_dead or not on.members else on.present
        require_up(*(() if raises_the_dead else named))
        return named
    if effect.reach is Reach.SELF:
        return [user] if user else []
    if not _any_aimed(effect):
        return []
    if effect.reach is Reach.AREA:
        raise who_is_caught(scene, "Who is caught?")
    enemies = _enemies_of(scene.as_known, user)
    if len(enemies) == 1 and is_harmful(effect):
        return [scene.actor(enemies[0].id)]
    raise who_is_caught(scene, "On whom?")


def who_is_caught(scene: Scene, text: str) -> Question:
    """With "everyone" among its answers, several names may be given together."""
    answers: dict[Value, Value] = {"nobody": (), "no one": ()}
    answers |= dict.fromkeys((names.EVERYONE, "everybody", "the party"), names.EVERYONE)
    answers |= dict(names.crowd_aliases(scene).items())
    answers |= {each.name: each.name for each in scene.actors}
    hint = 'Name one or several, or say "nobody".'
    return Question(text, "on", answers, details=[hint])


def _any_aimed(*effects: Effect) -> bool:
    return any(is_aimed(step) for effect in effects for step in effect.steps)


def _enemies_of(scene: Scene, user: Actor | None) -> list[Actor]:
    is_a_foe = user is not None and user.role == "foe"
    others = scene.party if is_a_foe else (each for each in scene.actors if each.role == "foe")
    return [each for each in others if not each.gone]
