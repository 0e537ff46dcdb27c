"""A beam search through Whisper's tokens that never leaves the grammar."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from companion.speech.recognition.model import LogProbabilities, Tokens
from companion.speech.recognition.spelling import Speller
from companion.speech.thresholds import Thresholds


class Decoder(Protocol):
    def after(self, texts: Sequence[Tokens]) -> list[LogProbabilities]: ...


class Hypothesis(NamedTuple):
    """One way that the words may have gone so far."""

    place: Hashable
    """Where the words have led in the grammar."""
    tokens: Tokens = ()
    regrets: tuple[float, ...] = ()
    """For each token, how much likelier Whisper's free choice was."""
    score: float = 0
    """The log-probability of the tokens."""
    cost: float = 0
    """Our own penalties, for fillers, new names and ending early."""
    forgiven: float = 0
    """The regret that is put down to rare words."""
    words: tuple[str, ...] = ()
    begun: Tokens = ()
    """The tokens so far of an unfinished word."""
    name_tokens: int = 0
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
    thresholds: Thresholds
    prompt: Tokens
    endings: Collection[int]
    fillers: Collection[str] = ()
    rare: Collection[str] = ()
    may_break_off: bool = True
    """Whether the words may end before the phrase does."""

    def is_whole(self, path: Hypothesis) -> bool:
        return self.speller.graph.can_end(path.place)

    def run(self, decoder: Decoder) -> list[Hypothesis]:
        """Return each way that the words could have gone, best first. Some are unfinished."""
        live, ended, to_beat = [Hypothesis(self.speller.graph.start)], list[Hypothesis](), -math.inf
        while live and len(live[0].tokens) < self.thresholds.most_phrase_tokens:
            rows = decoder.after([self.prompt + path.tokens for path in live])
            options = []
            for path, row in zip(live, rows, strict=True):
                for option in self._extensions(path, row):
                    if option.tokens[-1] not in self.endings:
                        options.append(option)
                        continue
                    ended.append(option)
                    if self.is_whole(option):
                        to_beat = max(to_beat, option.merit - self.thresholds.finished_margin)
            live = self._prune(options, to_beat)
        return _merged(ended, lambda path: (path.place, path.words))

    def _extensions(self, path: Hypothesis, row: LogProbabilities) -> Iterator[Hypothesis]:
        speller, thresholds, preferred = self.speller, self.thresholds, int(row.argmax())
        top = float(row[preferred])
        # Regret only grows, so talk is given up on after a token or two.
        floor = max(top - thresholds.most_regret + path.regret, thresholds.least_score - path.score)

        def extended(token: int) -> Hypothesis:
            score = float(row[token])
            tokens, regrets = (*path.tokens, token), (*path.regrets, top - score)
            return path._replace(
                tokens=tokens, regrets=regrets, score=path.score + score, name_tokens=0
            )

        allowed = speller.tokens(path.place, path.begun)
        allowed = allowed[row[allowed] >= floor]
        for token in allowed[np.argsort(-row[allowed])[: thresholds.beams]].tolist():
            # Straight after a new name, a token with no space would be more of that name.
            if not path.name_tokens or speller.text((token,)).startswith((" ", "'")):
                yield from self._as_known_word(extended(token))
        if path.begun:
            return

        yield from self._as_new_name(path, extended(preferred))
        if path.words:
            punctuated = path.tokens[-1] in speller.punctuation
            # Reluctance to stop means that the speaker went on: "Tobin takes two steps back".
            may_end = self.may_break_off or self.is_whole(path)
            endings = self.endings if may_end else ()
            for token in endings:
                reluctance = top - float(row[token]) + (path.regrets[-1] if punctuated else 0)
                if row[token] >= floor and reluctance <= thresholds.most_regret_at_end:
                    cost = path.cost + thresholds.early_end_weight * reluctance
                    yield extended(token)._replace(cost=cost)
            marks = () if punctuated else speller.punctuation.difference(self.endings)
            yield from (extended(token) for token in marks if row[token] >= floor)

    def _as_known_word(self, path: Hypothesis) -> Iterator[Hypothesis]:
        """Take its last token as part of a word, and as the end of one."""
        speller, thresholds = self.speller, self.thresholds
        tokens = (*path.begun, path.tokens[-1])
        if speller.goes_on(path.place, tokens):
            yield path._replace(begun=tokens)
        regret = sum(path.regrets[-len(tokens) :])
        for word in speller.words(path.place, tokens):
            cost, forgiven = path.cost, path.forgiven
            if word in self.fillers:
                if regret > thresholds.most_filler_regret:
                    continue
                cost += thresholds.filler_cost * (1 + regret)
            if word in self.rare:
                forgiven += thresholds.rare_word_discount * regret
            yield path._replace(
                place=speller.graph.next_words(path.place)[word],
                words=(*path.words, word),
                begun=(),
                cost=cost,
                forgiven=forgiven,
            )

    def _as_new_name(self, before: Hypothesis, path: Hypothesis) -> Iterator[Hypothesis]:
        """Take its last token, which is Whisper's own choice, as part of a new name."""
        place = before.place if before.name_tokens else self.speller.graph.after_name(before.place)
        piece = self.speller.text(path.tokens[-1:]) if place else ""
        fits = piece.strip().lstrip("'").isalpha() and (before.name_tokens or piece.startswith(" "))
        if fits and before.name_tokens < self.thresholds.most_name_tokens:
            *earlier, so_far = before.words if before.name_tokens else (*before.words, "")
            yield path._replace(
                place=place,
                words=(*earlier, (so_far + piece).strip()),
                name_tokens=before.name_tokens + 1,
                cost=path.cost + self.thresholds.new_name_cost,
            )

    def _prune(self, options: list[Hypothesis], to_beat: float) -> list[Hypothesis]:
        def guess(path: Hypothesis) -> Hashable:
            punctuated = path.tokens[-1] in self.speller.punctuation
            return path.place, path.words, self.speller.letters(path.begun), punctuated

        best = max((path.merit for path in options), default=0)
        least = max(to_beat, best - self.thresholds.beam_margin)
        paths = _merged([path for path in options if path.merit >= least], guess)
        texts = list(dict.fromkeys(path.tokens for path in paths))[: self.thresholds.beams]
        return [path for path in paths if path.tokens in texts]


def _merged(paths: list[Hypothesis], guess: Callable[[Hypothesis], Hashable]) -> list[Hypothesis]:
    """Sort best first, and merge those that are one guess, such as "four" and "4".

    A merged guess has the merit of both, and the tokens of the better.
    """
    kept: dict[Hashable, Hypothesis] = {}
    for path in sorted(paths, key=lambda path: -path.merit):
        identity = guess(path)
        if better := kept.get(identity):
            gain = math.log1p(math.exp(path.merit - better.merit))
            path = better._replace(cost=better.cost - gain)
        kept[identity] = path
    return sorted(kept.values(), key=lambda path: -path.merit)
