"""What the panels say: the scene's notes, the foes' actions and a hero's sheet.

All of it is `Content` and never markup, so that whatever the GM wrote stays text.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from textual.content import Content

from companion.commands.effects import lasting
from companion.common.wording import joined, sentence
from companion.effects import Feature, FeatureKind
from companion.effects.rulebook import uses_gone
from companion.prep.adventure import Section
from companion.rules import Game
from companion.scene import Actor, Item, Scene

_HEADING = "bold $accent"


@dataclass(frozen=True)
class Page:
    title: str
    body: Content
    is_empty: bool = False
    """Its body only says that there is nothing to show."""


def notes_page(prep: Section | None) -> Page:
    if prep is None:
        return _empty("Notes", 'This scene has no prep. "List scenes" shows those that do.')
    title = f"{prep.name}, page {prep.page}" if prep.page else prep.name
    parts = []
    if prep.read_aloud:
        text = Content.styled("\n\n".join(prep.read_aloud), "italic $text-warning")
        parts.append(_lines([Content.styled("Read aloud", _HEADING), text]))
    if prep.notes:
        text = Content("\n\n".join(prep.notes))
        parts.append(_lines([Content.styled("For your eyes", _HEADING), text]))
    if not parts:
        return _empty(title, "This scene has no notes.")
    return Page(title, _paragraphs(parts))


def foes_page(game: Game, scene: Scene) -> Page:
    """Lists once each kind that is still standing, with any obstacle or vehicle that can act."""
    alike: dict[tuple[str, ...], list[Actor]] = defaultdict(list)
    for actor in scene.actors:
        if actor.is_of_the_party or actor.gone:
            continue
        features = _held(game, scene, actor)
        if features or actor.role == "foe":
            alike[actor.kind, *(each.name for each in features)].append(actor)
    if not alike:
        return _empty("Foes", "No foes are in play.")
    return Page("Foes", _paragraphs(_stat_block(game, scene, each) for each in alike.values()))


def sheet_page(game: Game, scene: Scene, hero: Actor | None) -> Page:
    if hero is None:
        return _empty("Sheet", 'There are no heroes yet. Try "add hero Mira".')
    known = scene.seems(hero).conditions
    conditions = [
        text if name in known else f"{text} (secret)"
        for name, text in lasting.describe(hero).items()
    ]
    counts = [f"{name} {value}" for name, value in game.sheet.counts(hero)]
    lines = [Content(game.presentation.sheet(scene, hero))]
    if conditions or counts:
        lines.append(Content.styled("; ".join([*conditions, *counts]), "$text-warning"))

    carried = {game.rulebook.of_item(scene, item).name for item in hero.items}
    abilities = [each for each in _held(game, scene, hero) if each.name not in carried]
    if abilities:
        lines.append(Content.styled("Abilities", _HEADING))
        lines += (_feature(each, _uses_left(each, hero)) for each in abilities)
    if hero.items:
        lines.append(Content.styled("Carries", _HEADING))
        lines += (_item(game, scene, hero, item) for item in hero.items)
    return Page(hero.name, _lines(lines))


def _held(game: Game, scene: Scene, actor: Actor) -> list[Feature]:
    """Each feature once, with actions ahead of traits."""
    by_name: dict[str, Feature] = {}
    for feature in game.rulebook.held(scene, actor):
        by_name.setdefault(feature.name, feature)
    return sorted(by_name.values(), key=lambda each: each.kind is FeatureKind.TRAIT)


def _stat_block(game: Game, scene: Scene, alike: list[Actor]) -> Content:
    first = alike[0]
    heading, figures = first.name, game.presentation.sheet(scene, first)
    if len(alike) > 1:
        heading, figures = f"{first.kind} ({len(alike)})", f"{first.name}: {figures}"
    if turn := game.presentation.turn(first):
        figures = f"{figures.rstrip('.')}. {turn}"
    features = (_feature(each) for each in _held(game, scene, first))
    return _lines(
        [Content.styled(sentence(heading), _HEADING), Content.styled(figures, "dim"), *features]
    )


def _item(game: Game, scene: Scene, hero: Actor, item: Item) -> Content:
    feature = game.rulebook.of_item(scene, item)
    return _feature(
        feature,
        "equipped" if item.equipped else "",
        "secret" if item.secret else "",
        _uses_left(feature, hero, item),
    )


def _uses_left(feature: Feature, hero: Actor, item: Item | None = None) -> str:
    if not feature.limit or not (gone := uses_gone(feature, hero, item)):
        return ""
    return f"{max(feature.limit.count - gone, 0)} of {feature.limit.count} left"


def _feature(feature: Feature, *remarks: str) -> Content:
    line = Content.styled(feature.name, "bold")
    if any(remarks):
        line += Content.styled(f" ({', '.join(filter(None, remarks))})", "italic")
    if text := joined(feature.text or feature.effect.wording, feature.ours):
        line += Content(f": {text}")
    return line


def _empty(title: str, reason: str) -> Page:
    return Page(title, Content.styled(reason, "dim"), is_empty=True)


def _lines(lines: Iterable[Content]) -> Content:
    return Content("\n").join(lines)


def _paragraphs(paragraphs: Iterable[Content]) -> Content:
    return Content("\n\n").join(paragraphs)
