"""Everything that a GM can ask about, by every name that it goes by."""

from collections.abc import Iterator, Sequence
from functools import cache

from companion.common.wording import counted, joined, plural
from companion.games.vast_grimm import bestiary, ships
from companion.games.vast_grimm.book import BOOK, Creature, HeroClass, Thing
from companion.games.vast_grimm.presentation import describe_draft
from companion.rules import Article
from companion.rules.glossary import indexed


@cache
def glossary() -> dict[str, list[Article]]:
    """Where a name is shared, a rule comes first."""
    return indexed(_articles())


def _articles() -> Iterator[tuple[Sequence[str], Article]]:
    for rule in BOOK.rules:
        more = [rule.get("more", ""), rule.get("ours", "")]
        yield rule.get("also", ()), Article(rule["name"], rule["page"], rule["text"], more, "rule")
    for calling in BOOK.classes.values():
        yield [calling.short, plural(calling.short), *calling.also], _of_class(calling)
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
    for skill in BOOK.skillz.values():
        yield (), Article(skill.name, skill.page, skill.text, [skill.ours], "skill")
    for name, symptom in BOOK.symptoms.items():
        yield (), Article(symptom.name, symptom.page, symptom.text, [symptom.ours], name)


def _of_class(calling: HeroClass) -> Article:
    shifts = [f"{ability.upper()} 3d6{shift:+}" for ability, shift in calling.shift.items()]
    arms = {"weapon": calling.weapon_die, "armor": calling.armor_die}
    dice = [f"{kind} d{sides}" for kind, sides in arms.items() if sides]
    figures = [f"HP toughness + d{calling.hp}", f"d{calling.favors} favors", *shifts, *dice]
    more = [f"{', '.join(figures)}.", *_listing(f"{calling.short} skillz"), calling.ours]
    return Article(calling.name, calling.page, calling.text, more, "class")


def _of_creature(creature: Creature) -> Article:
    sheet = f"{creature.name}: {bestiary.stat_line(creature.name, {})}."
    habits = bestiary.doings(creature)
    return Article(creature.name, creature.page, creature.text, [sheet], "creature", habits=habits)


def _of_thing(thing: Thing) -> Article:
    cost = f"It costs {counted(thing.credits, 'credit')}." if thing.credits else ""
    sheet = describe_draft(ships.drafted(thing, thing.name)) if thing.ship else ""
    text = joined(thing.text, cost) or "It is what it sounds like."
    return Article(thing.name, thing.page, text, [sheet, thing.ours], thing.source, thing.entry)


def _listing(table: str) -> list[str]:
    kind = table.split()[-1].capitalize()
    return [f"{kind} {each.roll}, {each.name}: {each.written}" for each in BOOK.entries(table)]
