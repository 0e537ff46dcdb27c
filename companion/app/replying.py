"""Gives replies to the loudspeaker, and takes them back when someone breaks in."""

from typing import Protocol

from companion.common.speakers import Voice
from companion.rules import Game
from companion.speech.messages import (
    FromEars,
    Heard,
    Interrupted,
    InterruptionOver,
    MicrophoneStatus,
)
from companion.storage.journal import Exchange


class ReplyQueue(Protocol):
    """What is needed of the loudspeaker. The benchmarks have a simulated one."""

    def prepare(self, text: str) -> None: ...

    def say(self, text: str, tone: str | None = None) -> None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def skip(self) -> None: ...

    def hush(self) -> None: ...


class ReplyPlayer:
    def __init__(self, loudspeaker: ReplyQueue) -> None:
        self._loudspeaker = loudspeaker

    def note(self, message: FromEars) -> None:
        """Take in what the ears report, before the table acts on it."""
        match message:
            case Interrupted():
                self._loudspeaker.pause()
            case InterruptionOver(is_reply_wanted=False):
                self._loudspeaker.hush()
            case InterruptionOver() | MicrophoneStatus("lost" | "off"):
                self._loudspeaker.resume()

    def prepare(self, exchange: Exchange, game: Game) -> None:
        """Have the sound of a likely reply ready. It is heard only if it is then played."""
        self._loudspeaker.prepare(game.pronounce(exchange.spoken))

    def play(self, exchange: Exchange, game: Game, heard: Heard | None) -> None:
        """Sound what came of a phrase. `heard` is None if it was typed."""
        if exchange.signal == "hush":
            self._loudspeaker.hush()
            return
        is_answered = heard is not None and exchange.status != "ignored"
        # A player's answer waits its turn, as the reply under way may be someone else's.
        takes_over = is_answered and heard is not None and heard.speaker.voice is not Voice.PLAYER
        if takes_over:
            self._loudspeaker.skip()
        if exchange.spoken or exchange.signal:
            self._loudspeaker.say(game.pronounce(exchange.spoken), exchange.signal)
        elif is_answered:
            self._loudspeaker.say("", "soft")
        if takes_over:
            self._loudspeaker.resume()
