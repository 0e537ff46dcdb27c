"""What to say of a phrase that was meant for us, and was not understood."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches

from companion.commands.session.context import AnyRule
from companion.common import limits
from companion.common.errors import Reason, Refusal
from companion.common.wording import joined
from companion.conversation.understanding import Passage
from companion.language import Clause, Language, Phrases
from companion.language.words import UNCLEAR, key, split
from companion.rules import Outcome

_SUGGESTIONS = 3


def too_long() -> Refusal:
    most = f"{limits.PHRASE_CHARACTERS:,} characters"
    return Refusal(Reason.OUT_OF_RANGE, f"A phrase can be {most} at most.")


def refusal_for(
    passages: Sequence[Passage], language: Language, rules: Iterable[AnyRule]
) -> Refusal:
    if fault := next((passage.fault for passage in passages if passage.fault), None):
        return fault
    text = joined(*(passage.text for passage in passages))
    if text.rstrip(".").endswith(UNCLEAR):
        return Refusal(Reason.NOT_HEARD, "I didn't catch that.", ["Say it again, or type it."])
    if key(text)[:1] == ("import",):
        advice = "In another terminal, run: companion import FILE. This table can stay open."
        return Refusal(Reason.NOT_ALLOWED, "That is done outside the table.", [advice])
    wordings = " · ".join(_nearest(text, language, rules))
    return Refusal(Reason.NOT_UNDERSTOOD, "I didn't understand that.", [f"Try: {wordings}"])


def which_of(meanings: Iterable[Sequence[Clause]]) -> Outcome:
    def gist(clause: Clause) -> str:
        values = ", ".join(map(str, (*clause.command.slots.values(), *clause.mend.values())))
        return f"{clause.command.name.replace('_', ' ')}: {values}"

    details = ["; ".join(map(gist, clauses)) for clauses in meanings]
    return Outcome("That could mean two things. Put it another way?", details=details)


def _nearest(text: str, language: Language, rules: Iterable[AnyRule]) -> list[str]:
    """The wordings most like a phrase that was not understood. They are shown, never run."""
    wake_word = language.vocabulary.words("WAKE_WORD")
    plain = " ".join(word for word in key(text) if word not in wake_word)[:100]

    def likeness(example: str) -> float:
        return SequenceMatcher(None, plain, " ".join(key(example))).ratio()

    examples = sorted((each for rule in rules for each in rule.examples), key=likeness)
    mended = _respelled(text, Phrases(language))
    return list(dict.fromkeys([*filter(None, [mended]), *reversed(examples)]))[:_SUGGESTIONS]


def _respelled(text: str, phrases: Phrases) -> str | None:
    """The phrase with each stray word swapped for the closest that the grammar allows there."""
    place, words = phrases.start, []
    for word in split(text):
        allowed = phrases.next_words(place)
        if word.text not in allowed and re.search(r"\d", word.text):
            return None
        close = get_close_matches(word.text, allowed, n=1)
        if not close:
            return None
        words.append(close[0])
        place = allowed[close[0]]
    return phrases.write(words) if phrases.can_end(place) and tuple(words) != key(text) else None
