"""Telling a file of prep from a file of tables, and keeping it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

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
from companion.prep.adventure import Adventure, Section, adventure_in
from companion.rules import Game
from companion.storage.library import Library

_SAMPLE = 40
_MOST_OF_ONE_TITLE = 200
_OF_A_LIST = re.compile(r"[-*+\d ]")
_SAYS_SCENE = re.compile(r"[#\[* ]*scene\b", re.IGNORECASE)


def parted(source: Source) -> tuple[Adventure, Source]:
    """Separates its scenes from any tables among them. Both keep their line numbers."""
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
    """Returns the game that it names, or else all of them."""
    if not adventure.game:
        return list(games)
    named = [game for game in games if key(adventure.game) in map(key, game.titles)]
    if not named:
        known = listed(game.titles[0] for game in games)
        raise Unclear(f"It is for {quoted(adventure.game)}, and I know only {known}.")
    return named


def keep(adventure: Adventure, library: Library, report: Report, game: Game) -> None:
    """Stores it in place of an earlier import of the same file, and beside any other."""
    stored = library.adventures()
    earlier = _earlier(adventure, [each for each in stored if each.game == game.id])
    others = [each for each in stored if each is not earlier]
    if earlier and _has_title_of(earlier, adventure):
        title = earlier.title
    else:
        title = _unused_title(adventure, others)
    adventure = replace(adventure, title=title)
    if earlier:
        library.drop_adventure(earlier)
    library.keep_adventure(adventure)

    notes = [
        f"{other.title} has a scene called {scene.name} too. The one being played comes first. "
        f'To choose, say "scene {adventure.full_name(scene)}" or "scene {other.full_name(twin)}".'
        for other in others
        for scene in adventure.scenes
        if other.game == game.id and (twin := other.section(scene.name))
    ]
    change = ", updated" if earlier else ""
    report.add(f"Prep for {game.titles[0]}{change}. {scene_list(adventure)}", notes)
    first = next(iter(adventure.scenes), adventure.sections[0])
    report.hint = f'In a campaign of {game.titles[0]}, say "scene {first.name}".'


def _earlier(adventure: Adventure, stored: Sequence[Adventure]) -> Adventure | None:
    """Finds what an earlier import made of this file, which may have been moved or retitled."""
    from_here = [each for each in stored if each.file == adventure.file]
    from_gone = [each for each in stored if not Path(each.file).exists()]
    titled = (each for each in from_here if _has_title_of(each, adventure))
    alike = (each for each in (*from_here, *from_gone) if _lives_on_in(each, adventure))
    return next(chain(titled, alike), None)


def _has_title_of(stored: Adventure, adventure: Adventure) -> bool:
    """Whether it has the other's title, or a longer one that the other might have been given."""
    longer = naming.after_its_file(adventure.title, Path(adventure.file), Path())
    counted = islice(naming.alternatives([adventure.title]), _MOST_OF_ONE_TITLE)
    return key(stored.title) in map(key, chain(longer, counted))


def _lives_on_in(earlier: Adventure, adventure: Adventure) -> bool:
    """Whether each of its scenes is still there, with at least half of its lines."""
    for section in earlier.scenes or earlier.sections:
        now = adventure.section(section.name)
        if not now or 2 * len(_lines(section) & _lines(now)) < len(_lines(section)):
            return False
    return True


def _lines(section: Section) -> set[str]:
    return {*(phrase.text for phrase in section.phrases), *section.notes}


def _unused_title(adventure: Adventure, others: Sequence[Adventure]) -> str:
    by_title = {key(each.title): each for each in others}
    holder = by_title.get(key(adventure.title))
    if not holder:
        return adventure.title
    longer = naming.after_its_file(adventure.title, Path(adventure.file), Path(holder.file))
    titles = chain(longer, naming.alternatives([adventure.title]))
    return next(each for each in titles if key(each) not in by_title)
