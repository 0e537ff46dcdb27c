"""Commands about the conversation itself."""

from companion.commands import conditions, timers
from companion.conversation.history import History
from companion.errors import Refusal
from companion.rules import Commands, Game, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import Noted, Switched
from companion.wording import count_word, joined, sentence

commands = Commands("Conversation")

MUTED = "muted"
DEAF = "not listening"


@commands.add("undo", follow_up=True)
def undo(history: History) -> Outcome:
    """Take back the last command that changed anything, with all that it set off."""
    if not history.done:
        raise Refusal("Nothing to undo.")
    return Outcome(f"Undone: {history.done[-1].name}.", rewind="undo")


@commands.add("redo", follow_up=True)
def redo(history: History) -> Outcome:
    """Put back what was undone, with the same dice."""
    if not history.undone:
        raise Refusal("Nothing to redo.")
    return Outcome(f"Back: {history.undone[-1].name}.", rewind="redo")


@commands.add("status", "status Krodar", query=True)
def status(scene: Scene, game: Game, *, who: Actor | None = None) -> Outcome:
    """The scene in one breath, or one sheet. The detail goes on the screen."""
    if who:
        spoken = ", ".join([who.name, f"{who.hp} of {who.max_hp}", *who.conditions])
        return Outcome(sentence(f"{spoken}."), details=[sheet_line(game, who)])
    heroes = ", ".join(f"{hero.name} {hero.hp}" for hero in scene.heroes)
    foes = sum(actor.role == "foe" and not actor.gone for actor in scene.actors)
    return Outcome(
        joined(
            f"Target {scene.values['target']}.",
            heroes and f"{heroes}.",
            sentence(f"{count_word(foes)} {'foe' if foes == 1 else 'foes'}.") if foes else "",
        ),
        details=[
            *(sheet_line(game, actor) for actor in scene.actors),
            *map(timers.describe, scene.timers),
        ],
    )


@commands.add("what round is it", open_mic=True, query=True)
def what_round(scene: Scene, history: History) -> Outcome:
    """Count the rounds in this scene, and this evening."""
    now = f"Round {scene.turn.round}" if scene.turn.round else "No round yet"
    return Outcome(f"{now}; {history.rounds_tonight} tonight.")


@commands.add("note Tobin owes the ferryman")
def note(*, text: str) -> Outcome:
    """Keep the rest word for word, obeying nothing inside it. It is never read aloud."""
    return Outcome("Noted.", [Noted(text)], details=[text], undo_as="the note")


@commands.add("mute")
def mute() -> Outcome:
    """Keep listening, but answer on screen only. Alarms still chime."""
    return Outcome("", [Switched(MUTED, True)], details=["Muted."], signal="soft")


@commands.add("unmute")
def unmute() -> Outcome:
    """Answer aloud again."""
    return Outcome("", [Switched(MUTED, False)], details=["Speaking again."], signal="soft")


@commands.add("stop", follow_up=True)
def stop() -> Outcome:
    """Cut the voice off, and nothing else. While it speaks, this needs no wake word."""
    return Outcome("", details=["Stopped."], signal="hush")


@commands.add("stop listening")
def stop_listening() -> Outcome:
    """Ignore the microphone until "companion, start listening", or a key is pressed."""
    return Outcome("Not listening.", [Switched(DEAF, True)])


@commands.add("start listening")
def start_listening() -> Outcome:
    """Heed the microphone again."""
    return Outcome("Listening.", [Switched(DEAF, False)])


@commands.add("companion")
def attend() -> Outcome:
    """The wake word alone: whatever is said next counts as addressed."""
    return Outcome("", details=["Yes?"], signal="soft")


@commands.add("play ICRPG")
def play(game: Game, *, title: str) -> Outcome:
    """Choose the game."""
    if title != game.id:
        raise Refusal(f"I know only {game.titles[0]}.")
    return Outcome(f"{game.titles[0]}.")


def sheet_line(game: Game, actor: Actor) -> str:
    tallies = [f"{name} {value}" for name, value in actor.tallies.items()]
    parts = [game.sheet(actor), *conditions.describe(actor), *tallies, *actor.items]
    return f"{actor.name}: {'; '.join(parts)}"
