"""Putting a wound into words. What causes one, and what comes of it, is each game's own affair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.common.wording import aside, joined, sentence
from companion.rules import Outcome
from companion.scene import Actor
from companion.scene.events import Wounded


@dataclass(frozen=True)
class Wound:
    victim: Actor
    amount: int
    left: int
    fate: str
    """What reaching 0 makes of the victim."""
    veiled: bool
    effects: Outcome = field(default_factory=Outcome)
    """The facts, and anything more that is to be said."""
    noun: str = "damage"
    qualifier: str = ""

    @property
    def summary(self) -> str:
        return f"{self.victim.name} takes {self.amount}"

    @property
    def result(self) -> str:
        if not self.left:
            return f" and is {self.fate}."
        return aside(f", {self.left} left", self.veiled) + "."

    @property
    def taken(self) -> Outcome:
        """'Krodar takes 4, 6 left.'"""
        return self.told(sentence(joined(self.summary, self.qualifier) + self.result))

    @property
    def dealt(self) -> Outcome:
        """'4 effort, door has 6 left.'"""
        if self.veiled and self.left:
            return self.told(f"{self.amount} {self.noun} to {self.victim.name}{self.result}")
        return self.told(f"{self.amount} {self.noun}, {self._state}.")

    @property
    def standing(self) -> Outcome:
        """'Door has 6 left.'"""
        return self.taken if self.veiled else self.told(sentence(f"{self._state}."))

    def recorded(self, by: Actor | None) -> "Wound":
        """With the fact that the evening's totals are made from."""
        fact = Wounded(self.victim.id, self.amount, by.id if by else None)
        return replace(self, effects=self.effects + Outcome(events=[fact]))

    def told(self, words: str) -> Outcome:
        return Outcome(words, undo_as=self.summary) + self.effects

    @property
    def _state(self) -> str:
        return f"{self.victim.name} {f'has {self.left} left' if self.left else f'is {self.fate}'}"


def all_taken(wounds: Sequence[Wound]) -> Outcome:
    """'3 each. All still up.'"""
    first, *others = wounds
    if not others:
        return first.taken
    if any(each.amount != first.amount for each in others):
        return sum((each.taken for each in wounds), Outcome(undo_as="the damage"))

    fallen = [sentence(f"{w.victim.name} is {w.fate}.") for w in wounds if not w.left]
    if len(fallen) == len(wounds) and len({each.fate for each in wounds}) == 1:
        fallen = [f"All {first.fate}."]
    everyone = Outcome(
        joined(f"{first.amount} each.", *(fallen or ["All still up."])),
        details=[sentence(each.summary + each.result) for each in wounds],
        undo_as=f"{first.amount} damage each",
    )
    return sum((each.effects for each in wounds), everyone)
