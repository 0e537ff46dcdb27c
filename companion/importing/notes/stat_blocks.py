"""A creature's or a hero's stat block, from wherever it came, as phrases and actions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.common import limits
from companion.common.wording import indefinite, joined, singular
from companion.effects import BadEffect, FeatureKind
from companion.effects.notation import parse
from companion.importing.notes.figures import DICE, Figures, figures_in
from companion.language import Language, Value
from companion.language.words import key
from companion.rules import Game
from companion.scene import Definition

_NAMED = re.compile(
    r"(?:\*{1,3}(?P<bold>[^*]+?)[:.]?\*{1,3}(?!\*)|(?P<plain>[^\W\d][\w'’ -]*?(?:, the [\w ]+?)?))"
    r"\s*(?P<rest>(?:[:(–—|,]|- |(?<=\*)|(?<= )(?=HP \d)).*)"
)
_LONGEST_NAME = 5
_BREAKS = re.compile(r"(?:[;|·\n]|[.,](?= |$))(?![^()]*\))")
_ACTION_NAME = re.compile(
    r"[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,3}?"
    r"(?= *[:(–—]| -| \d| d\d|$| (?:always|does|deals|for)\b)"
)
_ACTIONS_LABEL = re.compile(r"(?i)^\W*(?:attacks?|actions?|weapons?)\s*:\s*")
_NO_ACTION = re.compile(
    r"(?i)(armou?r|hp|hit points|loot|drops|treasure|numbers?|appearing|special)$"
)
_NO_PLAIN_ATTACK = re.compile(
    r"(?i)\b(check|save|test|dr ?\d+|heals?|regains?|regenerat\w+|summons?"
    r"|rounds?|every|all|if|when)\b"
)
_AT_RANGE = re.compile(r"(?i)\b(far|ranged?|bow|crossbow|sling|gun|pistol|rifle|blaster|spit)\b")
_PLAYER = re.compile(
    r"\((?:played by |player:? )?([A-Z][\w'’-]*)\)|(?i:played by|player:) ([A-Z][\w'’-]*)"
)
_GEAR_LABEL = re.compile(
    r"(?i)\b(?:gear|equipment|items|inventory|loot|spells|powers|tributes|carries|weapons?)\s*:"
)
_A_MEASURE = re.compile(r"(?i)^\d+ ?(?:ft\.?|feet|foot|['’])(?: of)? ")


@dataclass(frozen=True)
class StatBlock:
    line: int
    name: str
    text: str
    """All that is said of it, figures and all."""
    actions: Mapping[str, str] = field(default_factory=dict)
    """Any that its source lists apart, by name."""


@dataclass(frozen=True)
class OwnCreature:
    line: int
    name: str
    phrase: str
    """Keeps its figures."""
    actions: Sequence[Definition]


def plain(text: str) -> str:
    """Less Markdown's emphasis and links."""
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    return re.sub(r"\*{1,3}(?=\S)|(?<=\S)\*{1,3}|__|==|`|(?<!\w)_(?=\w)|(?<=\S)_(?!\w)", "", text)


def named_block(line: int, text: str) -> StatBlock | None:
    """A line that opens with a name: "**Ogdru Monk** - 1 HP"."""
    if not (match := _NAMED.fullmatch(text)):
        return None
    name, rest = plain(match["bold"] or match["plain"]).strip(), plain(match["rest"])
    name, aside, more = name.partition(" (")
    is_a_name = name[:1].isalpha() and len(name.split()) <= _LONGEST_NAME
    return StatBlock(line, name, f"{aside}{more}{rest}".strip(" :–—|,-")) if is_a_name else None


def as_a_creature(block: StatBlock, game: Game) -> OwnCreature | None:
    """None if it has no figures. What is no plain attack is kept as a trait, for the screen."""
    figures = figures_in(re.sub(r"(?i)\bno armou?r\b", ";", block.text), game)
    if not figures.values:
        return None
    kind = game.rulebook.filed_as(block.name)
    books = {key(e.name) for group in game.rulebook.book().values() for e in group if e.of == kind}
    listed = (f"{name}: {text}" for name, text in block.actions.items())
    fragments = [*listed, *_BREAKS.split(figures.rest)]
    attacks = {each.name: each for each in _attacks(fragments, kind, game)}
    actions = [each for each in attacks.values() if key(each.name) not in books]
    others = (f"{name}: {text}" for name, text in block.actions.items() if name not in attacks)
    if len(re.findall(r"[^\W\d]+", figures.rest)) or block.actions.keys() - attacks.keys():
        said = joined(block.text, *others)[: limits.ENTRY_CHARACTERS]
        actions.append(Definition("Your notes", FeatureKind.TRAIT, "story", kind, said))
    phrase = f"creature {block.name.partition(',')[0]} with {_fit_for_a_foe(figures, game)}"
    return OwnCreature(block.line, kind, phrase, actions)


def _fit_for_a_foe(figures: Figures, game: Game) -> str:
    """Another game's armor class is no tier, and a stat block may give one beside the rest."""
    values = {name: n for name, n in figures.values.items() if name != "armor tier" or n <= 3}
    return Figures(values, "").phrase


def _attacks(fragments: Sequence[str], kind: str, game: Game) -> Iterator[Definition]:
    words = game.rulebook.words
    efforts = [each.spoken.removesuffix(" effort") for each in words.efforts]
    for fragment in (_ACTIONS_LABEL.sub("", each).strip(" -–—") for each in fragments):
        if not (name := _ACTION_NAME.match(fragment)) or _NO_ACTION.match(name[0]):
            continue
        rest = fragment[name.end() :]
        amount = re.search(rf"(?i)\b(?:{'|'.join([DICE, *efforts])})\b", rest)
        if amount and not _NO_PLAIN_ATTACK.search(rest):
            reach = "at range; " if _AT_RANGE.search(fragment) else ""
            does = f"roll to hit; {reach}deals {amount[0].lower()}"
            with suppress(BadEffect):
                parse(does, words)
                title = name[0][0].upper() + name[0][1:]
                yield Definition(title, FeatureKind.ACTION, does, kind, fragment)


def as_a_hero(block: StatBlock, game: Game, language: Language) -> tuple[list[str], bool]:
    """The phrases that seat them, and whether those leave any of its words out."""
    lists, name = language.vocabulary.lists, block.name
    player = _PLAYER.search(block.text)
    figures = figures_in(_PLAYER.sub(";", block.text), game)
    rest, callings = re.sub(r"(?i)\b(class|race|(bio-?)?form|level \d+)\b:?", "", figures.rest), []
    for terminal in ("FORM_NAME", "CLASS_NAME"):
        rest, found = _without_one_of(lists.get(terminal, {}), rest)
        callings += [found] if found else []
    calling = f", {indefinite(' '.join(callings))}" if callings else ""
    phrases = [
        joined(f"add hero {name}{calling}", f"with {figures.phrase}" if figures.values else "")
    ]
    phrases += [f"{player[1] or player[2]} plays {name}"] if player else []

    things = [
        each.strip(" :–—-()") for each in re.split(r"[;,.|\n]| and ", _GEAR_LABEL.sub(";", rest))
    ]
    things = [_A_MEASURE.sub("", each) for each in things if re.search(r"[^\W\d]", each)]
    known = set(map(key, lists.get("ITEM_NAME", ())))
    # "Brave, stupid" is no pack, so a list is gear only if it says so or we know some of it.
    is_gear = _GEAR_LABEL.search(rest) or any(key(each) in known for each in things)
    carried = [each for each in things if is_gear and len(each.split()) <= _LONGEST_NAME]
    phrases += [f"give {name} {_with_an_article(each)}" for each in carried]
    return phrases, len(carried) < len(things)


def _with_an_article(thing: str) -> str:
    if re.match(r"(?i)\d|(an?|the) ", thing):
        return thing
    return indefinite(thing) if singular(thing) == thing else f"the {thing}"


def _without_one_of(names: Mapping[str, Value], text: str) -> tuple[str, str]:
    """Takes the first of them out of the opening fragments, where a calling is given."""
    for said in sorted(names, key=len, reverse=True):
        found = re.search(rf"(?i)\b{re.escape(said)}\b(?!['’])", text)
        if found and not _GEAR_LABEL.search(text[: found.start()]):
            return text[: found.start()] + text[found.end() :], said
    return text, ""
