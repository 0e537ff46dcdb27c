"""Putting a wound into words. What causes one, and what comes of it, is each game's own affair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.common.wording import joined, sentence
from companion.rules.outcome import Outcome
from companion.rules.reply import Reply, say, unspoken
from companion.scene import Actor, Group
from companion.scene.events import Wounded


@dataclass(frozen=True)
class Wound:
    victim: Actor
    amount: int
    left: int
    fate: str
    """What reaching 0 makes of the victim."""
    hp_hidden: bool
    effects: Outcome = field(default_factory=Outcome)
    """The facts, and anything more that is to be said."""
    noun: str = "damage"
    qualifier: str = ""

    @property
    def summary(self) -> str:
        return f"{self.victim.name} takes {self.amount}"

    @property
    def result(self) -> Reply:
        """The end of a sentence about it: ', 6 left.'"""
        if not self.left:
            return say(f"and is {self.fate}", ".")
        return say(unspoken(f", {self.left} left", when=self.hp_hidden), ".")

    @property
    def taken(self) -> Outcome:
        """'Krodar takes 4, 6 left.'"""
        return self._told(say(sentence(joined(self.summary, self.qualifier)), self.result))

    @property
    def dealt(self) -> Outcome:
        """'4 effort, door has 6 left.'"""
        if self.hp_hidden and self.left:
            return self._told(say(f"{self.amount} {self.noun} to {self.victim.name}", self.result))
        return self._told(say(f"{self.amount} {self.noun}, {self._state}."))

    @property
    def standing(self) -> Outcome:
        """'Door has 6 left.'"""
        return self.taken if self.hp_hidden else self._told(say(sentence(f"{self._state}.")))

    def recorded(self, by: Actor | None) -> "Wound":
        """With the fact that the evening's totals are made from."""
        fact = Wounded(self.victim.id, self.amount, by.id if by else None)
        return replace(self, effects=self.effects + Outcome(events=[fact]))

    def _told(self, words: Reply) -> Outcome:
        return Outcome(words, undo_as=self.summary) + self.effects

    @property
    def _state(self) -> str:
        return f"{self.victim.name} {f'has {self.left} left' if self.left else f'is {self.fate}'}"


def all_taken(wounds: Sequence[Wound], who: Group) -> Outcome:
    """'3 each. All still up.' Those who were named one by one are named again."""
    first, *others = wounds
    if not others:
        return first.taken
    if any(each.amount != first.amount for each in others):
        return sum((each.taken for each in wounds), Outcome(undo_as="the damage"))

    fates = [sentence(f"{w.victim.name} is {w.fate}.") for w in wounds if not w.left]
    all_of_them = "Both" if len(wounds) == 2 and not who.crowd else "All"
    if not fates:
        fates = [f"{all_of_them} still up."]
    elif len(fates) == len(wounds) and len({each.fate for each in wounds}) == 1:
        fates = [f"{all_of_them} {first.fate}."]
    subject = "" if who.crowd else f"{who.name} take"
    everyone = Outcome(
        say(sentence(joined(subject, f"{first.amount} each.")), *fates),
        details=[say(sentence(each.summary), each.result).text for each in wounds],
        undo_as=f"{first.amount} damage each",
    )
    return sum((each.effects for each in wounds), everyone)
