"""The grammar of Picovoice's Speech-to-Intent Benchmark, whose speakers order coffee."""

from collections.abc import Mapping, Sequence

from companion.language import Language, Value, Vocabulary
from companion.language.sentences import sentences
from companion.language.tolerance import Tolerance
from companion.language.words import key

_GRAMMAR = """
%declare A_SIZE A_ROAST A_STRENGTH A_DRINK SOME_MILK SOME_SUGAR
start: clause
clause: order
order: _opener ("a" | "an") _kinds? drink ("with" (milk ("and" sugar)? | sugar ("and" milk)?))?
_opener: "brew"
    | ("can" "i" ("get" | "have") | "may" "i" "have")
    | ("get" | "give" | "make") "me"
    | "i" "want"
    | "id" "like"
_kinds: size _either{roast, shots}? | roast _either{size, shots}? | shots _either{size, roast}?
_either{a, b}: a b? | b a?
size: A_SIZE
roast: A_ROAST
shots: A_STRENGTH
drink: A_DRINK
milk: SOME_MILK
sugar: SOME_SUGAR
"""
_JARGON = "brew roast ounce shot iced mocha latte americano drip skim soy sweetener"
# Each of the benchmark's slots, with our part of the grammar and its list.
_SLOTS = {
    "size": ("size", "A_SIZE"),
    "roast": ("roast", "A_ROAST"),
    "numberOfShots": ("shots", "A_STRENGTH"),
    "coffeeDrink": ("drink", "A_DRINK"),
    "milkAmount": ("milk", "SOME_MILK"),
    "sugarAmount": ("sugar", "SOME_SUGAR"),
}


def language(slots: Mapping[str, Sequence[str]]) -> Language:
    """Build the language, with its jargon and the words that trail off, as a game would."""
    lists = {_SLOTS[slot][1]: {each: each for each in values} for slot, values in slots.items()}
    trailing = frozenset(key(each)[-1] for values in slots.values() for each in values)
    return Language(
        _GRAMMAR, Vocabulary(lists, tuple(_JARGON.split()), Tolerance(trailing=trailing))
    )


def orders(language: Language, text: str) -> list[dict[str, Value]]:
    """Find the orders in the text, or else in its sentences, under the benchmark's slot names."""
    slot_of = {part: slot for slot, (part, _) in _SLOTS.items()}
    parts = [text] if language.read(text) else sentences(text)
    readings = (reading for part in parts for reading in language.read(part)[:1])
    slots = (reading.clauses[0].command.slots for reading in readings)
    return [{slot_of[part]: value for part, value in each.items()} for each in slots]
