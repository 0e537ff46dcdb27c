"""Help on what can be said."""

from collections import defaultdict
from collections.abc import Iterable

from companion.commands.session.context import AnyRule, SessionContext
from companion.commands.session.examples import Examples
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.rules import Commands, Outcome, pointer

commands = Commands[SessionContext]("Questions")


@commands.add("help", "help timers", query=True, quotes=True)
def help(context: SessionContext, *, topic: str | None = None) -> Outcome:
    """Show what can be said: an outline, or every command on a topic."""
    topics = by_topic(context.rules.values())
    examples = Examples(context.language_of(context.scene), context.scene)
    if topic is None:
        outline = [
            f"{name}: {' · '.join(examples.shown(rule, rule.examples[0]) for rule in members[:3])}"
            for name, members in topics.items()
        ]
        return Outcome(
            pointer("Help is on screen."), details=[*outline, "For more, try: help timers"]
        )

    wanted = topic.casefold().removesuffix("s")
    found = [
        r for r in context.rules.values() if wanted in " ".join([r.topic, *r.examples]).casefold()
    ]
    if not found:
        raise Refusal(
            Reason.NOT_FOUND, f"There is help on {listed(name.lower() for name in topics)}."
        )
    return Outcome(pointer("Help is on screen."), details=[_line(rule, examples) for rule in found])


def _line(rule: AnyRule, examples: Examples) -> str:
    wordings = dict.fromkeys(examples.shown(rule, example) for example in rule.examples)
    return f"{' · '.join(wordings)} – {rule.summary.replace('`', '')}"


def by_topic(rules: Iterable[AnyRule]) -> dict[str, list[AnyRule]]:
    topics = defaultdict(list)
    for rule in rules:
        if rule.examples:
            topics[rule.topic].append(rule)
    return topics
