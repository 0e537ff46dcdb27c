"""Sheets and the state of the campaign, in words."""

from companion.common.wording import counted, joined
from companion.games.vast_grimm import arms, effects
from companion.games.vast_grimm.book import ABILITIES, BOOK
from companion.games.vast_grimm.effects import SECRET_WURM, WURM
from companion.games.vast_grimm.wounds import BROKEN_DUE, tier
from companion.rules import Presentation
from companion.scene import Actor, Draft, Scene

# What is counted out, and what one of each is called.
STOCKS = {
    "favors": "favor",
    "np": "neuromancy point",
    "credits": "credit",
    "food": "day of food",
    **{name: name.removesuffix("s") for name in arms.SUPPLIES},
}


def describe(actor: Actor) -> str:
    counters = actor.counters
    calling = ", ".join(actor.labels[name] for name in ("class", "skill") if name in actor.labels)
    abilities = [_ability(actor, name) for name in ABILITIES if actor.role == "hero"]
    figures = [
        calling,
        f"{actor.hp} of {actor.max_hp} HP",
        *abilities,
        f"morale {counters['morale']}" if counters.get("morale") else "",
        _armor(actor),
        weapon(actor),
        f"GP {counters['gp']} on d{counters['gp die']}" if counters.get("gp") else "",
        f"DR {counters['hit_dr']} to hit" if "hit_dr" in counters else "",
        f"piloting DR {counters['pilot_dr']}" if "pilot_dr" in counters else "",
        f"astrosecs a day: {counters['speed'] / 100:g}" if "speed" in counters else "",
        *(name for name in ("leader", "unscathed") if counters.get(name)),
        *_stocks(actor, "favors", "np", *arms.SUPPLIES, "credits", "food"),
        f"load {effects.load(actor)} of {effects.capacity(actor)}" if effects.load(actor) else "",
        *_troubles(actor),
        *(name for name, on in counters.items() if on and name.startswith("addicted to")),
        f"brews {actor.labels['brews']}" if "brews" in actor.labels else "",
    ]
    return ", ".join(filter(None, figures))


def describe_draft(draft: Draft) -> str:
    return f"{draft.name}: {describe(draft.as_actor)}."


def weapon(actor: Actor) -> str:
    held = next((item for item in actor.items if item.equipped), None)
    if held and (weapons := arms.weapons_in(held.name, BOOK.thing(held.name).facts)):
        return f"{held.name} {weapons[0].damage}"
    return f"weapon {dice}" if (dice := arms.stated(actor.counters)) else ""


def suffered(scene: Scene) -> list[int]:
    return [int(number) for number in str(scene.values["torments"]).split()]


def _ability(actor: Actor, ability: str) -> str:
    own, now = actor.counters.get(ability, 0), effects.score(actor, ability)
    return joined(f"{ability.upper()} {own:+}", f"({now:+} now)" if now != own else "")


def _armor(actor: Actor) -> str:
    whole = actor.counters.get("bulk", 0)
    worn = (
        f"armor tier {tier(actor)}{f' of {whole}' * (whole > tier(actor))}" if tier(actor) else ""
    )
    return ", ".join(filter(None, [worn, "helmet" * actor.counters.get("helmet", 0)]))


def _stocks(actor: Actor, *names: str) -> list[str]:
    held = ((name, actor.counters[name]) for name in names if name in actor.counters)
    return [f"{count} NP" if name == "np" else counted(count, STOCKS[name]) for name, count in held]


def _troubles(actor: Actor) -> list[str]:
    counters, troubles = actor.counters, []
    if wurm := actor.labels.get(WURM):
        state = "secret" if SECRET_WURM in actor.labels else "dormant" * counters.get("dormant", 0)
        troubles += [f"würm: {wurm}" + f" ({state})" * bool(state)]
        troubles += [BOOK.symptoms[name].name for name in effects.symptoms(actor)]
    troubles += [name for name in (BROKEN_DUE, "infection due") if counters.get(name)]
    troubles += ["encumbered"] if effects.encumbered(actor) else []
    unfed = counters.get("days unfed")
    return troubles + ([f"{counted(unfed, 'day')} unfed"] if unfed else [])


def _badges(actor: Actor) -> list[str]:
    if actor.gone:
        return []
    means = ", ".join(_stocks(actor, "favors", "np"))
    return [*filter(None, [means, ", ".join(_stocks(actor, *arms.SUPPLIES))]), *_troubles(actor)]


def _status_text(actor: Actor) -> str:
    return "Broken" if actor.role == "hero" and not (actor.hp or actor.gone) else ""


def _calendar(scene: Scene) -> list[str]:
    count = len(suffered(scene))
    return [f"day {scene.values['day']}", counted(count, "torment") if count else "no torments"]


PRESENTATION = Presentation(
    "DR", describe, _status_text, ("agility test DR 14", "roll reaction"), _badges, _calendar
)
