"""Attacks, by one or by many, and the odds of any d20 roll (pp. 15, 76)."""

from collections.abc import Sequence
from dataclasses import replace

from companion.commands.play.health import require_up
from companion.commands.play.opponents import against, only_target
from companion.commands.play.rolls import stated_odds
from companion.commands.play.verdicts import added
from companion.commands.play.weapons import WeaponWords, restated
from companion.common.errors import Reason, Refusal
from companion.common.wording import count_word, sentence
from companion.games.icrpg import actions, d20, gear
from companion.games.icrpg.actions import HIT_OR_MISS, Action, Aim
from companion.games.icrpg.d20 import Terms
from companion.games.icrpg.effort import Work
from companion.games.icrpg.sheet import DEX, INT, MAGIC, STR, WEAPON
from companion.rules import Awaited, Commands, Context, Outcome, Rerun, RollContext, say
from companion.scene import Actor, Figure, Group, Scene, fold

commands = Commands[Context]("Attempts and effort")

_STYLES = {"melee": (STR, WEAPON), "ranged": (DEX, WEAPON), "spell": (INT, MAGIC)}


@commands.add(
    "Krodar attacks goblin 2",
    "Reyna shoots the ogre with the particle gun",
    "Tobin casts at the ogre",
    "ogre attacks Krodar with double ultimate",
    "all goblins attack Reyna in cover",
    open_mic=True,
    roll=True,
    usual=lambda slots: {"effort": _STYLES[str(slots["style"])][1]},
    own_dice=True,
)
def attack(
    context: Context,
    terms: Terms,
    aim: Aim,
    words: WeaponWords,
    *,
    style: str,
    who: Group | None = None,
    effort: Figure | None = None,
    past_armor: str | None = None,
) -> Outcome | Rerun:
    """Strike with STR, shoot with DEX or cast with INT. A hero is hit on their armor or more."""
    scene, rolling = context.scene, context.rolling
    attackers: Sequence[Actor | None] = [scene.hero_up]
    if who:
        attackers = [
            each
            for each in who.present
            if each != aim.on and (scene.seems(each).hp or not who.crowd)
        ]
    if not attackers:
        raise Refusal(Reason.NOTHING_TO_DO, "There is nobody to make that attack.")
    if words:
        return restated(context, aim.using or gear.weapon_meant(attackers[0], words))
    if not aim.on and (foe := only_target(scene, attackers)):
        return against(context, foe)
    require_up(*attackers, aim.on)
    strikes = [strike(attacker, style, terms, aim, effort) for attacker in attackers]
    if past_armor:
        strikes = [replace(each, against_armor=False) for each in strikes]
    if len(strikes) == 1:
        return actions.act(scene, rolling, strikes[0]).outcome
    if rolling.reported:
        raise Refusal(Reason.NOT_ALLOWED, "One die is one hero's roll.")
    return _volley(scene, rolling, strikes)


@commands.add(
    "odds of a hard strength check for Krodar",
    "odds of the ogre hitting Reyna",
    open_mic=True,
    query=True,
)
def check_odds(
    context: Context,
    terms: Terms,
    *,
    who: Actor | None = None,
    stat: Figure | None = None,
    style: str = "melee",
    on: Actor | None = None,
) -> Outcome:
    """Work out the exact chance of a check, an attempt or an attack."""
    scene = context.scene
    who = who or scene.hero_up
    if stat:
        challenge = d20.challenge(scene, who, stat, terms)
    else:
        challenge = actions.challenge(scene, strike(who, style, terms, Aim(on)))
    subject = f"d20{added(challenge.bonuses)} against {challenge.needed}"
    return stated_odds(challenge.odds, subject)


def strike(
    who: Actor | None, style: str, terms: Terms, aim: Aim, effort: Figure | None = None
) -> Action:
    stat, usual_effort = _STYLES[style]
    action = aim.action(stat, Work(who, effort or usual_effort, wielded=style != "spell"), terms)
    at_hero = aim.on is not None and aim.on.role == "hero"
    return replace(action, words=HIT_OR_MISS, against_armor=at_hero, casting=style == "spell")


def _volley(scene: Scene, rolling: RollContext, strikes: Sequence[Action]) -> Outcome:
    """Each hit lands alone, since only a single blow can destroy a hero (p. 20)."""
    facts, calls, wounds, hits = Outcome(), Outcome(), [], 0
    for action in strikes:
        on = action.on and scene.actor(action.on.id)
        if on and on.gone:
            break
        try:
            result = actions.act(scene, rolling, replace(action, on=on))
        except Awaited as awaited:
            calls += rolling.wait(awaited, who=awaited.actor.name)
            continue
        scene = fold(scene, result.outcome.events)
        facts, hits = facts + result.outcome, hits + bool(result.outcome.success)
        wounds += [result.wound] if result.wound else []

    count = {0: "All miss.", 1: "One hits."}.get(hits, sentence(f"{count_word(hits)} hit."))
    facts = facts.saying(count if facts.rolls else "")
    if wounds:
        summary = f"{wounds[0].victim.name} takes {sum(each.amount for each in wounds)}"
        facts = replace(facts, undo_as=summary) + Outcome(say(sentence(summary), wounds[-1].result))
    return facts + calls
