"""Whose turn it is, and what falls due as turns and rounds go by."""

from companion.commands.play import conditions, timers
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Dice, Roll
from companion.rules import Commands, Context, Outcome, say, unspoken
from companion.rules.reply import Kind, Words
from companion.scene import GM, Actor, Group, Scene, Unit, fold
from companion.scene.events import ConditionSet, Event, OrderSet, TurnSet

commands = Commands[Context]("Turns")


@commands.add("turn order Reyna, Tobin, Krodar", open_mic=True)
def turn_order(context: Context, *, who: Group) -> Outcome:
    """Set the seating. The GM comes last."""
    event = OrderSet(tuple(hero.id for hero in who.members))
    seating = ", ".join(map(context.scene.seat_name, event.apply(context.scene).seats))
    return Outcome(f"{seating}.", [event], undo_as="the turn order")


@commands.add("next turn", open_mic=True)
def next_turn(context: Context) -> Outcome:
    """Move on one seat, or start round 1."""
    scene = context.scene
    change = _TurnChange(scene, context.dice)
    change.end_turns(1)
    if scene.turn.seat in (None, GM):
        change.start_round()
    change.give_turn(_following(scene))
    return change.outcome("next turn")


@commands.add("Tobin's turn", open_mic=True)
def hero_turn(context: Context, *, who: Actor) -> Outcome:
    """Jump to a hero. A round ends only once the GM, or every hero, has had a turn."""
    scene = context.scene
    if who.role != "hero":
        raise Refusal(Reason.NOT_ALLOWED, "Foes act on the GM's turn.")
    if scene.seems(who).gone:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is dead.")
    change, turn, seats = _TurnChange(scene, context.dice), scene.turn, scene.seats
    if who.id != turn.seat:
        if turn.seat is None or GM in turn.taken or set(seats) - {GM} <= set(turn.taken):
            change.end_turns(1)
            change.start_round()
        elif turn.seat not in seats or seats.index(who.id) > seats.index(turn.seat):
            change.end_turns(1)
        change.give_turn(who.id, announce=False)
    return change.outcome(f"{who.name}'s turn")


@commands.add("GM turn", open_mic=True)
def gm_turn(context: Context) -> Outcome:
    """Jump to the GM, and tick the round timers, once a round."""
    scene = context.scene
    change = _TurnChange(scene, context.dice)
    if scene.turn.seat != GM:
        change.end_turns(1)
        if scene.turn.seat is None:
            change.start_round()
        change.give_turn(GM, announce=False)
    return change.outcome("GM turn")


@commands.add("next round", open_mic=True)
def next_round(context: Context) -> Outcome:
    """Finish the round, ticking the timers if they have not ticked, and go to the first seat."""
    scene = context.scene
    change = _TurnChange(scene, context.dice)
    still_to_go = 0 if scene.turn.seat == GM else len(set(scene.seats) - set(scene.turn.taken))
    change.end_turns(1 + still_to_go)
    if scene.turn.seat is None:
        change.tick_round()  # A GM who tracks no turns still expects the timers to count.
    change.start_round()
    change.give_turn(scene.seats[0])
    return change.outcome("next round")


@commands.add("whose turn is it", open_mic=True, query=True, brisk=True)
def whose_turn(context: Context) -> Outcome:
    """Say who is up, and who follows."""
    scene = context.scene
    following = scene.seat_name(_following(scene))
    if scene.turn.seat is None:
        return Outcome(f"Nobody yet. {following} first.")
    return Outcome(f"{scene.seat_name(scene.turn.seat)}, then {following}.")


def open_with(scene: Scene, dice: Dice, seat: int) -> Outcome:
    """Start a new round at any seat. Play goes on round the table from there."""
    change = _TurnChange(scene, dice)
    change.end_turns(1)
    change.start_round()
    change.give_turn(seat, announce=False)
    return change.outcome("the new round")


def _following(scene: Scene) -> int:
    # The hero who is up may have died or left since, so go by the chairs and not the seats.
    chairs = [hero.id for hero in scene.heroes]
    if scene.turn.seat in chairs:
        later = chairs[chairs.index(scene.turn.seat) + 1 :]
        return next((seat for seat in later if seat in scene.seats), GM)
    if scene.turn.seat in (None, GM):
        return scene.seats[0]
    return next(seat for seat in scene.seats if seat not in scene.turn.taken)


class _TurnChange:
    """Gathers the events and the reminders of one move round the table."""

    def __init__(self, scene: Scene, dice: Dice) -> None:
        self._scene, self._dice = scene, dice
        self._round, self._taken = scene.turn.round, scene.turn.taken
        self._events: list[Event] = []
        self._rolls: list[Roll] = []
        self._details: list[str] = []
        self._news: list[Words] = []

    def end_turns(self, count: int) -> None:
        if self._scene.turn.seat is not None:
            self._run_down("turns", count)

    def start_round(self) -> None:
        if self._round and GM not in self._taken:
            self.tick_round()
        self._round, self._taken = self._round + 1, ()

    def give_turn(self, seat: int, announce: bool = True) -> None:
        if announce and self._round != self._scene.turn.round:
            self._news.insert(0, f"Round {self._round}.")
        if announce:
            self._news.append(f"{self._scene.seat_name(seat)}.")
        if seat == GM and GM not in self._taken:
            self.tick_round()
        taken = self._taken if seat in self._taken else (*self._taken, seat)
        self._happen(TurnSet(self._round, seat, taken))
        if hero := self._scene.hero_up:
            self._news += [sentence(f"{each}.") for each in conditions.describe(hero).values()]

    def tick_round(self) -> None:
        self._run_down("rounds", 1)
        for actor in self._scene.actors:
            for name, rounds in actor.conditions.items():
                if rounds is not None:
                    self._happen(ConditionSet(actor.id, name, rounds - 1))
                if rounds == 1 and not actor.gone:
                    self._news.append(sentence(f"{actor.name} is no longer {name}."))

    def outcome(self, undo_as: str) -> Outcome:
        spoken, turn = say(*self._news), self._scene.turn
        where = f"Round {turn.round}, {self._scene.seat_name(turn.seat or GM)}."
        return Outcome(
            spoken,
            self._events,
            self._rolls,
            self._details if spoken else [where, *self._details],
            undo_as if self._events else None,
            signal=None if spoken else "soft",
        )

    def _run_down(self, unit: Unit, steps: int) -> None:
        for timer in self._scene.timers:
            if timer.unit == unit:
                ticked = timers.run_down(timer, self._dice, steps)
                self._happen(*ticked.events)
                self._rolls += ticked.rolls
                self._details += ticked.reply.only({Kind.DETAIL}).lines
                # A count read out at every single turn would nag.
                if unit == "rounds" or timer.left <= steps:
                    self._news.append(unspoken(ticked.words, when=timer.secret))

    def _happen(self, *events: Event) -> None:
        self._events += events
        self._scene = fold(self._scene, events)
