"""Everything that a GM can ask about, by every name that it goes by."""

from collections.abc import Iterator, Sequence
from functools import cache

from companion.common.wording import counted, joined, plural
from companion.games.vast_grimm import bestiary, ships
from companion.games.vast_grimm.book import BOOK, Creature, Thing
from companion.games.vast_grimm.presentation import describe_draft
from companion.rules import Article
from companion.rules.glossary import indexed
from companion.tables import Entry


@cache
def glossary() -> dict[str, list[Article]]:
    """Where a name is shared, a rule comes first."""
    return indexed(_articles())


def _articles() -> Iterator[tuple[Sequence[str], Article]]:
    for rule in BOOK.rules:
        more = [rule.get("more", ""), rule.get("ours", "")]
        yield rule.get("also", ()), Article(rule["name"], rule["page"], rule["text"], more, "rule")
    for entry in BOOK.classes.values():
        short = entry.facts["short"]
        yield [short, plural(short), *entry.facts.get("also", ())], _of_class(entry)
    for entry in BOOK.entries("würms"):
        more = [
            line for kind in ("pains", "pleasures") for line in _listing(f"{entry.name} {kind}")
        ]
        yield entry.facts["also"], Article(entry.name, entry.page, entry.text, more, "würm")
    for creature in {each.name: each for each in BOOK.creatures.values()}.values():
        yield (
            [*creature.also, *map(plural, (creature.name, *creature.also))],
            _of_creature(creature),
        )
    for thing in BOOK.things.values():
        yield thing.also, _of_thing(thing)
    for entry in BOOK.skillz.values():
        yield (), Article(entry.name, entry.page, entry.written, [entry.ours], "skill")
    for name, entry in BOOK.symptoms.items():
        yield (), Article(entry.name, entry.page, entry.written, [entry.ours], name)


def _of_class(entry: Entry) -> Article:
    facts = entry.facts
    shifts = [
        f"{ability.upper()} 3d6{shift:+}" for ability, shift in facts.get("shift", {}).items()
    ]
    dice = [
        f"{kind} d{facts[f'{kind}_die']}" for kind in ("weapon", "armor") if f"{kind}_die" in facts
    ]
    figures = [f"HP toughness + d{facts['hp']}", f"d{facts['favors']} favors", *shifts, *dice]
    more = [f"{', '.join(figures)}.", *_listing(f"{facts['short']} skillz"), entry.ours]
    return Article(entry.name, entry.page, entry.text, more, "class")


def _of_creature(creature: Creature) -> Article:
    sheet = f"{creature.name}: {bestiary.stat_line(creature.name, {})}."
    habits = bestiary.doings(creature)
    return Article(creature.name, creature.page, creature.text, [sheet], "creature", habits=habits)


def _of_thing(thing: Thing) -> Article:
    cost = f"It costs {counted(thing.credits, 'credit')}." if thing.credits else ""
    sheet = describe_draft(ships.drafted(thing, thing.name)) if "ship" in thing.facts else ""
    text = joined(thing.text, cost) or "It is what it sounds like."
    return Article(thing.name, thing.page, text, [sheet, thing.ours], thing.source, thing.entry)


def _listing(table: str) -> list[str]:
    kind = table.split()[-1].capitalize()
    return [f"{kind} {each.roll}, {each.name}: {each.written}" for each in BOOK.entries(table)]
