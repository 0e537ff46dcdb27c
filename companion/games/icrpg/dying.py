"""Dying, and the ways back (pp. 20-21)."""

from collections.abc import Iterator

from companion.commands.play.health import all_healed, heal_fully, healed, require_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, sentence
from companion.games.icrpg import d20, figures, streaks
from companion.games.icrpg.book import HEART
from companion.games.icrpg.wounds import DYING, HIT_POINTS, STABLE, death, put_at
from companion.language import Command, Value
from companion.rules import Commands, Game, Outcome, Question, RollContext
from companion.scene import DEAD, Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet, TallySet, fold
from companion.scene.names import EVERYONE

commands = Commands("Dying and recovery")

# The turn on which the d6 is rolled takes nothing off it. This says that that turn is over.
_COUNTING = "dying_counts"
ROLLED_IN = "death_roll_round"


@commands.add("Krodar is dying", open_mic=True)
def mark_dying(*, who: Actor) -> Outcome:
    """Put a hero at 0 hit points. Their rolls then come up on their own turn."""
    _require_hero(who)
    change = f"{who.name} is dying"
    events = [*put_at(who, 0), ConditionSet(who.id, STABLE, 0)]
    return Outcome(f"{change}.", events, undo_as=change)


@commands.add("Krodar dying timer 3", "roll Krodar's dying timer", open_mic=True)
def dying_timer(scene: Scene, rolling: RollContext, *, who: Actor, first_turn: int = 0) -> Outcome:
    """Record a physical d6 for a hero's turns to live, or roll it."""
    _require_hero(who)
    roll = rolling.face(who, 6, f"{who.name}, d6 for your turns to live.")
    counting = DYING in who.tallies and who.counters.get(_COUNTING)
    begun = first_turn or counting or scene.hero_up == who
    change = f"{who.name} has {counted(roll.total, 'turn')}"
    events = [TallySet(who.id, DYING, roll.total), CounterSet(who.id, _COUNTING, int(bool(begun)))]
    return Outcome(
        f"{change}.", [*mark_dying(who=who).events, *events], [roll], [str(roll)], change
    )


@commands.add("Krodar death roll", open_mic=True)
def death_roll(
    scene: Scene, rolling: RollContext, *, who: Actor, turn: str | None = None
) -> Outcome:
    """The d20 for a miracle. With no turns tracked, each one is a turn."""
    _require_dying(who)
    if not turn and scene.hero_up == who and who.counters.get(ROLLED_IN) == scene.rounds_played:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} has rolled this turn.")
    by_hand = scene.turn.seat is None
    outcome = _turn_passes(who) if by_hand and DYING in who.tallies else Outcome()
    now = fold(scene, outcome.events).actor(who.id)
    if now.gone:
        return outcome

    challenge = d20.challenge(scene, who, "con", d20.Terms())
    check = challenge.roll(rolling, f"{who.name} needs a natural 20.")
    roll, stamp = check.throw.roll, CounterSet(who.id, ROLLED_IN, scene.rounds_played)
    facts = [stamp, *check.throw.judged(who, check.critical, fumble=False)]
    rolled = Outcome(
        "", facts, [roll], [str(roll)], f"{who.name}'s death roll", roll.total, check.critical
    )
    if check.critical:
        miracle = Outcome(f"Natural 20! {who.name} is up, with 1 hit point.", put_at(now, 1))
        return rolled + outcome + miracle
    if turn == "first" or DYING not in now.tallies:
        first_turn = Command("dying_timer", {"who": who.name, "first_turn": 1})
        return rolled + Outcome("Still down.", then=[first_turn] if by_hand else ())
    left = counted(now.tallies[DYING], "turn")
    return rolled + outcome + Outcome(f"{who.name} is still down. {left} left.")


@commands.add("Krodar is stable")
def mark_stable(*, who: Actor) -> Outcome:
    """Stop a dying hero's count with no roll."""
    _require_dying(who)
    change = f"{who.name} is stable"
    events = [ConditionSet(who.id, STABLE, None), TallySet(who.id, DYING, None)]
    return Outcome(f"{change}.", events, undo_as=change)


@commands.add("Reyna stabilizes Krodar", open_mic=True, roll=True)
def stabilize(
    scene: Scene, rolling: RollContext, terms: d20.Terms, *, on: Actor, who: Actor | None = None
) -> Outcome:
    """Roll the better of wisdom and intelligence. Success stops the count; they stay out cold."""
    _require_dying(on)
    who = who or scene.hero_up
    if who and not who.hp:
        raise Refusal(Reason.NOT_ALLOWED, sentence(f"{who.name} is down too."))
    check = d20.challenge(scene, who, figures.best(who, "wis", "int"), terms).roll(rolling)
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        outcome += mark_stable(who=on)
    return outcome + streaks.after(scene, rolling, check)


@commands.add("Krodar recovery", open_mic=True, roll=True)
def recover(scene: Scene, rolling: RollContext, terms: d20.Terms, *, who: Actor) -> Outcome:
    """Spend a turn in a fight on a constitution check, for 1 hit point plus constitution."""
    require_up(who)
    if not who.hp:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is out cold, and needs a friend's help.")
    check = d20.challenge(scene, who, "con", terms).roll(rolling)
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        outcome += healed(scene, HIT_POINTS, who, _breather(who))
    return outcome + streaks.after(scene, rolling, check)


@commands.add(
    "everyone rests in safety",
    "everyone rests in danger",
    "Krodar rests in safety for days",
    open_mic=True,
    usual=lambda _: {"who": EVERYONE},
)
def rest(
    scene: Scene,
    game: Game,
    *,
    place: str | None = None,
    who: Group | None = None,
    lasting: str | None = None,
) -> Outcome:
    """Hours heal a heart in safety, or 1 plus constitution in danger. Safe days heal all."""
    if not place:
        answers: dict[Value, Value] = {"safety": "safety", "safe": "safety", "danger": "danger"}
        raise Question("Safety or danger?", "place", answers)
    who = who or Group(scene.heroes, EVERYONE)
    if place == "safety" and lasting:
        return heal_fully(game, who=who)
    amounts = {each.id: HEART if place == "safety" else _breather(each) for each in who.present}
    rested = Outcome(undo_as="the rest") + all_healed(scene, HIT_POINTS, amounts)
    if place == "danger":
        return rested
    all_full = all(each.hp + HEART >= each.max_hp for each in who.present)
    return rested.saying(joined("A heart each.", "All full." if all_full else rested.spoken))


def on_turn(hero: Actor) -> Iterator[Command | Outcome]:
    """Our ruling: the first turn rolls the d6 and the d20. Later ones count off, then roll."""
    if hero.hp or hero.gone or STABLE in hero.conditions:
        return
    first = DYING not in hero.tallies
    yield (
        Command("dying_timer", {"who": hero.name, "first_turn": 1}) if first else _turn_passes(hero)
    )
    if first or not _last_turn_is_over(hero):
        yield Command("death_roll", {"who": hero.name, "turn": "first" if first else "later"})


def status_text(actor: Actor) -> str:
    if actor.role != "hero" or actor.hp or {STABLE, DEAD} & actor.conditions.keys():
        return ""
    left = actor.tallies.get(DYING)
    return f"dying, {counted(left, 'turn')} left" if left else "dying"


def _turn_passes(hero: Actor) -> Outcome:
    undo_as = f"{hero.name}'s death roll"
    if _last_turn_is_over(hero):
        return Outcome(f"{hero.name} is dead.", death(hero), undo_as=undo_as)
    left = hero.tallies[DYING] - hero.counters.get(_COUNTING, 1)
    return Outcome(
        events=[TallySet(hero.id, DYING, left), CounterSet(hero.id, _COUNTING, 1)], undo_as=undo_as
    )


def _last_turn_is_over(hero: Actor) -> bool:
    return hero.tallies[DYING] <= hero.counters.get(_COUNTING, 1)


def _breather(actor: Actor) -> int:
    """Our ruling: at least 1."""
    return max(1 + figures.figure(actor, "con"), 1)


def _require_hero(who: Actor) -> None:
    require_up(who)
    if who.role != "hero":
        raise Refusal(Reason.NOT_ALLOWED, "Only heroes linger. A foe at 0 is dead.")


def _require_dying(who: Actor) -> None:
    _require_hero(who)
    if who.hp or STABLE in who.conditions:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} is {'not dying' if who.hp else STABLE}.")
