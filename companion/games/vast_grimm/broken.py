"""At exactly 0 hit points (p. 41)."""

from collections.abc import Iterator

from companion.commands.effects import lasting, results
from companion.commands.play.health import require_up
from companion.commands.play.secrets import hides_hp
from companion.commands.play.tables import as_played
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.dice import Dice
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.party import require_hero
from companion.games.vast_grimm.sheet import (
    AGI,
    BLEEDING,
    BROKEN_DUE,
    FULL_BLOCKAGE,
    LOWEST_SCORE,
    OUT_COLD,
    PRE,
    WAKES_WITH,
)
from companion.games.vast_grimm.wounds import death, put_at
from companion.rules import Commands, Context, Outcome, unspoken
from companion.scene import HOURS_OF, HP, Actor, Scene
from companion.scene.events import ConditionSet, CounterSet

commands = Commands[Context]("Broken and dead")


_KNOCKED_OUT, _MAIMED, _HEMORRHAGE, _WORST = 1, 2, 3, 4
_TABLE = "broken results"


@commands.add(
    "Jinx broken roll", "Jinx rolled 3 on the broken table", open_mic=True, roll=True, own_dice=True
)
def broken_roll(context: Context, *, who: Actor | None = None) -> Outcome:
    """Roll the d4 that is due at 0 hit points. It puts them there, if the count had them up."""
    due = [hero for hero in context.scene.heroes if hero[BROKEN_DUE]]
    who = who or (due[0] if len(due) == 1 else context.scene.hero_up)
    require_hero(who)
    require_up(who)
    if as_played(context, _TABLE) != _TABLE:
        return _on_their_own_table(context, who)
    roll = context.rolling.face(
        who, 4, f"{who.name if who else 'Someone'}, Broken: a d4?", "broken"
    )
    entry = BOOK.tables[_TABLE].entries[roll.total]
    lines = [f"{roll}: {entry.name} (page {entry.page}). {entry.text}"]
    outcome = Outcome(rolls=[roll], details=lines, total=roll.total)
    if not who:
        return outcome + Outcome(f"{entry.name}.", reading=entry.text)

    outcome += _settled(who)
    if who[FULL_BLOCKAGE] and roll.total != _WORST:
        return outcome + lost(who)
    return outcome + _result(context.scene, context.dice, who, roll.total)


@commands.add("Jinx is broken", open_mic=True)
def mark_broken(context: Context, *, who: Actor) -> Outcome:
    """Put a hero at 0 hit points, with the roll still to make."""
    require_hero(who)
    require_up(who)
    change = f"{who.name} is Broken"
    return Outcome(f"{change}.", put_at(who, 0), undo_as=change)


@commands.add("Jinx is treated", "Gideon stabilizes Jinx")
def treat(context: Context, *, who: Actor) -> Outcome:
    """Stop a hemorrhage with no medicine rolled. Our ruling: they are left with 1 hit point."""
    if BLEEDING not in who.conditions:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} is not hemorrhaging.")
    spoken = f"{who.name} stops bleeding, with 1 hit point."
    return Outcome(spoken, put_at(who, 1), undo_as=f"treating {who.name}")


@commands.add("Jinx wakes up")
def wake_up(context: Context, *, who: Actor) -> Outcome:
    """Bring round one who is out cold, when rounds are not being counted."""
    if not who[WAKES_WITH]:
        raise Refusal(Reason.NOTHING_TO_DO, f"{who.name} is not out cold.")
    return woken(context.scene, who)


def woken(scene: Scene, hero: Actor) -> Outcome:
    hp = min(hero[WAKES_WITH], hero.max_hp)
    change = f"{hero.name} wakes with {counted(hp, 'hit point')}"
    spoken = unspoken(f"{change}.", when=hides_hp(scene, hero))
    return Outcome(spoken, put_at(hero, hp), undo_as=f"{hero.name} waking")


def broken_again(_: Context, hero: Actor) -> Outcome:
    """One who has died is only Broken, with the roll to make."""
    if hero.role != "hero":
        return Outcome(sentence(f"{hero.name} is back."), put_at(hero, max(hero.hp, 1)))
    events = [*put_at(hero, 1), CounterSet(hero.id, HP, 0), CounterSet(hero.id, BROKEN_DUE, 1)]
    return Outcome(f"{hero.name} is Broken.", events)


def lost(hero: Actor) -> Outcome:
    spoken = f"{hero.name} is lost to the Grimm."
    return Outcome(spoken, death(hero), undo_as=f"losing {hero.name}")


def due(scene: Scene, hero: Actor, turn_begins: bool) -> Iterator[Outcome]:
    if hero[WAKES_WITH] and OUT_COLD not in hero.conditions:
        yield woken(scene, hero)
    if turn_begins and hero[BROKEN_DUE]:
        yield Outcome("Broken roll is due.")


def _settled(who: Actor) -> Outcome:
    events = [CounterSet(who.id, name, 0) for name in (HP, BROKEN_DUE, FULL_BLOCKAGE)]
    return Outcome(events=events, undo_as=f"{who.name}'s broken roll")


def _on_their_own_table(context: Context, who: Actor | None) -> Outcome:
    prompt = f"{who.name if who else 'Someone'} is Broken."
    drawn, result = results.rolled_for(context, who, _TABLE, prompt)
    told = drawn.saying(f"{result.name.rstrip('.!')}.") + (_settled(who) if who else Outcome())
    after = context.after(told)
    return told + results.taking_effect(after, result, who and after.scene.actor(who.id))


def _result(scene: Scene, dice: Dice, who: Actor, result: int) -> Outcome:
    if result == _HEMORRHAGE:
        hours = dice.die(2, who.id)
        return Outcome(
            f"{who.name} is hemorrhaging: {counted(hours.total, 'hour')} to live, untreated.",
            [
                ConditionSet(who.id, BLEEDING, None),
                CounterSet(who.id, HOURS_OF[BLEEDING], hours.total),
            ],
            [hours],
        )
    if result == _KNOCKED_OUT:
        return _out_cold(scene, dice, who, f"{who.name} is out cold")

    how = dice.die(6 if result == _MAIMED else 4, who.id, "injury")
    rolled = Outcome(rolls=[how], details=[f"injury: {how}"])
    if result == _WORST and how.total > 2:
        return rolled + Outcome(f"{who.name} is dead.", death(who))
    loss, ability = ("a limb", AGI) if result == _MAIMED and how.total < 6 else ("an eye", PRE)
    score = max(who[ability] - 1, LOWEST_SCORE)
    spoken = f"{who.name} loses {loss}: {ability.spoken} {score}."
    maimed = Outcome(spoken, [CounterSet(who.id, ability, score)])
    return rolled + maimed + _out_cold(scene, dice, who, "Out cold")


def _out_cold(scene: Scene, dice: Dice, who: Actor, opening: str) -> Outcome:
    rounds, hp = dice.die(4, who.id), dice.die(4, who.id)
    return Outcome(
        f"{opening} for {counted(rounds.total, 'round')}.",
        [
            *lasting.put_on(scene, who, OUT_COLD, rounds.total),
            CounterSet(who.id, WAKES_WITH, hp.total),
        ],
        [rounds, hp],
        details=[f"rounds: {rounds}; wakes with {hp} HP"],
    )
