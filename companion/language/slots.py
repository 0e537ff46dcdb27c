"""Which commands a grammar has, and which slots each of them can be given."""

from collections import defaultdict
from functools import cache

from companion.language.grammar import Grammar, Production

# The parts of a phrase that hold a command, and those within one that are no slots.
_HOLDERS = ("command", "lone")
_NO_SLOTS = frozenset({"idle", "terse", "loose", "second_choice"})


def slots_by_command(grammar: Grammar) -> dict[str, set[str]]:
    productions: dict[str, list[Production]] = defaultdict(list)
    for production in grammar.productions:
        productions[production.rule].append(production)

    @cache
    def parts_of(symbol: str) -> frozenset[str]:
        """The names that a symbol leaves in the parse of the rule above it."""
        alternatives = productions.get(symbol, ())
        named = {each.name for each in alternatives if each.name and not each.collapses}
        inlined = (each for each in alternatives if not each.name or each.collapses)
        inner = {child for each in inlined for child in each.symbols if child != symbol}
        return frozenset(named.union(*map(parts_of, inner)))

    def parts_within(rule: str) -> set[str]:
        symbols = {symbol for each in productions[rule] for symbol in each.symbols}
        return set[str]().union(*map(parts_of, symbols)) - _NO_SLOTS

    commands = set[str]().union(*map(parts_within, _HOLDERS))
    return {command: parts_within(command) for command in commands}
