"""The dawn, and the Torments that it may bring (pp. 20-21)."""

from dataclasses import replace

from companion.commands.play.tables import drawing_for, recorded
from companion.common.errors import Reason, Refusal
from companion.common.wording import ORDINALS, aside, counted, joined, sentence
from companion.dice import Expression, Pool
from companion.games.vast_grimm import drugs, effects, hours, hunger, tributes, wurms
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.infection import WOUND_DUE
from companion.games.vast_grimm.look import suffered
from companion.games.vast_grimm.ships import BROKEN_DOWN, fleet
from companion.language import SECRET, Command
from companion.rules import Commands, Outcome, RollContext
from companion.scene import Actor, Scene
from companion.scene.events import CounterSet, ValueSet

commands = Commands("Rest and days")

LAST_TORMENT = 7

_UNTOLD = "secret_torment"
_TORMENT_DICE = (2, 6, 10, 12, 20)
_THE_END = "Torment 7:7 (page 20). THEY have consumed everything, and the campaign is over."


@commands.add("new day", "new day without food")
def new_day(
    scene: Scene, rolling: RollContext, *, unfed: str | None = None, treated: str | None = None
) -> Outcome:
    """Roll the torment die, neuromancy points, würms and breakdowns, and mark withdrawal."""
    heroes, day = [hero for hero in scene.heroes if not hero.gone], int(scene.values["day"]) + 1
    hours.require_settled(heroes, treated)
    night = Outcome()
    for hero in heroes:
        night += _night(scene, rolling, hero, bool(unfed), treated == "yes")
    dawn = Outcome(f"Day {day}.", [ValueSet("day", day)], undo_as="the new day")
    torments = omen(scene, rolling)

    after = (night + dawn).after(scene)
    alive = [hero for hero in after.heroes if not hero.gone]
    then = [
        *(Command("roll_points", {"who": h.name}) for h in alive if tributes.is_neuromancer(h)),
        *(_wurm_test(scene.actor(hero.id)) for hero in alive if _is_host(hero)),
        *(
            Command("breakdown", {"on": s.name})
            for s in fleet(scene)
            if BROKEN_DOWN not in s.conditions
        ),
    ]
    habits = sum((drugs.at_dawn(after, rolling.dice, hero) for hero in alive), Outcome())
    return replace(dawn + torments + night + habits, then=then)


@commands.add("set torment die to d10", open_mic=True)
def set_torment_die(*, notation: Expression) -> Outcome:
    """Choose how near the end is. It is a d20 until you do."""
    if not (isinstance(notation, Pool) and notation == Pool(1, notation.sides)):
        raise Refusal(Reason.OUT_OF_RANGE, "The torment die is one plain die, such as a d12.")
    unusual = ["The book offers a d20, d12, d10, d6 or d2."] * (notation.sides not in _TORMENT_DICE)
    change = f"torment die {notation}"
    events = [ValueSet("torment_die", notation.sides)]
    return Outcome(sentence(f"{change}."), events, details=unusual, undo_as=change)


@commands.add("roll the torment die", open_mic=True, roll=True)
def omen(scene: Scene, rolling: RollContext) -> Outcome:
    """Roll it by itself, as each dawn does. A 1 brings on a Torment."""
    if len(suffered(scene)) >= LAST_TORMENT:
        return Outcome("The world has ended.")
    roll = rolling.face(None, int(scene.values["torment_die"]), "", "torment")
    working = f"{roll.total} on the torment die."
    rolled = Outcome(rolls=[roll], details=[f"torment: {roll}, on a 1"], working=working)
    return rolled + (torment(scene, rolling) if roll.total == 1 else Outcome("No torment."))


@commands.add("roll torment", "torment 3 1", open_mic=True, roll=True)
def torment(
    scene: Scene, rolling: RollContext, *, entry: int | tuple[int, int] | None = None
) -> Outcome:
    """Bring on a Torment now, never one already suffered. The seventh ends the world."""
    past = suffered(scene)
    if len(past) >= LAST_TORMENT:
        raise Refusal(Reason.NOTHING_TO_DO, "The world has ended already.")
    if len(past) == LAST_TORMENT - 1:
        ending = Outcome(
            "The seventh torment. The world ends.", details=[_THE_END], unspoken=_THE_END
        )
        return ending + _recorded(past, 77)

    drawing = drawing_for(scene, rolling.dice, BOOK.tables)
    number = 10 * entry[0] + entry[1] if isinstance(entry, tuple) else entry
    if number in past:
        raise Refusal(Reason.NOTHING_TO_DO, "That one has been suffered already. Roll again.")
    if number is None:
        drawing.roll("torments", skip=past)
    else:
        drawing.look_up("torments", number)
    face = drawing.draws[0].face
    which = "A" if _UNTOLD in scene.values else f"The {ORDINALS[len(past) + 1]}"
    told = recorded(drawing).saying(f"{which} torment: {face // 10}, {face % 10}. On screen.")
    return told + _recorded(past, face) + Outcome(events=[ValueSet(_UNTOLD, 1)] * rolling.secret)


@commands.add("what day is it", "list torments", query=True)
def calendar(scene: Scene) -> Outcome:
    """Say the day and how many Torments have come, and show them."""
    past, entries = suffered(scene), BOOK.tables["torments"].entries
    lines = [f"{n // 10}:{n % 10} {entries[n].name}." if n in entries else _THE_END for n in past]
    count = counted(len(past), "torment") if past else "No torments"
    details = [*lines, f"The torment die is a d{scene.values['torment_die']}."]
    return Outcome(
        joined(f"Day {scene.values['day']}.", aside(f"{count}.", _UNTOLD in scene.values)),
        details=details,
    )


def _recorded(past: list[int], face: int) -> Outcome:
    events = [ValueSet("torments", " ".join(map(str, (*past, face))))]
    return Outcome(events=events, undo_as="the torment")


def _night(scene: Scene, rolling: RollContext, hero: Actor, unfed: bool, treated: bool) -> Outcome:
    lapsed = [CounterSet(hero.id, WOUND_DUE, 0)] if hero.counters.get(WOUND_DUE) else []
    outcome = hours.passing(scene, hero, hours.DAY, treated)
    outcome += Outcome(events=[*wurms.overnight(hero), *lapsed])
    scene = outcome.after(scene)
    if unfed and not scene.actor(hero.id).gone:
        outcome += hunger.fasted(scene, rolling, scene.actor(hero.id))
    return outcome


def _is_host(hero: Actor) -> bool:
    return effects.WURM in hero.labels and not hero.counters.get(wurms.DORMANT)


def _wurm_test(hero: Actor) -> Command:
    """Our ruling: a Yellow Jacket taken the day before still helps."""
    eased = sum(shift for _, shift in effects.modifiers(hero, "dr", {"infection"}))
    test = Command("wurm_test", {"who": hero.name})
    test = test.given({"dr": wurms.DAILY_DR + eased} if eased else {})
    return test.given(SECRET if effects.SECRET_WURM in hero.labels else {})
