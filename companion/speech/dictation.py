"""Whisper left to itself, a sentence at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from whisper.tokenizer import Tokenizer

from companion.common.wording import joined
from companion.speech.model import Text
from companion.speech.search import Decoder

FULL_STOPS = (".", "?", "!")

_TOKENS_PER_SECOND = 6
_SPARE_TOKENS = 8
# The mean log-probability under which Whisper itself calls a transcription failed.
_UNCLEAR_BELOW = -1
# Whisper misses half of all full stops, but has the stop a close second. After an unfinished
# clause, such as "if he falls", it is far behind.
_STOP_CLOSE_BEHIND = 3


@dataclass(frozen=True)
class Sentence:
    text: str
    before: Text
    clear: bool
    cut_short: bool = False
    """We ended it, where Whisper would have gone on."""


def text_of(sentences: Iterable[Sentence]) -> str:
    return joined(*(each.text for each in sentences))


@dataclass(frozen=True)
class Dictation:
    decoder: Decoder
    tokenizer: Tokenizer
    prompt: Text
    may_break: Callable[[str], bool]
    """Whether a sentence may be taken to end after some words."""
    most_repeats: int = 0

    def sentences(
        self, seconds: float, before: Text = (), go_on: bool = False
    ) -> Iterator[Sentence]:
        """Those that follow the tokens in `before`. With `go_on`, there has to be one."""
        tokenizer, [full_stop] = self.tokenizer, self.tokenizer.encode(".")
        tokens: Text = ()
        scores, written = list[float](), list[str]()
        for step in range(_SPARE_TOKENS + round(seconds * _TOKENS_PER_SECOND)):
            [row] = self.decoder.after([self.prompt + before + tokens])
            may_stop = step > 0 or not go_on
            token = int(row[: tokenizer.eot + may_stop].argmax())
            scores.append(float(row[token]))
            cut_short = self._breaks(tokens, token, row[token] - row[full_stop])
            token = full_stop if cut_short else token
            tokens += () if token == tokenizer.eot else (token,)

            if token == tokenizer.eot or tokenizer.decode([token]) in FULL_STOPS:
                text = tokenizer.decode(tokens).strip()
                # In noise, it may go round and round.
                if not text or written.count(text) > self.most_repeats:
                    return
                yield Sentence(text, before, fmean(scores) > _UNCLEAR_BELOW, cut_short)
                before, tokens, scores, written = before + tokens, (), [], [*written, text]
            if token == tokenizer.eot:
                return
        if tokens:
            yield Sentence("", before, clear=False)

    def _breaks(self, tokens: Text, following: int, stop_behind: float) -> bool:
        between_words = self.tokenizer.decode([following]).startswith((" ", ","))
        close = between_words and stop_behind <= _STOP_CLOSE_BEHIND
        return bool(close and self.may_break(self.tokenizer.decode(tokens)))
