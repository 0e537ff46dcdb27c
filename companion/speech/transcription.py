"""An utterance to text: steered where it is a phrase, and written freely where it is not."""

import re
from dataclasses import replace
from functools import cached_property

from companion.common.wording import joined, sentence
from companion.language.sentences import asks_for_secrecy, sentences
from companion.language.words import UNCLEAR, key
from companion.speech.audio import Samples
from companion.speech.cross_checks import (
    comes_later,
    is_forced,
    is_no_speech,
    leaves_out,
    resembles,
)
from companion.speech.dictation import Sentence, text_of
from companion.speech.model import Text
from companion.speech.recogniser import Hearing
from companion.speech.transcriber import Transcriber

# Beyond this, the steering may have forced free words into a phrase that it knows.
_DOUBTFUL_REGRET = 2.5
_LONGEST_COMMAND_WORDS = 16
_MOST_WORDS_GAINED = 1
# Talk may open with "and", as more of a command does. The next word tells them apart.
_WORDS_TO_TELL = 2
_LONGEST_SECOND_TRY = 4
_SECRET = re.compile(r"\b(secre[ct]|privat)", re.IGNORECASE)
_SECONDS_A_WORD, _SPARE_SECONDS = 0.45, 1.3


class Transcript:
    """What one utterance may be. Nothing is worked out until it is asked for, as talk is dear."""

    def __init__(self, transcriber: Transcriber, samples: Samples) -> None:
        self._transcriber, self._language = transcriber, transcriber.language
        self._utterance = transcriber.recogniser.encode(samples)
        self._names = self._language.vocabulary.words("ACTOR_NAME")
        self._hearings: dict[tuple[str, ...], Hearing] = {}

    @cached_property
    def hearing(self) -> Hearing | None:
        """All of it as one phrase, or as the start of one."""
        return self._utterance.phrase()

    @cached_property
    def trails_off(self) -> bool:
        """Whether it is a phrase that people often go on from."""
        return self.hearing is not None and (
            self._transcriber.phrases.invites_more(self.hearing.words)
            or not self._transcriber.is_command(self._steered)
            or not key(self._language.after_summons(self._steered))
        )

    @property
    def is_command(self) -> bool:
        return self._transcriber.is_command(self.text)

    @property
    def is_for_us(self) -> bool:
        return self.is_command or self._language.wakes(self.text)

    @cached_property
    def is_lost(self) -> bool:
        return self.is_for_us and not self.is_command

    @cached_property
    def text(self) -> str:
        text, free = self._best_reading(), text_of(self._free)
        # Steering may drop or bend these words, and nothing is worse than speaking a secret.
        lost_secrecy = (
            _SECRET.search(free) and not asks_for_secrecy(text) and self._is_steered(text)
        )
        return f"{text.rstrip('.')}. Keep it secret." if lost_secrecy else text

    def _best_reading(self) -> str:
        steered, is_command, parts = self._steered, self._transcriber.is_command, self._free
        if self.hearing and is_command(steered) and self._is_plain(self.hearing):
            alone = self.hearing.over and not parts[1:]
            return steered if alone else self._with_what_follows(steered)

        if is_no_speech(parts):
            return UNCLEAR
        free = text_of(parts)
        if self._language.wakes(steered) or self._language.wakes(free):
            dictated = self._as_addressed()
            if is_command(dictated) or (not steered and not parts[1:]):
                return dictated
            return steered or self.opening or dictated
        if is_forced(steered, parts, self._names) or leaves_out(steered, parts):
            steered = ""
        if is_command(steered):
            return self._with_what_follows(steered)
        if is_command(free) and all(part.clear for part in parts):
            return free
        if command := self.opening or self._second_try(parts):
            return command
        if parts[1:]:
            return self._one_by_one(parts)
        return steered or (free if all(part.clear for part in parts) else UNCLEAR)

    def carries_on(self, first_part: "Transcript") -> bool:
        """Whether this is one phrase. Whisper may have left out either side of the pause."""
        if not (self.hearing and first_part.hearing):
            return first_part.is_lost and self.is_command
        ours, theirs = self.hearing.words, first_part.hearing.words
        return len(ours) > len(theirs) and not set(ours).isdisjoint(theirs)

    def rivals(self, text: str) -> tuple[str, ...]:
        """What else the commands in `text`, which is all or part of ours, may have been."""
        hearings = (self._hearings.get(key(each)) for each in (text, *sentences(text)))
        return tuple(
            dict.fromkeys(
                self._transcriber.written(words, hearing.ending)
                for hearing in filter(None, hearings)
                for words in hearing.rivals
            )
        )

    @cached_property
    def opening(self) -> str:
        """All of it, if it opens with a command and talk follows."""
        hearing = self._utterance.sentence()
        command = self._as_sentence(hearing) if hearing else ""
        more_than_a_summons = key(self._language.after_summons(command))
        if not (hearing and more_than_a_summons and self._transcriber.is_command(command)):
            return ""
        free = self._free
        if is_forced(command, free, self._names, len(hearing.words)) or comes_later(command, free):
            return ""
        rest = self._dictated(hearing.tokens, go_on=not self._accounts_for_the_time(hearing))
        following = key(text_of(rest))[:_WORDS_TO_TELL]
        goes_on = self._transcriber.phrases.after((*hearing.words, *following)) is not None
        return "" if goes_on else joined(command, self._one_by_one(rest))

    @cached_property
    def _free(self) -> list[Sentence]:
        return self._dictated()

    @property
    def _steered(self) -> str:
        return self._written(self.hearing) if self.hearing and self.hearing.whole else ""

    def _second_try(self, free: list[Sentence]) -> str:
        """In noise, fragments and terse wordings can crowd a command out. This allows none."""
        if self._utterance.seconds > _LONGEST_SECOND_TRY:
            return ""
        hearing = self._utterance.whole_phrase(self._transcriber.of_commands)
        command = self._written(hearing) if hearing else ""
        doubtful = is_forced(command, free, self._names) or leaves_out(command, free, most=0)
        likely = self._transcriber.is_command(command) and resembles(command, free)
        return command if likely and not doubtful else ""

    def _is_steered(self, text: str) -> bool:
        return any(key(each) in self._hearings for each in sentences(text))

    def _is_plain(self, hearing: Hearing) -> bool:
        """Whether it needs no second opinion. A new name is better spelled with no steering."""
        all_known = self._transcriber.phrases.after(hearing.words) is not None
        return (
            hearing.regret <= _DOUBTFUL_REGRET
            and all_known
            and self._accounts_for_the_time(hearing)
        )

    def _accounts_for_the_time(self, hearing: Hearing) -> bool:
        """Whisper may write a command alone, and leave out the talk around it."""
        return self._utterance.seconds <= _SPARE_SECONDS + _SECONDS_A_WORD * len(hearing.words)

    def _with_what_follows(self, command: str) -> str:
        """Whisper may stop at a command's end, and miss "just kidding" or another command."""
        return self.opening if self.opening.startswith(f"{command}.") else command

    def _dictated(self, before: Text = (), go_on: bool = False) -> list[Sentence]:
        prose = self._language.vocabulary.prose
        return self._utterance.dictate(prose, self._transcriber.may_break, before, go_on)

    def _as_addressed(self) -> str:
        vocabulary = self._language.vocabulary
        [wake_word] = vocabulary.lists["WAKE_WORD"]
        style = joined(sentence(f"{wake_word}, note this."), vocabulary.prose)
        return joined(*(part.text or UNCLEAR for part in self._utterance.dictate(style)))

    def _one_by_one(self, parts: list[Sentence]) -> str:
        return joined(*map(self._one_of_several, _with_names_joined(parts)))

    def _one_of_several(self, part: Sentence) -> str:
        if part.cut_short:  # What came next may have changed its meaning: "or maybe not".
            return f"{UNCLEAR}."
        length = len(key(part.text))
        short = 0 < length <= _LONGEST_COMMAND_WORDS
        hearing = self._utterance.sentence(part.before) if short else None
        # A much longer one has run on into the next sentence, which would then count twice.
        if hearing and len(hearing.words) <= length + _MOST_WORDS_GAINED:
            steered = self._as_sentence(hearing)
            if not is_forced(steered, [part], self._names):
                return steered
        return part.text if part.clear else f"{UNCLEAR}."

    def _as_sentence(self, hearing: Hearing) -> str:
        return self._written(hearing) + ("" if hearing.ending == "?" else ".")

    def _written(self, hearing: Hearing) -> str:
        text = self._transcriber.written(hearing.words, hearing.ending)
        self._hearings.setdefault(key(text), hearing)
        return text


def _with_names_joined(parts: list[Sentence]) -> list[Sentence]:
    """A word by itself is most likely a name, and belongs to the sentence after it."""
    found: list[Sentence] = []
    for part in parts:
        if found and len(found[-1].text.split()) == 1:
            found[-1] = replace(
                part, text=joined(found[-1].text, part.text), before=found[-1].before
            )
        else:
            found.append(part)
    return found
