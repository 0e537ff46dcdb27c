"""Steering and gating, against a stand-in for Whisper whose opinions the test writes."""

import numpy as np
import pytest
from whisper.tokenizer import get_tokenizer

from companion.language import Language, Phrases, Vocabulary
from companion.speech.recognition.grammar_recogniser import EncodedUtterance
from companion.speech.recognition.search import Search
from companion.speech.recognition.spelling import Speller
from companion.speech.thresholds import Thresholds

TOKENIZER = get_tokenizer(multilingual=False)
KITCHEN = """
%declare SMALL_NUMBER A_COOK
start: "now"? A_COOK? "boil" SMALL_NUMBER "eggs" ("plus" "toast")*
"""


class Opinionated:
    """Gives each text its log-probability, and everything else none to speak of."""

    def __init__(self, texts):
        self.texts = {(*TOKENIZER.encode(t), TOKENIZER.eot): score for t, score in texts.items()}

    def after(self, texts):
        rows = np.full((len(texts), TOKENIZER.eot + 1), -40.0)
        for row, text in zip(rows, texts, strict=True):
            for tokens, score in self.texts.items():
                if tokens[: len(text)] == text and len(tokens) > len(text):
                    row[tokens[len(text)]] = max(row[tokens[len(text)]], score)
        return list(rows - np.log(np.exp(rows).sum(axis=1, keepdims=True)))


def listen(texts):
    graph = Phrases(Language(KITCHEN, Vocabulary({"A_COOK": {"Ama": "Ama"}})))
    search = Search(
        Speller(graph, TOKENIZER.encoding), Thresholds(), (), {TOKENIZER.eot}, {"now"}, {"ama"}
    )
    return EncodedUtterance(Opinionated(texts), search, seconds=2).phrase()


def hear(texts):
    hearing = listen(texts)
    return " ".join(hearing.words) if hearing and hearing.whole else None


@pytest.mark.parametrize(
    "written",
    [" Boil 21 eggs + toast.", " BOIL twenty-one eggs, plus toast!", " boil-21-eggs plus toast"],
)
def test_case_punctuation_and_number_words_are_free(written):
    assert hear({written: 0}) == "boil 21 eggs plus toast"


@pytest.mark.parametrize(
    ("texts", "heard"),
    [
        ({" Oil 2 eggs.": 0, " Boil 2 eggs.": -3}, "boil 2 eggs"),
        ({" Boil 60 eggs.": 0, " Boil 16 eggs.": -2}, "boil 16 eggs"),
        ({" Emma, boil 2 eggs.": 0, " Ama, boil 2 eggs.": -10}, "ama boil 2 eggs"),
        ({" Nice weather.": 0, " Boil 2 eggs.": -20}, None),
        ({" Boil 2 legs.": 0, " Boil 2 eggs.": -9}, None),
        ({" No, boil 2 eggs.": 0, " Now, boil 2 eggs.": -5}, None),
        ({" Boil 2 eggs tomorrow.": 0, " Boil 2 eggs.": -6}, None),
        ({" Never boil 2 eggs.": 0, " boil 2 eggs.": -4}, None),
        ({" I would never boil 2 eggs.": 0, " boil 2 eggs.": -4}, None),
        ({" Boil 2.": 0}, None),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_near_thing_is_heard_and_talk_is_not(texts, heard):
    assert hear(texts) == heard


def test_half_a_phrase_is_known_for_what_it_is():
    hearing = listen({" Boil 2...": 0})
    assert (hearing.words, hearing.whole) == (("boil", "2"), False)


@pytest.mark.parametrize(("behind", "rivals"), [(0.5, [("boil", "30", "eggs")]), (3, [])])
def test_a_close_second_is_a_rival(behind, rivals):
    hearing = listen({" Boil 13 eggs.": 0, " Boil thirteen eggs.": -2, " Boil 30 eggs.": -behind})
    assert (hearing.words, hearing.rivals) == (("boil", "13", "eggs"), rivals)
