"""Steering and gating, against a stand-in for Whisper whose opinions the test writes."""

import pytest
import torch
from whisper.tokenizer import get_tokenizer

from companion.language import Language, Phrases, Vocabulary
from companion.voice import gate
from companion.voice.search import Search
from companion.voice.spelling import Speller

TOKENIZER = get_tokenizer(multilingual=False)
KITCHEN = """
%declare SMALL_NUMBER A_COOK
start: "now"? A_COOK? "boil" SMALL_NUMBER "eggs" ("plus" "toast")*
"""


class Opinionated:
    """Gives each text its log-probability, and everything else none to speak of."""

    def __init__(self, texts):
        self.texts = {(*TOKENIZER.encode(t), TOKENIZER.eot): score for t, score in texts.items()}

    def start(self, prompt):
        self.beams = [tuple(prompt)]
        return self.rows()

    def advance(self, parents, tokens):
        self.beams = [(*self.beams[p], token) for p, token in zip(parents, tokens, strict=True)]
        return self.rows()

    def rows(self):
        rows = torch.full((len(self.beams), TOKENIZER.eot + 1), -40.0)
        for row, beam in zip(rows, self.beams, strict=True):
            for tokens, score in self.texts.items():
                if tokens[: len(beam)] == beam and len(tokens) > len(beam):
                    row[tokens[len(beam)]] = max(row[tokens[len(beam)]], score)
        return rows.log_softmax(dim=1)


def hear(texts):
    graph = Phrases(Language(KITCHEN, Vocabulary({"A_COOK": {"Ama": "Ama"}})))
    speller, decoder = Speller(graph, TOKENIZER.encoding), Opinionated(texts)
    search = Search(speller, [], TOKENIZER.eot, gate.MOST_REGRET, gate.MOST_AT_END)
    best = search.run(decoder)
    if best and gate.admits(best, search, decoder, rare={"ama"}):
        return " ".join(speller.words(best.tokens[:-1]).values())
    return None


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
        ({" Emma, boil 2 eggs.": 0, " Ama, boil 2 eggs.": -8}, "ama boil 2 eggs"),
        ({" Nice weather.": 0, " Boil 2 eggs.": -20}, None),
        ({" Boil 2 legs.": 0, " Boil 2 eggs.": -8}, None),
        ({" No, boil 2 eggs.": 0, " Now, boil 2 eggs.": -5}, None),
        ({" Boil 2 eggs tomorrow.": 0, " Boil 2 eggs.": -6}, None),
        ({" Never boil 2 eggs.": 0, " boil 2 eggs.": -4}, None),
        ({" I would never boil 2 eggs.": 0, " boil 2 eggs.": -4}, None),
        ({" Boil 2.": 0}, None),
        ({" Boil 2 eggs plus toast plus toast": 0}, None),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_near_thing_is_heard_and_talk_is_not(texts, heard):
    assert hear(texts) == heard
