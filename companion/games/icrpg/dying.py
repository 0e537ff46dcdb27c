"""Dying, and the ways back (pp. 20-21)."""

from collections.abc import Iterator

from companion.commands.play.health import all_healed, heal_fully, healed, require_up
from companion.commands.play.secrets import hides_party_hp
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.effects import Change, Situation, Tag
from companion.effects.situation import ANY_TIME
from companion.games.icrpg import d20, figures, hours, streaks
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import (
    CON,
    DEATH_ROLL,
    DEATH_ROLL_ROUND,
    DYING_COUNTS,
    DYING_DIE,
    HEART,
    INT,
    RECOVERY,
    STABLE,
    TURNS_TO_LIVE,
    WIS,
)
from companion.games.icrpg.wounds import HIT_POINTS, death, put_at
from companion.language import Command, Value
from companion.rules import Commands, Context, Outcome, Question, unspoken
from companion.scene import DEAD, Actor, Group, Scene, fold
from companion.scene.events import ConditionSet, CounterSet
from companion.scene.names import EVERYONE

commands = Commands[Context]("Dying and recovery")

_HOURS_OF_A_REST = 2


@commands.add("Krodar is dying", open_mic=True)
def mark_dying(context: Context, *, who: Actor) -> Outcome:
    """Put a hero at 0 hit points. Their rolls then come up on their own turn."""
    _require_hero(who)
    change = f"{who.name} is dying"
    events = [*put_at(who, 0), ConditionSet(who.id, STABLE, 0)]
    return Outcome(f"{change}.", events, undo_as=change)


@commands.add("Krodar dying timer 3", "roll Krodar's dying timer", open_mic=True, own_dice=True)
def dying_timer(context: Context, *, who: Actor, first_turn: int = 0) -> Outcome:
    """Record a physical d6 for a hero's turns to live, or roll it."""
    _require_hero(who)
    sides = max(figures.figure(context.scene, who, DYING_DIE), 1)
    roll = context.rolling.face(who, sides, f"{who.name}, d{sides} for your turns to live.")
    counting = TURNS_TO_LIVE in who and who[DYING_COUNTS]
    begun = first_turn or counting or context.scene.hero_up == who
    change = f"{who.name} has {counted(roll.total, 'turn')}"
    events = [
        CounterSet(who.id, TURNS_TO_LIVE, roll.total),
        CounterSet(who.id, DYING_COUNTS, int(bool(begun))),
    ]
    return Outcome(
        f"{change}.", [*mark_dying(context, who=who).events, *events], [roll], [str(roll)], change
    )


@commands.add("Krodar death roll", open_mic=True, own_dice=True)
def death_roll(context: Context, *, who: Actor, turn: str | None = None) -> Outcome:
    """The d20 for a miracle. With no turns tracked, each one is a turn."""
    scene = context.scene
    _require_dying(who)
    if (
        not turn
        and scene.hero_up == who
        and who.counters.get(DEATH_ROLL_ROUND) == scene.rounds_played
    ):
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has rolled this turn.")
    by_hand = scene.turn.seat is None
    outcome = _turn_passes(who) if by_hand and TURNS_TO_LIVE in who else Outcome()
    now = fold(scene, outcome.events).actor(who.id)
    if now.gone:
        return outcome

    challenge = d20.challenge(scene, who, DEATH_ROLL, d20.Terms(), situation=ANY_TIME)
    least = min(challenge.bearing.numbers(Change.CRITICAL_FROM), default=20)
    check = challenge.throw(context.rolling, f"{who.name} needs a natural {least}.")
    is_a_miracle = context.dice.verdict(check.critical)
    roll, stamp = check.throw.roll, CounterSet(who.id, DEATH_ROLL_ROUND, scene.rounds_played)
    facts = [stamp, *check.throw.judged(who, check.critical, fumble=False)]
    rolled = Outcome(
        "", facts, [roll], [str(roll)], f"{who.name}'s death roll", roll.total, is_a_miracle
    )
    if is_a_miracle:
        miracle = Outcome(
            f"Natural {min(roll.total, 20)}! {who.name} is up, with 1 hit point.", put_at(now, 1)
        )
        return rolled + outcome + miracle
    if turn == "first" or TURNS_TO_LIVE not in now:
        first_turn = dying_timer.command(who=who.name, first_turn=1)
        return rolled + Outcome("Still down.", then=[first_turn] if by_hand else ())
    left = counted(now[TURNS_TO_LIVE], "turn")
    return rolled + outcome + Outcome(f"{who.name} is still down. {left} left.")


@commands.add("Krodar is stable")
def mark_stable(context: Context, *, who: Actor) -> Outcome:
    """Stop a dying hero's count with no roll."""
    _require_dying(who)
    change = f"{who.name} is stable"
    events = [ConditionSet(who.id, STABLE, None), CounterSet(who.id, TURNS_TO_LIVE, None)]
    return Outcome(f"{change}.", events, undo_as=change)


@commands.add("Reyna stabilizes Krodar", open_mic=True, roll=True, own_dice=True)
def stabilize(
    context: Context, terms: d20.Terms, *, on: Actor, who: Actor | None = None
) -> Outcome:
    """Roll the better of wisdom and intelligence. Success stops the count; they stay out cold."""
    scene = context.scene
    _require_dying(on)
    who = who or scene.hero_up
    if who and not who.hp:
        raise Refusal(Reason.NOT_ALLOWED, sentence(f"{who.name} is down too."))
    check = d20.challenge(scene, who, figures.best(scene, who, WIS, INT), terms).roll(
        context.rolling
    )
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        outcome += mark_stable(context, who=on)
    return outcome + streaks.after(scene, context.rolling, check)


@commands.add("Krodar recovery", open_mic=True, roll=True, own_dice=True)
def recover(context: Context, terms: d20.Terms, *, who: Actor) -> Outcome:
    """Spend a turn in a fight on a constitution check, for 1 hit point plus constitution."""
    scene = context.scene
    require_up(who)
    if not who.hp:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is out cold, and needs a friend's help.")
    situation = Situation(frozenset({Tag.CHECK, RECOVERY}))
    check = d20.challenge(scene, who, CON, terms, situation=situation).roll(context.rolling)
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        outcome += healed(
            scene, HIT_POINTS, who, RULEBOOK.healing(scene, who, _breather(scene, who), RECOVERY)
        )
    return outcome + streaks.after(scene, context.rolling, check)


@commands.add(
    "everyone rests in safety",
    "everyone rests in danger",
    "Krodar rests in safety for days",
    open_mic=True,
    usual=lambda _: {"who": EVERYONE},
)
def rest(
    context: Context,
    *,
    place: str | None = None,
    who: Group | None = None,
    lasting: str | None = None,
) -> Outcome:
    """Hours heal a heart in safety, or 1 plus constitution in danger. Safe days heal all."""
    if not place:
        answers: dict[Value, Value] = {"safety": "safety", "safe": "safety", "danger": "danger"}
        raise Question("Safety or danger?", "place", answers)
    who = who or Group(context.scene.heroes, EVERYONE)
    scene = context.scene
    passed = hours.a_day(scene) if lasting else hours.passing(scene, _HOURS_OF_A_REST)
    # Time passes for all only if all have rested.
    return _rested(context, who, place, bool(lasting)) + (passed if who.crowd else Outcome())


def _rested(context: Context, who: Group, place: str, for_days: bool) -> Outcome:
    scene = context.scene
    if place == "safety" and for_days:
        return heal_fully(context, who=who)
    amounts = {
        each.id: RULEBOOK.healing(
            scene, each, HEART if place == "safety" else _breather(scene, each), Tag.REST, RECOVERY
        )
        for each in who.present
    }
    rested = Outcome(undo_as="the rest") + all_healed(context.scene, HIT_POINTS, amounts)
    if place == "danger":
        return rested
    all_full = all(each.hp + HEART >= each.max_hp for each in who.present)
    if all_full and who.crowd:
        return rested.saying(
            "A heart each.", unspoken("All full.", when=hides_party_hp(context.scene))
        )
    return rested.saying("A heart each.", rested.words)


def on_turn(scene: Scene, hero: Actor) -> Iterator[Command | Outcome]:
    """What falls due on a hero's turn. For one who fell in secret, it is all secret too."""
    for step in _dying_turn(hero):
        if not scene.seems(hero).hp:
            yield step
        else:
            yield step.secretly if isinstance(step, Command) else step.concealed()


def _dying_turn(hero: Actor) -> Iterator[Command | Outcome]:
    """Our ruling: the first turn rolls the d6 and the d20. Later ones count off, then roll."""
    if hero.hp or hero.gone or STABLE in hero.conditions:
        return
    first = TURNS_TO_LIVE not in hero
    yield dying_timer.command(who=hero.name, first_turn=1) if first else _turn_passes(hero)
    if first or not _last_turn_is_over(hero):
        yield death_roll.command(who=hero.name, turn="first" if first else "later")


def status_text(actor: Actor) -> str:
    if actor.role != "hero" or actor.hp or {STABLE, DEAD} & actor.conditions.keys():
        return ""
    left = actor[TURNS_TO_LIVE]
    return f"dying, {counted(left, 'turn')} left" if left else "dying"


def _turn_passes(hero: Actor) -> Outcome:
    undo_as = f"{hero.name}'s death roll"
    if _last_turn_is_over(hero):
        return Outcome(f"{hero.name} is dead.", death(hero), undo_as=undo_as)
    left = hero[TURNS_TO_LIVE] - hero[DYING_COUNTS]
    return Outcome(
        events=[CounterSet(hero.id, TURNS_TO_LIVE, left), CounterSet(hero.id, DYING_COUNTS, 1)],
        undo_as=undo_as,
    )


def _last_turn_is_over(hero: Actor) -> bool:
    return hero[TURNS_TO_LIVE] <= hero[DYING_COUNTS]


def _breather(scene: Scene, actor: Actor) -> int:
    """Our ruling: at least 1."""
    return max(1 + figures.figure(scene, actor, CON), 1)


def _require_hero(who: Actor) -> None:
    require_up(who)
    if who.role != "hero":
        raise Refusal(Reason.NOT_ALLOWED, "Only heroes linger. A foe at 0 is dead.")


def _require_dying(who: Actor) -> None:
    _require_hero(who)
    if who.hp or STABLE in who.conditions:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} is {'not dying' if who.hp else STABLE}.")
