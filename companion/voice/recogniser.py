"""Hears one phrase of any grammar, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from whisper.model import Whisper
from whisper.tokenizer import get_tokenizer

from companion.language.words import key
from companion.voice import gate
from companion.voice.audio import Samples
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
    words: Sequence[str]
    whole: bool
    """If not, the speech was no phrase, and `words` are only how it began."""
    question: bool = False
    regret: float = 0


class Recogniser:
    def __init__(self, model: Whisper) -> None:
        self._model = streamline(model)
        self._tokenizer = get_tokenizer(multilingual=False)

    def steer(self, graph: WordGraph, hints: Sequence[str] = ()) -> Steering:
        """`hints` are names and jargon, never phrases: Whisper would hear those in any noise."""
        tokenizer = self._tokenizer
        prompt = list(tokenizer.sot_sequence_including_notimestamps)
        if hints:
            hinted = tokenizer.encoding.encode_ordinary(f" {', '.join(hints)}.")
            prompt = [tokenizer.sot_prev, *hinted[-_MOST_HINT_TOKENS:], *prompt]
        speller = Speller(graph, tokenizer.encoding)
        search = Search(speller, prompt, tokenizer.eot, gate.MOST_REGRET, gate.MOST_AT_END)
        return Steering(search, frozenset(word for hint in hints for word in key(hint)))

    @torch.inference_mode()
    def recognise(self, samples: Samples, steering: Steering) -> Hearing:
        decoding, speller = Decoding(self._model, samples), steering.search.speller
        best, unforced = steering.search.run(decoding)
        if best and gate.admits(best, steering.search, decoding, steering.rare):
            spelled = best.tokens[:-1]
            question = self._tokenizer.decode(spelled[-1:]) == "?"
            words = list(speller.words(spelled).values())
            return Hearing(words, whole=True, question=question, regret=best.regret)
        return Hearing(list(speller.words(unforced.tokens).values()), whole=False)
