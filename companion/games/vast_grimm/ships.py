"""Starships: piloting, travel and breakdowns (pp. 84-85)."""

import math
from dataclasses import replace
from fractions import Fraction

from companion.commands.play.adding import seated
from companion.commands.play.health import require_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.games.vast_grimm import d20, sheets
from companion.games.vast_grimm.book import BOOK, Thing
from companion.games.vast_grimm.d20 import Terms
from companion.games.vast_grimm.presentation import describe_draft
from companion.games.vast_grimm.sheet import PILOT_DR, SPEED, TestKind
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import CLASS, HP, MAX_HP, Actor, Draft, Scene
from companion.scene.events import ConditionSet

commands = Commands[Context]("Ships")

BROKEN_DOWN = "broken down"

_UNLESS_TOLD = {HP: 66, SPEED: 100, PILOT_DR: 12}


@commands.add(
    "add ship Yachthole", "add a Jailboat called Nancy", "add ship Rustbucket with 50 hit points"
)
def add_ship(
    context: Context,
    *,
    model: str | None = None,
    name: str | None = None,
    traits: sheets.Traits = (),
) -> Outcome:
    """Add a ship. It comes along to each new scene, and may break down at each dawn."""
    draft = drafted(BOOK.thing(model or ""), name or model or "ship")
    draft = replace(draft, counters={**draft.counters, **sheets.counters_of(traits)})
    return seated(context.scene, draft, draft.name) + Outcome(details=[describe_draft(draft)])


@commands.add(
    "Jinx pilots the ship", "Jinx piloting test DR 16", open_mic=True, roll=True, own_dice=True
)
def pilot(
    context: Context, terms: Terms, *, who: Actor | None = None, on: Actor | None = None
) -> Outcome:
    """Test presence against the ship's own DR."""
    scene = context.scene
    who, ship = who or scene.hero_up, _the_ship(scene, on)
    require_up(who)
    dr = ship[PILOT_DR] if ship else None
    test = d20.challenge(scene, who, TestKind.PILOTING, terms, dr).roll(context.rolling)
    stalled = [f"{ship.name} is broken down."] if ship and BROKEN_DOWN in ship.conditions else []
    return test.outcome + Outcome(test.verdict(), details=stalled)


@commands.add("breakdown roll", open_mic=True, roll=True, own_dice=True)
def breakdown(context: Context, *, on: Actor | None = None) -> Outcome:
    """Roll the 1 in 4, as each dawn does."""
    ship, roll = _the_ship(context.scene, on), context.rolling.face(None, 4, "", "breakdown")
    name, holds = ship.name if ship else "the ship", roll.total > 1
    rolled = Outcome(rolls=[roll], details=[f"{name}: {roll}, breaks down on a 1"], success=holds)
    if holds:
        return rolled.saying(sentence(f"{name} runs."))
    events = [ConditionSet(ship.id, BROKEN_DOWN, None)] if ship else []
    spoken = sentence(f"{name} breaks down.")
    return rolled + Outcome(spoken, events, undo_as="the breakdown" if events else None)


@commands.add("the ship is repaired")
def repair(context: Context, *, on: Actor | None = None) -> Outcome:
    """End a breakdown. What that takes is yours to say."""
    if not (ship := _the_ship(context.scene, on)) or BROKEN_DOWN not in ship.conditions:
        raise Refusal(Reason.NOTHING_TO_DO, "No ship is broken down.")
    events = [ConditionSet(ship.id, BROKEN_DOWN, 0)]
    return Outcome(sentence(f"{ship.name} runs again."), events, undo_as="the repair")


@commands.add("how long is 3 astrosecs", query=True)
def travel_time(context: Context, *, astrosecs: int, on: Actor | None = None) -> Outcome:
    """Say how many days a journey takes."""
    ship = _the_ship(context.scene, on)
    speed = (ship.counters if ship else _UNLESS_TOLD)[SPEED] / 100
    days = math.ceil(
        astrosecs / Fraction(speed).limit_denominator(10)
    )  # The book's .33 is a third.
    return Outcome(f"{counted(days, 'day')}.", details=[f"Astrosecs a day: {speed:g}."])


def fleet(scene: Scene) -> list[Actor]:
    return [actor for actor in scene.actors if actor.role == "vehicle" and not actor.gone]


def drafted(model: Thing, name: str) -> Draft:
    figures = {**_UNLESS_TOLD, **model.ship}
    labels = {CLASS: model.name} if model.name else {}
    return Draft("vehicle", name, {**figures, MAX_HP: figures[HP]}, labels)


def _the_ship(scene: Scene, named: Actor | None) -> Actor | None:
    if named and named.role != "vehicle":
        raise Refusal(Reason.NOT_ALLOWED, sentence(f"{named.name} is no ship."))
    if not named and fleet(scene)[1:]:
        answers: dict[Value, Value] = {ship.name: ship.name for ship in fleet(scene)}
        raise Question("Which ship?", "on", answers)
    return named or next(iter(fleet(scene)), None)
