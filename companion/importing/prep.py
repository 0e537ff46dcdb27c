"""Telling a file of prep from a file of tables, and keeping it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from companion import limits
from companion.conversation.scenes import contents
from companion.errors import Refusal
from companion.importing import markdown, marks, naming
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.importing.spans import die_in
from companion.language.words import clean, key
from companion.library import Adventure, Library, Line
from companion.library.prep import adventure_in
from companion.rules import Game

_SETTING_UP = frozenset(
    {"add_hero", "add_random_hero", "add_foes", "add_obstacle", "keep_creature"}
    | {"set_target", "start_timer", "start_countdown"}
)
_SAMPLE = 40
_NAMES_THE_GAME = re.compile(r"(?:play|game:?|system:?) +(.+?)\.?", re.IGNORECASE)
_SAYS_SCENE = re.compile(r"[#\[* ]*scene\b", re.IGNORECASE)


def parted(source: Source) -> tuple[Adventure, Source]:
    """Its scenes, and any tables among them. Both keep their line numbers."""
    prep, tables = list(source.lines), [""] * len(source.lines)
    heading, in_a_table = 0, False
    for place, text in enumerate(source.lines):
        if text.startswith("#"):
            heading, in_a_table = place, bool(die_in(text))
        if in_a_table or text.lstrip().startswith("|") or markdown.DIVIDER.fullmatch(text):
            prep[place], tables[place], tables[heading] = "", text, source.lines[heading]
    adventure = adventure_in("\n".join(prep), naming.sayable(source.path.stem) or "prep")
    return adventure, replace(source, text="\n".join(tables))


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
        command.name in _SETTING_UP
        and (not reading.terse or "traits" in command.slots or "count" in command.slots)
        for reading in readings
        for command in (clause.command for clause in reading.clauses)
    )


def game_named(adventure: Adventure, games: Sequence[Game]) -> tuple[Adventure, Game | None]:
    """Less its line "play ICRPG", if it has one."""
    titles = {key(title): game for game in games for title in game.titles}

    def named(phrase: Line) -> Game | None:
        match = _NAMES_THE_GAME.fullmatch(phrase.text)
        return titles.get(key(match[1])) if match else None

    found = (named(phrase) for section in adventure.sections for phrase in section.phrases)
    sections = [
        replace(section, phrases=[each for each in section.phrases if not named(each)])
        for section in adventure.sections
    ]
    kept = [section for section in sections if section.phrases or section.notes]
    return replace(adventure, sections=kept), next(filter(None, found), None)


def keep(adventure: Adventure, library: Library, report: Report, game: Game) -> None:
    file = clean(str(report.path.resolve()))
    others = [each for each in library.adventures() if each.game == game.id]

    def is_another(title: str) -> bool:
        """Two files may have one name."""
        earlier = next((each for each in others if each.title == title), None)
        if not earlier or earlier.file == file:
            return False
        return not any(
            earlier.section(each.name) for each in adventure.scenes or adventure.sections
        )

    title = next(each for each in naming.alternatives([adventure.title]) if not is_another(each))
    adventure = replace(adventure, title=title, file=file)
    library.keep_adventure(adventure)

    again = ", updated" * any(each.title == title for each in others)
    notes = [
        f"{other.title} has a scene called {scene.name} too. The one being played comes first."
        for other in others
        for scene in adventure.scenes
        if other.title != title and other.section(scene.name)
    ]
    report.add(f"Prep for {game.titles[0]}{again}. {contents(adventure)}", notes)
    first = next(iter(adventure.scenes), adventure.sections[0])
    report.hint = f'In a campaign of {game.titles[0]}, say "scene {first.name}".'
