"""Plays a script of who said what and when, as if the microphone had heard it."""

import math
from dataclasses import replace

from companion.common.errors import Trouble
from companion.common.speakers import A_PLAYER, SOMEONE, THE_GM, Speaker, Voice
from companion.common.wording import joined
from companion.conversation import Conversation
from companion.language.words import key
from companion.scene import Scene
from companion.storage.journal import Exchange

_TYPED = "typed"
_SPEAKERS = {"gm": THE_GM, "player": A_PLAYER, "?": SOMEONE}


class ScriptPlayer:
    def __init__(self) -> None:
        self._now = 0.0
        self._lines = 0

    def clock(self) -> float:
        return self._now

    def play(self, line: str, conversation: Conversation) -> Exchange:
        """One exchange for each line. It opens with any alarms that rang since the line before."""
        self._lines += 1
        self._now, who, text = self._fields(line)
        alarms = conversation.tick()
        if who.casefold() == _TYPED:
            exchange = conversation.hear(text)
        else:
            exchange = conversation.hear(
                text, "voice", speaker=speaker_called(who, conversation.scene)
            )
        said = [*alarms, exchange]
        return replace(
            exchange,
            spoken=joined(*(each.spoken for each in said)),
            shown="\n".join(each.shown for each in said if each.shown),
        )

    def _fields(self, line: str) -> tuple[float, str, str]:
        try:
            seconds, who, text = line.rstrip("\r\n").split("\t", 2)
            at = float(seconds)
        except ValueError:
            form = "SECONDS, WHO and TEXT, with tabs between"
            raise Trouble(f"Line {self._lines} of the script is not {form}.") from None
        if not self._now <= at < math.inf:
            raise Trouble(f"Line {self._lines} of the script is earlier than the one before.")
        return at, who.strip(), text


def speaker_called(who: str, scene: Scene) -> Speaker:
    """A name that no hero has is a player's all the same, and so gives no orders."""
    if who.casefold() in _SPEAKERS:
        return _SPEAKERS[who.casefold()]
    return Speaker(
        Voice.PLAYER, next((h.name for h in scene.heroes if key(h.name) == key(who)), None)
    )
