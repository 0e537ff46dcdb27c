"""The commands' examples, written with the names in play in place of the sample ones."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice, product
from typing import TypeAlias

from companion.commands.session.context import AnyRule
from companion.common.errors import Refusal
from companion.common.wording import plural
from companion.language import Language
from companion.language.words import key, split
from companion.scene import Actor, Scene
from companion.scene.state import Role, Timer

# An example may use these names, and no others, for what must already be in the scene.
_SAMPLE_ACTORS: Mapping[Role, tuple[str, ...]] = {
    "hero": ("Krodar", "Reyna", "Tobin", "Jinx", "Gideon", "Mara"),
    "foe": ("goblin", "ogre", "raider", "scientist"),
    "obstacle": ("door",),
    "vehicle": ("hypercar", "dredge"),
}
_SAMPLE_TIMER = "flood"
_MOST_OF_A_KIND = 3
_LISTS_OF_THE_SCENE = ("ACTOR_NAME", "HERO_NAME", "FOE_NAME", "CROWD_NAME", "TIMER_NAME")
_MOST_STAND_INS = 4
_MOST_TRIES = 12


@dataclass(frozen=True)
class _Crowd:
    kind: str

    @property
    def name(self) -> str:
        return f"all {plural(self.kind)}"


_Named: TypeAlias = Actor | _Crowd | Timer


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    sample: _Named


@dataclass(frozen=True)
class Examples:
    """For one scene. Only what the players know of is named."""

    language: Language
    scene: Scene
    said: Collection[str] = ()
    """Plain words. Whoever they name is used first."""

    def usable(self, rule: AnyRule, example: str) -> str | None:
        """The example as it can be said in this scene, if it can."""
        tries = islice(self._versions(rule, example), _MOST_TRIES)
        return next((text for text in tries if _reads_as(self.language, text, rule)), None)

    def shown(self, rule: AnyRule, example: str) -> str:
        """The same, but a sample name stays where the scene has nobody to take its place."""
        if not _mentions(example):
            return example
        return self.usable(rule, example) or next(self._versions(rule, example), example)

    def _versions(self, rule: AnyRule, example: str) -> Iterator[str]:
        mentions = _mentions(example)
        if mentions and self._with_nobody.read(example):
            # The goblins of "add 3 goblins" are new ones. A note may well be about a hero.
            mentions = [each for each in mentions if _is_hero(each.sample)]
        for chosen in product(*(self._stand_ins(each.sample) for each in mentions)):
            if len({_name(each) for each in chosen}) == len(chosen):
                yield _rewritten(example, mentions, chosen)

    def _stand_ins(self, sample: _Named) -> list[_Named]:
        """The likeliest first, and the sample itself last."""

        def rank(each: _Named) -> tuple[bool, bool]:
            was_said = all(word in self.said for word in key(_name(each)))
            return not was_said, _name(each) != _name(sample)

        return [*sorted(self._alike(sample), key=rank)[:_MOST_STAND_INS], sample]

    def _alike(self, sample: _Named) -> list[_Named]:
        known = self.scene.as_known
        if isinstance(sample, Timer):
            return [each for each in known.timers if each.name and not each.secret]
        present = [actor for actor in known.actors if not actor.gone]
        if isinstance(sample, Actor):
            return [actor for actor in present if actor.role == sample.role]
        kinds = [actor.kind for actor in present if actor.role == "foe"]
        return list(map(_Crowd, sorted(dict.fromkeys(kinds), key=kinds.count, reverse=True)))

    @cached_property
    def _with_nobody(self) -> Language:
        vocabulary = self.language.vocabulary
        lists = {**vocabulary.lists, **{terminal: {} for terminal in _LISTS_OF_THE_SCENE}}
        return replace(self.language, vocabulary=replace(vocabulary, lists=lists))


def without_names(example: str) -> str:
    for mention in reversed(_mentions(example)):
        example = example[: mention.start] + example[mention.end :]
    return example


def _reads_as(language: Language, text: str, rule: AnyRule) -> bool:
    try:
        readings = language.read(text) or language.read(text, stretch=True)
    except Refusal:
        return False
    return bool(readings) and all(rule.matches(each.clauses[0].command) for each in readings)


def _mentions(example: str) -> list[_Mention]:
    """The longest sample name at each place, from left to right."""
    words, plain, samples = split(example), key(example), _samples()
    found, start = [], 0
    while start < len(words):
        ends = range(len(words), start, -1)
        end = next((end for end in ends if plain[start:end] in samples), None)
        if end:
            sample = samples[plain[start:end]]
            found.append(_Mention(words[start].start, words[end - 1].end, sample))
        start = end or start + 1
    return found


@cache
def _samples() -> dict[tuple[str, ...], _Named]:
    """Each way that an example may refer to one of the sample names."""
    found: dict[str, _Named] = {_SAMPLE_TIMER: Timer(0, _SAMPLE_TIMER, 1, "rounds", 1)}
    for role, kinds in _SAMPLE_ACTORS.items():
        for kind in kinds:
            found[kind] = Actor(0, role, kind, None, {})
    for kind in _SAMPLE_ACTORS["foe"]:
        several = tuple(Actor(n, "foe", kind, n, {}) for n in range(1, _MOST_OF_A_KIND + 1))
        found |= {actor.name: actor for actor in several}
        found[plural(kind)] = found[_Crowd(kind).name] = _Crowd(kind)
    return {key(said): named for said, named in found.items()}


def _rewritten(example: str, mentions: list[_Mention], chosen: tuple[_Named, ...]) -> str:
    for mention, named in reversed(list(zip(mentions, chosen, strict=True))):
        if _name(named) == _name(mention.sample):
            continue
        before, after = example[: mention.start], example[mention.end :]
        if isinstance(named, Actor) and (named.number or named.nickname):
            before = before.removesuffix("the ")  # Nobody says "the goblin 2".
        example = before + _name(named) + after
    return example


def _name(named: _Named) -> str:
    return named.reference if isinstance(named, Timer) else named.name


def _is_hero(named: _Named) -> bool:
    return isinstance(named, Actor) and named.role == "hero"
