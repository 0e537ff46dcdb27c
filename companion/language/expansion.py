"""Lark's expansion of a grammar. That is half the time of starting up, so it is kept on disk."""

import hashlib
import json
from contextlib import suppress
from typing import TypeAlias

import lark

from companion.common import files
from companion.common.caching import cache_folder
from companion.common.errors import Trouble

Expansion: TypeAlias = tuple[list[tuple[str, list[str], str, bool]], dict[str, str]]
"""Each alternative's rule, symbols, alias and `?` mark; and each keyword by its terminal."""


def expanded(source: str) -> Expansion:
    digest = hashlib.sha256(f"{lark.__version__} {source}".encode()).hexdigest()
    path = cache_folder() / f"grammar-{digest}.json"
    with suppress(OSError, ValueError):
        rules, keywords = json.loads(path.read_bytes())
        return rules, keywords

    grammar = lark.Lark(source, parser=None, lexer="basic")
    rules = [
        (
            rule.origin.name,
            [each.name for each in rule.expansion],
            rule.alias or "",
            rule.options.expand1,
        )
        for rule in grammar.rules
    ]
    text = json.dumps([rules, {each.name: each.pattern.value for each in grammar.terminals}])
    with suppress(Trouble), files.new(path, overwrite=True) as draft:
        draft.write_text(text, encoding="utf-8")
    rules, keywords = json.loads(text)  # Plain strings, where Lark has its own tokens.
    return rules, keywords
