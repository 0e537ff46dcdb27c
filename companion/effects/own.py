"""A campaign's own definitions, read as features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from companion.effects.effect import Effect
from companion.effects.feature import Feature, FeatureKind
from companion.effects.notation import parse, with_declared
from companion.effects.settings import NewRoll, TableSwap
from companion.effects.words import EffectWords
from companion.scene import Definition, Figure

_Feature = TypeVar("_Feature", bound=Feature)


@dataclass(frozen=True)
class OwnFeatures:
    definitions: tuple[Definition, ...]
    books_words: EffectWords

    @cached_property
    def words(self) -> EffectWords:
        return with_declared(self.books_words, (each.does for each in self.definitions))

    def effect(self, wording: str) -> Effect:
        return parse(wording, self.words)

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._by_key.values())

    def named(self, name: str, of: str = "") -> Feature | None:
        return self._by_key.get((of.casefold(), name.casefold()))

    def of(self, creature: str) -> list[Feature]:
        return [each for each in self if each.of and each.of.casefold() == creature.casefold()]

    def in_place_of(self, feature: _Feature) -> _Feature:
        """The book's feature, with the GM's effect if they have given it one."""
        if not (self.definitions and (own := self.named(feature.name, feature.of))):
            return feature
        text = own.text or own.effect.wording
        return replace(feature, kind=own.kind, effect=own.effect, text=text, ours="", is_own=True)

    @cached_property
    def house_rules(self) -> Sequence[Feature]:
        return [each for each in self if each.kind is FeatureKind.HOUSE_RULE]

    @cached_property
    def efforts(self) -> Sequence[Figure]:
        return [each for each in self.words.efforts if each not in self.books_words.efforts]

    @cached_property
    def rolls(self) -> dict[Figure, NewRoll]:
        return {roll.stat: roll for each in self for roll in each.effect.every(NewRoll)}

    def table_for(self, name: str) -> str:
        """The GM's table that stands in for one of ours, or else that one."""
        swaps = (swap for each in self.house_rules for swap in each.effect.every(TableSwap))
        return next((swap.theirs for swap in swaps if swap.ours.lower() == name.lower()), name)

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Feature]:
        return {
            each.key: Feature(
                each.name,
                FeatureKind(each.kind),
                self.effect(each.does),
                each.text,
                of=each.of,
                is_own=True,
            )
            for each in self.definitions
        }
