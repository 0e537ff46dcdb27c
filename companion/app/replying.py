"""Gives replies to the loudspeaker, and takes them back when someone breaks in."""

from companion.rules import Game
from companion.speech.devices.speaker import Speaker
from companion.speech.messages import FromEars, Heard, Interrupted
from companion.storage.journal import Exchange


class ReplyPlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker

    def note(self, message: FromEars) -> None:
        """Take in what the ears report, before the table acts on it."""
        if isinstance(message, Interrupted):
            self._speaker.hush()

    def play(self, exchange: Exchange, game: Game, heard: Heard | None) -> None:
        """Sound what came of a phrase. `heard` is None if it was typed."""
        if exchange.signal == "hush":
            self._speaker.hush()
        elif exchange.spoken or exchange.signal:
            self._speaker.say(game.pronounce(exchange.spoken), exchange.signal)
        elif heard and exchange.status != "ignored":
            self._speaker.say("", "soft")
