"""Set pieces that are built from obstacles and timers."""

from collections.abc import Iterator

from companion.commands.play import timers
from companion.common.errors import Reason, Refusal
from companion.dice import Dice
from companion.games.icrpg.sheets import Traits, counters_of, new_obstacle
from companion.language import Command
from companion.rules import Commands, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import TimerSet

commands = Commands("Adventure rules")

_CORRUPTION = "corruption"
_CHARMED_AT = 5


@commands.add("roll for the end of the evening", open_mic=True)
def last_rounds() -> Outcome:
    """Start a timer of d6 rounds, never 1. When it ends, each player narrates a last turn."""
    return Outcome(then=[Command("start_timer", {"length": "d6r1", "name": "last turns"})])


@commands.add("group stealth", open_mic=True)
def group_stealth(scene: Scene) -> Outcome:
    """Add 10 effort of stealth, to be done with dexterity before a d4 timer runs out."""
    alarm = Command("start_timer", {"name": "spotted"})
    return new_obstacle(scene, "stealth", counters_of(())) + Outcome(then=[alarm])


@commands.add("start the world timer", open_mic=True)
def world_timer(scene: Scene, *, beats: int = 8, secret: str | None = None) -> Outcome:
    """Start a timer at 8 that outlasts scenes, and moves only on `tick timer world`."""
    if beats < 1:
        raise Refusal(Reason.OUT_OF_RANGE, "A timer starts at 1 or more.")
    timer = timers.new_timer(scene, "world", "beats", beats, secret=bool(secret))
    return Outcome(
        timers.describe(timer),
        [TimerSet.of(timer)],
        undo_as="starting the world timer",
        secret=timer.secret,
    )


@commands.add("new spell Create Stone", "new spell Create Stone with 2 hearts")
def new_spell(scene: Scene, dice: Dice, *, name: str, traits: Traits = ()) -> Outcome:
    """Add a spell to invent: d4 hearts of effort, on which every attempt is hard."""
    rolls = [] if traits else [dice.die(4)]
    counters = counters_of(traits or (("hearts", rolls[0].total),)) | {"hard_to_hit": 1}
    return new_obstacle(scene, name, counters) + Outcome(rolls=rolls, details=list(map(str, rolls)))


def due(was: Actor, hero: Actor) -> Iterator[Command]:
    """The Doomvault's corruption (p. 143) is an ordinary counter, with an end."""
    if was.tallies.get(_CORRUPTION, 0) < _CHARMED_AT <= hero.tallies.get(_CORRUPTION, 0):
        yield Command("add_condition", {"who": hero.name, "condition": "charmed"})
