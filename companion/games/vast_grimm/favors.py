"""Favors, and a helmet, spent on a roll that has been made (pp. 47, 50).

Each runs the last command again on the same dice, with an adjustment that its rule looks for.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.games.vast_grimm.favor_uses import Use, reduce_by
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.sheet import ABILITIES, FAVOR_DIE, FAVORS, HELMET, Option, is_on
from companion.language import Command, Value
from companion.rules import (
    Commands,
    Context,
    LastAction,
    Outcome,
    Question,
    Rerun,
    RollAdjustment,
    RollContext,
)
from companion.rules.rolling import adjusted, reports
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet

commands = Commands[Context]("Favors")


_NOTHING_TO = {
    Use.MAXIMUM: "{} has just hit nothing.",
    Use.REDUCE: "{} has just taken no damage.",
    Use.CANCEL: "{} has just rolled no crit or fumble.",
    Use.LOWER: "{} has just failed no test by 4 or less.",
}


@commands.add("Jinx spends a favor", open_mic=True)
def spend_favor(context: Context, *, who: Actor) -> Outcome:
    """Take one off, and leave the effect to you."""
    _require_favor(who)
    return replace(
        pay(context.scene, [RollAdjustment("", "", who.name)]), undo_as=f"{who.name}'s favor"
    )


@commands.add(
    "Jinx favor reroll",
    "Jinx favor reroll damage",
    "Jinx favor maximum damage",
    "Jinx favor reduce damage",
    "Jinx favor cancel fumble",
    "Jinx favor lower DR for Mara",
    open_mic=True,
    own_dice=True,
)
def favor(
    context: Context,
    *,
    use: Use,
    who: Actor | None = None,
    on: Actor | None = None,
    which: str | None = None,
    less: int | None = None,
) -> Rerun:
    """Spend one on the roll just made, and put right all that followed from it."""
    action = context.last_action
    action, command = _last(action)
    who = who or on or _roller(context.scene, action, command)
    _require_favor(who)
    whose = on or who
    if use is Use.REROLL:
        return _reroll(
            action,
            adjusted(command, RollAdjustment(use, whose.name, who.name)),
            whose,
            which,
            context.rolling,
        )
    refusal = _NOTHING_TO[use].format(whose.name)
    claimed_as: str = use
    if use is Use.REDUCE and (less or context.rolling.own(who)):
        faces: dict[Value, Value] = {number: number for number in range(1, 7)}
        if (
            not less or less not in faces
        ):  # A question, as a waiting roll would displace the one to be mended.
            raise Question(f"{who.name}, a d6?", "less", faces)
        claimed_as = reduce_by(less)
    return Rerun(
        adjusted(command, RollAdjustment(claimed_as, whose.name, who.name)),
        mend=True,
        if_unclaimed=refusal,
    )


@commands.add("Mara's helmet takes the hit", open_mic=True)
def break_helmet(context: Context, *, who: Actor) -> Rerun:
    """Give up a helmet to cancel the damage just taken."""
    if not who[HELMET]:
        raise Refusal(Reason.NOT_FOUND, f"{who.name} has no helmet.")
    command = adjusted(_last(context.last_action)[1], RollAdjustment(Use.HELMET, who.name, ""))
    return Rerun(command, mend=True, if_unclaimed=_NOTHING_TO[Use.REDUCE].format(who.name))


def pay(scene: Scene, owed: Sequence[RollAdjustment]) -> Outcome:
    """Only the last to pay is spoken of. The others were, when they did."""
    spent, outcome = Counter(adjustment.payer for adjustment in owed), Outcome()
    for hero in (hero for hero in scene.heroes if hero.name in spent):
        paid = Outcome(f"{hero.name} spends a favor.")
        if FAVORS in hero:
            left = max(hero[FAVORS] - spent[hero.name], 0)
            words = f"{hero.name} has {counted(left, 'favor') if left else 'no favors'}."
            paid = Outcome(words, [CounterSet(hero.id, FAVORS, left)], undo_as="the favor")
        outcome += paid if hero.name == owed[-1].payer else paid.saying()
    return outcome


def refilled(scene: Scene, rolling: RollContext, hero: Actor) -> Outcome:
    """Roll new Favors for a hero who has spent them all. Anyone else gets none."""
    if FAVORS not in hero or hero[FAVORS]:
        return Outcome()
    roll = rolling.dice.die(hero[FAVOR_DIE], hero.id, "favors")
    favors = roll.total + (is_on(scene, Option.EXTRA_FAVOR))
    return Outcome(
        f"{hero.name} has {counted(favors, 'favor')}.",
        [CounterSet(hero.id, FAVORS, favors)],
        [roll],
        [f"{hero.name}'s favors: {roll}"],
    )


def _require_favor(who: Actor) -> None:
    """One whose favors were never entered is taken at their word."""
    require_hero(who)
    if FAVORS in who and not who[FAVORS]:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} has no favors.")


def _last(action: LastAction | None) -> tuple[LastAction, Command]:
    if not (action and action.command):
        raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been rolled.")
    return action, action.command


def _roller(scene: Scene, action: LastAction, command: Command) -> Actor:
    involved = {roll.by for roll in action.rolls}
    heroes = [h for h in scene.heroes if h.id in involved or h.name == command.slots.get("who")]
    if len(heroes) != 1:
        names: dict[Value, Value] = {hero.name: hero.name for hero in heroes or scene.heroes}
        raise (
            Question("Whose favor?", "who", names)
            if names
            else Refusal(Reason.NOTHING_TO_DO, "There are no heroes.")
        )
    return heroes[0]


def _reroll(
    action: LastAction, command: Command, whose: Actor, which: str | None, rolling: RollContext
) -> Rerun:
    """A die that a player threw is called for again, with any that they threw after it."""
    if not (action.rolls or reports(command)):
        raise Refusal(Reason.NOTHING_TO_DO, "That was no roll.")
    number = _chosen(action, whose, which) if action.rolls else 0
    if action.rolls and action.rolls[number].sides:
        if not rolling.reported:
            return Rerun(command, mend=True, afresh=number)
        alone = command.slots.get("who", whose.name) == whose.name
        if number or action.rolls[0].by != whose.id or not alone:
            raise Refusal(
                Reason.NOT_ALLOWED, "I threw that die among others, so I must throw the new one."
            )
    kept = reports(command)[: sum(not roll.sides for roll in action.rolls[:number])]
    return Rerun(command.given({"reported": (*kept, *rolling.reported)}), mend=True)


def _chosen(action: LastAction, whose: Actor, which: str | None) -> int:
    """Their own roll if they made one, the lowest of a kind, and a hit's damage before its d20."""
    rolls = dict(enumerate(action.rolls))
    theirs = {n: roll for n, roll in rolls.items() if roll.by == whose.id} or rolls
    purposes = {
        purpose: min(
            (n for n in theirs if rolls[n].purpose == purpose), key=lambda n: rolls[n].total
        )
        for purpose in dict.fromkeys(roll.purpose for roll in theirs.values() if roll.purpose)
    }
    if which:
        highest = sorted(rolls, key=lambda n: rolls[n].total)
        anyones = {rolls[n].purpose: n for n in highest} | purposes
        if which not in anyones:
            # That a secret attack rolled no damage would tell that it missed.
            secret = bool(action.command and action.command.is_secret)
            raise Refusal(Reason.NOT_FOUND, f"That had no {which} roll.", secret=secret)
        return anyones[which]
    if action.success and "damage" in purposes:
        return purposes["damage"]
    if len(purposes.keys() & {ability.spoken for ability in ABILITIES}) > 1:  # An advancement
        answers: dict[Value, Value] = {purpose: purpose for purpose in purposes}
        raise Question("Which roll?", "which", answers | {"hit points": "hp"})
    return purposes.get("test", min(purposes.values(), default=min(theirs)))
