"""What a speaker is called, for scripts and on screen. A hero may well be called GM."""

from companion.common.speakers import THE_GM, Speaker, Voice

_A_PLAYER = "player"


def for_scripts(speaker: Speaker) -> str | None:
    if speaker.voice is not Voice.PLAYER:
        return speaker.name or None
    return speaker.hero if speaker.hero and not _is_called_gm(speaker) else _A_PLAYER


def on_screen(speaker: Speaker) -> str:
    if _is_called_gm(speaker):
        return f"{speaker.hero}'s player"
    return speaker.name or "?"


def _is_called_gm(speaker: Speaker) -> bool:
    return (speaker.hero or "").casefold() == THE_GM.name.casefold()
