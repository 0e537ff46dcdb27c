"""A beam search through Whisper's tokens that never leaves the grammar."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from companion.speech.model import Row, Text
from companion.speech.spelling import Speller

# All costs and margins are in natural log-probability.
MOST_REGRET = 12
_MOST_AT_END = 3.5
_LEAST_SCORE = -20
_HOPELESS = 8
_RIVAL_WITHIN = 2.5

_BEAMS = 8
_MOST_TOKENS = 48
_LONGEST_NAME = 6
# For each token of a new name. Without it, any misspelling of a known name would win.
_NEW_NAME_COST = 2
# Times the reluctance to stop. A short reading would otherwise win by leaving the hard part out.
_CUT_SHORT_COST = 1.5
# Whisper doubts a rare word whatever it hears, so this share of the regret for one is forgiven.
_RARE_WORD_SHARE = 0.35
# Whisper likes small words whatever it hears, and they would crowd the real ones out of the beam.
_FILLER_COST = 0.7
# One that is forced may stand in for a word that matters: "so" for "should", "now" for "no".
_MOST_FOR_A_FILLER = 4


class Decoder(Protocol):
    def after(self, texts: Sequence[Text]) -> list[Row]: ...


class Path(NamedTuple):
    place: Hashable
    tokens: Text = ()
    regrets: tuple[float, ...] = ()
    """For each token, how much likelier Whisper's free choice was."""
    score: float = 0
    """The log-probability of the tokens."""
    cost: float = 0
    forgiven: float = 0
    words: tuple[str, ...] = ()
    begun: Text = ()
    """The tokens so far of an unfinished word."""
    naming: int = 0
    """How many tokens the last word has, if it is a new name that may go on."""

    @property
    def regret(self) -> float:
        return sum(self.regrets) - self.forgiven

    @property
    def merit(self) -> float:
        return self.score + self.forgiven - self.cost


@dataclass(frozen=True)
class Search:
    speller: Speller
    prompt: Text
    endings: Collection[int]
    fillers: Collection[str] = ()
    rare: Collection[str] = ()
    most_regret: float = MOST_REGRET
    may_break_off: bool = True

    def run(self, decoder: Decoder) -> list[Path]:
        """Each way that the words could have gone, best first. Not all are whole phrases."""
        live, ended, to_beat = [Path(self.speller.graph.start)], list[Path](), -math.inf
        while live and len(live[0].tokens) < _MOST_TOKENS:
            rows = decoder.after([self.prompt + path.tokens for path in live])
            options = []
            for path, row in zip(live, rows, strict=True):
                for option in self._extensions(path, row):
                    if option.tokens[-1] not in self.endings:
                        options.append(option)
                        continue
                    ended.append(option)
                    if self.speller.graph.can_end(option.place):
                        to_beat = max(to_beat, option.merit - _RIVAL_WITHIN)
            live = self._prune(options, to_beat)
        return _merged(ended, lambda path: (path.place, path.words))

    def _extensions(self, path: Path, row: Row) -> Iterator[Path]:
        speller, preferred = self.speller, int(row.argmax())
        top = float(row[preferred])
        # Regret only grows, so talk is given up on after a token or two.
        floor = max(top - self.most_regret + path.regret, _LEAST_SCORE - path.score)

        def plus(token: int) -> Path:
            score = float(row[token])
            tokens, regrets = (*path.tokens, token), (*path.regrets, top - score)
            return path._replace(tokens=tokens, regrets=regrets, score=path.score + score, naming=0)

        allowed = speller.tokens(path.place, path.begun)
        allowed = allowed[row[allowed] >= floor]
        for token in allowed[np.argsort(-row[allowed])[:_BEAMS]].tolist():
            # Straight after a new name, a token with no space would be more of that name.
            if not path.naming or speller.text((token,)).startswith((" ", "'")):
                yield from self._spelling(plus(token))
        if path.begun:
            return

        yield from self._naming(path, plus(preferred))
        if path.words:
            punctuated = path.tokens[-1] in speller.punctuation
            # Reluctance to stop means that the speaker went on: "Tobin takes two steps back".
            may_end = self.may_break_off or speller.graph.can_end(path.place)
            for token in self.endings if may_end else ():
                reluctance = top - float(row[token]) + (path.regrets[-1] if punctuated else 0)
                if row[token] >= floor and reluctance <= _MOST_AT_END:
                    yield plus(token)._replace(cost=path.cost + _CUT_SHORT_COST * reluctance)
            marks = () if punctuated else speller.punctuation.difference(self.endings)
            yield from (plus(token) for token in marks if row[token] >= floor)

    def _spelling(self, path: Path) -> Iterator[Path]:
        """Its last token as part of a word, and as the end of one."""
        speller, tokens = self.speller, (*path.begun, path.tokens[-1])
        if speller.goes_on(path.place, tokens):
            yield path._replace(begun=tokens)
        regret = sum(path.regrets[-len(tokens) :])
        for word in speller.words(path.place, tokens):
            filler = word in self.fillers
            if not (filler and regret > _MOST_FOR_A_FILLER):
                yield path._replace(
                    place=speller.graph.next_words(path.place)[word],
                    words=(*path.words, word),
                    begun=(),
                    cost=path.cost + filler * _FILLER_COST * (1 + regret),
                    forgiven=path.forgiven + (word in self.rare) * _RARE_WORD_SHARE * regret,
                )

    def _naming(self, before: Path, path: Path) -> Iterator[Path]:
        """Its last token, which is Whisper's own choice, as part of a new name."""
        place = before.place if before.naming else self.speller.graph.after_name(before.place)
        piece = self.speller.text(path.tokens[-1:]) if place else ""
        fits = piece.strip().lstrip("'").isalpha() and (before.naming or piece.startswith(" "))
        if fits and before.naming < _LONGEST_NAME:
            *earlier, so_far = before.words if before.naming else (*before.words, "")
            yield path._replace(
                place=place,
                words=(*earlier, (so_far + piece).strip()),
                naming=before.naming + 1,
                cost=path.cost + _NEW_NAME_COST,
            )

    def _prune(self, options: list[Path], to_beat: float) -> list[Path]:
        def guess(path: Path) -> Hashable:
            punctuated = path.tokens[-1] in self.speller.punctuation
            return path.place, path.words, self.speller.letters(path.begun), punctuated

        least = max(to_beat, max((path.merit for path in options), default=0) - _HOPELESS)
        paths = _merged([path for path in options if path.merit >= least], guess)
        texts = list(dict.fromkeys(path.tokens for path in paths))[:_BEAMS]
        return [path for path in paths if path.tokens in texts]


def _merged(paths: list[Path], guess: Callable[[Path], Hashable]) -> list[Path]:
    """Best first. "Four" and "4" are one guess, with the merit of both and the better's tokens."""
    kept: dict[Hashable, Path] = {}
    for path in sorted(paths, key=lambda path: -path.merit):
        if better := kept.get(its := guess(path)):
            gain = math.log1p(math.exp(path.merit - better.merit))
            path = better._replace(cost=better.cost - gain)
        kept[its] = path
    return sorted(kept.values(), key=lambda path: -path.merit)
