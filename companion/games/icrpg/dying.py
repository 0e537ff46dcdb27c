"""Dying, and the ways back (pp. 20-21)."""

from collections.abc import Iterator

from companion.errors import Refusal
from companion.games.icrpg import d20, figures, streaks
from companion.games.icrpg.book import HEART
from companion.games.icrpg.health import all_healed, death, heal_fully, healed
from companion.games.icrpg.wounds import DYING, STABLE, put_at, require_up
from companion.language import Command
from companion.rules import Commands, Hands, Outcome
from companion.scene import Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet, TallySet
from companion.wording import counted, joined, sentence

commands = Commands("Dying and recovery")

# The turn on which the d6 is rolled takes nothing off it. This says that that turn is over.
_COUNTING = "dying_counts"


@commands.add("Krodar is dying", open_mic=True)
def mark_dying(*, who: Actor) -> Outcome:
    """Put a hero at 0 hit points. Their rolls then come up on their own turn."""
    _require_hero(who)
    change = f"{who.name} is dying"
    events = [*put_at(who, 0), ConditionSet(who.id, STABLE, 0)]
    return Outcome(f"{change}.", events, undo_as=change)


@commands.add("Krodar dying timer 3", "roll Krodar's dying timer", open_mic=True)
def dying_timer(scene: Scene, hands: Hands, *, who: Actor, first_turn: int = 0) -> Outcome:
    """Record a physical d6 for a hero's turns to live, or roll it."""
    _require_hero(who)
    roll = hands.face(who, 6, f"{who.name}, d6 for your turns to live.")
    begun = first_turn or scene.turn.seat in (None, who.id) or DYING in who.tallies
    change = f"{who.name} has {counted(roll.total, 'turn')}"
    events = [TallySet(who.id, DYING, roll.total), CounterSet(who.id, _COUNTING, int(begun))]
    return Outcome(
        f"{change}.", [*mark_dying(who=who).events, *events], [roll], [str(roll)], change
    )


@commands.add("Krodar death roll", open_mic=True)
def death_roll(scene: Scene, hands: Hands, *, who: Actor, first_turn: int = 0) -> Outcome:
    """The d20 for a miracle. With no turns tracked, it also counts off a turn."""
    _require_dying(who)
    by_hand, left = scene.turn.seat is None, who.tallies.get(DYING)
    if by_hand and left == 1:
        return _counted_off(who)
    check = d20.challenge(scene, who, "con", d20.Terms()).roll(
        hands, f"{who.name} needs a natural 20."
    )
    roll = check.throw.roll
    rolled = Outcome(rolls=[roll], details=[str(roll)], total=roll.total, success=check.critical)
    if check.critical:
        up = f"{who.name} is up"
        return rolled + Outcome(f"Natural 20! {up}, with 1 hit point.", put_at(who, 1), undo_as=up)
    if by_hand and left is None:
        return rolled + Outcome("Still down.", then=[Command("dying_timer", {"who": who.name})])
    if by_hand and left:
        rolled, left = rolled + _counted_off(who), left - 1
    just_told = first_turn or left is None
    spoken = (
        "Still down."
        if just_told
        else f"{who.name} is still down. {counted(left or 0, 'turn')} left."
    )
    return rolled + Outcome(spoken)


@commands.add("Reyna stabilizes Krodar", open_mic=True, roll=True)
def stabilize(scene: Scene, hands: Hands, terms: d20.Terms, *, who: Actor, on: Actor) -> Outcome:
    """Roll the better of wisdom and intelligence. Success stops the count; they stay out cold."""
    _require_dying(on)
    if not who.hp:
        raise Refusal(sentence(f"{who.name} is down too."))
    check = d20.challenge(scene, who, figures.best(who, "wis", "int"), terms).roll(hands)
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        change = f"{on.name} is stable"
        events = [ConditionSet(on.id, STABLE, None), TallySet(on.id, DYING, None)]
        outcome += Outcome(f"{change}.", events, undo_as=change)
    return outcome + streaks.after(scene, hands, check)


@commands.add("Krodar recovery", open_mic=True, roll=True)
def recover(scene: Scene, hands: Hands, terms: d20.Terms, *, who: Actor) -> Outcome:
    """Spend a turn in a fight on a constitution check, for 1 hit point plus constitution."""
    require_up(who)
    if not who.hp:
        raise Refusal(f"{who.name} is out cold, and needs a friend's help.")
    check = d20.challenge(scene, who, "con", terms).roll(hands)
    outcome = check.outcome.saying(check.verdict(briefly=True))
    if check.success:
        outcome += healed(scene, who, _breather(who))
    return outcome + streaks.after(scene, hands, check)


@commands.add(
    "everyone rests in safety",
    "everyone rests in danger",
    "Krodar rests in safety for days",
    open_mic=True,
    usual=lambda _: {"who": "everyone"},
)
def rest(
    scene: Scene, *, place: str, who: Group | None = None, lasting: str | None = None
) -> Outcome:
    """Hours heal a heart in safety, or 1 plus constitution in danger. Safe days heal all."""
    who = who or Group(scene.heroes, "everyone")
    if place == "safety" and lasting:
        return heal_fully(who=who)
    amounts = {each.id: HEART if place == "safety" else _breather(each) for each in who.present}
    rested = Outcome(undo_as="the rest") + all_healed(scene, amounts)
    if place == "danger":
        return rested
    all_full = all(each.hp + HEART >= each.max_hp for each in who.present)
    return rested.saying(joined("A heart each.", "All full." if all_full else rested.spoken))


def on_turn(hero: Actor) -> Iterator[Command | Outcome]:
    """Our ruling: the first turn rolls the d6 and the d20. Later ones count off, then roll."""
    if hero.hp or hero.gone or STABLE in hero.conditions:
        return
    first = DYING not in hero.tallies
    if first:
        yield Command("dying_timer", {"who": hero.name, "first_turn": 1})
    elif not hero.counters.get(_COUNTING):
        yield Outcome(events=[CounterSet(hero.id, _COUNTING, 1)])
    else:
        yield _counted_off(hero)
        if hero.tallies[DYING] <= 1:
            return
    yield Command("death_roll", {"who": hero.name, "first_turn": int(first)})


def _counted_off(hero: Actor) -> Outcome:
    left, undo_as = hero.tallies[DYING] - 1, f"{hero.name}'s death roll"
    if left <= 0:
        return Outcome(f"{hero.name} is dead.", death(hero), undo_as=undo_as)
    return Outcome(events=[TallySet(hero.id, DYING, left)], undo_as=undo_as)


def _breather(actor: Actor) -> int:
    """Our ruling: at least 1."""
    return max(1 + figures.figure(actor, "con"), 1)


def _require_hero(who: Actor) -> None:
    require_up(who)
    if who.role != "hero":
        raise Refusal("Only heroes linger. A foe at 0 is dead.")


def _require_dying(who: Actor) -> None:
    _require_hero(who)
    if who.hp or STABLE in who.conditions:
        raise Refusal(f"{who.name} is {'not dying' if who.hp else STABLE}.")
