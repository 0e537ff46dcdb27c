"""Catching a würm, and being rid of one (pp. 66-67)."""

from dataclasses import dataclass, replace

from companion.commands.play.health import require_up
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.dice import Roll
from companion.games.vast_grimm import effects, wurms
from companion.games.vast_grimm.effects import SECRET_WURM, WURM
from companion.games.vast_grimm.party import in_turn, require_hero, rollers
from companion.rules import Commands, Outcome, RollContext, Slots
from companion.scene import Actor, Group, Scene
from companion.scene.events import CounterSet, LabelSet

commands = Commands("Würms")

WOUND_DUE = "infection due"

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
)
def infection_roll(
    scene: Scene, rolling: RollContext, contact: Contact, *, who: Group | None = None
) -> Outcome:
    """Roll after close contact: two dice for a wound. If it takes, roll the würm and a Pain."""
    due = [hero for hero in scene.heroes if hero.counters.get(WOUND_DUE) and not hero.gone]
    heroes = due if due and not who else rollers(scene, who)
    require_hero(*heroes)
    return in_turn(scene, rolling, heroes, lambda scene, hero: _roll(scene, rolling, hero, contact))


@commands.add("Mara is infected", "Mara is infected with Tergus", open_mic=True, drastic=True)
def infect(scene: Scene, rolling: RollContext, *, who: Actor, wurm: str | None = None) -> Outcome:
    """Give a hero a würm with no roll, or wake one that lay dormant."""
    require_hero(who)
    require_up(who)
    if effects.has(who, "bot"):
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is a bot, and cannot be infected.")
    return Outcome(working="The würm's dice are on screen.") + _infected(scene, rolling, who, wurm)


@commands.add("Mara is cured", open_mic=True, drastic=True)
def cure(*, who: Actor) -> Outcome:
    """Expel the würm."""
    require_hero(who)
    return Outcome(f"{who.name} is clean.", undo_as=f"curing {who.name}") + wurms.expelled(who)


@commands.add("who is infected", "is Mara infected", query=True)
def hosts(scene: Scene, *, who: Actor | None = None) -> Outcome:
    """Name the hosts that the table knows of. Secret ones, and the würms, are only shown."""
    heroes = [
        hero for hero in ([who] if who else scene.heroes) if WURM in hero.labels and not hero.gone
    ]
    known = [hero.name for hero in heroes if SECRET_WURM not in hero.labels]
    spoken = f"{listed(known)}." if known else "Nobody, that anyone knows of."
    if who:
        spoken = "Yes." if known else "Not that anyone knows of."
    return Outcome(spoken, details=[f"{hero.name}: {hero.labels[WURM]}" for hero in heroes])


def exposed(hero: Actor, foe: Actor, wounded: bool) -> Outcome:
    """Our ruling: one die on first closing with each carrier, and two for each wound."""
    if not foe.counters.get("gp") or hero.role != "hero" or effects.has(hero, "bot"):
        return Outcome()
    met = CounterSet(hero.id, f"met {foe.id}", 1)
    if WURM in hero.labels and SECRET_WURM not in hero.labels:
        return Outcome()
    if wounded:
        odds = {WOUND_DUE: foe.counters["gp"], "infection die": foe.counters["gp die"]}
        events = [met, *(CounterSet(hero.id, name, value) for name, value in odds.items())]
        return Outcome("Infection roll is due.", events)
    if met.name in hero.counters:
        return Outcome()
    line = f"Close contact with a carrier: {hero.name} infection roll from {foe.name}"
    return Outcome(events=[met], details=[line], undo_as=f"closing with {foe.name}")


def _roll(scene: Scene, rolling: RollContext, hero: Actor | None, contact: Contact) -> Outcome:
    if hero and effects.has(hero, "bot"):
        return Outcome(f"{hero.name} is immune.")
    if hero and WURM in hero.labels and SECRET_WURM not in hero.labels:
        return Outcome(
            f"{hero.name} is a host already.", details=["One würm at a time (our ruling)."]
        )

    due = hero.counters.get(WOUND_DUE, 0) if hero else 0
    up_to, sides = (due, hero.counters["infection die"]) if hero and due else _USUAL_ODDS
    if contact.on and contact.on.counters.get("gp"):
        up_to, sides = contact.on.counters["gp"], contact.on.counters["gp die"]

    def throw() -> list[Roll]:
        first = f"{hero.name if hero else 'Someone'}, infection: a d{sides}?"
        prompts = [first, "And the second die?"] if contact.wound or due else [first]
        return [rolling.face(hero, sides, prompt, "infection") for prompt in prompts]

    rolls = deciding = throw()
    if any(roll.total <= up_to for roll in rolls) and effects.has(hero, "second chance"):
        rolls = [*rolls, *(deciding := throw())]
    takes = any(roll.total <= up_to for roll in deciding)
    line = f"{', '.join(roll.working for roll in rolls)}; infects on {up_to} or under"
    working = f"{listed(str(roll.total) for roll in rolls)}, and {up_to} or under infects."
    outcome = Outcome(rolls=rolls, details=[line], success=not takes, working=working)
    if not hero:
        return outcome.saying("Infected." if takes else "Clean.")
    if due:
        outcome += Outcome(events=[CounterSet(hero.id, WOUND_DUE, 0)], undo_as="the infection roll")
    if takes:
        return outcome + _infected(scene, rolling, hero, None)
    hosting = [f"{hero.name} is still a secret host."] if WURM in hero.labels else []
    return outcome + Outcome(f"{hero.name} is clean.", details=hosting)


def _infected(scene: Scene, rolling: RollContext, hero: Actor, wurm: str | None) -> Outcome:
    secrecy = LabelSet(hero.id, SECRET_WURM, "yes" if rolling.secret else None)
    told = Outcome(
        f"{hero.name} is infected. Würm on screen.", [secrecy], undo_as=f"infecting {hero.name}"
    )
    told = replace(told, unspoken=f"{hero.name} is infected.")
    hosted = hero.labels.get(WURM)
    if hosted and wurm in (None, hosted) and not hero.counters.get(wurms.DORMANT):
        return told + Outcome(details=[f"It is the {hosted} that was there already."])
    return told + wurms.hatched(told.after(scene), rolling, hero.id, wurm or hosted)
