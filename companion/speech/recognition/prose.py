"""Writes natural speech word for word, then looks again at the words that a call turns on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from companion.common.wording import sentence
from companion.speech.recognition.dictation import Dictation
from companion.speech.recognition.model import Tokens
from companion.speech.recognition.respelling import Respeller, Respelling, is_a_number, must_stay
from companion.speech.recognition.search import Decoder
from companion.speech.recognition.tokenizer import COMMA, FULL_STOP, SENTENCE_ENDS, TOKENIZER
from companion.speech.thresholds import Thresholds


@dataclass(frozen=True)
class Word:
    text: str
    """It has its punctuation, but no space."""
    score: float = 0
    """The mean log-probability of its tokens."""
    rivals: tuple[str, ...] = ()
    """Other numbers that it may as well have been."""


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


@dataclass(frozen=True)
class ProseWriter:
    """For one piece of sound."""

    decoder: Decoder
    prompt: Tokens
    respeller: Respeller
    thresholds: Thresholds

    def write(
        self, seconds: float, opening: Sequence[Word] = (), least_words: int = 0
    ) -> list[Word]:
        """Write all of the sound. If it is known to open with some words, there must be more.

        Whisper may stop at the end of any sentence. With fewer than `least_words`, it goes on.
        """
        given = _tokens(text_of(opening))
        tokens = self._dictated(seconds, given)
        if tokens and len(TOKENIZER.decode(tokens).split()) < least_words:
            tokens = self._dictated(seconds, tokens)
        if not opening and len(tokens) > 2:
            tokens = self._with_first_word_apart(seconds, tokens)
        words = list(self._words(tokens, len(given), opening))
        for step in self._with_commas, self._with_stops, self._respelled, self._weighed:
            words = step(words, len(opening))
        return words

    def _dictated(self, seconds: float, given: Tokens) -> Tokens:
        dictation = Dictation(self.decoder, self.prompt, self.thresholds, most_repeats=1)
        sentences = dictation.sentences(seconds, given, must_go_on=bool(given))
        return (*given, *(token for each in sentences for token in each.tokens))

    def _with_first_word_apart(self, seconds: float, tokens: Tokens) -> Tokens:
        """Write it again as a new sentence, if it may well open with a stray sound.

        Whisper makes a word of a grunt, or of the end of someone else's talk. It then bends the
        sentence to fit that word, as in "Thought the goblins attacked".
        """
        thresholds, [row] = self.thresholds, self.decoder.after([self.prompt])
        is_sure = np.exp(row[tokens[0]]) > thresholds.sure_first_word_chance
        if is_sure or must_stay(TOKENIZER.decode(tokens).split()[0]):
            return tokens
        likeliest = np.argsort(-row)[: thresholds.beams].tolist()
        openings = [
            (t, COMMA) for t in likeliest if self.respeller.may_be_stray(TOKENIZER.decode([t]))
        ]
        scores = self._scores([((), each) for each in (tokens[:2], *openings)])
        if len(scores) == 1 or max(scores[1:]) < scores[0] - thresholds.stray_sound_allowance:
            return tokens
        stray, _ = openings[int(np.argmax(scores[1:]))]
        apart = self._dictated(seconds, (stray, FULL_STOP))
        # The rest has to read better for it, word for word.
        written, again = self._scores([(tokens[:1], tokens[1:]), (apart[:2], apart[2:])])
        has_all = len(TOKENIZER.decode(apart).split()) >= len(TOKENIZER.decode(tokens).split())
        # After a sentence of one word, Whisper may make every word a sentence.
        stops = [sum(token in SENTENCE_ENDS for token in each) for each in (tokens, apart[2:])]
        return apart if has_all and again > written and stops[1] <= stops[0] else tokens

    def _words(self, tokens: Tokens, given: int, opening: Sequence[Word]) -> Iterator[Word]:
        """Part the tokens at their spaces. The first `given` of them spell the `opening`."""
        rows = self.decoder.after([self.prompt + tokens[:end] for end in range(given, len(tokens))])
        scores = [float(row[token]) for row, token in zip(rows, tokens[given:], strict=True)]
        places, count = list[int](), 0
        for token in tokens:
            count += not places or TOKENIZER.decode([token]).startswith(" ")
            places.append(count - 1)
        for place, run in groupby(range(len(tokens)), places.__getitem__):
            indices = list(run)
            text = TOKENIZER.decode([tokens[index] for index in indices]).strip()
            if place < len(opening):  # It may have gained punctuation.
                yield replace(opening[place], text=text)
            else:
                yield Word(text, sum(scores[index - given] for index in indices) / len(indices))

    def _respelled(self, words: list[Word], first: int) -> list[Word]:
        """Put in each name or number that sounds like what was written, if it is likely enough."""
        options = self._likeliest(words, self.respeller.respellings([w.text for w in words], first))
        losses = self._losses(words, options)
        gains = [(each.allowance - loss, each) for each, loss in zip(options, losses, strict=True)]
        chosen: list[Respelling] = []
        for gain, option in sorted(gains, key=lambda pair: -pair[0]):
            if gain > 0 and not any(map(option.overlaps, chosen)):
                chosen.append(option)
        for option in sorted(chosen, key=lambda each: -each.start):
            words = [*words[: option.start], *map(Word, option.text.split()), *words[option.end :]]
        return words

    def _likeliest(self, words: Sequence[Word], options: Sequence[Respelling]) -> list[Respelling]:
        """Keep the few that look best by their first differing token, which is already scored."""
        stems, pairs = [], []
        for option in options:
            ours = _tokens(text_of(words))
            theirs = _tokens(f"{text_of(words[: option.start])} {option.text}")
            last = min(len(ours), len(theirs)) - 1
            shared = next((at for at in range(last) if ours[at] != theirs[at]), last)
            stems.append(self.prompt + ours[:shared])
            pairs.append([ours[shared], theirs[shared]])
        scores = (row[pair] for row, pair in zip(self.decoder.after(stems), pairs, strict=True))
        hopes = [
            each.allowance + new - old for each, (old, new) in zip(options, scores, strict=True)
        ]
        ranked = sorted(zip(hopes, options, strict=True), key=lambda pair: -pair[0])
        return [each for hope, each in ranked[: self.thresholds.most_respellings] if hope > 0]

    def _with_commas(self, words: list[Word], first: int) -> list[Word]:
        """Put in each comma that Whisper nearly wrote. Without it, a call runs into its story."""
        places = [
            at
            for at in range(max(first - 1, 0), len(words) - 1)
            if words[at].text[-1:].isalnum() and not is_a_number(words[at + 1].text)
        ]
        rows = self.decoder.after(
            [self.prompt + _tokens(text_of(words[: at + 1])) for at in places]
        )
        for place, row in zip(places, rows, strict=True):
            if np.exp(row[[COMMA, FULL_STOP]]).sum() > self.thresholds.comma_chance:
                words[place] = replace(words[place], text=f"{words[place].text},")
        return words

    def _with_stops(self, words: list[Word], first: int) -> list[Word]:
        """End a long sentence at a comma that was nearly a full stop.

        In a story Whisper runs its sentences on, and then one "could" would undo a later call.
        """
        thresholds, length = self.thresholds, 0
        for place, word in enumerate(words[:-1]):
            length = 0 if word.text.endswith((".", "?", "!")) else length + 1
            if (
                place < first - 1
                or length < thresholds.long_sentence_words
                or word.text[-1:] != ","
            ):
                continue
            before = _tokens(text_of(words[: place + 1]).removesuffix(","))
            [row] = self.decoder.after([self.prompt + before])
            if np.exp(row[FULL_STOP]) > thresholds.stop_chance:
                words[place], length = replace(word, text=f"{word.text[:-1]}."), 0
                words[place + 1] = replace(words[place + 1], text=sentence(words[place + 1].text))
        return words

    def _weighed(self, words: list[Word], first: int) -> list[Word]:
        """Give each number the others that are nearly as likely, and swap in a likelier one."""
        options = self.respeller.other_numbers([word.text for word in words], first)
        for option, loss in zip(options, self._losses(words, options), strict=True):
            word = words[option.start]
            if loss < 0:
                words[option.start] = replace(word, text=option.text, rivals=(word.text,))
            elif loss < option.allowance:
                words[option.start] = replace(word, rivals=(*word.rivals, option.text))
        return words

    def _losses(self, words: Sequence[Word], options: Sequence[Respelling]) -> list[float]:
        """How much less likely each option makes its own words and the next few."""
        pairs = []
        for option in options:
            before = _tokens(text_of(words[: option.start]))
            after = text_of(words[option.end : option.end + self.thresholds.words_weighed_after])
            written = text_of(words[option.start : option.end])
            pairs += [(before, _tokens(f"{each} {after}")) for each in (written, option.text)]
        scores = self._scores(pairs)
        return [written - other for written, other in zip(scores[::2], scores[1::2], strict=True)]

    def _scores(self, pairs: Sequence[tuple[Tokens, Tokens]]) -> list[float]:
        """The log-probability of the second tokens of each pair, after the first."""
        stems = [
            self.prompt + before + rest[:n] for before, rest in pairs for n in range(len(rest))
        ]
        rows = iter(self.decoder.after(stems))
        return [sum(float(next(rows)[token]) for token in rest) for _, rest in pairs]


def _tokens(text: str) -> Tokens:
    return tuple(TOKENIZER.encoding.encode_ordinary(f" {text.strip()}")) if text.strip() else ()
