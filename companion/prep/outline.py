"""A file's headings and lines, before any of them is understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from companion.language.words import clean

_DEEPEST = 6
_INFORMAL = _DEEPEST + 1
"""The level of a heading that is only a bold line, or one that ends in a colon."""
_PARTY = re.compile(
    r"(the |my |our )?(party|heroes|(player )?characters|pcs|players|legion|crew|cast)", re.I
)
_FOES = re.compile(
    r"(the )?(foes|monsters|enemies|creatures|opponents|adversaries|bestiary|stat ?blocks?|stats)",
    re.I,
)
# Within a scene, these only sort its lines.
_LABELS = re.compile(
    rf"{_FOES.pattern}|(the )?(timers?|target|notes?|set-? ?up|loot|treasure|traps|obstacles)", re.I
)
_LABELS_IN_PROSE = re.compile(
    rf"{_LABELS.pattern}|(gm|dm)('s)? notes?|read[- ]aloud|boxed text|description|details|features"
    r"|tactics|developments?|exits|npcs?|secrets?|clues?|hazards?|threats?|treats?|rewards?"
    r"|actions|attacks|traits|abilities|special",
    re.I,
)
_SCENE = re.compile(r"(?:new )?scene(?: ?\d{1,3} ?[:.–—-] *| ?[:–—-] *| +)(?=\S)", re.I)
_HEADINGS = (
    re.compile(r"(?P<level>#{1,6})\s*(?P<name>[^#].*?)[ #]*"),
    re.compile(r"\[(?P<name>[^\[\]]+)\]"),
    re.compile(r"(\*\*|={2,} ?)(?P<name>[^*=]+?):?(\*\*| ?={2,}):?"),
    re.compile(r"(?P<name>[^:,]{1,60}):"),
)
# Plain text has no marks for a heading, but one stands alone and is in capitals or numbered.
_PLAIN_HEADING = re.compile(
    r"(?i:room|area|encounter|location|act|part|chapter) \w{1,4}\b[^.!?]{0,55}"
    r"|(\d{1,2}[.)] )?[A-Z][A-Z '’&-]{3,55}"
)
_TAGS = re.compile(r"(#[a-z][\w/-]* *)+")
_UNDERLINE = re.compile(r"={3,}|-{3,}|\*{3,}")
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=\w+:)((?:.*\n){1,100}?)---")
_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_BULLET = re.compile(r"([-*+•]|\d{1,3}[.)])\s+(\[[ x]\]\s+)?")
_COMMENT = re.compile(r"(^|\s)//.*|%%.*?%%|<!--.*?-->")
_FENCE = re.compile(r"(?:> *)*(?:```|~~~)\s*([\w-]*)")


@dataclass(frozen=True)
class Written:
    """One line, less its bullet."""

    number: int
    text: str
    is_item: bool = False
    under: str = ""
    """The smaller heading that it comes under, within its part."""
    is_heading: bool = False
    """It is that heading."""
    fence: str | None = None
    """What its block of code says that it holds, if it is in one."""
    raw: str = ""

    @property
    def is_quote(self) -> bool:
        return self.text.startswith(">") and not self.fence


@dataclass(frozen=True)
class Heading:
    number: int
    name: str
    level: int
    says_scene: str = ""
    """Such as "Scene 2: ", which is no part of the name."""

    @property
    def is_of_the_party(self) -> bool:
        return bool(_PARTY.fullmatch(self.name))

    @property
    def is_of_foes(self) -> bool:
        return is_of_foes(self.name)


@dataclass(frozen=True)
class Part:
    heading: Heading | None
    """None for what comes before the first."""
    within: str = ""
    """The name of the larger heading that it is under."""
    lines: list[Written] = field(default_factory=list)


@dataclass(frozen=True)
class Outline:
    title: str
    parts: Sequence[Part]
    properties: str = ""
    """Its front matter."""


def is_of_foes(label: str) -> bool:
    return bool(_FOES.fullmatch(label))


def outline_of(text: str, title: str, as_prose: bool) -> Outline:
    """With no headings it is one part, called `title`.

    Among commands, a smaller heading that follows some only sorts them. In prose it starts a part.
    """
    matter = _FRONT_MATTER.match(text)
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    pieces = list(_pieces(text, as_prose))
    headings = [each for each in pieces if isinstance(each, Heading)]
    formal = [each for each in headings if each.level < _INFORMAL]
    if not (formal if as_prose and len(headings) < 2 else headings):
        pieces.insert(0, Heading(1, title, 0))
    elif _is_title(*(formal if as_prose and formal else headings)):
        first = formal[0] if as_prose and formal else headings[0]
        title = first.name
        pieces.remove(first)

    parts, above, under = [Part(None)], dict[int, str](), ""
    for piece in pieces:
        if isinstance(piece, Written):
            parts[-1].lines.append(replace(piece, under=under))
        elif _only_sorts(piece, parts[-1], as_prose):
            under = piece.name
            parts[-1].lines.append(Written(piece.number, under, under=under, is_heading=True))
        else:
            above = {level: name for level, name in above.items() if level < piece.level}
            parts.append(Part(piece, next(reversed(above.values()), "")))
            above[piece.level], under = piece.name, ""
    return Outline(title, parts, matter[1] if matter else "")


def _only_sorts(heading: Heading, part: Part, as_prose: bool) -> bool:
    """Whether it is a smaller heading within that part."""
    own = part.heading
    level = own.level if own else 0
    if (_LABELS_IN_PROSE if as_prose else _LABELS).fullmatch(heading.name):
        is_only_part = as_prose and own is not None and not level
        return is_only_part or 0 < min(level, _DEEPEST) < heading.level
    if not own or level >= heading.level or heading.says_scene:
        return False
    if as_prose:
        return heading.level == _INFORMAL or own.is_of_the_party or own.is_of_foes
    return not own.is_of_the_party and any(not (e.is_quote or e.is_heading) for e in part.lines)


def _is_title(first: Heading, *others: Heading) -> bool:
    scenes = [each for each in others if not _LABELS.fullmatch(each.name)]
    above_all = scenes and all(first.level < each.level for each in scenes)
    return bool(above_all) and not (first.says_scene or first.is_of_the_party)


def _pieces(text: str, as_prose: bool) -> Iterator[Written | Heading]:
    raws = text.split("\n")
    lines = [_LINK.sub(r"\1", _COMMENT.sub("", clean(line))).strip() for line in raws]
    is_plain = as_prose and not any(line.startswith("# ") or line[:2] == "##" for line in lines)
    fence: str | None = None
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        if marker := _FENCE.match(line):
            fence = marker[1].lower() if fence is None else None
        elif fence and as_prose and line:
            yield Written(number, line, fence=fence, raw=raws[number - 1])
        elif line and not _UNDERLINE.fullmatch(line):
            is_alone = number == 1 or not lines[number - 2]
            yield _piece(number, line, below, is_alone, is_plain, as_prose)


def _piece(
    number: int, line: str, below: str, is_alone: bool, is_plain: bool, as_prose: bool
) -> Written | Heading:
    bullet = _BULLET.match(line)
    written = Written(number, line[bullet.end() if bullet else 0 :].strip("`"), bool(bullet))
    if line.startswith(">") or (as_prose and _TAGS.fullmatch(line)):
        return written
    marked = next(filter(None, (each.fullmatch(line) for each in _HEADINGS)), None)
    hashes = marked and marked.groupdict().get("level")
    if as_prose and marked and not hashes and (bullet or len(marked["name"].split()) > 5):
        marked = None  # It leads into a list, or is a sentence in bold.
    # Dashes under a phrase only rule it off.
    underlined = below[:1] != "*" and _UNDERLINE.fullmatch(below) and is_alone
    underlined = underlined and not (as_prose and (len(line) > 60 or line.endswith(".")))
    stands_out = is_plain and is_alone and _PLAIN_HEADING.fullmatch(line.rstrip(":"))
    says_scene = _SCENE.match(line) and not (as_prose and line.endswith("."))
    if not (marked or underlined or stands_out or says_scene):
        return written

    name = (marked["name"] if marked else line).strip("*_: ")
    if hashes:
        level = len(hashes)
    elif underlined:
        level = 2 if below.startswith("-") else 1
    else:
        level = _DEEPEST if stands_out else _INFORMAL
    if scene := _SCENE.match(name):
        name, level = name[scene.end() :], min(level, _DEEPEST)
    return Heading(number, name, level, scene[0] if scene else "")
