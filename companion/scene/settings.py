"""How the companion listens and speaks in a campaign. These strings are part of its file."""

from enum import StrEnum

from companion.scene.events import SettingChosen
from companion.scene.state import Actor, Scene

USUAL_WAKE_WORD = "companion"
_MODE = "listening"
_WAKE_WORD = "wake word"
_SOUND_ALIKE = "heard as "
_PLAYER = "hero of "


class ListeningMode(StrEnum):
    OPEN = "open"
    WAKE_WORD = "wake_word"
    KEY = "key"


def listening_mode(scene: Scene) -> ListeningMode:
    return ListeningMode(scene.settings.get(_MODE, ListeningMode.OPEN))


def listening_mode_set(mode: ListeningMode) -> SettingChosen:
    return SettingChosen(_MODE, mode)


def wake_word(scene: Scene) -> str:
    return scene.settings.get(_WAKE_WORD, USUAL_WAKE_WORD)


def wake_word_set(word: str) -> SettingChosen:
    return SettingChosen(_WAKE_WORD, word)


def sound_alikes(scene: Scene) -> dict[str, str]:
    """Each other way that a name in play is heard, with that name."""
    in_play = {name for actor in scene.actors for name in (actor.kind, actor.nickname)}
    return {
        setting.removeprefix(_SOUND_ALIKE): name
        for setting, name in scene.settings.items()
        if setting.startswith(_SOUND_ALIKE) and name in in_play
    }


def sound_alike_set(sound: str, name: str | None) -> SettingChosen:
    """With no name, the sound is forgotten."""
    return SettingChosen(_SOUND_ALIKE + sound, name or "")


def players(scene: Scene) -> dict[str, Actor]:
    """Each player's own name, with their hero. It is kept by id, so a hero can be renamed."""
    heroes = {str(hero.id): hero for hero in scene.heroes}
    return {
        setting.removeprefix(_PLAYER): heroes[hero_id]
        for setting, hero_id in scene.settings.items()
        if setting.startswith(_PLAYER) and hero_id in heroes
    }


def player_set(player: str, hero: Actor | None) -> SettingChosen:
    """With no hero, the player is forgotten."""
    return SettingChosen(_PLAYER + player, str(hero.id) if hero else "")
