"""Recognises a phrase of any grammar, or dictates free words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from companion.language.words import key
from companion.speech.audio import RATE, Samples
from companion.speech.recognition.dictation import Dictation, Sentence
from companion.speech.recognition.gate import Gate
from companion.speech.recognition.model import Decoding, Model, Tokens
from companion.speech.recognition.search import Decoder, Hypothesis, Search
from companion.speech.recognition.spelling import Speller, WordGraph
from companion.speech.recognition.tokenizer import SENTENCE_ENDS, TOKENIZER, prompt_after
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class SteeredPhrase:
    """Words that the grammar allows, and that have passed the gate."""

    words: tuple[str, ...]
    whole: bool
    """False if they only begin a phrase."""
    ending: str
    """A question mark or an exclamation mark, if Whisper heard one."""
    regret: float
    ends_the_speech: bool
    """Whisper is sure that nothing else was said."""
    rivals: Sequence[Sequence[str]]
    """Other phrases that are nearly as likely."""
    tokens: Tokens


class EncodedUtterance:
    """The sound of one utterance, encoded once however many ways it is then read."""

    def __init__(self, decoder: Decoder, search: Search, seconds: float) -> None:
        self.decoder, self._search, self.seconds = decoder, search, seconds
        self._thresholds = search.thresholds

    def phrase(self) -> SteeredPhrase | None:
        """Read all of it as one phrase, or as the start of one."""
        return self._best_phrase(self._search, self._thresholds.most_doubt)

    def whole_phrase(self, other: "GrammarRecogniser") -> SteeredPhrase | None:
        """Read all of it as one finished phrase of another grammar."""
        search = replace(other.search, may_break_off=False)
        return self._best_phrase(search, self._thresholds.most_doubt_at_second_try)

    def sentence(self, before: Tokens = ()) -> SteeredPhrase | None:
        """Read the sentence after the tokens `before` as a whole phrase."""
        limit = self._thresholds.most_doubt_of_sentence
        search = replace(
            self._search,
            prompt=self._search.prompt + before,
            endings=SENTENCE_ENDS,
            rare=(),
            thresholds=replace(self._thresholds, most_regret=limit),
        )
        phrase = self._best_phrase(search, limit)
        return phrase if phrase and phrase.whole else None

    def dictate(
        self,
        style: str,
        may_break: Callable[[str], bool] | None = None,
        before: Tokens = (),
        must_go_on: bool = False,
    ) -> list[Sentence]:
        """Read it with no steering, in the manner of the text in `style`."""
        dictation = Dictation(self.decoder, prompt_after(style), self._thresholds, may_break)
        return list(dictation.sentences(self.seconds, before, must_go_on))

    def _best_phrase(self, search: Search, most_doubt: float) -> SteeredPhrase | None:
        thresholds = self._thresholds

        def rank(each: Hypothesis) -> float:
            return each.merit + (thresholds.whole_phrase_bonus if search.is_whole(each) else 0)

        found = search.run(self.decoder)
        best = max(found, key=rank, default=None)
        if not best or not Gate(search, self.decoder, most_doubt).admits(best):
            return None
        others = (each for each in found if search.is_whole(each) and each is not best)
        least_rival_merit = best.merit - thresholds.rival_margin
        [last_row] = self.decoder.after([search.prompt + best.tokens[:-1]])
        marks = (mark for mark in "?!" if mark in TOKENIZER.decode(best.tokens[-2:]))
        return SteeredPhrase(
            words=best.words,
            whole=search.is_whole(best),
            ending=next(marks, ""),
            regret=sum(best.regrets),
            ends_the_speech=bool(last_row[TOKENIZER.eot] > thresholds.sure_end_score),
            rivals=[each.words for each in others if each.merit >= least_rival_merit],
            tokens=best.tokens,
        )


class GrammarRecogniser:
    """Steers Whisper by one grammar. Keep it, as it gets faster with use."""

    def __init__(
        self,
        model: Model,
        graph: WordGraph,
        thresholds: Thresholds,
        hints: Sequence[str] = (),
        fillers: Collection[str] = (),
    ) -> None:
        """`hints` are names and jargon, never phrases: Whisper would hear those in any noise."""
        self._model = model
        prompt = prompt_after(f"{', '.join(hints)}." if hints else "")
        words = (word for hint in hints for word in key(hint))
        rare = frozenset(word for word in words if len(word) >= thresholds.least_rare_word_letters)
        speller = Speller(graph, TOKENIZER.encoding)
        self.search = Search(speller, thresholds, prompt, {TOKENIZER.eot}, fillers, rare)

    def encode(self, samples: Samples) -> EncodedUtterance:
        return EncodedUtterance(Decoding(self._model, samples), self.search, len(samples) / RATE)
