"""Pharmaceuticals and addiction (pp. 60-63)."""

from companion.commands.play.health import require_up
from companion.commands.play.tables import without
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Dice, parse
from companion.games.vast_grimm import effects
from companion.games.vast_grimm.book import BOOK, Thing
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.rest import WITHDRAWAL
from companion.games.vast_grimm.sheet import (
    ADDICTED_TO,
    BREWS,
    DAY,
    HOURS_OF,
    LAST_TOOK,
    PILLS,
    USES_OF,
    Mark,
)
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import ConditionSet, CounterSet, Event, ItemsSet, LabelSet

commands = Commands[Context]("Pharmaceuticals")

_MOST_DOSES = 20


@commands.add(
    "Mara takes a Berserker Stim",
    "Jinx takes 2 Astral Reds",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def dose(context: Context, *, who: Actor, drug: str, count: int = 1) -> Outcome:
    """Roll how long it lasts, its risks and addiction. It changes rolls until it wears off."""
    rolling = context.rolling
    require_hero(who)
    require_up(who)
    if not 1 <= count <= _MOST_DOSES:
        raise Refusal(Reason.OUT_OF_RANGE, f"That takes 1 to {_MOST_DOSES} doses.")
    thing = BOOK.thing(drug)
    # Before any die of ours, which would be rolled afresh when a player's is reported.
    hooked = _addiction(rolling, who, thing) if rolling.at_the_table(who) else None
    held = [item for item in who.items if item.name == drug][:count]
    events: list[Event] = [
        ItemsSet(who.id, without(who.items, held)),
        CounterSet(who.id, LAST_TOOK[drug], context.scene[DAY]),
        CounterSet(who.id, USES_OF[drug], who[USES_OF[drug]] + 1),
    ]
    if WITHDRAWAL in who.conditions and _craved(context.scene, who) == [drug]:
        events.append(ConditionSet(who.id, WITHDRAWAL, 0))
    line = f"{drug} (page {thing.page}). {thing.text}"
    taken = Outcome(
        events=events, details=[line], reading=thing.text, undo_as=f"{who.name}'s {drug}"
    )
    return (
        taken + _high(rolling.dice, who, thing, count) + (hooked or _addiction(rolling, who, thing))
    )


@commands.add(
    "Jinx is addicted to StarDust",
    "Jinx is no longer addicted to StarDust",
    open_mic=True,
    hideable=True,
)
def set_addiction(context: Context, *, who: Actor, drug: str, free: str | None = None) -> Outcome:
    """Start or end an addiction, with no roll."""
    require_hero(who)
    events: list[Event] = [CounterSet(who.id, ADDICTED_TO[drug], int(not free))]
    if not free:
        events.append(CounterSet(who.id, LAST_TOOK[drug], context.scene[DAY]))
    elif WITHDRAWAL in who.conditions and _craved(context.scene, who) in ([], [drug]):
        events.append(ConditionSet(who.id, WITHDRAWAL, 0))
    change = f"{who.name} is {'free of' if free else 'addicted to'} {drug}"
    return Outcome(f"{change}.", events, undo_as=change)


def addictions(actor: Actor) -> list[str]:
    return [drug for drug, addicted in ADDICTED_TO.among(actor.counters).items() if addicted]


def at_dawn(scene: Scene, dice: Dice, hero: Actor) -> Outcome:
    """Withdrawal after a whole day with no dose, and a Biochemist's brews."""
    outcome = Outcome()
    if _craved(scene, hero) and WITHDRAWAL not in hero.conditions:
        outcome = Outcome(
            f"{hero.name} is in withdrawal.", [ConditionSet(hero.id, WITHDRAWAL, None)]
        )
    return outcome + (brewed(dice, hero) if effects.has(hero, Mark.BREWER) else Outcome())


def brewed(dice: Dice, hero: Actor) -> Outcome:
    rolls = [dice.die(8, hero.id), dice.die(8, hero.id), dice.die(4, hero.id)]
    brews = [BOOK.tables["Biochemist skillz"].entries[roll.total] for roll in rolls[:2]]
    names = " and ".join(dict.fromkeys(brew.name for brew in brews))
    today = f"{names}, {counted(rolls[2].total, 'dose')}"
    lines = [f"{hero.name} brews {today}.", *(f"{brew.name}: {brew.text}" for brew in brews)]
    return Outcome(
        events=[LabelSet(hero.id, BREWS, today)], rolls=rolls, details=[*dict.fromkeys(lines)]
    )


def _craved(scene: Scene, hero: Actor) -> list[str]:
    yesterday = scene[DAY] - 1
    return [drug for drug in addictions(hero) if hero[LAST_TOOK[drug]] < yesterday]


def _high(dice: Dice, who: Actor, drug: Thing, count: int) -> Outcome:
    facts, condition, outcome = drug.facts, f"on {drug.name}", Outcome()
    if dud := facts.get("dud"):
        roll = dice.die(dud["die"], who.id, "dose")
        outcome = Outcome(rolls=[roll], details=[f"bad dose: {roll}, on {dud['up_to']} or under"])
        if roll.total <= dud["up_to"]:
            condition, facts = dud["condition"], {**facts, **dud}
            outcome = outcome.saying("Bad dose!")
    unit = next((unit for unit in ("rounds", "hours") if unit in facts), None)
    if not unit:
        return Outcome(f"{who.name} sees a few seconds ahead.")

    length = dice.roll(parse(str(facts[unit])), who.id)
    events: list[Event] = [
        ConditionSet(who.id, condition, length.total if unit == "rounds" else None)
    ]
    events += [CounterSet(who.id, HOURS_OF[condition], length.total)] if unit == "hours" else []
    spoken = f"{who.name} is {condition}, {counted(length.total, unit.removesuffix('s'))}."
    outcome += Outcome(spoken, events, [length], length.details)
    return outcome + (_overdose(dice, who, drug, count) if "overdose" in facts else Outcome())


def _overdose(dice: Dice, who: Actor, drug: Thing, count: int) -> Outcome:
    pills = count + (who[PILLS] if f"on {drug.name}" in who.conditions else 0)
    risks = drug.facts["overdose"]
    risk, outcome = (
        risks[min(pills, len(risks)) - 1],
        Outcome(events=[CounterSet(who.id, PILLS, pills)]),
    )
    rolls = [dice.die(6, who.id, "dose")] if 0 < risk < 6 else []
    lines = [f"{counted(pills, 'pill')}: {roll}, mind lost on {risk} or under" for roll in rolls]
    outcome += Outcome(rolls=rolls, details=lines)
    if risk and all(roll.total <= risk for roll in rolls):
        outcome += Outcome(
            "Their mind is gone, for good.", [ConditionSet(who.id, "mindless", None)]
        )
    return outcome


def _addiction(rolling: RollContext, who: Actor, drug: Thing) -> Outcome:
    up_to, uses = drug.facts.get("addicts", 0), who[USES_OF[drug.name]]
    if not up_to or uses < drug.facts.get("free_uses", 0) or drug.name in addictions(who):
        return Outcome()
    roll = rolling.face(who, 20, f"{who.name}, addiction: a d20?", "addiction")
    hooked = roll.total <= up_to
    return Outcome(
        "Addicted." if hooked else "",
        [CounterSet(who.id, ADDICTED_TO[drug.name], 1)] if hooked else [],
        [roll],
        [f"addiction: {roll}, on {up_to} or under"],
    )
