"""A whole file of notes as an adventure, its creatures, and the lines that could not be placed."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, groupby, pairwise
from textwrap import shorten

from markdown_it.rules_block.table import escapedSplit

from companion.commands.catalogue import rules_of
from companion.common import limits
from companion.common.errors import Refusal
from companion.common.wording import plural, singular
from companion.importing.notes import other_apps
from companion.importing.notes.figures import figures_in
from companion.importing.notes.scene_lines import LineReader
from companion.importing.notes.stat_blocks import (
    OwnCreature,
    StatBlock,
    as_a_creature,
    as_a_hero,
    named_block,
    plain,
)
from companion.language import Language
from companion.language.words import key
from companion.prep.adventure import NAMES_THE_GAME, OPENING, Adventure, Line, Section, other_names
from companion.prep.outline import Heading, Outline, Part, Written, is_of_foes
from companion.rules import Game

_CALLOUT = re.compile(r"\[!([\w-]+)\][-+]?\s*")
_FOR_THE_GM = re.compile(
    r"(?i)\W*(gm|dm|secrets?|notes?|warning|danger|caution|important|tip|todo|hidden|spoilers?)\b"
)
_TO_READ = re.compile(r"(?i)(?:read[- ]?aloud|boxed text|read)\s*(?::\s*|$)")
_NO_ROOM = re.compile(r"(?i)npcs?|recap|last (time|session)|previously|overview|summary")
_NUMBERED = re.compile(r"(?i)(?:(?:room|area) )?([A-Z]?\d{1,3}[a-z]?)(?:[.):]| [–—-]) +(?=\D)")
_DIVIDER = re.compile(r"[-|: ]+")
_WITHIN_A_BLOCK = re.compile(
    r"(?i)actions|attacks|traits|abilities|special|stats|notes?|description"
)
_LONGEST_COMMAND = 200


@dataclass
class Reading:
    adventure: Adventure
    creatures: list[OwnCreature] = field(default_factory=list)
    unplaced: dict[int, str] = field(default_factory=dict)
    """The lines with figures that were kept only as notes, by their numbers."""
    sources: dict[int, str] = field(default_factory=dict)
    """The lines that phrases came from."""
    labelled_foes: bool = False
    """Whether it lists any under a word such as "foes"."""
    own_terms: int = 0
    """How many of its lines name one of this game's creatures, or use its word for the target."""

    @property
    def weight(self) -> int:
        """How much of it was understood."""
        phrases = [*(each.text for s in self.adventure.sections for each in s.phrases)]
        phrases += [each.phrase for each in self.creatures]
        return sum(1 + each.count(",") for each in phrases) + self.own_terms

    @property
    def is_too_long(self) -> bool:
        sections = self.adventure.sections
        phrases = sum(len(each.phrases) for each in sections) + len(self.creatures)
        return phrases + len(sections) > limits.PREP_LINES

    def source_of(self, phrase: Line) -> str:
        return self.sources.get(phrase.number, phrase.text)


class NotesReader:
    def __init__(self, game: Game, language: Language, commands: Collection[int] = ()) -> None:
        """`language` knows the GM's creatures, and none of a scene's names.

        `commands` are the lines that are known to be such. Quotes among them are the GM's notes.
        """
        self._game, self._language, self._commands = game, language, commands
        self._kinds = {
            key(said): str(k) for said, k in language.vocabulary.lists["KNOWN_KIND"].items()
        }
        self._lines = LineReader(game, self._known_kind, self._can_be_said)
        self._opening = Section(OPENING, 1)
        self._in_scenes = dict[int, str]()
        """The creatures whose stat lines stand in a scene, by the numbers of those lines."""
        self._reading = Reading(Adventure("", ()))

    def read_blocks(
        self, title: str, creatures: Sequence[StatBlock], heroes: Sequence[StatBlock]
    ) -> Reading:
        """For a file that has nothing else."""
        for block in creatures:
            if not self._keep_creature(block):
                self._reading.unplaced[block.line] = block.name
        for block in heroes:
            self._seat(block)
        return self._finished(title, [], "")

    def read(self, outline: Outline) -> Reading:
        if re.search(r"(?m)^statblock: *(true|inline)", outline.properties):
            for block in filter(None, [other_apps.from_yaml(1, outline.properties, outline.title)]):
                self._keep_creature(block)
        # Stat blocks first, since a scene may name a creature that comes after it.
        parts = [replace(part, lines=list(self._less_stat_blocks(part))) for part in outline.parts]
        scenes, game, taken = list[Section](), "", {key(OPENING)}
        for was, part in zip(outline.parts, parts, strict=True):
            heading = part.heading
            is_a_bestiary = heading and heading.is_of_foes and len(part.lines) < len(was.lines)
            section = self._opening
            if heading and not (heading.is_of_the_party or is_a_bestiary):
                section = self._scene(heading, part.within, taken)
                scenes.append(section)
            for written in part.lines:
                named = NAMES_THE_GAME.fullmatch(plain(written.text))
                game = named[1] if named and not game else game
            self._fill(section, part)
        return self._finished(outline.title, scenes, game)

    def _finished(self, title: str, scenes: Sequence[Section], game: str) -> Reading:
        sections = [s for s in (self._opening, *scenes) if s.phrases or s.notes or s.read_aloud]
        return replace(self._reading, adventure=Adventure(title, sections, game))

    def _scene(self, heading: Heading, within: str, taken: set[tuple[str, ...]]) -> Section:
        name = plain(re.sub(r"\s*\{#[\w-]+\}$| \^[\w-]+$", "", heading.name))
        aside = re.search(r"\s*[(\[]([^()\[\]]*)[)\]]$", name)
        figures = self._lines.read(aside[1], "", is_item=False).phrases if aside else []
        name = name[: aside.start()] if aside and figures else name
        also = other_names(replace(heading, name=name))
        if numbered := _NUMBERED.match(name):
            also, name = [name, numbered[1], f"room {numbered[1]}"], name[numbered.end() :]
        name = re.sub(r"^\W+", "", name.title() if name.isupper() else name)
        name = shorten(name, limits.NAME_CHARACTERS - 4, placeholder="") or f"Line {heading.number}"
        choices = (name, shorten(f"{plain(within)} {name}", limits.NAME_CHARACTERS, placeholder=""))
        name = next(
            each
            for each in chain(choices, (f"{name} {n}" for n in count(2)))
            if key(each) not in taken
        )
        taken.add(key(name))
        self._reading.sources[heading.number] = heading.name
        return Section(name, heading.number, [Line(heading.number, e) for e in figures], also=also)

    def _fill(self, section: Section, part: Part) -> None:
        for_the_gm, last = False, 0
        for written in part.lines:
            text = plain(written.text)
            if written.is_quote:
                text, callout = text.lstrip("> "), _CALLOUT.match(text.lstrip("> "))
                if written.number > last + 1 or callout:
                    for_the_gm = bool(
                        self._commands or _FOR_THE_GM.match(callout[1] if callout else text)
                    )
                text, last = text[callout.end() :] if callout else text, written.number
                if not for_the_gm:
                    _to_read_aloud(section, text)
                    continue
            if _TO_READ.match(text) or _TO_READ.fullmatch(written.under):
                _to_read_aloud(section, text)
            elif written.is_heading:
                section.notes.append(f"{text}:")
            elif text and (
                written.fence
                or written.is_quote
                or text[0] == "|"
                or not self._sets_up(section, part, written, text)
            ):
                section.notes.append(f"- {text}" if written.is_item else text)
        # A label whose lines were all understood has nothing left under it.
        labels = {f"{plain(each.text)}:" for each in part.lines if each.is_heading}
        kept = [
            a
            for a, b in pairwise([*section.notes, None])
            if a not in labels or (b and b not in labels)
        ]
        section.notes[:] = filter(None, kept)

    def _sets_up(self, section: Section, part: Part, written: Written, text: str) -> bool:
        """Adds its phrases, and returns whether they say all that it does."""
        self._reading.sources[written.number] = text
        if kind := self._in_scenes.get(written.number):
            is_named = any(key(kind)[0] in key(each.text) for each in section.phrases)
            section.phrases.extend(
                [] if is_named or section.is_opening else [Line(written.number, f"add 1 {kind}")]
            )
            return True
        if written.number in self._commands or self._is_a_command(text):
            section.phrases.append(Line(written.number, text))
            return True
        under = written.under or (part.heading.name if part.heading else "")
        found = self._lines.read(
            text, under if written.is_item or written.under else "", written.is_item
        )
        # Before any scene, figures are as likely to be an overview's.
        phrases = [] if section.is_opening or _NO_ROOM.fullmatch(under) else found.phrases
        section.phrases.extend(Line(written.number, each) for each in phrases)
        self._reading.own_terms += bool(phrases) and self._has_a_term_of_the_game(text, phrases)
        label = text.partition(":")[0]
        self._reading.labelled_foes |= bool(phrases) and (is_of_foes(under) or is_of_foes(label))
        if found.has_loose_figures or phrases != found.phrases:
            self._reading.unplaced[written.number] = text
        return bool(phrases) and found.is_whole

    def _has_a_term_of_the_game(self, text: str, phrases: Sequence[str]) -> bool:
        kinds = (each.split(maxsplit=2)[-1] for each in phrases)
        return key(self._game.presentation.target)[0] in key(text) or any(
            map(self._known_kind, kinds)
        )

    def _is_a_command(self, text: str) -> bool:
        """Only one that sets a scene up. Anything else may be prose, and might change a sheet."""
        if len(text) > _LONGEST_COMMAND or not re.match(
            r"(?i)(secret )?(add|creature|timer|countdown) (?!:)", text
        ):
            return False
        try:
            readings = self._language.read(text)
        except Refusal:
            return False
        commands = [clause.command for reading in readings for clause in reading.clauses]
        is_plain = text[0].islower() or all(not each.terse for each in readings)
        return (
            bool(commands)
            and is_plain
            and all(rules_of(self._game)[e.name].manners.sets_up for e in commands)
        )

    def _less_stat_blocks(self, part: Part) -> Iterator[Written]:
        """Keeps its creatures and seats its heroes, and yields the lines that are left."""
        heading = part.heading
        of_heroes = bool(heading and heading.is_of_the_party)
        for name, lines in _blocks(part):
            lines = list(self._less_tables_and_code(lines, name, of_heroes))
            texts = [plain(each.text).lstrip("> ") for each in lines if not each.is_heading]
            if self._is_one_block(name, texts, of_heroes and lines[:1] and lines[0].is_heading):
                block = StatBlock(lines[0].number, plain(name), "; ".join(texts))
                block = _less_its_player(block) if of_heroes else block
                if self._seat(block) if of_heroes else self._keep_creature(block):
                    continue
            for written in lines:
                if not self._takes_a_line(written, part, of_heroes):
                    yield written

    def _is_one_block(self, name: str, texts: Sequence[str], is_a_hero: object) -> bool:
        """Whether the lines under a heading are its stat block: one opens with its hit points."""
        if is_a_hero or not name or is_of_foes(name):
            return bool(is_a_hero)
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
            keep = self._seat if of_heroes else self._keep_creature
            if not all([keep(block) for block in blocks] or [False]):
                yield from group

    def _takes_a_line(self, written: Written, part: Part, of_heroes: bool) -> bool:
        """A stat line in a scene stays there too, as that creature is in it."""
        if written.is_heading or written.is_quote or written.fence or written.text.startswith("|"):
            return False
        text = written.text
        if written.number in self._commands:
            return False
        if of_heroes and not self._is_a_command(plain(text)):
            block = named_block(written.number, text) or named_block(written.number, f"{text},")
            is_listed = (
                written.is_item or text.startswith("**") or figures_in(text, self._game).values
            )
            return bool(
                block and is_listed and block.name[0].isupper() and self._seat(block, written)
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
        if not ((in_a_bestiary and figures.values) or is_a_fighter) or not self._keep_creature(
            block
        ):
            return False
        if not in_a_bestiary:
            self._in_scenes[written.number] = block.name.partition(",")[0]
        return in_a_bestiary

    def _keep_creature(self, block: StatBlock) -> bool:
        if creature := as_a_creature(block, self._game):
            self._reading.creatures.append(creature)
            self._reading.sources[block.line] = f"{block.name}: {block.text}"
            name = block.name.partition(",")[0]
            self._kinds |= {key(said): name for said in (name, plural(name))}
        return creature is not None

    def _seat(self, block: StatBlock, written: Written | None = None) -> bool:
        phrases, leaves_some_out = as_a_hero(block, self._game, self._language)
        is_bare = phrases == [f"add hero {block.name}"]
        if is_bare and (leaves_some_out and written and not written.text.startswith("**")):
            return False  # "Remember: nobody has rested" names no hero.
        self._opening.phrases.extend(Line(block.line, each) for each in phrases)
        self._reading.sources[block.line] = said = f"{block.name}: {block.text}"
        self._opening.notes.extend([said] if leaves_some_out else [])
        return True

    def _known_kind(self, words: str) -> str | None:
        return self._kinds.get(key(words)) or self._kinds.get(key(singular(words)))

    def _can_be_said(self, phrase: str) -> bool:
        try:
            return bool(self._language.read(phrase))
        except Refusal:
            return False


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


def _to_read_aloud(section: Section, text: str) -> None:
    label = _TO_READ.match(text)
    if words := text[label.end() if label else 0 :]:
        section.read_aloud.append(words)
