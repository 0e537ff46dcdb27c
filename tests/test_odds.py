"""Exact odds, against rolling every way that the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.common.errors import Refusal
from companion.dice import Dice, parse
from companion.dice.odds import chance_of
from tests.conftest import Table


class OutOfFaces(Exception):
    pass


class Scripted(Dice):
    def face(self, sides, by=None):
        if not self.script:
            raise OutOfFaces(sides)
        return self.script.popleft()


def every_fall(expression, faces=(), chance=Fraction(1), most_dice=7):
    """Each total's chance. Falls that need more dice than this are counted under None."""
    try:
        return Counter({Scripted(faces).roll(expression).total: chance})
    except OutOfFaces as more:
        [sides] = more.args
    if len(faces) == most_dice:
        return Counter({None: chance})
    falls = (every_fall(expression, (*faces, face + 1), chance / sides) for face in range(sides))
    return sum(falls, Counter())


POOLS = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(1, 2),
    st.integers(2, 4),
    st.sampled_from(["", "ro1", "ro<2", "ro>=2", "min2", "max2"]),
    st.sampled_from(["", "kh1", "kl1", "dl1", "khmin2"]),
    st.sampled_from(["", "", ">=2", "<2", "=1"]),
)


@settings(max_examples=150)
@given(
    POOLS, st.sampled_from(["", "+2", "-d3", "*d2", "/2"]), st.integers(-1, 8), st.integers(0, 4)
)
def test_odds_equal_a_count_of_every_fall(pool, rest, lowest, span):
    expression = parse(pool + rest)
    falls = every_fall(expression)
    assert chance_of(expression, lowest, lowest + span) == sum(
        chance for total, chance in falls.items() if lowest <= total <= lowest + span
    )


@pytest.mark.parametrize("notation", ["d3!", "2d3!", "d3!+d2!-3"])
@pytest.mark.parametrize("highest", [1, 4, 7])
def test_odds_of_exploding_dice_are_exact(notation, highest):
    falls = every_fall(parse(notation))
    low = sum(chance for total, chance in falls.items() if total is not None and total <= highest)
    assert chance_of(parse(notation), None, highest) == low
    assert chance_of(parse(notation), highest + 1, None) == 1 - low


def test_a_face_that_is_always_rerolled_has_no_chance():
    assert [chance_of(parse("d6r1"), n, n) for n in (1, 2)] == [0, Fraction(1, 5)]
    assert [chance_of(parse("d6r<3"), n, n) for n in (2, 3)] == [0, Fraction(1, 4)]


@pytest.mark.parametrize(
    "notation", ["1000d1000", "d1000000*d1000000", "30d20kh1", "10-d6!", "2d6!kh1"]
)
def test_what_cannot_be_counted_is_refused(notation):
    with pytest.raises(Refusal):
        chance_of(parse(notation), 5, None)


@pytest.mark.parametrize(
    "roll", ["a hard strength check for Krodar", "an easy wisdom check minus 12"]
)
def test_the_odds_of_a_check_are_the_share_of_faces_that_pass(roll):
    table = Table(party=True)
    passes = 0
    for face in range(1, 21):
        table.dice.script.append(face)
        passes += table.say(f"make {roll}").success
    assert table.say(f"odds of {roll}").spoken == f"{passes * 5} percent."
