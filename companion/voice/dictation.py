"""Whisper left to itself, a sentence at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from whisper.tokenizer import Tokenizer

from companion.voice.search import Decoder

_TOKENS_PER_SECOND = 6
_SPARE_TOKENS = 8
_FULL_STOPS = (".", "?", "!")
# The mean log-probability under which Whisper itself calls a transcription failed.
_UNCLEAR_BELOW = -1
# Whisper misses half of all full stops, but has the stop a close second. After an unfinished
# clause, such as "if he falls", it is far behind.
_STOP_CLOSE_BEHIND = 3


@dataclass(frozen=True)
class Sentence:
    text: str
    before: Sequence[int]
    end_token: int
    clear: bool
    cut_short: bool = False
    """We ended it, where Whisper would have gone on."""


def sentences(
    decoder: Decoder,
    tokenizer: Tokenizer,
    prompt: Sequence[int],
    seconds: float,
    may_break: Callable[[str], bool],
) -> Iterator[Sentence]:
    """`may_break` says whether a sentence may be taken to end after some words."""
    [comma], [full_stop] = tokenizer.encode(","), tokenizer.encode(".")
    before, tokens, scores, written = list[int](), list[int](), list[float](), set[str]()
    [row] = decoder.start(prompt)
    for _ in range(_SPARE_TOKENS + round(seconds * _TOKENS_PER_SECOND)):
        token = int(row[: tokenizer.eot + 1].argmax())
        scores.append(float(row[token]))
        between_words = token == comma or tokenizer.decode([token]).startswith(" ")
        close = between_words and row[token] - row[full_stop] <= _STOP_CLOSE_BEHIND
        cut_short = bool(close and may_break(tokenizer.decode(tokens)))
        token = full_stop if cut_short else token
        tokens += [] if token == tokenizer.eot else [token]

        if token == tokenizer.eot or tokenizer.decode([token]) in _FULL_STOPS:
            text = tokenizer.decode(tokens).strip()
            if not text or text in written:  # On a short window, it may go round again.
                return
            yield Sentence(text, before, token, fmean(scores) > _UNCLEAR_BELOW, cut_short)
            before, tokens, scores, written = [*before, *tokens], [], [], {*written, text}
        if token == tokenizer.eot:
            return
        [row] = decoder.advance([0], [token])
    if tokens:
        yield Sentence("", before, tokenizer.eot, clear=False)
