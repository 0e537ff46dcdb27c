"""Decides whether the best phrase was really said. Steering would turn any sound into one.

The evidence is regret: how much Whisper would rather have written something else.
"""

from collections.abc import Collection, Mapping

from companion.voice.search import Decoder, Path, Search
from companion.voice.spelling import Speller

MOST_REGRET = 11
MOST_AT_END = 3.5
# Talk offers many more sentences than utterances, so each gets less benefit of the doubt.
MOST_FOR_ONE_SENTENCE = 7
_LEAST_SCORE = -17

_MOST_FOR_A_COMMON_WORD = 6
# Whisper doubts a rare word whatever it hears, so there regret says less.
_MOST_FOR_A_RARE_WORD = 9.5
# An opening word that the phrase can do without may stand in for another: "now" for "no".
_MOST_FOR_A_SPARE_OPENING = 4

_SHORTEST_LOOP = 2
_MAY_HIDE_WORDS = 2.5
_LONGEST_ASIDE = 3
_FOLLOWS_NATURALLY = 1


def admits(path: Path, search: Search, decoder: Decoder, rare: Collection[str]) -> bool:
    words = search.speller.words(path.tokens[:-1])
    return (
        path.score >= _LEAST_SCORE
        and _each_word_is_there(path, words, search.speller, rare)
        and not _loops(list(words.values()))
        and not any(
            _hides_words(path, index, search, decoder) for index in range(len(path.choices))
        )
    )


def _each_word_is_there(
    path: Path, words: Mapping[int, str], speller: Speller, rare: Collection[str]
) -> bool:
    start = 0
    for end, word in words.items():
        choices = path.choices[start:end]
        if word in rare or sum(each.token not in speller.punctuation for each in choices) > 1:
            most = _MOST_FOR_A_RARE_WORD
        elif start == 0 and speller.is_phrase(list(words.values())[1:]):
            most = _MOST_FOR_A_SPARE_OPENING
        else:
            most = _MOST_FOR_A_COMMON_WORD
        if sum(choice.regret for choice in choices) > most:
            return False
        start = end
    return True


def _loops(words: list[str]) -> bool:
    """On a short window Whisper may repeat its last words, with too little regret to be caught."""
    lengths = range(_SHORTEST_LOOP, len(words) // 2 + 1)
    return any(words[-length:] == words[-2 * length : -length] for length in lengths)


def _hides_words(path: Path, index: int, search: Search, decoder: Decoder) -> bool:
    """Whether a phrase was reached by leaving words out: "[if] Krodar takes 4".

    Where Whisper was overruled, let it have its way. If our token then follows naturally, both
    were said. If Whisper had only spelled our word another way, it cannot follow.
    """
    choice, letters = path.choices[index], search.speller.letters
    contested = choice.regret > _MAY_HIDE_WORDS and choice.token != search.end_token
    if not (contested and letters([choice.token]) and letters([choice.preferred])):
        return False
    [row] = decoder.start([*search.prompt, *path.tokens[:index], choice.preferred])
    for _ in range(_LONGEST_ASIDE):
        likely = (row >= row.max() - _FOLLOWS_NATURALLY).nonzero().flatten().tolist()
        if any(letters([token]) == letters([choice.token]) for token in likely):
            return True
        if (onward := int(row.argmax())) == search.end_token:
            break
        [row] = decoder.advance([0], [onward])
    return False
