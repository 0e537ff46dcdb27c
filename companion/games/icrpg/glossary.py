"""Everything that a GM can ask about, by every name that it goes by."""

from collections.abc import Iterator, Sequence
from functools import cache

from companion.common.wording import joined, plural
from companion.games.icrpg import bestiary
from companion.games.icrpg.book import BOOK, Gear, HeroClass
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
    for hero_class in BOOK.classes.values():
        yield [plural(hero_class.name)], _of_class(hero_class)
    for form in BOOK.forms.values():
        yield [plural(form.name)], Article(form.name, form.page, form.text, kind="bio-form")
    for creature in {each.name: each for each in BOOK.creatures.values()}.values():
        doings = bestiary.doings(creature, creature.habits)
        figures, habits = [bestiary.stat_line(creature.name, {})], [*doings, creature.ours]
        names = [*creature.also, *map(plural, (creature.name, *creature.also))]
        yield (
            names,
            Article(
                creature.name, creature.page, creature.text, figures, "creature", habits=habits
            ),
        )
    for gear in BOOK.gear:
        yield gear.also, _of_gear(gear)
    for tag in BOOK.tags:
        yield (), Article(tag["name"], tag["page"], tag["text"], kind="weapon tag")


def _of_class(hero_class: HeroClass) -> Article:
    rewards = [
        ("Starter", hero_class.starter),
        *(("Milestone", reward) for reward in hero_class.milestones),
        ("Quest", hero_class.quest),
    ]
    more = [f"{kind}: {gear.name}. {gear.text}" for kind, gear in rewards]
    advice = f"Suggested gear: {', '.join(hero_class.advice)}."
    return Article(
        hero_class.name,
        hero_class.page,
        hero_class.text,
        [*more, advice],
        f"{hero_class.world} class",
    )


def _of_gear(gear: Gear) -> Article:
    tags = f"Tags: {', '.join(gear.tags)}." if gear.tags else ""
    more, kind = [joined(tags, gear.ours)], f"{gear.type}, {gear.source}"
    return Article(gear.name, gear.page, gear.text, more, kind, gear.entry)
