import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.common.errors import Refusal
from companion.dice import Dice, Pool, parse


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("D%", [73], 73),
        ("2d66", [1, 6, 4, 2], 58),
        ("3+2*d4", [4], 11),
        ("(d4+1) x 10", [2], 30),
        ("12-d6-1", [5], 6),
        ("12-(d6-1)", [5], 8),
        ("-d4+1", [3], -2),
        ("d8/3", [8], 2),
        ("3d6k2", [2, 6, 3], 9),
        ("2d20kl", [19, 3], 3),
        ("4d6dl1dh1", [1, 6, 3, 4], 7),
        ("2d4!", [4, 4, 4, 1, 2], 15),
        ("2d6!kh2", [6, 1, 5], 11),
        ("d6r2", [2, 2, 5], 5),
        ("d6ro2", [2, 2], 2),
        ("3d6ro<3", [1, 2, 5, 4, 6], 15),
        ("2d6ro<3", [3, 2, 1], 4),
        ("d6r<=2", [2, 1, 3], 3),
        ("d6r>4", [5, 6, 4], 4),
        ("d6ro>=5", [5, 6], 6),
        ("d6ro=2", [2, 3], 3),
        ("5d6>=4", [1, 4, 5, 6, 2], 3),
        ("3d6>4", [4, 5, 6], 2),
        ("3d10<3", [2, 3, 10], 1),
        ("3d6=6+1", [6, 5, 6], 3),
        ("3d6kl2>=4", [6, 4, 1], 1),
        ("2d6ro1>=4", [1, 2, 5], 1),
        ("2d6>=4+2d8>=7", [4, 3, 7, 8], 3),
        ("2d6min3max5", [1, 6], 8),
        ("2d20khmin10", [3, 7], 10),
    ],
)
def test_total(notation, faces, total):
    dice = Dice(faces)
    roll = dice.roll(parse(notation))
    assert (roll.total, roll.faces, list(dice.script)) == (total, tuple(faces), [])


@pytest.mark.parametrize(
    ("notation", "reason"),
    [
        ("0d6", "1 to 1,000 dice"),
        ("600d6+600d6", "1 to 1,000 dice"),
        ("d0", "at least one side"),
        ("d1!", "for ever"),
        ("d6r<=6", "for ever"),
        ("d66r>=11", "for ever"),
        ("2d6>=7", "has no 7"),
        ("d20+d12>=10", "not a total"),
        ("5+d20>=15", "not a total"),
        ("3d6!>4", "exploding"),
        ("3d6>=4kh1", "can't read"),
        ("d6r7", "has no 7"),
        ("d66r17", "has no 17"),
        ("2d6kh3", "keep 3 of 2"),
        ("d6/(d1-1)", "divides by zero"),
        ("d2000000", "go up to"),
        ("d6*1000000*1000000", "too large"),
        ("(" * 300 + "d6" + ")" * 300, "200 characters"),
        ("4d6d1", "can't read"),
        ("d6r", "can't read"),
    ],
)
def test_refusal(notation, reason):
    with pytest.raises(Refusal, match=reason):
        Dice(seed=1).roll(parse(notation))


def test_a_scripted_face_must_be_on_the_die():
    with pytest.raises(Refusal, match="A d6 has no 14"):
        Dice([14]).roll(parse("d6"))


@pytest.mark.parametrize("sides", [2, 6, 20, 66])
def test_every_face_comes_up_and_no_other(sides):
    dice, die = Dice(seed=1), Pool(1, sides)
    assert {dice.roll(die).total for _ in range(1000)} == set(die.faces)


ARITHMETIC = st.recursive(
    st.integers(1, 20).map(str),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}{}{}", "({}{}{})"]), inner, st.sampled_from("+-*/"), inner
    ),
    max_leaves=6,
)


@given(ARITHMETIC)
def test_arithmetic_agrees_with_python_and_survives_respelling(text):
    expression = parse(text)
    assert parse(str(expression)) == expression
    try:
        expected = eval(text.replace("/", "//"))
    except ZeroDivisionError:
        with pytest.raises(Refusal):
            Dice().roll(expression)
    else:
        assert Dice().roll(expression).total == expected


@given(st.lists(st.integers(1, 8), min_size=1, max_size=8), st.data())
def test_keeping_is_sorting(faces, data):
    keep = data.draw(st.integers(1, len(faces)))
    highest = Dice(faces).roll(parse(f"{len(faces)}d8kh{keep}")).total
    assert highest == sum(sorted(faces)[-keep:])
    assert highest == Dice(faces).roll(parse(f"{len(faces)}d8dl{len(faces) - keep}")).total


COMPARISONS = st.sampled_from(["<", "<=", ">", ">=", "="])


def compares(face, comparison, value):
    return eval(f"{face} {'==' if comparison == '=' else comparison} {value}")


@given(st.integers(1, 12), COMPARISONS, st.integers(1, 8), st.integers(0, 1000))
def test_successes_are_the_faces_that_compare(count, comparison, value, seed):
    expression = parse(f"{count}d8{comparison}{value}")
    roll = Dice(seed=seed).roll(expression)
    assert roll.total == sum(compares(face, comparison, value) for face in roll.faces)
    assert parse(str(expression)) == expression


@given(st.sampled_from(["r", "ro"]), COMPARISONS, st.integers(2, 7), st.integers(0, 1000))
def test_a_die_is_rerolled_only_while_it_compares(kind, comparison, value, seed):
    expression = parse(f"d8{kind}{comparison}{value}")
    roll = Dice(seed=seed).roll(expression)
    *rerolled, last = roll.faces
    assert roll.total == last
    assert all(compares(face, comparison, value) for face in rerolled)
    if kind == "ro":
        assert len(rerolled) == compares(roll.faces[0], comparison, value)
    else:
        assert not compares(last, comparison, value)
    assert parse(str(expression)) == expression
