"""Reads a whole file of notes, scene by scene."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, count, pairwise
from textwrap import shorten

from companion.common import limits
from companion.common.errors import Refusal
from companion.importing.notes import other_apps
from companion.importing.notes.cast import CastFinder
from companion.importing.notes.commands import sets_a_scene_up
from companion.importing.notes.reading import Reading
from companion.importing.notes.scene_lines import LineReader
from companion.importing.notes.stat_blocks import (
    StatBlock,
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


class NotesReader:
    def __init__(self, game: Game, language: Language, commands: Collection[int] = ()) -> None:
        """`language` knows the GM's creatures, and none of a scene's names.

        `commands` are the lines that are known to be such. Quotes among them are the GM's notes.
        """
        self._game, self._language, self._commands = game, language, commands
        self._reading = Reading(Adventure("", ()))
        self._cast = CastFinder(game, language, commands, self._reading)
        self._lines = LineReader(game, self._cast.known_kind, self._can_be_said)

    def read_blocks(
        self, title: str, creatures: Sequence[StatBlock], heroes: Sequence[StatBlock]
    ) -> Reading:
        """For a file that has nothing else."""
        for block in creatures:
            if not self._cast.keep_creature(block):
                self._reading.unplaced[block.line] = block.name
        for block in heroes:
            self._cast.seat(block)
        return self._finished(title, [], "")

    def read(self, outline: Outline) -> Reading:
        if re.search(r"(?m)^statblock: *(true|inline)", outline.properties):
            for block in filter(None, [other_apps.from_yaml(1, outline.properties, outline.title)]):
                self._cast.keep_creature(block)
        # Stat blocks first, since a scene may name a creature that comes after it.
        parts = [
            replace(part, lines=list(self._cast.less_stat_blocks(part))) for part in outline.parts
        ]
        scenes, game, taken = list[Section](), "", {key(OPENING)}
        for was, part in zip(outline.parts, parts, strict=True):
            heading = part.heading
            is_a_bestiary = heading and heading.is_of_foes and len(part.lines) < len(was.lines)
            section = self._cast.opening
            if heading and not (heading.is_of_the_party or is_a_bestiary):
                section = self._scene(heading, part.within, taken)
                scenes.append(section)
            for written in part.lines:
                named = NAMES_THE_GAME.fullmatch(plain(written.text))
                game = named[1] if named and not game else game
            self._fill(section, part)
        return self._finished(outline.title, scenes, game)

    def _finished(self, title: str, scenes: Sequence[Section], game: str) -> Reading:
        sections = [
            s for s in (self._cast.opening, *scenes) if s.phrases or s.notes or s.read_aloud
        ]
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
        if kind := self._cast.in_scenes.get(written.number):
            is_named = any(key(kind)[0] in key(each.text) for each in section.phrases)
            if not (is_named or section.is_opening):
                section.phrases.append(Line(written.number, f"add 1 {kind}"))
            return True
        if written.number in self._commands or sets_a_scene_up(text, self._game, self._language):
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
            map(self._cast.known_kind, kinds)
        )

    def _can_be_said(self, phrase: str) -> bool:
        try:
            return bool(self._language.read(phrase))
        except Refusal:
            return False


def _to_read_aloud(section: Section, text: str) -> None:
    label = _TO_READ.match(text)
    if words := text[label.end() if label else 0 :]:
        section.read_aloud.append(words)
