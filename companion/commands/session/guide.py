"""Help on what can be said."""

from collections import defaultdict
from collections.abc import Iterable

from companion.commands.session.context import AnyRule, SessionContext
from companion.commands.session.examples import Examples
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed, singular
from companion.language.words import key
from companion.rules import Commands, Outcome, pointer

commands = Commands[SessionContext]("Questions")


@commands.add("help", "help timers", query=True, quotes=True)
def help(context: SessionContext, *, topic: str | None = None) -> Outcome:
    """Show what can be said: an outline, or every command on a topic."""
    rules = context.rules.values()
    topics = by_topic(rules)
    examples = Examples(context.language_of(context.scene), context.scene)
    if topic is None:
        outline = [
            f"{name}: {examples.shown(first, first.examples[0])}"
            for name, (first, *_) in topics.items()
        ]
        advice = "For more, try: help timers. At the table, F1 searches every command."
        keys = "If a key does nothing there, type: commands, notes, foes, sheet, review or quit."
        return Outcome(pointer("Help is on screen."), details=[advice, keys, *outline])

    if not (found := matching(rules, topic)):
        raise Refusal(
            Reason.NOT_FOUND, f"There is help on {listed(name.lower() for name in topics)}."
        )
    lines = [f"{' · '.join(wordings(rule, examples))} – {summary(rule)}" for rule in found]
    return Outcome(pointer("Help is on screen."), details=lines)


def matching(rules: Iterable[AnyRule], search: str) -> list[AnyRule]:
    """The rules that have every word of the search, or a longer word that begins so.

    Those that have them in their own name come first, then in an example, topic or summary.
    """
    wanted = [singular(word) for word in key(search)]
    ranked = []
    for rule in rules:
        words: set[str] = set()
        texts = rule.name.replace("_", " "), " ".join(rule.examples), rule.topic, rule.summary
        for rank, text in enumerate(texts):
            words.update(key(text), map(singular, key(text)))
            if rule.examples and all(any(w.startswith(each) for w in words) for each in wanted):
                ranked.append((rank, rule))
                break
    return [rule for _, rule in sorted(ranked, key=lambda pair: pair[0])]


def wordings(rule: AnyRule, examples: Examples) -> list[str]:
    return list(dict.fromkeys(examples.shown(rule, example) for example in rule.examples))


def summary(rule: AnyRule) -> str:
    return rule.summary.replace("`", "")


def by_topic(rules: Iterable[AnyRule]) -> dict[str, list[AnyRule]]:
    topics = defaultdict(list)
    for rule in rules:
        if rule.examples:
            topics[rule.topic].append(rule)
    return topics
