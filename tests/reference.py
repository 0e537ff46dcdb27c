"""The tables of docs/commands.md, from the rules' own examples and docstrings."""

from companion.conversation.guide import by_topic
from companion.conversation.interpreter import rules_of
from companion.games import DEFAULT


def reference():
    lines = []
    for topic, rules in by_topic(rules_of(DEFAULT).values()).items():
        lines += [f"## {topic}", "", "| Say | It does | Wake word |", "|---|---|---|"]
        for rule in rules:
            examples = "<br>".join(f"`{example}`" for example in rule.examples)
            wake = "" if rule.open_mic else "unless just after a reply" if rule.follow_up else "yes"
            lines.append(f"| {examples} | {rule.summary} | {wake} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference())
