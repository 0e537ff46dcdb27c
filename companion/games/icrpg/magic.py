"""What casting costs: Spell Burn, backfire and the schools (pp. 47, 80)."""

from collections.abc import Iterator

from companion.commands.play.health import heal
from companion.commands.play.tables import drawing_for, recorded
from companion.commands.play.target import move_target
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted
from companion.dice import Dice
from companion.games.icrpg import d20, figures
from companion.games.icrpg.health import damage
from companion.games.icrpg.sheet import (
    BURN,
    CRYSTALS,
    EFFORT_DICE,
    HEART,
    INT,
    MAGIC,
    SCHOOL,
    WEAPON,
    WIS,
    Option,
    School,
    is_on,
)
from companion.language import Command
from companion.rules import Commands, Context, Outcome
from companion.scene import Actor, Figure, Scene
from companion.scene.events import ConditionSet, CounterSet, TimerSet

commands = Commands[Context]("Magic")

FULL_CRYSTALS = HEART

_BURNED_OUT = "burned out"
_FULL_BURN = 4


@commands.add("Tobin spell burn up", open_mic=True)
def burn_up(context: Context, *, who: Actor) -> Outcome:
    """Count a spell that was cast with no roll through the companion."""
    burn = who[BURN] + 1
    change = f"{who.name}, burn {burn}"
    return Outcome(f"{change}.", [CounterSet(who.id, BURN, burn)], undo_as=change)


@commands.add("Tobin spell burn check", open_mic=True, own_dice=True)
def burn_check(context: Context, *, who: Actor) -> Outcome:
    """The intelligence or wisdom check at burn 4. It comes up by itself."""
    challenge = d20.challenge(context.scene, who, figures.best(who, INT, WIS), d20.Terms(judged=1))
    check = challenge.roll(context.rolling, f"Spell burn. {who.name} needs {challenge.needed}.")
    outcome = check.outcome + Outcome(
        events=[CounterSet(who.id, BURN, None)], undo_as="the burn check"
    )
    if check.success:
        return outcome.saying(f"Burn resets, {who.name}.")
    rounds = context.rolling.face(who, 4, "Burned out. d4 for the rounds?")
    spoken = f"Burned out, {who.name}, {counted(rounds.total, 'round')}."
    return outcome + Outcome(
        spoken, [ConditionSet(who.id, _BURNED_OUT, rounds.total)], [rounds], [str(rounds)]
    )


@commands.add("Tobin backfires", "roll a backfire", open_mic=True, own_dice=True)
def backfire(context: Context, *, who: Actor | None = None) -> Outcome:
    """The d4 after a natural 1 on a spell, with what it does. Prayers have their own table."""
    scene, rolling = context.scene, context.rolling
    who = who or scene.hero_up
    holy = who is not None and who[SCHOOL] == School.GODS
    roll = rolling.face(who, 4, "Backfire. Roll a d4.")
    drawing = drawing_for(scene, rolling.dice, context.tables)
    drawing.look_up("holy backfire" if holy else "backfire", roll.total)
    entry = drawing.draws[0].entry
    drawn = Outcome(rolls=[roll]) + recorded(drawing)
    effect = (_holy if holy else _arcane)(scene, rolling.dice, who, roll.total) if who else None
    return drawn.saying(f"Backfire! {entry.name if effect else entry.text.rstrip('.')}.") + (
        effect or Outcome()
    )


@commands.add("Tobin casts formless magic", open_mic=True, roll=True, own_dice=True)
def formless(context: Context, *, who: Actor | None = None) -> Outcome:
    """Roll d20 plus intelligence, against no target, for what any effect will cost."""
    scene = context.scene
    who = who or scene.hero_up
    require_able(who)
    check = d20.challenge(scene, who, INT, d20.Terms(judged=1)).throw(
        context.rolling, "Roll intelligence."
    )
    drawing = drawing_for(scene, context.rolling.dice, context.tables)
    drawing.look_up("formless magic", min(max(check.total, 1), 20))
    spoken = f"{drawing.draws[0].entry.name}, {f'{who.name}, ' if who else ''}{check.number}."
    details = [check.sum, "Formless magic needs a milestone of its own."]
    return (
        Outcome(spoken, rolls=[check.throw.roll], details=details, total=check.total)
        + recorded(drawing)
        + burned(scene, who)
    )


def require_able(who: Actor | None) -> None:
    if who and _BURNED_OUT in who.conditions:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is burned out.")
    if who and who[SCHOOL] == School.YOG and who[CRYSTALS] <= 0:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} has no crystals.")


def backfires(scene: Scene, who: Actor | None) -> bool:
    school = who[SCHOOL] if who else None
    return school in (School.GODS, School.WILD) or (
        is_on(scene, Option.BACKFIRE) and school != School.NATURE
    )


def after(scene: Scene, check: d20.Check) -> Outcome:
    """What a hero's cast sets off. Our ruling: one that fails still burns."""
    hero = check.who
    if not hero or hero.role != "hero":
        return Outcome()
    outcome = burned(scene, hero)
    if hero[SCHOOL] == School.YOG and not check.success:
        left = hero[CRYSTALS] - 1
        spent = [CounterSet(hero.id, CRYSTALS, left)]
        outcome += Outcome(
            f"{counted(left, 'crystal')} left.", spent, undo_as=f"{hero.name}'s spell"
        )
    if check.fumble and backfires(scene, hero):
        outcome += Outcome(then=[backfire.command(who=hero.name)])
    return outcome


def burned(scene: Scene, who: Actor | None) -> Outcome:
    if (
        who
        and who.role == "hero"
        and (is_on(scene, Option.SPELL_BURN) or who[SCHOOL] == School.WILD)
    ):
        return Outcome(
            events=[CounterSet(who.id, BURN, who[BURN] + 1)], undo_as=f"{who.name}'s spell"
        )
    return Outcome()


def due(was: Actor, hero: Actor) -> Iterator[Command]:
    if _FULL_BURN <= hero[BURN] > was[BURN]:
        yield burn_check.command(who=hero.name)


def _arcane(scene: Scene, dice: Dice, who: Actor, face: int) -> Outcome | None:
    """None where the effect is the GM's to play out."""
    allies = [hero for hero in scene.heroes if hero != who and not hero.gone]
    if face == 2:
        return Outcome(then=[_harm(who, who, MAGIC)])
    if face == 3:
        burn = max(who[BURN], _FULL_BURN)
        return Outcome(events=[CounterSet(who.id, BURN, burn)], undo_as="the backfire")
    if face == 4 and allies:
        pick = dice.die(len(allies))
        return Outcome(rolls=[pick], then=[_harm(who, allies[pick.total - 1], WEAPON)])
    return None


def _holy(scene: Scene, dice: Dice, who: Actor, face: int) -> Outcome | None:
    hurt = [foe for foe in scene.actors if foe.role == "foe" and 0 < foe.hp < foe.max_hp]
    if face == 2:
        timers = (timer for timer in scene.timers if timer.follows_turns)
        events = [TimerSet.of(timer, left=1) for timer in timers]
        return Outcome("Timers drop to 1.", events, undo_as="the backfire")
    if face == 3 and hurt:  # Our ruling: the foe that needs it most.
        foe = max(hurt, key=lambda foe: foe.max_hp - foe.hp)
        return Outcome(then=[heal.command(who=foe.name, amount=HEART)])
    if face == 4:
        return Outcome(then=[move_target.command(way="up", by=1)])
    return None


def _harm(caster: Actor, victim: Actor, kind: Figure) -> Command:
    bonus = figures.figure(caster, kind)
    amount = f"d{EFFORT_DICE[kind]}{f'{bonus:+}' if bonus else ''}"
    return damage.command(who=victim.name, amount=amount)
