"""Catching a würm, and being rid of one (pp. 66-67)."""

from dataclasses import dataclass

from companion.commands.play.health import require_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed, sentence
from companion.dice import Roll
from companion.effects import Change, Situation
from companion.games.vast_grimm import wurms
from companion.games.vast_grimm.party import in_turn, require_hero, rollers
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import (
    CONTAGION,
    DORMANT,
    GP,
    GP_DIE,
    INFECTED,
    INFECTION_DIE,
    INFECTION_DUE,
    MET_CARRIER,
    SECRET_WURM,
    WURM,
)
from companion.rules import Commands, Context, Outcome, RollContext, Slots, pointer, say
from companion.scene import Actor, Group, Scene
from companion.scene.events import ConditionSet, CounterSet, LabelSet

commands = Commands[Context]("Würms")


_USUAL_ODDS = 2, 6


@dataclass(frozen=True)
class Contact(Slots):
    wound: str | None = None
    on: Actor | None = None
    """The carrier."""


@commands.add(
    "Mara infection roll",
    "Mara infection roll with an open wound",
    "secret Jinx infection roll from the scientist",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def infection_roll(context: Context, contact: Contact, *, who: Group | None = None) -> Outcome:
    """Roll after close contact: two dice for a wound. If it takes, roll the würm and a Pain."""
    scene = context.scene
    due = [hero for hero in scene.heroes if hero[INFECTION_DUE] and not hero.gone]
    heroes = due if due and not who else rollers(scene, who)
    require_hero(*heroes)
    return in_turn(
        scene,
        context.rolling,
        heroes,
        lambda scene, hero: _roll(scene, context.rolling, hero, contact),
    )


@commands.add(
    "Mara is infected",
    "Mara is infected with Tergus",
    open_mic=True,
    drastic=True,
    own_dice=True,
    hideable=True,
)
def infect(context: Context, *, who: Actor, wurm: str | None = None) -> Outcome:
    """Give a hero a würm with no roll, or wake one that lay dormant."""
    require_hero(who)
    require_up(who)
    if RULEBOOK.is_immune(context.scene, who, INFECTED):
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} cannot be infected.")
    return Outcome(working="The würm's dice are on screen.") + _infected(
        context.scene, context.rolling, who, wurm
    )


@commands.add("Mara is cured", open_mic=True, drastic=True, hideable=True)
def cure(context: Context, *, who: Actor) -> Outcome:
    """Expel the würm."""
    require_hero(who)
    return Outcome(f"{who.name} is clean.", undo_as=f"curing {who.name}") + wurms.expelled(who)


@commands.add("who is infected", "is Mara infected", query=True)
def hosts(context: Context, *, who: Actor | None = None) -> Outcome:
    """Name the hosts that the table knows of. Secret ones, and the würms, are only shown."""
    heroes = [
        hero for hero in ([who] if who else context.scene.heroes) if WURM in hero and not hero.gone
    ]
    known = [hero.name for hero in heroes if SECRET_WURM not in hero]
    spoken = f"{listed(known)}." if known else "Nobody, that anyone knows of."
    if who:
        spoken = "Yes." if known else "Not that anyone knows of."
    return Outcome(spoken, details=[f"{hero.name}: {hero[WURM]}" for hero in heroes])


def exposed(scene: Scene, hero: Actor, foe: Actor, wounded: bool) -> Outcome:
    """Our ruling: one die on first closing with each carrier, and two for each wound."""
    if not foe[GP] or hero.role != "hero" or RULEBOOK.is_immune(scene, hero, INFECTED):
        return Outcome()
    met = CounterSet(hero.id, MET_CARRIER[foe.id], 1)
    if WURM in hero and SECRET_WURM not in hero:
        return Outcome()
    if wounded:
        odds = {INFECTION_DUE: foe[GP], INFECTION_DIE: foe[GP_DIE]}
        events = [met, *(CounterSet(hero.id, name, value) for name, value in odds.items())]
        return Outcome("Infection roll is due.", events)
    if met.name in hero.counters:
        return Outcome()
    line = f"Close contact with a carrier: {hero.name} infection roll from {foe.name}"
    return Outcome(events=[met], details=[line], undo_as=f"closing with {foe.name}")


def exposed_by_effect(_: Context, who: Actor) -> Outcome:
    return Outcome(then=[infection_roll.command(who=who.name)] if who.role == "hero" else [])


def infected_by_effect(context: Context, who: Actor) -> Outcome:
    """Only a hero's würm is kept track of."""
    if RULEBOOK.is_immune(context.scene, who, INFECTED):
        return Outcome(sentence(f"{who.name} is immune."))
    if who.role != "hero":
        return Outcome(sentence(f"{who.name} is infected."), [ConditionSet(who.id, INFECTED, None)])
    return _infected(context.scene, context.rolling, who, None)


def woken(context: Context, who: Actor) -> Outcome:
    return _infected(context.scene, context.rolling, who, None) if who[DORMANT] else Outcome()


def _roll(scene: Scene, rolling: RollContext, hero: Actor | None, contact: Contact) -> Outcome:
    if hero and RULEBOOK.is_immune(scene, hero, INFECTED):
        return Outcome(f"{hero.name} is immune.")
    if hero and WURM in hero and SECRET_WURM not in hero:
        return Outcome(
            f"{hero.name} is a host already.", details=["One würm at a time (our ruling)."]
        )

    due = hero[INFECTION_DUE] if hero else 0
    up_to, sides = (due, hero[INFECTION_DIE]) if hero and due else _USUAL_ODDS
    if contact.on and contact.on[GP]:
        up_to, sides = contact.on[GP], contact.on[GP_DIE]

    def throw() -> list[Roll]:
        first = f"{hero.name if hero else 'Someone'}, infection: a d{sides}?"
        prompts = [first, "And the second die?"] if contact.wound or due else [first]
        return [rolling.face(hero, sides, prompt, "infection") for prompt in prompts]

    rolls = deciding = throw()
    bearing = RULEBOOK.on_roll(scene, hero, Situation(frozenset({CONTAGION})))
    for_this = (each for each in bearing.of(Change.SECOND_TRY) if each.modifier.filter.required)
    if any(roll.total <= up_to for roll in rolls) and next(for_this, None):
        rolls = [*rolls, *(deciding := throw())]
    takes = any(roll.total <= up_to for roll in deciding)
    line = f"{', '.join(roll.working for roll in rolls)}; infects on {up_to} or under"
    working = f"{listed(str(roll.total) for roll in rolls)}, and {up_to} or under infects."
    outcome = Outcome(rolls=rolls, details=[line], success=not takes, working=working)
    if not hero:
        return outcome.saying("Infected." if takes else "Clean.")
    if due:
        outcome += Outcome(
            events=[CounterSet(hero.id, INFECTION_DUE, 0)], undo_as="the infection roll"
        )
    if takes:
        return outcome + _infected(scene, rolling, hero, None)
    hosting = [f"{hero.name} is still a secret host."] if WURM in hero else []
    return outcome + Outcome(f"{hero.name} is clean.", details=hosting)


def _infected(scene: Scene, rolling: RollContext, hero: Actor, wurm: str | None) -> Outcome:
    secrecy = LabelSet(hero.id, SECRET_WURM, "yes" if rolling.secret else None)
    news = f"{hero.name} is infected."
    spoken = say(news, pointer("Würm on screen."))
    revealed = [] if rolling.secret else wurms.revealed(hero)
    told = Outcome(spoken, [*revealed, secrecy], undo_as=f"infecting {hero.name}", reading=news)
    hosted = hero[WURM]
    if hosted and wurm in (None, hosted) and not hero[DORMANT]:
        return told + Outcome(details=[f"It is the {hosted} that was there already."])
    return told + wurms.hatched(told.after(scene), rolling, hero.id, wurm or hosted or None)
