"""Other spellings for a name that is not said as it is written, or is often misheard."""

from companion.commands.play.adding import require_free
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.conversation import vocabulary
from companion.language.words import key
from companion.rules import Commands, Game, Outcome
from companion.scene import Scene
from companion.scene import names as cast
from companion.scene.events import SettingChosen

commands = Commands("Listening and speaking")


@commands.add("Reyna sounds like Rainer")
def sounds_like(scene: Scene, game: Game, *, who: str, name: str) -> Outcome:
    """Hear a name by another spelling too. For a foe, it holds for all of its kind."""
    written = _written(scene, who)
    require_free(scene, name)
    vocabulary.require_no_command(game, scene, name)
    taken = {key(sound): meant for sound, meant in vocabulary.sound_alikes(scene).items()}
    if key(name) in taken:
        raise Refusal(Reason.BAD_NAME, f"{name} already means {taken[key(name)]}.")
    return Outcome(
        f"{name} means {written}.",
        [SettingChosen(vocabulary.SOUND_ALIKE + name, written)],
    )


@commands.add("forget the sound-alikes for Reyna")
def forget_sounds(scene: Scene, *, who: str) -> Outcome:
    """Hear a name only as it is written."""
    written = _written(scene, who)
    sounds = [sound for sound, meant in vocabulary.sound_alikes(scene).items() if meant == written]
    if not sounds:
        raise Refusal(Reason.NOTHING_TO_DO, f"There are no sound-alikes for {written}.")
    forgotten = [SettingChosen(vocabulary.SOUND_ALIKE + sound, "") for sound in sounds]
    return Outcome(f"I have forgotten {listed(sounds)}.", forgotten)


def _written(scene: Scene, who: str) -> str:
    actor, *others = cast.candidates(scene, who)
    return actor.kind if others else actor.nickname or actor.kind
