"""Attempts, and effort by itself (pp. 12-13)."""

from dataclasses import dataclass, replace

from companion.commands.play.health import require_up
from companion.commands.play.own_dice import resumed
from companion.games.icrpg import actions, gear
from companion.games.icrpg.actions import Action
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.language import Value
from companion.rules import Awaited, Commands, Outcome, Rerun, RollContext, Slots
from companion.scene import Actor, Scene

commands = Commands("Attempts and effort")


@dataclass(frozen=True)
class Aim(Slots):
    """What the effort goes on, and what it is done with."""

    on: Actor | None = None
    chunk: int | None = None
    using: str | None = None
    times: int = 1
    coin: str | None = None

    def action(self, stat: str, work: Work, terms: Terms) -> Action:
        weapon = gear.known_to(work.who, self.using) if self.using else None
        work = replace(work, times=self.times, coin=bool(self.coin)).with_weapon(weapon)
        return Action(stat, work, terms, self.on, weapon=weapon, chunk=self.chunk)


@commands.add(
    "hard STR attempt",
    "Krodar strength attempt on the door",
    "Tobin intelligence attempt on the door with magic",
    "Krodar rolled 14 on a hard strength attempt",
    open_mic=True,
    roll=True,
)
def attempt(
    scene: Scene,
    rolling: RollContext,
    terms: Terms,
    aim: Aim,
    *,
    stat: str,
    who: Actor | None = None,
    effort: str = "basic",
) -> Outcome:
    """A check that rolls effort on a success. A natural 20 adds the ultimate d12."""
    who = who or scene.hero_up
    require_up(who, aim.on)
    # A foe's attempt on a hero is an attack by another name.
    hostile = bool(who and aim.on and who.role != "hero" and aim.on.role == "hero")
    action = replace(aim.action(stat, Work(who, effort), terms), against_armor=hostile)
    return actions.act(scene, rolling, action).outcome


@commands.add(
    "roll weapon effort",
    "Krodar weapon effort on the ogre",
    "Krodar rolled 4 weapon effort on the ogre",
    open_mic=True,
    roll=True,
)
def roll_effort(
    scene: Scene,
    rolling: RollContext,
    aim: Aim,
    *,
    who: Actor | None = None,
    effort: str = "basic",
    bonus: int = 0,
) -> Outcome | Rerun:
    """Roll effort with no d20: basic d4, weapon d6, magic d8 or ultimate d12."""
    who = who or scene.hero_up
    require_up(who, aim.on)
    owed = (call for call in scene.calls if who and call.actor == who.id and "judged" in call.slots)
    if rolling.reported and (call := next(owed, None)):  # It answers "Effort?"
        said: dict[str, Value] = {"on": aim.on.name} if aim.on else {}
        if effort != "basic" and call.command in ("attempt", "attack"):
            said["effort"] = effort
        return resumed(call, rolling.reported, **said)

    action = aim.action("", Work(who, effort, bonus), Terms())
    try:
        outcome = actions.apply_effort(scene, rolling, action).outcome
    except Awaited as awaited:
        called = "" if rolling.reported else f"{awaited.actor.name}."
        return Outcome(called) + rolling.wait(awaited)
    if who and not aim.on and not rolling.reported:
        return outcome.saying(f"{outcome.total} effort, {who.name}.")
    return outcome
