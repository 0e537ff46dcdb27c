"""Casting a spell or a power by name (pp. 45-46)."""

from dataclasses import replace

from companion.commands.play.health import require_up
from companion.common.wording import joined
from companion.games.icrpg import actions, d20, gear, magic
from companion.games.icrpg.actions import Action, Aim
from companion.games.icrpg.attacks import strike
from companion.games.icrpg.book import Gear
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.games.icrpg.sheet import INT, MAGIC, SCHOOL, WIS, School
from companion.rules import Commands, Context, Outcome
from companion.scene import Actor

commands = Commands[Context]("Magic")


@commands.add(
    "Tobin casts Arcane Missile at the ogre",
    "Tobin casts Levitation",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def cast(
    context: Context, terms: Terms, *, who: Actor, spell: str | None = None, on: Actor | None = None
) -> Outcome:
    """Cast a spell with INT, or a power with WIS. Its effect is shown; a plain bolt is applied."""
    scene, rolling = context.scene, context.rolling
    require_up(who)
    known = gear.known_to(who, spell or "A spell")
    stat = WIS if known.type == "WIS power" else INT
    terms = replace(terms, difficulty="hard") if known.roll == "hard" else terms
    shown = Outcome(details=_about(who, known), reading=known.text)
    if known.does and on:
        require_up(on)
        bolt = replace(strike(who, "spell", terms, Aim(on)), stat=stat)
        action = _healing(who, on, terms) if known.does == "healing" else bolt
        return actions.act(scene, rolling, action).outcome + shown

    magic.require_able(who)
    if known.roll == "none":
        return Outcome(f"{known.name} needs no roll.") + magic.burned(scene, who) + shown
    check = d20.challenge(scene, who, stat, terms).roll(rolling)
    sequel = actions.consequences(scene, rolling, check, casting=True)
    return check.outcome.saying(check.verdict()) + shown + sequel


@commands.add("Tobin heals Krodar with magic", open_mic=True, roll=True, own_dice=True)
def cast_healing(context: Context, terms: Terms, *, who: Actor, on: Actor) -> Outcome:
    """A wisdom attempt that heals by magic effort. It counts as a spell."""
    require_up(who, on)
    return actions.act(context.scene, context.rolling, _healing(who, on, terms)).outcome


def _healing(who: Actor, on: Actor, terms: Terms) -> Action:
    return Action(WIS, Work(who, MAGIC), terms, on, casting=True, healing=True)


def _about(who: Actor, spell: Gear) -> list[str]:
    packed = any(item.name == spell.name and not item.equipped for item in who.items)
    must_be_equipped = spell.type == "INT spell" and who[SCHOOL] != School.GODS
    note = "It is not equipped." if packed and must_be_equipped else ""
    return [joined(f"{spell.name} (page {spell.page}).", spell.text, note)] if spell.text else []
