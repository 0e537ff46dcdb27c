"""A file of the GM's own weapons, spells, actions and house rules. docs/effects.md has its form."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from companion.commands.effects.defining import described, require_readable
from companion.common import limits
from companion.common.wording import counted
from companion.conversation import Conversation
from companion.effects import BadEffect, Effect, FeatureKind
from companion.effects.notation import parse, with_declared
from companion.effects.settings import TableSwap
from companion.effects.steps import Draw
from companion.importing.listing import Unclear, line
from companion.importing.report import Report
from companion.importing.sources import Source
from companion.language.words import clean
from companion.rules import Game, Outcome
from companion.scene import Definition, Scene
from companion.scene.events import Defined

_HEADING = re.compile(r"\s{0,3}#{1,6}\s*(?P<title>.*)")
_MARKS = re.compile(r"^\s*[-*•]\s+(?=\D)|`|\*\*|\.\s*$")
_KINDS = {each.replace("_", " "): each for each in FeatureKind} | {"tribute": FeatureKind.SPELL}
_OF_A_CREATURE = (FeatureKind.ACTION, FeatureKind.TRAIT)


@dataclass
class _Section:
    number: int
    """Of its heading's line."""
    label: str
    """What comes before the colon: "Weapon", "Ogre action"."""
    name: str
    description: list[str] = field(default_factory=list)
    statements: dict[int, str] = field(default_factory=dict)
    """By the numbers of their lines."""

    @property
    def wording(self) -> str:
        return "\n".join(self.statements.values())

    @property
    def kind(self) -> FeatureKind | None:
        last = _KINDS.get(self.label.rpartition(" ")[2].lower())
        return _KINDS.get(self.label.lower()) or (last if last in _OF_A_CREATURE else None)

    @property
    def creature(self) -> str:
        whose = self.label.rpartition(" ")[0] if self.kind in _OF_A_CREATURE else ""
        return re.sub(r"['’]s$", "", whose)

    def line_of(self, fault: BadEffect) -> str:
        numbers = list(self.statements)
        return line(numbers[min(fault.line, len(numbers)) - 1])


def are_in(source: Source) -> bool:
    """Whether most of its headings, the title aside, name a kind and then an entry."""
    sections = _sections(source.lines)
    entries = [each for each in sections if each.kind and each.name]
    return bool(entries) and 2 * len(entries) >= len(sections) - 1


def take(
    source: Source,
    trial: Conversation,
    open_campaign: Callable[[Game], Conversation],
    games: Sequence[Game],
    report: Report,
) -> None:
    """A campaign that is new is started in the first game whose words the file uses."""
    sections = _sections(source.lines)
    if not any(each.kind for each in sections):
        raise Unclear('I found no entry in it. Each has a heading, such as "## Weapon: Frost Axe".')
    if len(sections) > limits.OWN_ENTRIES:
        raise Unclear(f"A campaign can have {limits.OWN_ENTRIES:,} entries of your own at most.")
    tries = []
    for game in games if trial.journal.path is None else [trial.game]:
        scene = trial.scene if game is trial.game else game.opening
        tables = trial.library.contents(game).tables
        tries.append(list(_faults(sections, game, scene, tables)))
        if not tries[-1]:
            _keep(sections, source, game, open_campaign, report)
            return
    report.refuse(*min(tries, key=len))


def _sections(lines: Sequence[str]) -> list[_Section]:
    sections: list[_Section] = []
    for number, text in enumerate(lines, start=1):
        if heading := _HEADING.fullmatch(text):
            label, _, name = clean(heading["title"]).replace("*", "").partition(":")
            sections.append(_Section(number, label.strip(), name.strip(" #")))
        elif sections and text.lstrip().startswith(">"):
            sections[-1].description.append(clean(text.lstrip(" >")))
        elif sections and (statement := _MARKS.sub("", text).strip()) and "```" not in text:
            sections[-1].statements[number] = statement
    return sections


def _faults(
    sections: Sequence[_Section], game: Game, scene: Scene, tables: Collection[str]
) -> Iterator[str]:
    words = game.rulebook.own(scene).words
    for each in (each for each in sections if each.kind):
        with suppress(BadEffect):  # It is reported in its turn.
            words = with_declared(words, [each.wording])
    seen: dict[tuple[str, str], int] = {}
    for each in sections:
        if fault := _fault_of_heading(each, seen):
            yield f"{line(each.number)}: {fault}"
        elif each.kind:
            try:
                effect = parse(each.wording, words)
            except BadEffect as bad:
                yield f"{each.line_of(bad)}: {each.name}. {bad}"
                continue
            for table in _tables_missing(effect, tables):
                yield f"{line(each.number)}: {each.name}. There is no table called {table}."


def _fault_of_heading(section: _Section, seen: dict[tuple[str, str], int]) -> str:
    """One with no colon only divides the file up, and what is under it is a remark."""
    if not section.kind:
        close = get_close_matches(section.label.lower(), _KINDS, 1)
        advice = f" Did you mean {close[0]}?" if close else ""
        is_a_title = not section.name or (section.number == 1 and not close)
        return "" if is_a_title else f'"{section.label}" is no kind of entry.{advice}'
    if not section.name:
        return f'Give it a name: "{section.label}: Frost Axe".' if section.statements else ""
    if section.kind in _OF_A_CREATURE and not section.creature:
        return f'Say whose it is: "Ogre {section.label.lower()}: {section.name}".'
    if len(section.name) > limits.NAME_CHARACTERS:
        return f"A name can be {limits.NAME_CHARACTERS} characters at most."
    if not section.statements:
        return f'{section.name} has no effect. For one with no rules, write "story".'
    first = seen.setdefault((section.creature.casefold(), section.name.casefold()), section.number)
    return f"{section.name} is on {line(first)} already." if first != section.number else ""


def _tables_missing(effect: Effect, tables: Collection[str]) -> list[str]:
    swapped = (name for each in effect.within(TableSwap) for name in (each.ours, each.theirs))
    named = (*swapped, *(each.table for each in effect.within(Draw)))
    known = {name.casefold() for name in tables}
    return [name for name in named if name.casefold() not in known]


def _keep(
    sections: Sequence[_Section],
    source: Source,
    game: Game,
    open_campaign: Callable[[Game], Conversation],
    report: Report,
) -> None:
    definitions = tuple(
        Definition(
            each.name,
            each.kind,
            each.wording,
            game.rulebook.filed_as(each.creature),
            " ".join(each.description),
        )
        for each in sections
        if each.kind and each.name
    )

    def defined(scene: Scene) -> Outcome:
        require_readable(game.rulebook, scene, definitions)
        kept = f"{counted(len(definitions), 'entry')} of your own kept."
        return Outcome(kept, [Defined(definitions)], undo_as="importing rules")

    with closing(open_campaign(game)) as campaign:
        campaign.enact(f"import {clean(source.path.name)}", defined)
        kept = f"{counted(len(definitions), 'entry')} for the campaign {campaign.name}."
        report.add(kept, map(described, definitions))
    report.is_for_the_campaign = True
    report.hint = "To see them all, say: list my rules"
