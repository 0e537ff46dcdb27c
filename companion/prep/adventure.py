"""An adventure as a GM writes it: the phrases that they would say, under scene headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from companion.common.resources import DATA
from companion.language.words import clean, key

OPENING = "Party"

_DEEPEST = 6
_FOR_THE_OPENING = re.compile(
    r"(the |my |our )?(party|heroes|characters|pcs|players|legion|crew|cast)",
    re.IGNORECASE,
)
# Within a scene, these only sort its lines.
_LABELS = re.compile(
    r"(the )?(foes|monsters|enemies|creatures|timers?|target|notes?|set-? ?up"
    r"|loot|treasure|traps|obstacles)",
    re.IGNORECASE,
)
_SCENE = re.compile(r"(?:new )?scene(?: ?\d{1,3} ?[:.–—-] *| ?[:–—-] *| +)(?=\S)", re.IGNORECASE)
_HEADINGS = (
    re.compile(r"(?P<level>#{1,6})\s*(?P<name>[^#].*?)[ #]*"),
    re.compile(r"\[(?P<name>[^\[\]]+)\]"),
    re.compile(r"(\*\*|={2,} ?)(?P<name>[^*=]+?):?(\*\*| ?={2,}):?"),
    re.compile(r"(?P<name>[^:,]{1,60}):"),
)
_NAMES_THE_GAME = re.compile(r"(?:play|game:|system:) +(.+?)\.?", re.IGNORECASE)
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=\w+:)(?:.*\n){1,100}?---")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_BULLET = re.compile(r"([-*+•]|\d{1,3}[.)])\s+(\[[ x]\]\s+)?")
_COMMENT = re.compile(r"(^|\s)//.*|%%.*?%%|<!--.*?-->|^(```|~~~).*")


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Section:
    """A scene, or the opening: what is set up once, before an adventure's first scene."""

    name: str
    line: int
    phrases: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For the GM's eyes."""
    also: list[str] = field(default_factory=list)
    """What else it answers to."""
    read_aloud: list[str] = field(default_factory=list)
    """For the GM to read to the table. It is shown, and never spoken."""
    page: int = 0
    """Of the book, in an adventure that we ship."""

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> "Section":
        return cls(**{**fields, "phrases": [Line(*each) for each in fields["phrases"]]})

    @property
    def is_opening(self) -> bool:
        return self.name == OPENING


@dataclass(frozen=True)
class Adventure:
    title: str
    sections: Sequence[Section]
    game: str = ""
    """As the text names it, until it has been checked. Then the game's id."""
    file: str = ""
    tables: Mapping[str, str] = field(default_factory=dict)
    """In one that we ship, the game's tables by the book's names for them: "table A"."""

    @property
    def opening(self) -> Section | None:
        return self.section(OPENING)

    @property
    def scenes(self) -> list[Section]:
        return [section for section in self.sections if not section.is_opening]

    def section(self, name: str) -> Section | None:
        named = (each for each in self.sections if key(each.name) == key(name))
        known_as = (each for each in self.sections if key(name) in map(key, each.also))
        in_full = (each for each in self.sections if key(self.full_name(each)) == key(name))
        return next(chain(named, known_as, in_full), None)

    def full_name(self, section: Section) -> str:
        """Returns a name for it that tells it from another adventure's scene of the same name."""
        return f"{section.name} from {self.title}"


class _Heading(NamedTuple):
    number: int
    name: str
    level: int
    says_scene: str
    """Such as "Scene 2: ", which is no part of the name."""


def adventure_in(text: str, title: str) -> Adventure:
    """Reads prep, called `title` unless it has its own. With no headings it is one scene."""
    parts = list(_parts(text))
    headings = [part for part in parts if isinstance(part, _Heading)]
    if not headings:
        parts.insert(0, _Heading(1, title, 0, ""))
    elif _is_title(*headings):
        title = headings[0].name
        parts.remove(headings[0])

    sections = [current := Section(OPENING, 1)]
    level, game = 0, ""
    for part in parts:
        if isinstance(part, Line) and part.text.startswith(">"):
            current.notes.extend(filter(None, [part.text.lstrip("> ")]))
        elif isinstance(part, Line) and (named := _NAMES_THE_GAME.fullmatch(part.text)):
            game = named[1]
        elif isinstance(part, Line):
            current.phrases.append(part)
        elif not _only_sorts(part, level, current):
            opening = _FOR_THE_OPENING.fullmatch(part.name)
            if opening:
                current = sections[0]
            else:
                current = Section(part.name, part.number, also=_other_names(part))
                sections.append(current)
            level = part.level
    return Adventure(title, [each for each in sections if each.phrases or each.notes], game)


@cache
def tour_of(game: str) -> Adventure | None:
    path = DATA / game / "tour.md"
    return adventure_in(path.read_text(encoding="utf-8"), "") if path.exists() else None


def _only_sorts(heading: _Heading, level: int, current: Section) -> bool:
    """Whether it is a smaller heading within the scene, whose own is at `level`."""
    if _LABELS.fullmatch(heading.name):
        return 0 < min(level, _DEEPEST) < heading.level
    begun = current.phrases and not current.is_opening
    return bool(begun) and level < heading.level and not heading.says_scene


def _other_names(heading: _Heading) -> list[str]:
    """Returns what else it answers to, such as either half of "Room 1: Entry Hall"."""
    halves = re.split(r": | [-–—] |(?<=\d)[.)] | \(", heading.name.rstrip(")"), maxsplit=1)
    numbers = re.findall(r"\d+", heading.says_scene)
    return [*halves, *numbers] if len(halves) > 1 else numbers


def _is_title(first: _Heading, *others: _Heading) -> bool:
    scenes = [each for each in others if not _LABELS.fullmatch(each.name)]
    above_all = scenes and all(first.level < each.level for each in scenes)
    return bool(above_all) and not (first.says_scene or _FOR_THE_OPENING.fullmatch(first.name))


def _parts(text: str) -> Iterator[Line | _Heading]:
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    lines = [_LINK.sub(r"\1", _COMMENT.sub("", clean(line))).strip() for line in text.split("\n")]
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        if not line or _UNDERLINE.fullmatch(line):
            continue
        marked = next(filter(None, (each.fullmatch(line) for each in _HEADINGS)), None)
        # Dashes under a phrase only rule it off.
        underlined = _UNDERLINE.fullmatch(below) and (number == 1 or not lines[number - 2])
        if line.startswith(">") or not (marked or underlined or _SCENE.match(line)):
            bullet = _BULLET.match(line)
            yield Line(number, line[bullet.end() if bullet else 0 :].strip("`"))
            continue
        name = (marked["name"] if marked else line).strip("*_: ")
        hashes = marked and marked.groupdict().get("level")
        if hashes:
            level = len(hashes)
        elif underlined:
            level = 2 if below.startswith("-") else 1
        else:
            level = _DEEPEST + 1
        if scene := _SCENE.match(name):
            name, level = name[scene.end() :], min(level, _DEEPEST)
        yield _Heading(number, name, level, scene[0] if scene else "")
