"""Attempts, and effort by itself (pp. 12-13)."""

from dataclasses import replace

from companion.commands.effects import spending
from companion.commands.play.health import require_up
from companion.commands.play.own_dice import resumed
from companion.games.icrpg import actions, attacks
from companion.games.icrpg.actions import Aim
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.games.icrpg.rulebook import RULEBOOK
from companion.games.icrpg.sheet import BASIC, STR
from companion.language import Value
from companion.rules import Awaited, Commands, Context, Outcome, Rerun
from companion.scene import Actor, Figure

commands = Commands[Context]("Attempts and effort")


@commands.add(
    "hard STR attempt",
    "Krodar strength attempt on the door",
    "Tobin intelligence attempt on the door with magic",
    "Krodar rolled 14 on a hard strength attempt",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def attempt(
    context: Context,
    terms: Terms,
    aim: Aim,
    *,
    stat: Figure,
    who: Actor | None = None,
    effort: Figure = BASIC,
) -> Outcome:
    """A check that rolls effort on a success. A natural 20 adds the ultimate d12."""
    who = who or context.scene.hero_up
    require_up(who, aim.on)
    # A foe's attempt on a hero is an attack by another name.
    hostile = bool(who and aim.on and who.role != "hero" and aim.on.role == "hero")
    action = replace(
        aim.action(context.scene, stat, Work(who, effort), terms), against_armor=hostile
    )
    return actions.act(context.scene, context.rolling, action).outcome


@commands.add(
    "roll weapon effort",
    "Krodar weapon effort on the ogre",
    "Krodar rolled 4 weapon effort on the ogre",
    open_mic=True,
    roll=True,
    own_dice=True,
    stays_owed=True,
)
def roll_effort(
    context: Context,
    aim: Aim,
    *,
    who: Actor | None = None,
    effort: Figure = BASIC,
    bonus: int = 0,
) -> Outcome | Rerun:
    """Roll effort with no d20: basic d4, weapon d6, magic d8 or ultimate d12."""
    scene, rolling = context.scene, context.rolling
    who = who or scene.hero_up
    require_up(who, aim.on)
    owed = (call for call in scene.calls if who and call.actor == who.id and "judged" in call.slots)
    if rolling.reported and (call := next(owed, None)):  # It answers "Effort?"
        said: dict[str, Value] = {"on": aim.on.name} if aim.on else {}
        if effort != BASIC and call.command in (attempt.name, attacks.attack.name):
            said["effort"] = effort
        return resumed(call, rolling.reported, **said)

    action = aim.action(scene, STR, Work(who, effort, bonus), Terms())  # No d20 is rolled.
    action = replace(action, work=replace(action.work, situation=action.situation))
    try:
        result = actions.apply_effort(scene, rolling, action)
    except Awaited as awaited:
        called = "" if rolling.reported else f"{awaited.actor.name}."
        return Outcome(called) + rolling.wait(awaited)
    outcome = result.outcome + spending.drawn_on(
        RULEBOOK, result.outcome.after(scene), result.bearing
    )
    if who and not aim.on and not rolling.reported:
        return outcome.saying(f"{outcome.total} effort, {who.name}.")
    return outcome
