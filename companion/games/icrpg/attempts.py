"""Rolls that go on to effort: attempts, attacks and spells (pp. 12-13, 76)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.commands.own_dice import resumed
from companion.commands.rolls import stated_odds
from companion.errors import Refusal
from companion.games.icrpg import actions, d20, magic
from companion.games.icrpg.actions import Action
from companion.games.icrpg.book import BOOK, Gear
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.games.icrpg.wounds import require_up
from companion.rules import Awaited, Commands, Hands, Outcome, Rerun, Slots
from companion.scene import Actor, Group, Scene
from companion.scene.events import fold
from companion.wording import count_word, joined, sentence

commands = Commands("Attempts and effort")

_STYLES = {"melee": ("str", "weapon"), "ranged": ("dex", "weapon"), "spell": ("int", "magic")}
_HIT = ("Hit", "Miss")


@dataclass(frozen=True)
class Aim(Slots):
    """What the effort goes on, and what it is done with."""

    on: Actor | None = None
    chunk: int | None = None
    using: str | None = None
    times: int = 1
    coin: str | None = None

    def action(self, stat: str, work: Work, terms: Terms) -> Action:
        weapon = _gear(work.who, self.using) if self.using else None
        work = replace(work, times=self.times, coin=bool(self.coin)).with_weapon(weapon)
        return Action(stat, work, terms, self.on, weapon=weapon, chunk=self.chunk)


@commands.add(
    "hard STR attempt",
    "Krodar strength attempt on the door",
    "Tobin intelligence attempt on the door with magic",
    "Krodar rolled 14 on a hard strength attempt",
    open_mic=True,
    roll=True,
)
def attempt(
    scene: Scene,
    hands: Hands,
    terms: Terms,
    aim: Aim,
    *,
    stat: str,
    who: Actor | None = None,
    effort: str = "basic",
) -> Outcome:
    """A check that rolls effort on a success. A natural 20 adds the ultimate d12."""
    who = who or scene.hero_up
    require_up(who, aim.on)
    # A foe's attempt on a hero is an attack by another name.
    hostile = bool(who and aim.on and who.role != "hero" and aim.on.role == "hero")
    action = replace(aim.action(stat, Work(who, effort), terms), against_armor=hostile)
    return actions.act(scene, hands, action).outcome


@commands.add(
    "Krodar attacks goblin 2",
    "Reyna shoots the ogre with the particle gun",
    "Tobin casts at the ogre",
    "ogre attacks Krodar with double ultimate",
    "all goblins attack Reyna in cover",
    open_mic=True,
    roll=True,
    usual=lambda slots: {"effort": _STYLES[str(slots["style"])][1]},
)
def attack(
    scene: Scene,
    hands: Hands,
    terms: Terms,
    aim: Aim,
    *,
    style: str,
    who: Group | None = None,
    effort: str | None = None,
    past_armor: str | None = None,
) -> Outcome:
    """Strike with STR, shoot with DEX or cast with INT. A hero is hit on their armor or more."""
    attackers: Sequence[Actor | None] = [scene.hero_up]
    if who:
        attackers = [each for each in who.present if each != aim.on and (each.hp or not who.crowd)]
    if not attackers:
        raise Refusal("There is nobody to make that attack.")
    require_up(*attackers, aim.on)
    strikes = [_strike(attacker, style, effort, terms, aim) for attacker in attackers]
    if past_armor:
        strikes = [replace(strike, against_armor=False) for strike in strikes]
    if len(strikes) == 1:
        return actions.act(scene, hands, strikes[0]).outcome
    if hands.reported:
        raise Refusal("One die is one hero's roll.")
    return _volley(scene, hands, strikes)


@commands.add(
    "Tobin casts Arcane Missile at the ogre", "Tobin casts Levitation", open_mic=True, roll=True
)
def cast(
    scene: Scene,
    hands: Hands,
    terms: Terms,
    *,
    who: Actor,
    spell: str | None = None,
    on: Actor | None = None,
) -> Outcome:
    """Cast a spell with INT, or a power with WIS. Its effect is shown; a plain bolt is applied."""
    require_up(who)
    known = _gear(who, spell) if spell else Gear("A spell")
    stat = "wis" if known.type == "WIS power" else "int"
    terms = replace(terms, difficulty="hard") if known.roll == "hard" else terms
    shown = Outcome(details=_about(who, known), unspoken=known.text)
    if known.does and on:
        require_up(on)
        action = replace(_strike(who, "spell", None, terms, Aim(on)), stat=stat)
        return (
            actions.act(
                scene, hands, _as_healing(action) if known.does == "healing" else action
            ).outcome
            + shown
        )

    magic.require_able(who)
    if known.roll == "none":
        return Outcome(f"{known.name} needs no roll.") + magic.burned(scene, who) + shown
    check = d20.challenge(scene, who, stat, terms).roll(hands)
    sequel = actions.consequences(scene, hands, check, casting=True)
    return check.outcome.saying(check.verdict()) + shown + sequel


@commands.add("Tobin heals Krodar with magic", open_mic=True, roll=True)
def cast_healing(scene: Scene, hands: Hands, terms: Terms, *, who: Actor, on: Actor) -> Outcome:
    """A wisdom attempt that heals by magic effort. It counts as a spell."""
    require_up(who, on)
    return actions.act(
        scene, hands, _as_healing(Action("wis", Work(who, "magic"), terms, on, casting=True))
    ).outcome


@commands.add(
    "roll weapon effort",
    "Krodar weapon effort on the ogre",
    "Krodar rolled 4 weapon effort on the ogre",
    open_mic=True,
    roll=True,
)
def roll_effort(
    scene: Scene,
    hands: Hands,
    aim: Aim,
    *,
    who: Actor | None = None,
    effort: str = "basic",
    bonus: int = 0,
) -> Outcome | Rerun:
    """Roll effort with no d20: basic d4, weapon d6, magic d8 or ultimate d12."""
    who = who or scene.hero_up
    require_up(who, aim.on)
    for call in scene.calls if who and hands.reported else ():
        if who and call.actor == who.id and call.slots.get("judged"):  # It answers "Effort?"
            aimed = {"on": aim.on.name} if aim.on else {}
            return resumed(
                call,
                hands.reported,
                **aimed,
                **(
                    {}
                    if effort == "basic" or call.command.startswith("cast")
                    else {"effort": effort}
                ),
            )
    try:
        outcome = actions.apply_effort(
            scene, hands, aim.action("", Work(who, effort, bonus), Terms())
        ).outcome
    except Awaited as awaited:
        return hands.wait(awaited).saying(
            joined("" if hands.reported else f"{awaited.actor.name}.", str(awaited))
        )
    named = who and not aim.on and not hands.reported
    return outcome.saying(f"{outcome.total} effort, {who.name}.") if who and named else outcome


@commands.add(
    "odds of a hard strength check for Krodar",
    "odds of the ogre hitting Reyna",
    open_mic=True,
    query=True,
)
def check_odds(
    scene: Scene,
    terms: Terms,
    *,
    who: Actor | None = None,
    stat: str = "",
    style: str = "melee",
    on: Actor | None = None,
) -> Outcome:
    """Work out the exact chance of a check, an attempt or an attack."""
    who = who or scene.hero_up
    action = (
        Action(stat, Work(who, "basic"), terms)
        if stat
        else _strike(who, style, None, terms, Aim(on))
    )
    challenge = actions.challenge(scene, action)
    return stated_odds(
        challenge.odds, f"d20{d20.added(challenge.bonuses)} against {challenge.needed}"
    )


def _strike(who: Actor | None, style: str, effort: str | None, terms: Terms, aim: Aim) -> Action:
    stat, usual_effort = _STYLES[style]
    action = aim.action(stat, Work(who, effort or usual_effort, wielded=style != "spell"), terms)
    at_hero = aim.on is not None and aim.on.role == "hero"
    return replace(action, words=_HIT, against_armor=at_hero, casting=style == "spell")


def _as_healing(action: Action) -> Action:
    return replace(action, healing=True, against_armor=False, words=("Success", "Fail"))


def _gear(who: Actor | None, name: str) -> Gear:
    """Of the things with that name, the one that this hero has."""
    held = (BOOK.record(item) for item in (who.items if who else ()) if item.name == name)
    return next(
        (gear for gear in held if not gear.is_spell), next(iter(BOOK.named(name)), Gear(name))
    )


def _about(who: Actor, spell: Gear) -> list[str]:
    packed = any(item.name == spell.name and not item.equipped for item in who.items)
    must_be_equipped = spell.type == "INT spell" and who.labels.get("school") != "gods"
    note = "It is not equipped." if packed and must_be_equipped else ""
    return [joined(f"{spell.name} (page {spell.page}).", spell.text, note)] if spell.text else []


def _volley(scene: Scene, hands: Hands, strikes: Sequence[Action]) -> Outcome:
    """Each hit lands alone, since only a single blow can destroy a hero (p. 20)."""
    facts, calls, wounds, hits = Outcome(), Outcome(), [], 0
    for strike in strikes:
        on = strike.on and scene.actor(strike.on.id)
        if on and on.gone:
            break
        try:
            result = actions.act(scene, hands, replace(strike, on=on))
        except Awaited as awaited:
            calls += hands.wait(awaited, who=awaited.actor.name)
            continue
        scene = fold(scene, result.outcome.events)
        facts, hits = facts + result.outcome, hits + bool(result.outcome.success)
        wounds += [result.wound] if result.wound else []

    count = (
        sentence(f"{count_word(hits)} {'hits' if hits == 1 else 'hit'}.") if hits else "All miss."
    )
    facts = facts.saying(count if facts.rolls else "")
    if wounds:
        summary = f"{wounds[0].victim.name} takes {sum(each.amount for each in wounds)}"
        facts = replace(facts, undo_as=summary) + Outcome(sentence(summary + wounds[-1].result))
    return facts + calls
