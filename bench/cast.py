"""A table of synthetic people, whose voices have been learned."""

import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import soundfile

from bench.acoustics import silence
from bench.room import COMPANION, Room
from bench.table import PHRASES
from bench.voices import VOICES, padded, spoken
from companion.app.hearing import foresee, overhear
from companion.common.speakers import THE_GM, Speaker, Voice
from companion.conversation import Conversation
from companion.speech import loading
from companion.speech.audio import RATE, Samples
from companion.speech.listening.ears import Ears
from companion.speech.messages import Expected, Focus, Heard
from companion.speech.speakers.enrolment import Enrolled, enrol
from companion.speech.speakers.voiceprint import Voiceprint
from companion.storage.journal import Exchange

FOUR_HEROES = ("Krodar", "Reyna", "Tobin", "Wren")


def cast(heroes: Sequence[str], gm_voice: str) -> dict[Speaker, str]:
    """Give the GM that voice, and each hero's player one of the others."""
    players = [Speaker(Voice.PLAYER, hero) for hero in heroes]
    others = [voice for voice in VOICES if voice != gm_voice]
    return {THE_GM: gm_voice, **dict(zip(players, others, strict=False))}


def lesson(voice: str) -> Samples:
    """About 15 seconds of talk, as at a roll call."""
    lines = (spoken(line, voice) for line in PHRASES["lesson"])
    return padded(*(np.concatenate([line, silence(0.3)]) for line in lines))


def voiceprint_of(sound: Samples) -> Voiceprint:
    result = enrol(list(loading.load_voice_sampler().recording([sound])), {})
    if not isinstance(result, Enrolled):
        raise RuntimeError(f"A voice could not be learned: {result}")
    return result.voiceprint


def voiceprints(voices: Mapping[Speaker, str]) -> dict[Speaker, Voiceprint]:
    return {who: voiceprint_of(lesson(voice)) for who, voice in voices.items()}


def narration(voice: str, seconds: float, chance: random.Random) -> Samples:
    """Talk for about so long, with only a breath between the sentences."""
    story = PHRASES["natural"]["story"]
    parts: list[Samples] = []
    for line in chance.sample(story, len(story)):
        if sum(map(len, parts)) < seconds * RATE:
            parts += [spoken(line, voice), silence(chance.uniform(0.1, 0.35))]
    return np.concatenate(parts)


def learn_in(room: Room, voices: Mapping[Speaker, str]) -> None:
    """Have the companion of a virtual room learn them, for the campaign that it last opened."""
    for who, voice in voices.items():
        soundfile.write(path := room.folder / "lesson.wav", lesson(voice), RATE)
        room.run(*COMPANION, "voices", "learn", who.name, path)


def overheard(
    ears: Ears, table: Conversation, prints: Mapping[Speaker, Voiceprint], sound: Samples
) -> Iterator[tuple[Heard, Exchange]]:
    """Play a sound to a table, as `companion listen` does."""
    table.interpreter.forget()
    ears.take(table.interpreter.language)
    ears.take(Focus(voices=prints, answers_from=table.heroes_to_answer))
    for heard in ears.recording([sound]):
        if isinstance(heard, Expected):
            foresee(table, heard, ears.take)
        elif isinstance(heard, Heard):
            yield heard, overhear(table, heard)
