"""Keeps names from being read as commands."""

from companion.common.errors import Reason, Refusal
from companion.language import Language
from companion.language.words import key
from companion.rules import Game
from companion.scene import Scene
from companion.scene.settings import wake_word


def require_no_command(language: Language, game: Game, scene: Scene, name: str) -> None:
    """`language` is the game's with nobody in play."""
    if makes_a_command(language, game, name) or is_the_wake_word(scene, name):
        raise name_is_taken(name)


def makes_a_command(language: Language, game: Game, name: str) -> bool:
    """True of "Hard", which would make "hard strength check"."""
    phrases = (f"{name} {saying}" for saying in ("", *game.sayings))
    return any(not reading.terse for phrase in phrases for reading in language.read(phrase))


def is_the_wake_word(scene: Scene, name: str) -> bool:
    return key(name) == key(wake_word(scene))


def name_is_taken(name: str) -> Refusal:
    advice = "Try another name, or add a word."
    return Refusal(Reason.BAD_NAME, f"{name} is one of my command words. {advice}")
