"""Pharmaceuticals and addiction (pp. 60-63)."""

from companion.commands.effects.engine import left_to_the_gm, perform
from companion.commands.effects.run import Cause, Run
from companion.commands.play.health import require_up
from companion.commands.play.tables import without
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Dice
from companion.effects import Quantity, Situation
from companion.games.vast_grimm.book import BOOK, Thing
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import ADDICTED_TO, BREWS, DAY, DOSES, LAST_TOOK, USES_OF
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import ConditionSet, CounterSet, Event, ItemsSet, LabelSet

commands = Commands[Context]("Pharmaceuticals")

WITHDRAWAL = "in withdrawal"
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
    thing, feature = BOOK.thing(drug), RULEBOOK.named(context.scene, who, drug)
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
    line = f"{drug} (page {thing.page}). {feature.text}"
    taken = Outcome(
        events=events, details=[line], reading=feature.text, undo_as=f"{who.name}'s {drug}"
    )
    situation = Situation(quantities={Quantity.SPENT: count})
    run = Run(context.after(taken), Cause(drug, who.id, who.id, situation))
    perform(run, feature.effect, [who])
    high = run.outcome + left_to_the_gm(feature)
    return taken + high + (hooked or _addiction(rolling, who, thing))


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


def at_dawn(scene: Scene, hero: Actor) -> Outcome:
    """Withdrawal, after a whole day with no dose."""
    if not _craved(scene, hero) or WITHDRAWAL in hero.conditions:
        return Outcome()
    return Outcome(f"{hero.name} is in withdrawal.", [ConditionSet(hero.id, WITHDRAWAL, None)])


def brewed(dice: Dice, hero: Actor) -> Outcome:
    rolls = [dice.die(8, hero.id), dice.die(8, hero.id), dice.die(4, hero.id)]
    brews = [BOOK.tables["Biochemist skillz"].entries[roll.total] for roll in rolls[:2]]
    names = " and ".join(dict.fromkeys(brew.name for brew in brews))
    today = f"{names}, {counted(rolls[2].total, 'dose')}"
    events = [LabelSet(hero.id, BREWS, names), CounterSet(hero.id, DOSES, rolls[2].total)]
    lines = [f"{hero.name} brews {today}.", *(f"{brew.name}: {brew.text}" for brew in brews)]
    return Outcome(events=events, rolls=rolls, details=[*dict.fromkeys(lines)])


def _craved(scene: Scene, hero: Actor) -> list[str]:
    yesterday = scene[DAY] - 1
    return [drug for drug in addictions(hero) if hero[LAST_TOOK[drug]] < yesterday]


def _addiction(rolling: RollContext, who: Actor, drug: Thing) -> Outcome:
    up_to, uses = drug.addicts, who[USES_OF[drug.name]]
    if not up_to or uses < drug.free_uses or drug.name in addictions(who):
        return Outcome()
    roll = rolling.face(who, 20, f"{who.name}, addiction: a d20?", "addiction")
    hooked = roll.total <= up_to
    return Outcome(
        "Addicted." if hooked else "",
        [CounterSet(who.id, ADDICTED_TO[drug.name], 1)] if hooked else [],
        [roll],
        [f"addiction: {roll}, on {up_to} or under"],
    )
