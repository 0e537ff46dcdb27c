"""Hears a phrase of any grammar, or failing that, free words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch
from whisper.model import Whisper
from whisper.tokenizer import get_tokenizer

from companion.language.words import key
from companion.voice import dictation, gate
from companion.voice.audio import RATE, Samples
from companion.voice.dictation import Sentence
from companion.voice.model import Decoding, streamline
from companion.voice.search import Search
from companion.voice.spelling import Speller, WordGraph

_MOST_HINT_TOKENS = 80


@dataclass(frozen=True)
class Steering:
    """A grammar made ready for listening. Keep it, as it gets faster with use."""

    search: Search
    rare: frozenset[str]


@dataclass(frozen=True)
class Hearing:
    """A phrase of the grammar."""

    words: Sequence[str]
    ending: str = ""
    """A question mark or an exclamation mark, if Whisper heard one."""
    regret: float = 0


class Utterance:
    """A stretch of sound, encoded once however many ways it is then read."""

    def __init__(self, decoding: Decoding, steering: Steering, seconds: float) -> None:
        self._decoding, self._steering, self._seconds = decoding, steering, seconds
        self._tokenizer = get_tokenizer(multilingual=False)

    @torch.inference_mode()
    def phrase(self, sentence: Sentence | None = None) -> Hearing | None:
        """The phrase that all of it is, or that one of its sentences is."""
        search = self._steering.search
        if sentence:
            search = replace(
                search,
                prompt=[*search.prompt, *sentence.before],
                end_token=sentence.end_token,
                most_regret=gate.MOST_FOR_ONE_SENTENCE,
            )
        best = search.run(self._decoding)
        if not (best and gate.admits(best, search, self._decoding, self._steering.rare)):
            return None
        words = list(search.speller.words(best.tokens[:-1]).values())
        marks = (mark for mark in "?!" if mark in self._tokenizer.decode(best.tokens[-2:]))
        return Hearing(words, next(marks, ""), best.regret)

    @torch.inference_mode()
    def sentences(
        self, style: str, may_break: Callable[[str], bool] = lambda _: False
    ) -> list[Sentence]:
        """With no steering, in the manner of the text in `style`."""
        prompt = _prompt(style)
        return list(
            dictation.sentences(self._decoding, self._tokenizer, prompt, self._seconds, may_break)
        )


class Recogniser:
    def __init__(self, model: Whisper) -> None:
        self._model = streamline(model)
        self._tokenizer = get_tokenizer(multilingual=False)

    def steer(self, graph: WordGraph, hints: Sequence[str] = ()) -> Steering:
        """`hints` are names and jargon, never phrases: Whisper would hear those in any noise."""
        tokenizer = self._tokenizer
        prompt = _prompt(f"{', '.join(hints)}." if hints else "")
        speller = Speller(graph, tokenizer.encoding)
        search = Search(speller, prompt, tokenizer.eot, gate.MOST_REGRET, gate.MOST_AT_END)
        return Steering(search, frozenset(word for hint in hints for word in key(hint)))

    @torch.inference_mode()
    def encode(self, samples: Samples, steering: Steering, window: int = 0) -> Utterance:
        """`window` is in seconds, if more are wanted than the sound needs."""
        return Utterance(Decoding(self._model, samples, window), steering, len(samples) / RATE)

    def recognise(self, samples: Samples, steering: Steering) -> Hearing | None:
        return self.encode(samples, steering).phrase()


def _prompt(earlier_text: str) -> list[int]:
    tokenizer = get_tokenizer(multilingual=False)
    earlier = tokenizer.encoding.encode_ordinary(f" {earlier_text}")[-_MOST_HINT_TOKENS:]
    opening = [tokenizer.sot_prev, *earlier] if earlier_text else []
    return [*opening, *tokenizer.sot_sequence_including_notimestamps]
