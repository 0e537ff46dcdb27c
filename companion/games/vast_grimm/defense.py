"""Defense. Foes never roll to hit: the hero rolls not to be hit (p. 57)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from companion.commands.effects import boosts, triggers
from companion.commands.play.health import require_up
from companion.commands.play.opponents import against, last_named, standing_foes
from companion.commands.play.secrets import hides_hp
from companion.commands.play.weapons import WeaponWords, restated
from companion.common.errors import Reason, Refusal
from companion.common.wording import count_word, joined, sentence
from companion.dice import Expression
from companion.effects import Amount, Domain, Feature, Quantity, Situation, Tag
from companion.games.vast_grimm import arms, bestiary, d20, infection
from companion.games.vast_grimm.d20 import Terms, Test
from companion.games.vast_grimm.morale import in_the_fight
from companion.games.vast_grimm.party import in_turn, require_party, rollers
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import TestKind
from companion.games.vast_grimm.wounds import Blow, armor_roll, struck, worn_down
from companion.language import Value
from companion.rules import (
    Awaited,
    Commands,
    Context,
    Outcome,
    Question,
    Rerun,
    RollContext,
    Slots,
    say,
)
from companion.rules.reply import Words
from companion.rules.wounds import Wound
from companion.scene import Actor, Group, Scene

commands = Commands[Context]("Combat")

_WORDS = ("Dodged", "Hit")
# With no damage to follow it, the number after "hit" would be taken for that.
_WORDS_WITHOUT_DAMAGE = ("Dodged", "Fail")

_MOST_ATTACKS = 50
_Attack: TypeAlias = tuple[Actor | None, Feature | None]


@dataclass(frozen=True)
class Threat(Slots):
    on: Group | None = None
    """Who attacks. It has no members if the GM has said that nobody does."""
    using: str | None = None
    weapon: Expression | None = None
    times: int | None = None
    at_range: str | None = None


@dataclass(frozen=True)
class _Result:
    told: Words
    """The verdict and the damage, which a flurry's reply sums up."""
    rest: Outcome
    hit: bool = False
    amount: int = 0
    free_attack: bool = False


@commands.add(
    "Mara defends against raider 1",
    "raider 1 attacks Mara",
    "all raiders attack Jinx",
    "the scientist attacks Gideon twice for d8",
    "defend DR 14",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def defend(
    context: Context, terms: Terms, threat: Threat, words: WeaponWords, *, who: Group | None = None
) -> Outcome | Rerun:
    """Test agility. On a failure, take the foe's weapon less armor."""
    scene, rolling = context.scene, context.rolling
    defenders = rollers(scene, who)
    require_party(*defenders)
    needs_an_attacker = any(defenders) and not (threat.on or threat.weapon)
    possible = _possible_attackers(context) if needs_an_attacker else []
    if len(possible) == 1:
        return against(context, possible[0])
    # A die that a player has read out may be a dodge, and then it does not matter who attacked.
    if possible and (words or not rolling.reported):
        raise _against_whom(possible)
    if threat.on and not threat.on.members:
        threat = replace(threat, on=None)
    if words:
        foe = threat.on.present[0] if threat.on and not (threat.using or threat.weapon) else None
        return restated(context, bestiary.attack_meant(scene, foe, words) if foe else None)
    attacks = _attacks(scene, threat, only_one=bool(rolling.reported))

    def one(scene: Scene, hero: Actor | None) -> Outcome:
        if hero and rolling.own(hero) and len(attacks) > 1:
            return _called(scene, rolling, hero, terms, attacks)
        results = []
        for foe, weapon in attacks:
            now = hero and scene.actor(hero.id)
            if not (now and now.gone):
                results.append(_defend(scene, rolling, now, terms, foe, weapon))
                scene = results[-1].rest.after(scene)
        first, *others = results
        if others and not any(weapon for _, weapon in attacks):
            together = sum((each.rest for each in others), first.rest)
            return together.saying(*(each.told for each in results), together.words)
        if not (others and hero):
            return first.rest.saying(first.told, _free_attacks(results), first.rest.words)
        return _flurry(scene, hero, results)

    outcome = in_turn(scene, rolling, defenders, one)
    if possible and not outcome.success:
        raise _against_whom(possible)
    is_chosen = not (threat.using or threat.weapon or rolling.reported)
    names = (arms.announced(scene, foe, weapon) for foe, weapon in attacks if weapon and is_chosen)
    return outcome.saying(*dict.fromkeys(names), outcome.words)


def _possible_attackers(context: Context) -> list[Actor]:
    """Only one, if it was named this turn or if it makes no difference which."""
    foes = list(filter(in_the_fight, standing_foes(context.scene)))
    if named := last_named(context, foes):
        return [named]
    alike = len({(foe.kind, str(arms.stated(foe.counters))) for foe in foes}) == 1
    return foes[:1] if alike else foes


def _against_whom(foes: Sequence[Actor]) -> Question:
    answers: dict[Value, Value] = {"nobody": (), "no one": (), "nothing": ()}
    answers |= {foe.kind: foe.name for foe in reversed(foes)}
    answers |= {foe.name: foe.name for foe in foes}
    return Question("Against whom?", "on", answers, details=['Name the foe, or say "nobody".'])


def _attacks(scene: Scene, threat: Threat, only_one: bool) -> list[_Attack]:
    foes: Sequence[Actor | None] = [None] if not threat.on else threat.on.present
    if threat.on and threat.on.crowd:
        foes = [foe for foe in threat.on.present if in_the_fight(foe)]
    if not foes:
        raise Refusal(Reason.NOTHING_TO_DO, "None of them is still fighting.")
    attacks: list[_Attack] = []
    for foe in foes:
        require_up(foe)
        own = bestiary.attack_of(scene, foe, threat.using, bool(threat.at_range)) if foe else None
        times = own.times if own and threat.times is None else threat.times
        times = 1 if only_one or times is None else times
        weapon = arms.plain(threat.weapon) if threat.weapon else own
        attacks += [(foe, weapon)] * min(times, _MOST_ATTACKS + 1)
    if not 0 < len(attacks) <= _MOST_ATTACKS:
        raise Refusal(Reason.OUT_OF_RANGE, f"One defense can meet 1 to {_MOST_ATTACKS} attacks.")
    if only_one and len(attacks) > 1:
        raise Refusal(Reason.NOT_ALLOWED, "One die is one defense.")
    return attacks


def _challenge(
    scene: Scene, hero: Actor | None, terms: Terms, foe: Actor | None, weapon: Feature | None
) -> d20.Challenge:
    met = Situation(frozenset({Tag.CHECK}), foe)
    challenge = d20.challenge(scene, hero, TestKind.DEFENSE, terms, situation=met)
    attack = arms.situation_of(weapon or arms.FISTS, hero)
    return challenge.shifted(*d20.opposing(scene, foe, attack))


def _defend(
    scene: Scene,
    rolling: RollContext,
    hero: Actor | None,
    terms: Terms,
    foe: Actor | None,
    weapon: Feature | None,
) -> _Result:
    test = _challenge(scene, hero, terms, foe, weapon).roll(rolling)
    if test.success:
        contact = infection.exposed(scene, hero, foe, wounded=False) if hero and foe else Outcome()
        result = _Result(test.verdict(_WORDS), test.outcome + contact, free_attack=test.critical)
    elif weapon and (damage := arms.shots_of(weapon).damage):
        result = _hit(scene, rolling, test, foe, weapon, damage.amount)
    else:
        doubled = "Double damage." if test.fumble and not weapon else ""
        wear = worn_down(hero) if hero and test.fumble else Outcome()
        rest = test.outcome + replace(wear, undo_as="the fumble" if wear.events else None)
        result = _Result(joined(test.verdict(_WORDS_WITHOUT_DAMAGE), doubled), rest, hit=True)
    if not weapon or result.rest.calls:
        return result
    situation = arms.situation_of(weapon, hero).knowing({Quantity.DEALT: result.amount})
    # A fumbled defense is the foe's critical hit.
    blow = triggers.Blow(foe, situation, result.hit, critical=test.fumble)
    after, riders = result.rest.after(scene), arms.shots_of(weapon).riders
    return replace(result, rest=result.rest + triggers.after_blow(RULEBOOK, after, blow, riders))


def _hit(
    scene: Scene, rolling: RollContext, test: Test, foe: Actor | None, weapon: Feature, of: Amount
) -> _Result:
    hero, guard = test.challenge.who, None
    verdict = test.verdict(_WORDS, briefly=True)
    # A player's armor comes first, or the foe's damage would be rolled afresh when it is reported.
    if hero and rolling.at_the_table(hero):
        try:
            guard = armor_roll(rolling, hero, prompt=verdict)
        except Awaited as awaited:
            return _Result("", test.facts + rolling.wait(awaited, who=hero.name, times=1))
    situation = arms.situation_of(weapon, hero)
    bearing = RULEBOOK.bearing(scene, foe, Domain.DEALT, situation)
    dice = boosts.thrown_as(RULEBOOK.as_dice(scene, foe, of, situation), bearing)
    roll = rolling.dice.roll(dice, foe.id if foe else None, "damage")
    rolled = max(roll.total, 0) * (1 + test.fumble)
    boosted = boosts.boosted(RULEBOOK, scene, rolling.dice, foe, bearing, situation, rolled)
    amount = boosted.total or 0
    line = f"{foe.name if foe else 'damage'}: {roll}{', times 2' if test.fumble else ''}"
    rest = test.outcome + Outcome(rolls=[roll], details=[line]) + boosted
    if not hero:
        return _Result(joined(verdict, f"{amount} damage."), rest, hit=True)

    guard = armor_roll(rolling, hero) if guard is None else guard
    result = struck(rest.after(scene), rolling, hero, Blow([amount], guard, foe, situation.tags))
    rest += Outcome(undo_as=result.summary) + result.effects
    alive = not rest.after(scene).actor(hero.id).gone
    rest += worn_down(hero) if test.fumble and alive else Outcome()
    rest += infection.exposed(scene, hero, foe, bool(result.amount)) if foe and alive else Outcome()
    opening = verdict if test.throw.given else "Fumble!" if test.fumble else "Hit."
    told = say(opening, replace(result, effects=Outcome()).taken.words)
    return _Result(told, rest, hit=True, amount=result.amount)


def _flurry(after: Scene, hero: Actor, results: list[_Result]) -> Outcome:
    """'Two hit. Mara takes 7, 4 left.'"""
    hits, now = sum(each.hit for each in results), after.actor(hero.id)
    fate, hp_hidden = "dead" if now.gone else "Broken", hides_hp(after, now)
    taken = Wound(now, sum(each.amount for each in results), now.hp, fate, hp_hidden).taken
    count = Outcome(sentence(f"{count_word(hits)} {'hits' if hits == 1 else 'hit'}."))
    rest = sum((each.rest for each in results), Outcome())
    told = count + taken if hits else Outcome(f"All dodged, {hero.name}.")
    return told + rest.saying(_free_attacks(results), rest.words.without_repeats())


def _free_attacks(results: Sequence[_Result]) -> str:
    count = sum(each.free_attack for each in results)
    if count > 1:
        return sentence(f"{count_word(count)} free attacks.")
    return "Free attack." if count else ""


def _called(
    scene: Scene,
    rolling: RollContext,
    hero: Actor,
    terms: Terms,
    attacks: Sequence[_Attack],
) -> Outcome:
    """A player who rolls their own has a roll waiting for each attack."""
    needed = _challenge(scene, hero, terms, *attacks[0]).needed
    rolling.rollers.add(hero.id)
    calls = Outcome()
    for foe, _ in attacks:
        attacker = {"on": foe.name} if foe else {}
        calls += rolling.wait(Awaited(hero, ""), who=hero.name, times=1, **attacker)
    return calls.saying(f"{hero.name} needs {needed}, {count_word(len(attacks))} times.")
