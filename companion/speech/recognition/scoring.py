"""Dictated words, and how likely Whisper finds any text for their sound."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.speech.recognition.model import LogProbabilities, Tokens
from companion.speech.recognition.search import Decoder
from companion.speech.recognition.tokenizer import TOKENIZER


@dataclass(frozen=True)
class Word:
    text: str
    """It has its punctuation, but no space."""
    score: float = 0
    """The mean log-probability of its tokens."""
    rivals: tuple[str, ...] = ()
    """Other numbers that it may as well have been."""


def written(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def tokens_of(text: str) -> Tokens:
    return tuple(TOKENIZER.encoding.encode_ordinary(f" {text.strip()}")) if text.strip() else ()


@dataclass(frozen=True)
class Scorer:
    """For one piece of sound and one prompt. What has been scored once costs nothing again."""

    decoder: Decoder
    prompt: Tokens

    def after(self, texts: Sequence[Tokens]) -> list[LogProbabilities]:
        return self.decoder.after([self.prompt + text for text in texts])

    def scores(self, pairs: Sequence[tuple[Tokens, Tokens]]) -> list[float]:
        """The log-probability of the second tokens of each pair, after the first."""
        stems = [before + rest[:length] for before, rest in pairs for length in range(len(rest))]
        rows = iter(self.after(stems))
        return [sum(float(next(rows)[token]) for token in rest) for _, rest in pairs]
