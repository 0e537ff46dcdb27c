"""The Torments that bring the world's end nearer (pp. 20-21)."""

from companion.commands.effects import results
from companion.commands.play.tables import drawing_for, recorded
from companion.common.errors import Reason, Refusal
from companion.common.wording import ORDINALS, counted, joined, sentence
from companion.dice import Expression, Pool
from companion.games.vast_grimm.book import BOOK
from companion.games.vast_grimm.presentation import suffered
from companion.games.vast_grimm.rulebook import RULEBOOK
from companion.games.vast_grimm.sheet import DAY, TORMENT_DIE, TORMENTS
from companion.rules import ON_SCREEN, Commands, Context, Outcome
from companion.scene.events import ValueSet

commands = Commands[Context]("Rest and days")

LAST_TORMENT = 7
_TORMENT_DICE = (2, 6, 10, 12, 20)
_THE_END = "Torment 7:7 (page 20). THEY have consumed everything, and the campaign is over."


@commands.add("set torment die to d10", open_mic=True)
def set_torment_die(context: Context, *, notation: Expression) -> Outcome:
    """Choose how near the end is. It is a d20 until you do."""
    if not (isinstance(notation, Pool) and notation == Pool(1, notation.sides)):
        raise Refusal(Reason.OUT_OF_RANGE, "The torment die is one plain die, such as a d12.")
    unusual = (
        [] if notation.sides in _TORMENT_DICE else ["The book offers a d20, d12, d10, d6 or d2."]
    )
    change = f"torment die {notation}"
    events = [ValueSet(TORMENT_DIE, notation.sides)]
    return Outcome(sentence(f"{change}."), events, details=unusual, undo_as=change)


@commands.add("roll the torment die", open_mic=True, roll=True, own_dice=True)
def omen(context: Context) -> Outcome:
    """Roll it by itself, as each dawn does. A 1 brings on a Torment."""
    scene = context.scene
    if len(suffered(scene)) >= LAST_TORMENT:
        return Outcome("The world has ended.")
    roll = context.rolling.face(None, scene[TORMENT_DIE], "", "torment")
    working = f"{roll.total} on the torment die."
    rolled = Outcome(rolls=[roll], details=[f"torment: {roll}, on a 1"], working=working)
    return rolled + (torment(context) if roll.total == 1 else Outcome("No torment."))


@commands.add("roll torment", "torment 3 1", open_mic=True, roll=True, own_dice=True)
def torment(context: Context, *, entry: int | tuple[int, int] | None = None) -> Outcome:
    """Bring on a Torment now, never one already suffered. The seventh ends the world."""
    scene = context.scene
    past = suffered(scene)
    if len(past) >= LAST_TORMENT:
        raise Refusal(Reason.NOTHING_TO_DO, "The world has ended already.")
    if len(past) == LAST_TORMENT - 1:
        ending = Outcome(
            "The seventh torment. The world ends.", details=[_THE_END], reading=_THE_END
        )
        return ending + _recorded(past, 77)

    drawing = drawing_for(scene, context.rolling.dice, BOOK.tables)
    number = 10 * entry[0] + entry[1] if isinstance(entry, tuple) else entry
    if number in past:
        raise Refusal(Reason.NOTHING_TO_DO, "That one has been suffered already. Roll again.")
    if number is None:
        drawing.roll("torments", skip=past)
    else:
        drawing.look_up("torments", number)
    face = drawing.draws[0].face
    news = f"The {ORDINALS[len(past) + 1]} torment: {face // 10}, {face % 10}."
    told = recorded(drawing).saying(news, ON_SCREEN)
    told += _recorded(past, face)
    drawn = drawing.draws[0].entry
    if wording := context.tables["torments"].entries[face].wording:
        told += Outcome(excerpt=[f"Your book, page {drawn.page}: {wording}"])
    result = RULEBOOK.of_result(scene, "torments", drawn.roll, drawn.name)
    if not result.effect.steps:
        return told
    # It is the GM's to read out, so what it starts is not said before they do.
    return told + results.taking_effect(context, result, None).kept_on_screen(True)


@commands.add("what day is it", "list torments", query=True)
def calendar(context: Context) -> Outcome:
    """Say the day and how many Torments have come, and show them."""
    scene = context.scene
    past, entries = suffered(scene), BOOK.tables["torments"].entries
    lines = [f"{n // 10}:{n % 10} {entries[n].name}." if n in entries else _THE_END for n in past]
    count = counted(len(past), "torment") if past else "No torments"
    details = [*lines, f"The torment die is a d{scene[TORMENT_DIE]}."]
    return Outcome(
        joined(f"Day {scene[DAY]}.", f"{count}."),
        details=details,
    )


def _recorded(past: list[int], face: int) -> Outcome:
    events = [ValueSet(TORMENTS, " ".join(map(str, (*past, face))))]
    return Outcome(events=events, undo_as="the torment")
