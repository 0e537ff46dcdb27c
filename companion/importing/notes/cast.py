"""Finds the creatures and the heroes among a file's notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.rules_block.table import escapedSplit

from companion.common.wording import plural, singular
from companion.importing.notes import other_apps
from companion.importing.notes.commands import sets_a_scene_up
from companion.importing.notes.figures import figures_in
from companion.importing.notes.reading import Reading
from companion.importing.notes.stat_blocks import (
    StatBlock,
    as_a_creature,
    as_a_hero,
    named_block,
    plain,
)
from companion.language import Language
from companion.language.words import key
from companion.prep.adventure import OPENING, Line, Section
from companion.prep.outline import Part, Written, is_of_foes
from companion.rules import Game

_DIVIDER = re.compile(r"[-|: ]+")
_WITHIN_A_BLOCK = re.compile(
    r"(?i)actions|attacks|traits|abilities|special|stats|notes?|description"
)


class CastFinder:
    def __init__(
        self, game: Game, language: Language, commands: Collection[int], reading: Reading
    ) -> None:
        """It adds the creatures that it finds to `reading`."""
        self._game, self._language, self._commands = game, language, commands
        self._reading = reading
        known = language.vocabulary.lists["KNOWN_KIND"]
        self._kinds = {key(said): str(kind) for said, kind in known.items()}
        self.opening = Section(OPENING, 1)
        """Where the heroes are seated."""
        self.in_scenes = dict[int, str]()
        """The creatures whose stat lines stand in a scene, by the numbers of those lines."""

    def less_stat_blocks(self, part: Part) -> Iterator[Written]:
        """Keeps its creatures and seats its heroes, and yields the lines that are left."""
        heading = part.heading
        of_heroes = bool(heading and heading.is_of_the_party)
        for name, lines in _blocks(part):
            lines = list(self._less_tables_and_code(lines, name, of_heroes))
            texts = [plain(each.text).lstrip("> ") for each in lines if not each.is_heading]
            is_a_hero = of_heroes and bool(lines) and lines[0].is_heading
            if is_a_hero or self._is_one_block(name, texts):
                block = StatBlock(lines[0].number, plain(name), "; ".join(texts))
                block = _less_its_player(block) if of_heroes else block
                if self.seat(block) if of_heroes else self.keep_creature(block):
                    continue
            for written in lines:
                if not self._takes_a_line(written, part, of_heroes):
                    yield written

    def _is_one_block(self, name: str, texts: Sequence[str]) -> bool:
        """Whether the lines under a heading are its stat block: one opens with its hit points."""
        if not name or is_of_foes(name):
            return False
        each = [figures_in(text, self._game) for text in texts]
        opening = [figures for figures in each if figures.rest.lstrip("|[( ").startswith(";")]
        has_more = len({name for figures in opening for name in figures.values}) > 1
        has_attacks = any(re.match(r"(?i)(attacks?|actions?|weapon)\b", text) for text in texts)
        return any(figures.has_a_size for figures in opening) and (has_more or has_attacks)

    def _less_tables_and_code(
        self, lines: Sequence[Written], name: str, of_heroes: bool
    ) -> Iterator[Written]:
        def form_of(each: Written) -> str:
            return each.fence or ("table" if each.text.startswith("|") else "")

        for form, grouped in groupby(lines, form_of):
            group, blocks = list(grouped), list[StatBlock]()
            if form == "statblock":
                text = "\n".join(re.sub(r"^(> ?)+", "", each.raw) for each in group)
                blocks = list(filter(None, [other_apps.from_yaml(group[0].number, text, name)]))
            elif form == "table":
                group = [each for each in group if not _DIVIDER.fullmatch(each.text)]
                rows = [(each.number, _cells(each.text)) for each in group]
                blocks = other_apps.from_table(rows[0][1], rows[1:], of_heroes) if rows else []
            keep = self.seat if of_heroes else self.keep_creature
            if not all([keep(block) for block in blocks] or [False]):
                yield from group

    def _takes_a_line(self, written: Written, part: Part, of_heroes: bool) -> bool:
        """A stat line in a scene stays there too, as that creature is in it."""
        if written.is_heading or written.is_quote or written.fence or written.text.startswith("|"):
            return False
        text = written.text
        if written.number in self._commands:
            return False
        if of_heroes and not sets_a_scene_up(plain(text), self._game, self._language):
            block = named_block(written.number, text) or named_block(written.number, f"{text},")
            is_listed = (
                written.is_item or text.startswith("**") or figures_in(text, self._game).values
            )
            return bool(
                block and is_listed and block.name[0].isupper() and self.seat(block, written)
            )
        block = named_block(written.number, text)
        if (
            not block
            or is_of_foes(block.name)
            or re.search(r"(?i)\b(timer|treat|target)\b", block.name)
        ):
            return False
        figures = figures_in(block.text, self._game)
        in_a_bestiary = bool(part.heading and part.heading.is_of_foes)
        opens_with_figures = figures.rest.lstrip("( ").startswith(";")
        is_a_fighter = figures.has_a_size and not figures.is_only_a_size and opens_with_figures
        if not ((in_a_bestiary and figures.values) or is_a_fighter) or not self.keep_creature(
            block
        ):
            return False
        if not in_a_bestiary:
            self.in_scenes[written.number] = block.name.partition(",")[0]
        return in_a_bestiary

    def keep_creature(self, block: StatBlock) -> bool:
        if creature := as_a_creature(block, self._game):
            self._reading.creatures.append(creature)
            self._reading.sources[block.line] = f"{block.name}: {block.text}"
            name = block.name.partition(",")[0]
            self._kinds |= {key(said): name for said in (name, plural(name))}
        return creature is not None

    def seat(self, block: StatBlock, written: Written | None = None) -> bool:
        phrases, leaves_some_out = as_a_hero(block, self._game, self._language)
        is_bare = phrases == [f"add hero {block.name}"]
        if is_bare and (leaves_some_out and written and not written.text.startswith("**")):
            return False  # "Remember: nobody has rested" names no hero.
        self.opening.phrases.extend(Line(block.line, each) for each in phrases)
        self._reading.sources[block.line] = said = f"{block.name}: {block.text}"
        self.opening.notes.extend([said] if leaves_some_out else [])
        return True

    def known_kind(self, words: str) -> str | None:
        return self._kinds.get(key(words)) or self._kinds.get(key(singular(words)))


def _blocks(part: Part) -> Iterator[tuple[str, list[Written]]]:
    """Its lines under each name. "Actions" and the like go on with the block above them."""
    name, lines = part.heading.name if part.heading else "", list[Written]()
    for written in part.lines:
        if written.is_heading and not _WITHIN_A_BLOCK.fullmatch(written.text):
            yield from [(name, lines)] if lines else []
            name, lines = written.text, []
        lines.append(written)
    yield from [(name, lines)] if lines else []


def _less_its_player(block: StatBlock) -> StatBlock:
    """From a heading such as "Brannoc (Dave)"."""
    named = named_block(block.line, block.name)
    return replace(block, name=named.name, text=f"{named.text}; {block.text}") if named else block


def _cells(row: str) -> list[str]:
    return [plain(each).strip() for each in escapedSplit(row.strip().strip("|"))]
