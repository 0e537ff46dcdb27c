"""Lets Whisper write with no steering, a sentence at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from companion.common.wording import joined
from companion.speech.recognition.model import LogProbabilities, Tokens
from companion.speech.recognition.search import Decoder
from companion.speech.recognition.tokenizer import FULL_STOP, SENTENCE_ENDS, TOKENIZER
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class Sentence:
    text: str
    before: Tokens
    """The tokens of the sentences that came before it."""
    tokens: Tokens
    clear: bool
    cut_short: bool = False
    """We ended it, where Whisper would have gone on."""


def text_of(sentences: Iterable[Sentence]) -> str:
    return joined(*(each.text for each in sentences))


@dataclass(frozen=True)
class Dictation:
    decoder: Decoder
    prompt: Tokens
    thresholds: Thresholds
    may_break: Callable[[str], bool] | None = None
    """Says whether a full stop that Whisper nearly wrote may be put after some words."""
    most_repeats: int = 0

    def sentences(
        self, seconds: float, before: Tokens = (), must_go_on: bool = False
    ) -> Iterator[Sentence]:
        """Yield the sentences after the tokens `before`. With `must_go_on`, a word must come."""
        thresholds = self.thresholds
        steps = thresholds.dictation_spare_tokens + round(seconds * thresholds.most_tokens_a_second)
        tokens: Tokens = ()
        scores: list[float] = []
        written: list[str] = []
        for _ in range(steps):
            [row] = self.decoder.after([self.prompt + before + tokens])
            # The end of the text is the first token after the ordinary ones.
            choices = TOKENIZER.eot if must_go_on else TOKENIZER.eot + 1
            token = int(row[:choices].argmax())
            scores.append(float(row[token]))
            cut_short = self._breaks_before(token, tokens, row)
            if cut_short:
                token = FULL_STOP
            if token != TOKENIZER.eot:
                tokens += (token,)
                must_go_on = must_go_on and not any(map(str.isalnum, TOKENIZER.decode([token])))

            if token in SENTENCE_ENDS:
                text = TOKENIZER.decode(tokens).strip()
                # In noise, Whisper may repeat itself without end.
                if not text or written.count(text) > self.most_repeats:
                    return
                clear = fmean(scores) > thresholds.least_clear_score
                yield Sentence(text, before, tokens, clear, cut_short)
                written.append(text)
                before, tokens, scores = before + tokens, (), []
            if token == TOKENIZER.eot:
                return
        if tokens:
            yield Sentence("", before, (), clear=False)

    def _breaks_before(self, token: int, so_far: Tokens, row: LogProbabilities) -> bool:
        """Whether to end the sentence in place of writing `token`.

        Where Whisper misses a full stop, it has the stop a close second. After an unfinished
        clause, such as "if he falls", the stop is far behind.
        """
        if not self.may_break or not TOKENIZER.decode([token]).startswith((" ", ",")):
            return False
        close = bool(row[token] - row[FULL_STOP] <= self.thresholds.full_stop_margin)
        return close and self.may_break(TOKENIZER.decode(so_far))
