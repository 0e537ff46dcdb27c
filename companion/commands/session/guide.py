"""Help, and "did you mean"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches

from companion.common.errors import Reason, Refusal
from companion.common.wording import joined, listed
from companion.conversation.understanding import Passage
from companion.language import Clause, Language, Phrases
from companion.language.words import UNCLEAR, key, split
from companion.rules import Commands, Outcome, Rule

commands = Commands("Questions")

_SUGGESTIONS = 3


@commands.add("help", "help timers", query=True)
def help(rules: Mapping[str, Rule], *, topic: str | None = None) -> Outcome:
    """Show what can be said: an outline, or every command on a topic."""
    topics = by_topic(rules.values())
    if topic is None:
        outline = [
            f"{name}: {' · '.join(rule.examples[0] for rule in members[:3])}"
            for name, members in topics.items()
        ]
        return Outcome("Help is on screen.", details=[*outline, "For more, try: help timers"])

    wanted = topic.casefold().removesuffix("s")
    found = [r for r in rules.values() if wanted in " ".join([r.topic, *r.examples]).casefold()]
    if not found:
        raise Refusal(
            Reason.NOT_FOUND, f"There is help on {listed(name.lower() for name in topics)}."
        )
    lines = [f"{' · '.join(rule.examples)} – {rule.summary.replace('`', '')}" for rule in found]
    return Outcome("Help is on screen.", details=lines)


def lost(passages: Sequence[Passage], language: Language, rules: Iterable[Rule]) -> Outcome:
    """The reply to something that was for us, and was no command."""
    if fault := next((passage.fault for passage in passages if passage.fault), ""):
        return Outcome(fault)
    text = joined(*(passage.text for passage in passages))
    if text.rstrip(".").endswith(UNCLEAR):
        return Outcome("I didn't catch that.", details=["Say it again, or type it."])
    if key(text)[:1] == ("import",):
        advice = "In another terminal, run: companion import FILE. This table can stay open."
        return Outcome("That is done outside the table.", details=[advice])
    wordings = " · ".join(_nearest(text, language, rules))
    return Outcome("I didn't understand that.", details=[f"Try: {wordings}"])


def which_of(meanings: Iterable[Sequence[Clause]]) -> Outcome:
    def gist(clause: Clause) -> str:
        values = ", ".join(map(str, (*clause.command.slots.values(), *clause.mend.values())))
        return f"{clause.command.name.replace('_', ' ')}: {values}"

    details = ["; ".join(map(gist, clauses)) for clauses in meanings]
    return Outcome("That could mean two things. Put it another way?", details=details)


def _nearest(text: str, language: Language, rules: Iterable[Rule]) -> list[str]:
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


def by_topic(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    topics = defaultdict(list)
    for rule in rules:
        topics[rule.topic].append(rule)
    return topics
