"""Players who roll their own dice, and say what came up."""

from companion.common.errors import Reason, Refusal
from companion.language import Command, Value
from companion.rules import Commands, Context, Outcome, Question, Rerun
from companion.rules.rolling import OWN_DICE, PLAYERS_ROLL, Report
from companion.scene import Actor, Call, Scene
from companion.scene.events import CounterSet, Event, ValueSet

commands = Commands[Context]("Players' own dice")


@commands.add("players roll their own dice", "Reyna rolls her own dice")
def players_roll(context: Context, *, who: Actor | None = None) -> Outcome:
    """From now on a hero's roll is only called, and waits for the result."""
    change = f"{who.name} rolls" if who else "Players roll"
    return Outcome(f"{change}.", _choice(context.scene, who, own=True), undo_as=change)


@commands.add("roll for the players", "roll the dice for Reyna")
def roll_for_players(context: Context, *, who: Actor | None = None) -> Outcome:
    """The companion rolls everything again. This is how a campaign starts."""
    change = f"I'll roll for {who.name}" if who else "I'll roll"
    return Outcome(f"{change}.", _choice(context.scene, who, own=False), undo_as=change)


@commands.add("Krodar rolled 14", "Krodar total 17", open_mic=True)
def report(context: Context, *, reported: tuple[Report, ...], who: Actor | None = None) -> Rerun:
    """Give the face of the die, or the finished total, for the roll that is waiting."""
    calls = [call for call in context.scene.calls if not who or call.actor == who.id]
    if not calls and who:
        raise Question("What for?", carried={"who": who.name, "reported": reported})
    if not calls:
        raise Refusal(Reason.NOTHING_TO_DO, "No roll is waiting.")
    rollers: dict[Value, Value] = {
        name: name for name in (context.scene.actor(c.actor).name for c in calls)
    }
    if len(rollers) > 1:
        raise Question("Who rolled that?", "who", rollers)
    return resumed(calls[0], reported)


def resumed(call: Call, reported: tuple[Report, ...], **slots: Value) -> Rerun:
    earlier = call.slots.get("reported", ())
    return Rerun(Command(call.command, {**call.slots, **slots, "reported": (*earlier, *reported)}))


def _choice(scene: Scene, who: Actor | None, own: bool) -> list[Event]:
    heroes = [who] if who else scene.heroes
    events: list[Event] = [CounterSet(hero.id, OWN_DICE, int(own)) for hero in heroes]
    return events if who else [*events, ValueSet(PLAYERS_ROLL, int(own))]
