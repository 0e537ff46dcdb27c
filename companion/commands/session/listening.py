"""When the microphone is heeded, and whether the replies are spoken."""

from companion.common.errors import Reason, Refusal
from companion.conversation import vocabulary
from companion.language.words import key
from companion.rules import Commands, Game, Outcome
from companion.scene import Scene
from companion.scene.events import Event, SettingChosen, Switched

commands = Commands("Listening and speaking")

MUTED = "muted"
DEAF = "not listening"

_MODE = "listening"
_LONGEST_WAKE_WORD = 3
_SHORTEST_WAKE_WORD = 3


def mode_of(scene: Scene) -> str:
    """One of open, wake_word and key."""
    return scene.settings.get(_MODE, "open")


def as_it_stands(scene: Scene) -> list[Event]:
    """What would make another campaign listen and speak as this one does."""
    return [
        SettingChosen(_MODE, mode_of(scene)),
        SettingChosen(vocabulary.WAKE_SETTING, vocabulary.wake_word(scene)),
        *(Switched(name, name in scene.switches) for name in (MUTED, DEAF)),
    ]


@commands.add("open mic", "wake word only", "push to talk")
def listen_by(scene: Scene, *, mode: str) -> Outcome:
    """Heed any command, only those after the wake word, or only those after F4."""
    spoken = {
        "open": "Open microphone.",
        "wake_word": f"Say {vocabulary.wake_word(scene)} first.",
        "key": "Press F4 or Enter to talk.",
    }
    return Outcome(spoken[mode], [SettingChosen(_MODE, mode), Switched(DEAF, False)])


@commands.add("set the wake word to Oracle")
def set_wake_word(scene: Scene, game: Game, *, name: str) -> Outcome:
    """Answer to another word, or two or three, in place of "companion"."""
    words = key(name)
    if len(words) > _LONGEST_WAKE_WORD or len("".join(words)) < _SHORTEST_WAKE_WORD:
        raise Refusal(
            Reason.BAD_NAME, "A wake word is one to three words, and at least three letters."
        )
    if words != key(vocabulary.wake_word(scene)) and vocabulary.opens_a_command(game, scene, name):
        raise Refusal(
            Reason.BAD_NAME,
            f"{name} could start a command. Try a word that is never said at the table.",
        )
    return Outcome(f"I answer to {name}.", [SettingChosen(vocabulary.WAKE_SETTING, name)])


@commands.add("companion")
def attend() -> Outcome:
    """The wake word alone: whatever is said next counts as addressed."""
    return Outcome(details=["Yes?"], signal="soft")


@commands.add("stop listening")
def stop_listening() -> Outcome:
    """Ignore the microphone until "companion, start listening", or a key is pressed."""
    return Outcome("Not listening.", [Switched(DEAF, True)])


@commands.add("start listening")
def start_listening() -> Outcome:
    """Heed the microphone again."""
    return Outcome("Listening.", [Switched(DEAF, False)])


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
    return Outcome(details=["Stopped."], signal="hush")
