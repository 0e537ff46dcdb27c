"""A weapon that is named in passing: "Mara fires her pulse rifle". Each game says what it means."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from companion.common.wording import singular
from companion.language.words import key
from companion.rules import Context, Rerun, Slots


@dataclass(frozen=True)
class WeaponWords(Slots):
    """Free words around an attack, which may name its weapon or be only colour."""

    wielded: str = ""
    """As in "swings her axe"."""
    armed_with: str = ""
    """As in "with her axe"."""
    flourish: str = ""
    """As in "draws her axe and attacks", or "roars and attacks"."""

    def __bool__(self) -> bool:
        return bool(self.wielded or self.armed_with or self.flourish)

    @property
    def must_be_a_weapon(self) -> bool:
        return bool(self.wielded or self.armed_with)

    def best_of(self, names: Mapping[str, str]) -> tuple[str, str] | None:
        """The longest of these ways to name a weapon that the words hold, and that weapon."""
        said = [_plain(words) for words in (self.wielded, self.armed_with, self.flourish)]
        held = (name for name in names if any(_plain(name) in words for words in said))
        best = max(held, key=lambda name: len(key(name)), default=None)
        return (best, names[best]) if best else None


def restated(context: Context, weapon: str | None) -> Rerun:
    """The same command with its weapon in place of the words, so that two wordings are equal."""
    command = context.rolling.command.without(*(field.name for field in fields(WeaponWords)))
    return Rerun(command.given({"using": weapon} if weapon else {}))


def _plain(words: str) -> str:
    return f" {' '.join(map(singular, key(words)))} "
