"""Telling a file of prep from a file of tables, and keeping it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from companion.commands.catalogue import rules_of
from companion.commands.session.prepared_scenes import scene_list
from companion.common import limits
from companion.common.errors import Refusal
from companion.common.wording import listed
from companion.importing import naming
from companion.importing.forms import marks
from companion.importing.listing import Unclear, quoted
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.importing.spans import die_in
from companion.language.words import key
from companion.prep.adventure import Adventure, adventure_in
from companion.rules import Game
from companion.storage.library import Library

_SAMPLE = 40
_OF_A_LIST = re.compile(r"[-*+\d ]")
_SAYS_SCENE = re.compile(r"[#\[* ]*scene\b", re.IGNORECASE)


def parted(source: Source) -> tuple[Adventure, Source]:
    """Its scenes, and any tables among them. Both keep their line numbers."""
    prep, tables = list(source.lines), [""] * len(source.lines)
    heading, has_a_die = 0, False
    for place, text in enumerate(source.lines):
        if _SAYS_SCENE.match(text):
            has_a_die = False
        elif text.startswith("#"):
            heading, has_a_die = place, bool(die_in(text))
            prep[place] = "" if has_a_die else text
        elif text.lstrip().startswith("|") or (has_a_die and _OF_A_LIST.match(text)):
            prep[place], tables[place], tables[heading] = "", text, source.lines[heading]
    adventure = adventure_in("\n".join(prep), naming.sayable(source.path.stem) or "prep")
    return replace(adventure, file=source.origin), replace(source, text="\n".join(tables))


def is_prep(source: Source, games: Sequence[Game]) -> bool:
    """Whether its lines are phrases that set a scene up. A numbered list of them is a table."""
    sections = parted(source)[0].sections
    lines = list(islice((each for section in sections for each in section.phrases), _SAMPLE))
    has_scenes = any(map(_SAYS_SCENE.match, source.lines))
    numbered = sum(
        marks.starts_with_a_number(source.lines[each.number - 1].strip()) for each in lines
    )
    if 2 * numbered > len(lines) and not has_scenes:
        return False
    phrases = sum(any(_sets_up(each.text, game) for game in games) for each in lines)
    return phrases > 0 and (has_scenes or phrases >= 3 or 3 * phrases >= len(lines))


def _sets_up(text: str, game: Game) -> bool:
    try:
        readings = naming.plain_language(game).read(text[: limits.PHRASE_CHARACTERS])
    except Refusal:
        return False
    return any(
        rules_of(game)[command.name].manners.sets_up
        and (not reading.terse or "traits" in command.slots or "count" in command.slots)
        for reading in readings
        for command in (clause.command for clause in reading.clauses)
    )


def games_for(adventure: Adventure, games: Sequence[Game]) -> list[Game]:
    """The one that it names, or else any."""
    if not adventure.game:
        return list(games)
    named = [game for game in games if key(adventure.game) in map(key, game.titles)]
    if not named:
        known = listed(game.titles[0] for game in games)
        raise Unclear(f"It is for {quoted(adventure.game)}, and I know only {known}.")
    return named


def keep(adventure: Adventure, library: Library, report: Report, game: Game) -> None:
    others = [each for each in library.adventures() if each.game == game.id]

    def is_another(title: str) -> bool:
        """Two files may have one name."""
        earlier = next((each for each in others if each.title == title), None)
        if not earlier or earlier.file == adventure.file:
            return False
        return not any(
            earlier.section(each.name) for each in adventure.scenes or adventure.sections
        )

    title = next(each for each in naming.alternatives([adventure.title]) if not is_another(each))
    adventure = replace(adventure, title=title)
    library.keep_adventure(adventure)

    again = ", updated" * any(each.title == title for each in others)
    notes = [
        f"{other.title} has a scene called {scene.name} too. The one being played comes first."
        for other in others
        for scene in adventure.scenes
        if other.title != title and other.section(scene.name)
    ]
    report.add(f"Prep for {game.titles[0]}{again}. {scene_list(adventure)}", notes)
    first = next(iter(adventure.scenes), adventure.sections[0])
    report.hint = f'In a campaign of {game.titles[0]}, say "scene {first.name}".'
