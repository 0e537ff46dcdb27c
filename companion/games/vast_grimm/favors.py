"""Favors, and a helmet, spent on a roll that has been made (pp. 47, 50).

Each runs the last command again on the same dice, with a boon that its rule looks for.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Refusal
from companion.games.vast_grimm.book import ABILITIES
from companion.games.vast_grimm.party import require_hero
from companion.language import Command, Value
from companion.rules import Boon, Commands, Deed, Hands, Outcome, Question, Rerun
from companion.rules.hands import boons, reports
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet
from companion.wording import counted

commands = Commands("Favors")

FAVORS, FAVOR_DIE, EXTRA_FAVOR = "favors", "favor die", "extra_favor"

_NOTHING_TO = {
    "maximum": "{} has just hit nothing.",
    "reduce": "{} has just taken no damage.",
    "cancel": "{} has just rolled no crit or fumble.",
    "lower": "{} has just failed no test by 4 or less.",
}


@commands.add("Jinx spends a favor", open_mic=True)
def spend_favor(scene: Scene, *, who: Actor) -> Outcome:
    """Take one off, and leave the effect to you."""
    _require_favor(who)
    return replace(pay(scene, [Boon("", "", who.name)]), undo_as=f"{who.name}'s favor")


@commands.add(
    "Jinx favor reroll",
    "Jinx favor reroll damage",
    "Jinx favor maximum damage",
    "Jinx favor reduce damage",
    "Jinx favor cancel fumble",
    "Jinx favor lower DR for Mara",
    open_mic=True,
)
def favor(
    scene: Scene,
    hands: Hands,
    deed: Deed | None,
    *,
    use: str,
    who: Actor | None = None,
    on: Actor | None = None,
    which: str | None = None,
    less: int | None = None,
) -> Rerun:
    """Spend one on the roll just made, and put right all that followed from it."""
    deed, command = _last(deed)
    who = who or on or _roller(scene, deed, command)
    _require_favor(who)
    whose = on or who
    if use == "reroll":
        return _reroll(deed, _with(command, Boon(use, whose.name, who.name)), whose, which, hands)
    refusal = _NOTHING_TO[use].format(whose.name)
    if use == "reduce" and (less or hands.own(who)):
        faces: dict[Value, Value] = {number: number for number in range(1, 7)}
        if less not in faces:  # A question, as a waiting roll would displace the one to be mended.
            raise Question(f"{who.name}, a d6?", "less", faces)
        use = f"reduce {less}"
    return Rerun(_with(command, Boon(use, whose.name, who.name)), mend=True, if_unclaimed=refusal)


@commands.add("Mara's helmet takes the hit", open_mic=True)
def break_helmet(deed: Deed | None, *, who: Actor) -> Rerun:
    """Give up a helmet to cancel the damage just taken."""
    if not who.counters.get("helmet"):
        raise Refusal(f"{who.name} has no helmet.")
    command = _with(_last(deed)[1], Boon("helmet", who.name, ""))
    return Rerun(command, mend=True, if_unclaimed=_NOTHING_TO["reduce"].format(who.name))


def pay(scene: Scene, owed: Sequence[Boon]) -> Outcome:
    """Only the last to pay is spoken of. The others were, when they did."""
    spent, outcome = Counter(boon.payer for boon in owed), Outcome()
    for hero in (hero for hero in scene.heroes if hero.name in spent):
        paid = Outcome(f"{hero.name} spends a favor.")
        if FAVORS in hero.counters:
            left = max(hero.counters[FAVORS] - spent[hero.name], 0)
            words = f"{hero.name} has {counted(left, 'favor') if left else 'no favors'}."
            paid = Outcome(words, [CounterSet(hero.id, FAVORS, left)], undo_as="the favor")
        outcome += paid if hero.name == owed[-1].payer else paid.saying("")
    return outcome


def refilled(scene: Scene, hands: Hands, hero: Actor) -> Outcome:
    """Only from none at all."""
    if hero.counters.get(FAVORS) != 0:
        return Outcome()
    roll = hands.dice.die(hero.counters.get(FAVOR_DIE, 2), hero.id, "favors")
    favors = roll.total + (scene.values.get(EXTRA_FAVOR) == "on")
    return Outcome(
        f"{hero.name} has {counted(favors, 'favor')}.",
        [CounterSet(hero.id, FAVORS, favors)],
        [roll],
        [f"{hero.name}'s favors: {roll}"],
    )


def _require_favor(who: Actor) -> None:
    """One whose favors were never entered is taken at their word."""
    require_hero(who)
    if who.counters.get(FAVORS) == 0:
        raise Refusal(f"{who.name} has no favors.")


def _last(deed: Deed | None) -> tuple[Deed, Command]:
    if not (deed and deed.command):
        raise Refusal("Nothing has been rolled.")
    return deed, deed.command


def _with(command: Command, boon: Boon) -> Command:
    return command.given({"boons": (*boons(command), boon._replace(number=len(boons(command))))})


def _roller(scene: Scene, deed: Deed, command: Command) -> Actor:
    involved = {roll.by for roll in deed.rolls}
    heroes = [h for h in scene.heroes if h.id in involved or h.name == command.slots.get("who")]
    if len(heroes) != 1:
        names: dict[Value, Value] = {hero.name: hero.name for hero in heroes or scene.heroes}
        raise Question("Whose favor?", "who", names) if names else Refusal("There are no heroes.")
    return heroes[0]


def _reroll(deed: Deed, command: Command, whose: Actor, which: str | None, hands: Hands) -> Rerun:
    """A die that a player threw is called for again, with any that they threw after it."""
    if not (deed.rolls or reports(command)):
        raise Refusal("That was no roll.")
    number = _chosen(deed, whose, which) if deed.rolls else 0
    if deed.rolls and deed.rolls[number].sides:
        if not hands.reported:
            return Rerun(command, mend=True, afresh=number)
        alone = command.slots.get("who", whose.name) == whose.name
        if number or deed.rolls[0].by != whose.id or not alone:
            raise Refusal("I threw that die among others, so I must throw the new one.")
    kept = reports(command)[: sum(not roll.sides for roll in deed.rolls[:number])]
    return Rerun(command.given({"reported": (*kept, *hands.reported)}), mend=True)


def _chosen(deed: Deed, whose: Actor, which: str | None) -> int:
    """Their own roll if they made one, the lowest of a kind, and a hit's damage before its d20."""
    rolls = dict(enumerate(deed.rolls))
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
            raise _lacking(deed, f"That had no {which} roll.")
        return anyones[which]
    if deed.success and "damage" in purposes:
        return purposes["damage"]
    if len(purposes.keys() & ABILITIES.values()) > 1:  # An advancement
        answers: dict[Value, Value] = {purpose: purpose for purpose in purposes}
        raise Question("Which roll?", "which", answers | {"hit points": "hp"})
    return purposes.get("test", min(purposes.values(), default=min(theirs)))


def _lacking(deed: Deed, reason: str) -> Exception:
    """That a secret attack rolled no damage would tell that it missed."""
    secret = deed.command and deed.command.is_secret
    return Question(reason, secret=True) if secret else Refusal(reason)
