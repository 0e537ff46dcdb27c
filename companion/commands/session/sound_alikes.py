"""Other spellings for a name that is not said as it is written, or is often misheard."""

from companion.commands.play.adding import require_free
from companion.commands.session.context import SessionContext
from companion.commands.session.name_checks import require_no_command
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.language.words import key
from companion.rules import Commands, Outcome
from companion.scene import Scene, names, settings

commands = Commands[SessionContext]("Listening and speaking")


@commands.add("Reyna sounds like Rainer")
def sounds_like(context: SessionContext, *, who: str, name: str) -> Outcome:
    """Hear a name by another spelling too. For a foe, it holds for all of its kind."""
    scene = context.scene
    written = _written(scene, who)
    require_free(scene, name)
    require_no_command(context.language_of(context.game.opening), context.game, scene, name)
    taken = {key(sound): meant for sound, meant in settings.sound_alikes(scene).items()}
    if key(name) in taken:
        raise Refusal(Reason.BAD_NAME, f"{name} already means {taken[key(name)]}.")
    return Outcome(
        f"{name} means {written}.",
        [settings.sound_alike_set(name, written)],
        undo_as="the sound-alike",
    )


@commands.add("forget the sound-alikes for Reyna")
def forget_sounds(context: SessionContext, *, who: str) -> Outcome:
    """Hear a name only as it is written."""
    written = _written(context.scene, who)
    sounds = [
        sound for sound, meant in settings.sound_alikes(context.scene).items() if meant == written
    ]
    if not sounds:
        raise Refusal(Reason.NOTHING_TO_DO, f"There are no sound-alikes for {written}.")
    forgotten = [settings.sound_alike_set(sound, None) for sound in sounds]
    return Outcome(f"I have forgotten {listed(sounds)}.", forgotten, undo_as="forgetting them")


def _written(scene: Scene, who: str) -> str:
    actor, *others = names.candidates(scene, who)
    return actor.kind if others else actor.nickname or actor.kind
