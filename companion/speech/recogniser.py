"""Hears a phrase of any grammar, or failing that, free words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from whisper.tokenizer import get_tokenizer

from companion.language.words import key
from companion.speech import dictation, gate
from companion.speech.audio import RATE, Samples
from companion.speech.dictation import Sentence
from companion.speech.model import Decoding, Model, Text
from companion.speech.search import Decoder, Path, Search
from companion.speech.spelling import Speller, WordGraph

TOKENIZER = get_tokenizer(multilingual=False)
_FULL_STOPS = frozenset(map(TOKENIZER.encoding.encode_single_token, dictation.FULL_STOPS))
_MOST_HINT_TOKENS = 120
# Within this of the best, in natural log-probability, a reading is too close to call.
_CLOSE = 1.0
# A whole phrase is preferred to a broken one, unless it is this far behind.
_BROKEN_OFF_BY = 2.0
_SURELY_OVER = -0.25


@dataclass(frozen=True)
class Hearing:
    """Words that the grammar allows."""

    words: tuple[str, ...]
    whole: bool
    """False if they only begin a phrase."""
    ending: str
    """A question mark or an exclamation mark, if Whisper heard one."""
    regret: float
    over: bool
    """Whisper is sure that nothing else was said."""
    rivals: Sequence[Sequence[str]]
    """Other phrases that are nearly as likely."""
    tokens: Text


class Utterance:
    """A stretch of sound, encoded once however many ways it is then read."""

    def __init__(self, decoding: Decoder, search: Search, seconds: float) -> None:
        self._decoding, self._search, self.seconds = decoding, search, seconds

    def phrase(self) -> Hearing | None:
        """What all of it is."""
        return self._heard(self._search, gate.MOST_DOUBT)

    def whole_phrase(self, other: "Recogniser") -> Hearing | None:
        """What all of it is in another grammar, where it cannot have broken off."""
        return self._heard(replace(other.search, may_break_off=False), gate.MOST_AT_SECOND_TRY)

    def sentence(self, before: Text = ()) -> Hearing | None:
        """What its next sentence is."""
        search = replace(
            self._search,
            prompt=self._search.prompt + before,
            endings={*_FULL_STOPS, TOKENIZER.eot},
            rare=(),
            most_regret=gate.MOST_FOR_ONE_SENTENCE,
        )
        hearing = self._heard(search, gate.MOST_FOR_ONE_SENTENCE)
        return hearing if hearing and hearing.whole else None

    def dictate(
        self,
        style: str,
        may_break: Callable[[str], bool] = lambda _: False,
        before: Text = (),
        go_on: bool = False,
    ) -> list[Sentence]:
        """With no steering, in the manner of the text in `style`."""
        writer = dictation.Dictation(self._decoding, TOKENIZER, prompt_after(style), may_break)
        return list(writer.sentences(self.seconds, before, go_on))

    def _heard(self, search: Search, most_doubt: float) -> Hearing | None:
        def is_whole(path: Path) -> bool:
            return search.speller.graph.can_end(path.place)

        paths = search.run(self._decoding)
        best = max(paths, key=lambda p: p.merit + _BROKEN_OFF_BY * is_whole(p), default=None)
        if not (best and gate.admits(best, search, self._decoding, most_doubt)):
            return None
        others = (path for path in paths if is_whole(path) and path is not best)
        rivals = [path.words for path in others if path.merit >= best.merit - _CLOSE]
        [last] = self._decoding.after([search.prompt + best.tokens[:-1]])
        over = bool(last[TOKENIZER.eot] > _SURELY_OVER)
        marks = (mark for mark in "?!" if mark in TOKENIZER.decode(best.tokens[-2:]))
        return Hearing(
            best.words,
            is_whole(best),
            next(marks, ""),
            sum(best.regrets),
            over,
            rivals,
            best.tokens,
        )


class Recogniser:
    """For one grammar. Keep it, as it gets faster with use."""

    def __init__(
        self,
        model: Model,
        graph: WordGraph,
        hints: Sequence[str] = (),
        fillers: Collection[str] = (),
    ) -> None:
        """`hints` are names and jargon, never phrases: Whisper would hear those in any noise."""
        prompt = prompt_after(f"{', '.join(hints)}." if hints else "")
        self._model = model
        rare = frozenset(word for hint in hints for word in key(hint) if word[2:])
        speller = Speller(graph, TOKENIZER.encoding)
        self.search = Search(speller, prompt, {TOKENIZER.eot}, fillers, rare)

    def encode(self, samples: Samples) -> Utterance:
        return Utterance(Decoding(self._model, samples), self.search, len(samples) / RATE)


def prompt_after(earlier_text: str) -> Text:
    earlier = TOKENIZER.encoding.encode_ordinary(f" {earlier_text}")[-_MOST_HINT_TOKENS:]
    opening = [TOKENIZER.sot_prev, *earlier] if earlier_text else []
    return (*opening, *TOKENIZER.sot_sequence_including_notimestamps)
