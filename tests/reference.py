"""The tables of the command pages in docs/, from the rules' own examples and docstrings."""

import re
from itertools import chain
from pathlib import Path

from companion.commands.catalogue import rules_of
from companion.commands.session.guide import by_topic
from companion.games import GAMES

DOCS = Path(__file__).parent.parent / "docs"


def pages():
    """A game's page has its own commands, and the shared ones that take its words."""
    found = {}
    for game in GAMES.values():
        own = {rule.name for rule in chain(game.examples, *(each.rules for each in game.commands))}
        rules = rules_of(game)
        found[DOCS / game.id / "commands.md"] = _tables(r for n, r in rules.items() if n in own)
        shared = (rule for name, rule in rules.items() if name not in own)
        found.setdefault(DOCS / "commands.md", _tables(shared))
    return found


def _tables(rules):
    lines = []
    for topic, members in by_topic(rules).items():
        lines += [f"## {topic}", "", "| Say | It does | Wake word |", "|---|---|---|"]
        for rule in members:
            examples = "<br>".join(f"`{example}`" for example in rule.examples)
            wake = (
                ""
                if rule.manners.open_mic
                else "unless just after a reply"
                if rule.manners.follow_up
                else "yes"
            )
            lines.append(f"| {examples} | {rule.summary} | {wake} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    for path, tables in pages().items():
        text = path.read_text(encoding="utf-8")
        opening = re.split("^## ", text, flags=re.MULTILINE)[0]
        _, heading, closing = text.partition("\n## Dice notation")
        path.write_text(opening + tables + heading + closing, encoding="utf-8")
