"""Whether foes stand, and how strangers take to the legion (p. 59)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.commands.play.health import require_up
from companion.commands.play.secrets import hides_hp
from companion.commands.play.verdicts import added
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed, plural, sentence
from companion.dice import Pool
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import ENEMY_MORALE, GRIMM, LEADER, MORALE
from companion.language import Value
from companion.rules import Commands, Context, Outcome, Question, RollContext, unspoken
from companion.scene import HP, Actor, Group, Scene, names
from companion.scene.events import ConditionSet, CounterSet, Event

commands = Commands[Context]("Morale and reaction")

FEARLESS = 12

_2D6 = Pool(2, 6)
_FLEES_UP_TO = 3
_OUT_OF_IT = ("fleeing", "surrendered")


@commands.add(
    "raider 1 morale",
    "raiders morale",
    "morale check against 8",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def morale(
    context: Context, *, who: Group | None = None, score: int | None = None, bonus: int = 0
) -> Outcome:
    """Roll 2d6 against morale, once for a group, and then whether they flee or surrender."""
    who = who or (None if score else _the_foes(context.scene))
    foes = [foe for foe in who.present if in_the_fight(foe) or not who.crowd] if who else []
    require_up(*foes)
    if any(foe.role != "foe" for foe in foes) or (who and not foes):
        raise Refusal(Reason.NOT_ALLOWED, "Morale is for foes who are still fighting.")
    subject = _subject(who, foes)
    own = score or max((_morale_of(context.scene, foe) for foe in foes), default=0)
    if foes and not own:
        hint = f"No morale is on the sheet. To give one: set {foes[0].name} morale to 7"
        return Outcome(_said(subject, "holds", "hold"), details=[hint], success=True)

    roll = context.rolling.roll(None, _2D6, "", "morale")
    total = roll.total + bonus
    rolled = Outcome(rolls=[roll], total=total)
    if not own:
        return rolled + Outcome(f"{total}.", details=roll.details)
    stench = min(
        (RULEBOOK.figure(context.scene, h, ENEMY_MORALE) for h in context.scene.heroes), default=0
    )
    limit = own + stench if own < FEARLESS else max(own, total)
    line = f"{roll.working}{added([('', bonus)])} = {total} against morale {own}"
    holds = context.dice.verdict(total <= limit)
    rolled = replace(rolled, success=holds) + Outcome(details=[line + added([("stench", stench)])])
    if holds:
        return rolled.saying(_said(subject, "holds", "hold"))
    return rolled + _breaking(context.rolling, foes, subject)


@commands.add("roll reaction", "reaction plus 2", open_mic=True, roll=True, own_dice=True)
def reaction(context: Context, *, bonus: int = 0) -> Outcome:
    """Roll 2d6 for a stranger's attitude."""
    roll, table = context.rolling.roll(None, _2D6, "", "reaction"), BOOK.tables["reactions"]
    total = roll.total + bonus
    entry = table.entries[min(max(total, min(table.entries)), max(table.entries))]
    line = f"{roll.working}{added([('', bonus)])} = {total} (page {entry.page})"
    return Outcome(f"{entry.name}.", rolls=[roll], details=[line], total=total)


def in_the_fight(foe: Actor) -> bool:
    return not (foe.gone or foe.conditions.keys() & _OUT_OF_IT)


def due(before: Scene, scene: Scene) -> Iterator[Outcome]:
    """Said once, as a leader dies, half of a kind are down, or one falls to a third."""
    earlier = {actor.id: actor for actor in before.actors}
    hurt = [a for a in scene.actors if a.role == "foe" and a.hp < earlier.get(a.id, a).hp]
    shaky = [foe for foe in scene.actors if foe.role == "foe" and _can_break(foe)]
    reasons, hp_hidden = [], True
    for foe in hurt:
        kin = [each for each in names.kinds(scene)[foe.kind] if each.id in earlier]
        down = sum(each.gone for each in kin), sum(earlier[each.id].gone for each in kin)
        if foe.gone and foe[LEADER] and shaky:
            reasons.append("their leader is dead")
        elif 2 * down[0] >= len(kin) > 2 * down[1] and any(map(_can_break, kin)):
            reasons.append(f"half of the {plural(foe.kind)} are down")
        elif foe in shaky and 3 * foe.hp <= foe.max_hp < 3 * earlier[foe.id].hp:
            reasons.append(f"{foe.name} is down to a third")
        else:
            continue
        hp_hidden &= hides_hp(scene, foe) and not foe.gone
    if reasons:
        why = f"Morale: {listed(dict.fromkeys(reasons))} (page 59)."
        yield Outcome(unspoken("Morale is due.", when=hp_hidden), details=[why])


def _morale_of(scene: Scene, foe: Actor) -> int:
    return max(RULEBOOK.figure(scene, foe, MORALE), 1) if foe[MORALE] else 0


def _can_break(foe: Actor) -> bool:
    return in_the_fight(foe) and 0 < foe[MORALE] < FEARLESS


def _the_foes(scene: Scene) -> Group | None:
    fighting = [a for a in scene.actors if a.role == "foe" and in_the_fight(a)]
    kinds = dict.fromkeys(foe.kind for foe in [*filter(_can_break, fighting)] or fighting)
    crowds = {kind: f"all {plural(kind)}" for kind in kinds}
    if len(crowds) > 1:
        answers: dict[Value, Value] = {
            said: crowd for kind, crowd in crowds.items() for said in (kind, plural(kind))
        }
        raise Question("Whose morale?", "who", answers)
    return next((names.crowds(scene)[crowd] for crowd in crowds.values()), None)


def _subject(who: Group | None, foes: Sequence[Actor]) -> tuple[str, bool]:
    """What to call them, and whether that is plural."""
    if not (who and foes):
        return "they", True
    return (who.crowd if len(foes) > 1 else None) or listed(foe.name for foe in foes), bool(
        len(foes) > 1
    )


def _said(subject: tuple[str, bool], one: str, several: str) -> str:
    return sentence(f"{subject[0]} {several if subject[1] else one}.")


def _breaking(rolling: RollContext, foes: Sequence[Actor], subject: tuple[str, bool]) -> Outcome:
    roll = rolling.dice.die(6)
    flees = roll.total <= _FLEES_UP_TO
    events: list[Event] = [ConditionSet(foe.id, _OUT_OF_IT[not flees], None) for foe in foes]
    spoken = _said(subject, *(("flees", "flee") if flees else ("surrenders", "surrender")))
    if not flees and foes and all(foe[GRIMM] for foe in foes):
        events = [CounterSet(foe.id, HP, 0) for foe in foes]
        spoken = _said(subject, "drops as its würm leaves", "drop as their würms leave")
    line = f"{roll}; flees on 1 to {_FLEES_UP_TO}"
    return Outcome(spoken, events, [roll], [line], undo_as="the morale roll" if events else None)
