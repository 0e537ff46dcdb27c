"""Whole numbers below a thousand, as words."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NAMES = dict(enumerate(_SMALL.split())) | dict(zip(range(20, 100, 10), _TENS.split(), strict=True))


def number_words(number: int) -> list[str]:
    """The ways that a number is said."""
    if number in _NAMES:
        return [_NAMES[number]]
    if number < 100:
        return [f"{_NAMES[number - number % 10]} {_NAMES[number % 10]}"]
    if number >= 1000:
        return []
    hundreds, rest = divmod(number, 100)
    heads = [f"{_NAMES[hundreds]} hundred", *(["a hundred", "hundred"] if hundreds == 1 else [])]
    if rest == 0:
        return heads
    [tail] = number_words(rest)
    return [f"{head} {link}{tail}" for head in heads for link in ("", "and ")]


NUMBERS = {tuple(said.split()): number for number in range(1000) for said in number_words(number)}
LONGEST_NUMBER = max(map(len, NUMBERS))
