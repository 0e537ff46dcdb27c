"""Rolls that go on to effort: attempts and attacks (pp. 12-13, 76)."""

from dataclasses import dataclass

from companion.dice import Dice, Roll
from companion.errors import Refusal
from companion.games.icrpg import d20
from companion.games.icrpg.checks import verdict
from companion.games.icrpg.health import Wound, require_up
from companion.games.icrpg.sheets import armor
from companion.rules import Commands, Outcome
from companion.scene import Actor, Group, Scene
from companion.scene.events import Event, fold
from companion.wording import count_word, joined, sentence

commands = Commands("Attempts and effort")

_STYLES = {"melee": ("str", "weapon"), "ranged": ("dex", "weapon"), "spell": ("int", "magic")}


@dataclass(frozen=True)
class _Try:
    check: d20.Check
    effort: d20.Effort | None

    @property
    def rolls(self) -> list[Roll]:
        return [self.check.roll, *(self.effort.rolls if self.effort else ())]

    @property
    def details(self) -> list[str]:
        return [str(part) for part in (self.check, self.effort) if part]


@commands.add(
    "hard STR attempt",
    "Krodar strength attempt on the door",
    "Tobin intelligence attempt on the door with magic",
    open_mic=True,
)
def attempt(
    scene: Scene,
    dice: Dice,
    *,
    stat: str,
    who: Actor | None = None,
    difficulty: str = "normal",
    bonus: int = 0,
    on: Actor | None = None,
    effort: str = "basic",
) -> Outcome:
    """A check that rolls effort on a success. A natural 20 adds the ultimate d12."""
    who = who or scene.hero_up
    require_up(*filter(None, (who, on)))
    check = d20.roll_check(dice, who, stat, _number_to_beat(scene, who, on), difficulty, bonus)
    tried = _follow_through(dice, check, effort)
    return _report(tried, on, ("Success", "Fail"))


@commands.add(
    "Krodar attacks goblin 2",
    "Reyna shoots the ogre",
    "Tobin casts at the ogre",
    "ogre attacks Krodar with ultimate",
    "all goblins attack Reyna",
    open_mic=True,
)
def attack(
    scene: Scene,
    dice: Dice,
    *,
    who: Group,
    style: str,
    on: Actor,
    difficulty: str = "normal",
    bonus: int = 0,
    effort: str | None = None,
) -> Outcome:
    """Strike with STR, shoot with DEX or cast with INT. A hero is hit on their armor or more."""
    attackers = [each for each in who.present if each != on and (each.hp or not who.crowd)]
    if not attackers:
        raise Refusal(f"There is nobody to attack {on.name}.")
    require_up(*attackers, on)
    stat, usual_effort = _STYLES[style]
    target = armor(on) if on.role == "hero" else d20.room_target(scene)
    tries = [
        _follow_through(
            dice,
            d20.roll_check(dice, attacker, stat, target, difficulty, bonus),
            effort or usual_effort,
            wielded=style != "spell",
        )
        for attacker in attackers
    ]
    return _report(tries[0], on, ("Hit", "Miss")) if len(tries) == 1 else _volley(scene, tries, on)


@commands.add("roll weapon effort", "Krodar weapon effort on the ogre", open_mic=True)
def roll_effort(
    scene: Scene,
    dice: Dice,
    *,
    who: Actor | None = None,
    effort: str = "basic",
    bonus: int = 0,
    on: Actor | None = None,
) -> Outcome:
    """Roll effort with no d20: basic d4, weapon d6, magic d8 or ultimate d12."""
    who = who or scene.hero_up
    require_up(*filter(None, (who, on)))
    rolled = d20.roll_effort(dice, who, effort, bonus=bonus)
    wound = Wound(on, rolled.total) if on else None
    return Outcome(
        wound.dealt if wound else f"{rolled.total} effort{f', {who.name}' if who else ''}.",
        wound.events if wound else (),
        rolled.rolls,
        [str(rolled)],
        undo_as=wound.summary if wound else None,
        total=rolled.total,
    )


def _number_to_beat(scene: Scene, who: Actor | None, on: Actor | None) -> int:
    """A foe's attempt on a hero is an attack by another name."""
    if who and on and who.role != "hero" and on.role == "hero":
        return armor(on)
    return d20.room_target(scene)


def _follow_through(dice: Dice, check: d20.Check, effort: str, wielded: bool = False) -> _Try:
    if not check.success:
        return _Try(check, None)
    rolled = d20.roll_effort(dice, check.who, effort, critical=check.critical, wielded=wielded)
    return _Try(check, rolled)


def _report(tried: _Try, on: Actor | None, words: tuple[str, str]) -> Outcome:
    check, effort = tried.check, tried.effort
    wound = Wound(on, effort.total) if on and effort else None
    if wound and wound.victim.role == "hero":
        spoken = joined("Critical!" if check.critical else f"{words[0]}.", wound.taken)
    elif wound:
        spoken = joined(verdict(check, words, with_total=False), wound.dealt)
    else:
        spoken = joined(verdict(check, words), f"{effort.total} effort." if effort else "")
    return Outcome(
        spoken,
        wound.events if wound else (),
        tried.rolls,
        tried.details,
        undo_as=wound.summary if wound else None,
        total=check.total,
        success=check.success,
    )


def _volley(scene: Scene, tries: list[_Try], on: Actor) -> Outcome:
    hits = [tried.effort.total for tried in tries if tried.effort]
    events: list[Event] = []
    spoken, summary = "All miss.", None
    if hits:
        # Each hit lands alone, since only a single blow can destroy a hero (p. 20).
        wounds = []
        for amount in hits:
            wounds.append(Wound(scene.actor(on.id), amount))
            scene = fold(scene, wounds[-1].events)
            events += wounds[-1].events
        worst = next((wound for wound in wounds if wound.destroys), wounds[-1])
        summary = f"{on.name} takes {sum(hits)}"
        count = f"{count_word(len(hits))} {'hit' if hits[1:] else 'hits'}."
        spoken = joined(sentence(count), sentence(summary + worst.result))
    return Outcome(
        spoken,
        events,
        [roll for tried in tries for roll in tried.rolls],
        [line for tried in tries for line in tried.details],
        undo_as=summary,
    )
