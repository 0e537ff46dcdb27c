"""Lark's own Earley parser, given our grammar and the names in play, reads the examples as we do.

Only the splitting into words and the step from a tree to slots are shared with our parser.
"""

import re
from copy import copy
from itertools import product

import lark
import pytest
from lark.common import ParserConf
from lark.lexer import PatternStr
from lark.parser_frontends import ParsingFrontend

from companion.common.errors import Refusal
from companion.games import GAMES
from companion.language import meaning
from companion.language.chart import Parse, Part
from companion.language.vocabulary import SPOKEN_NUMBERS
from companion.language.words import key, split
from tests.test_language import RULES, set_table

# Lark is given plain words, each followed by a space.
LETTERS = r"([a-z']+ ){1,6}"
ANYTHING = r"(\S+ )+"
AS_WRITTEN = {
    "FREE_NAME": LETTERS,
    "PLAIN_NAME": LETTERS,
    "PLURAL_NAME": LETTERS,
    "UNKNOWN_NAME": LETTERS,
    "LEADING_LABEL": r"([a-z']+ ){1,2}",
    "FREE_LABEL": ANYTHING,
    "FREE_TITLE": ANYTHING,
    "FREE_TEXT": ANYTHING,
}
PATTERNS = {
    **AS_WRITTEN,
    **dict.fromkeys(SPOKEN_NUMBERS, r"\d+ "),
    "FREE_COLOUR": LETTERS,
    "DICE_NOTATION": r"(\d+ )?d (\d+|percent) ((\d+|\W|[a-z]{1,2}|plus|minus|times|min|max) )*",
}
NEVER = "~"


class Earley:
    """`loose` allows the wordings that are tried only when nothing else fits."""

    def __init__(self, language, loose=False):
        self.lists = {
            terminal: {spaced(key(phrase)): value for phrase, value in phrases.items()}
            for terminal, phrases in language.vocabulary.lists.items()
        }
        declarations = re.findall(r"^%declare (.*)", language.source, re.MULTILINE)
        source = re.sub(r"^%declare .*", "", language.source, flags=re.MULTILINE)
        # A terminal of Lark's cannot be empty, so those that take no words become an empty rule.
        wordless = {"FAILING_ALL_ELSE", "IF_LOOSE"} if loose else {"FAILING_ALL_ELSE"}
        source = re.sub("|".join(wordless), "_no_words", source) + "\n_no_words:"
        for terminal in set(" ".join(declarations).split()) - wordless:
            pattern = self.pattern(terminal).replace("/", r"\/")
            source += f"\n{terminal}: /{pattern}/"
        self.parser = lark.Lark(
            source, lexer="dynamic_complete", ambiguity="explicit", edit_terminals=add_the_space
        )
        self.rules = [(rule, {each.name for each in rule.expansion}) for rule in self.parser.rules]
        self.regexes = {
            each.name: re.compile(rf"(?<!\S)(?:{each.pattern.to_regexp()})")
            for each in self.parser.terminals
        }

    def pattern(self, terminal):
        longest_first = sorted(self.lists.get(terminal, ()), key=len, reverse=True)
        return PATTERNS.get(terminal) or "|".join(map(re.escape, longest_first)) or NEVER

    def parse(self, plain):
        """Parse with the alternatives whose terminals are in the text. The rest only cost time."""
        usable = {name for name, regex in self.regexes.items() if regex.search(plain)}
        rules, size = [], -1
        while len(rules) > size:
            size = len(rules)
            rules = [rule for rule, symbols in self.rules if symbols <= usable]
            usable |= {rule.origin.name for rule in rules}
        configuration = ParserConf(rules, self.parser._callbacks, ["start"])
        configuration.parser_type = "earley"
        lexing = copy(self.parser.lexer_conf)
        lexing.terminals = [each for each in lexing.terminals if each.name in usable]
        return ParsingFrontend(lexing, configuration, self.parser.options).parse(plain)

    def readings(self, text):
        try:
            tree = self.parse(spaced(key(text)))
        except (lark.UnexpectedInput, lark.GrammarError):  # With the latter, no rule was left.
            return []
        found = []
        for children in self.alternatives(tree, text):
            try:
                found += meaning.readings(Parse(0, 0, children))
            except Refusal:  # Only some trees cut the dice notation in the right place.
                continue
        return found

    def alternatives(self, node, text):
        """Each thing that a node may add to its parent's children."""
        if isinstance(node, lark.Token):
            return {() if node.type == "FREE_COLOUR" else (self.value(node, text),)}
        each = [self.alternatives(child, text) for child in node.children]
        if node.data == "_ambig":
            return set().union(*each)
        if node.data in ("terse", "loose", "second_choice"):
            return {()}
        return {(Part(str(node.data), sum(children, ())),) for children in product(*each)}

    def value(self, token, text):
        if token.type in SPOKEN_NUMBERS:
            return int(token)
        if token.type in AS_WRITTEN:
            first = spaced(key(text))[: token.start_pos].count(" ")
            words = split(text)[first : first + token.count(" ")]
            return text[words[0].start : words[-1].end]
        return self.lists[token.type][str(token)] if token.type in self.lists else token.strip()


def spaced(words):
    return "".join(f"{word} " for word in words)


def add_the_space(terminal):
    if isinstance(terminal.pattern, PatternStr):
        terminal.pattern = PatternStr(f"{terminal.pattern.value} ")


def commands(readings):
    return [[(clause.command, clause.mend) for clause in each.clauses] for each in readings]


def disagreements(examples, language, earley, loose=False):
    found = []
    for example in examples:
        ours = commands(language.read(example, stretch=loose))
        theirs = commands(earley.readings(example))
        if not ours or any(each not in theirs for each in ours):
            found.append(example)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_lark_finds_our_command_and_slots_in_every_example(game):
    language = set_table(game).language
    examples = [example for rule in RULES[game].values() for example in rule.examples]
    loose = [example for example in examples if not language.read(example)]
    plain = [example for example in examples if example not in loose]
    assert disagreements(plain, language, Earley(language)) == []
    if loose:
        assert disagreements(loose, language, Earley(language, loose=True), loose=True) == []


def test_another_value_or_a_phrase_that_lark_rejects_is_a_disagreement():
    language = set_table("icrpg").language
    earley = Earley(language)
    earley.lists["ACTOR_NAME"]["krodar "] = "Reyna"
    phrases = ["Tobin takes 4", "Krodar takes 4", "Tobin takes 4, off the record"]
    assert disagreements(phrases, language, earley) == phrases[1:]
