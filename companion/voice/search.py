"""A beam search through Whisper's tokens that never leaves the grammar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from torch import Tensor

from companion.voice.spelling import Speller, State

_BEAMS = 5
_MOST_TOKENS = 48
# A path this far below the best, in log-probability, is not worth a pass through the decoder.
_HOPELESS = 15
# For each token of a new name. Without it, any misspelling of a known name would win.
_NEW_NAME_COST = 2


class Decoder(Protocol):
    def start(self, prompt: Sequence[int]) -> Tensor: ...

    def advance(self, parents: Sequence[int], tokens: Sequence[int]) -> Tensor: ...


@dataclass(frozen=True)
class Choice:
    token: int
    preferred: int
    """What Whisper would have written, left to itself."""
    regret: float
    """How much likelier that was, in log-probability."""


@dataclass(frozen=True)
class Path:
    state: State
    choices: tuple[Choice, ...] = ()
    score: float = 0
    """Log-probability."""

    @property
    def tokens(self) -> list[int]:
        return [choice.token for choice in self.choices]

    @property
    def regret(self) -> float:
        return sum(choice.regret for choice in self.choices)


@dataclass(frozen=True)
class Search:
    speller: Speller
    prompt: Sequence[int]
    end_token: int
    most_regret: float
    most_regret_at_end: float

    def run(self, decoder: Decoder) -> Path | None:
        """The likeliest whole phrase, if any."""
        live = [Path(self.speller.start)]
        best: Path | None = None
        rows = decoder.start(self.prompt)
        for _ in range(_MOST_TOKENS):
            options = []
            for parent, (path, row) in enumerate(zip(live, rows, strict=True)):
                for option in self._extensions(path, row):
                    if option.choices[-1].token != self.end_token:
                        options.append((parent, option))
                    elif best is None or option.score > best.score:
                        best = option
            kept = self._prune(options, best)
            if not kept:
                break
            parents, live = [parent for parent, _ in kept], [path for _, path in kept]
            rows = decoder.advance(parents, [path.choices[-1].token for path in live])
        return best

    def _extensions(self, path: Path, row: Tensor) -> Iterator[Path]:
        allowed = self.speller.allowed(path.state)
        tokens = list(allowed)
        scores, places = row[tokens].topk(min(3 * _BEAMS, len(tokens)))
        candidates = dict(zip((tokens[i] for i in places.tolist()), scores.tolist(), strict=True))
        candidates.pop(self.end_token, None)  # It may be a full stop, which is also punctuation.
        top, preferred = (value.item() for value in row.max(dim=0))

        if self.speller.can_end(path.state):
            # Reluctance to stop means that the speaker went on: "Tobin takes two steps back".
            last, ending = path.choices[-1], row[self.end_token].item()
            at_full_stop = last.regret if last.token in self.speller.punctuation else 0
            if at_full_stop + top - ending <= self.most_regret_at_end:
                candidates[self.end_token] = ending

        moves = [
            (token, score, allowed.get(token, path.state), 0) for token, score in candidates.items()
        ]
        if named := self.speller.naming(path.state, int(preferred)):
            moves.append((int(preferred), top, named, _NEW_NAME_COST))
        for token, score, state, cost in moves:
            # Regret only grows, so talk is given up on after a token or two.
            if path.regret + top - score <= self.most_regret:
                choices = (*path.choices, Choice(token, int(preferred), top - score))
                yield Path(state, choices, path.score + score - cost)

    def _prune(self, options: list[tuple[int, Path]], best: Path | None) -> list[tuple[int, Path]]:
        options.sort(key=lambda option: -option[1].score)
        kept: dict[object, tuple[int, Path]] = {}
        for parent, path in options:
            outrun = best is not None and path.score < best.score
            if outrun or len(kept) == _BEAMS or path.score < options[0][1].score - _HOPELESS:
                break
            # "Roll" and "roll" are one guess, and get one beam.
            kept.setdefault((path.state, self.speller.letters(path.tokens)), (parent, path))
        return list(kept.values())
