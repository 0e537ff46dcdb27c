"""Keeps names from being read as commands."""

from companion.common.errors import Reason, Refusal
from companion.language import Language
from companion.language.words import key
from companion.rules import Game
from companion.scene import Scene
from companion.scene.settings import wake_word


def require_no_command(language: Language, game: Game, scene: Scene, name: str) -> None:
    """`language` is the game's with nobody in play. "Hard" would make "hard strength check"."""
    phrases = (f"{name} {saying}" for saying in ("", *game.sayings))
    taken = any(not reading.terse for phrase in phrases for reading in language.read(phrase))
    if taken or key(name) == key(wake_word(scene)):
        advice = "Try another name, or add a word."
        raise Refusal(Reason.BAD_NAME, f"{name} is one of my command words. {advice}")
