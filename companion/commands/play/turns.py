"""Whose turn it is, and what falls due as turns and rounds go by."""

from dataclasses import replace

from companion.commands.effects import clock, lasting
from companion.commands.play.timer_changes import run_down
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.rules import Commands, Context, Outcome, say, unspoken
from companion.scene import GM, PLAYERS, Actor, Group, Scene, Unit
from companion.scene.events import OrderSet, TurnSet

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
    change = _TurnChange(context)
    change.end_turns(1)
    if scene.turn.seat in (None, GM):
        change.start_round()
    change.give_turn(_following(scene))
    return change.outcome("next turn")


@commands.add("Tobin's turn", open_mic=True)
def hero_turn(context: Context, *, who: Actor) -> Outcome:
    """Jump to a hero. A round ends only once the GM, or every hero, has had a turn."""
    scene = context.scene
    if not who.is_of_the_party:
        raise Refusal(Reason.NOT_ALLOWED, "Foes act on the GM's turn.")
    if scene.seems(who).gone:
        raise Refusal(Reason.NOT_ALLOWED, f"{who.name} is dead.")
    change, turn, seats = _TurnChange(context), scene.turn, scene.seats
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
    change = _TurnChange(context)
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
    change = _TurnChange(context)
    still_to_go = 0 if scene.turn.seat == GM else len(set(scene.seats) - set(scene.turn.taken))
    change.end_turns(1 + still_to_go)
    if scene.turn.seat is None:
        change.tick_round()  # A GM who tracks no turns still expects the timers to count.
    change.start_round(all_have_acted=True)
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


def open_with(context: Context, seat: int) -> Outcome:
    """Start a new round at any seat. Play goes on round the table from there."""
    change = _TurnChange(context)
    change.end_turns(1)
    change.start_round()
    change.give_turn(seat, announce=False)
    return change.outcome("the new round")


def _following(scene: Scene) -> int:
    # The hero who is up may have died or left since, so go by the chairs and not the seats.
    chairs = [*([] if scene.heroes else [PLAYERS]), *(each.id for each in scene.party)]
    if scene.turn.seat in chairs:
        later = chairs[chairs.index(scene.turn.seat) + 1 :]
        return next((seat for seat in later if seat in scene.seats), GM)
    if scene.turn.seat in (None, GM):
        return scene.seats[0]
    return next(seat for seat in scene.seats if seat not in scene.turn.taken)


class _TurnChange:
    """Gathers the events and the reminders of one move round the table."""

    def __init__(self, context: Context) -> None:
        self._scene, self._dice = context.scene, context.dice
        self._rulebook = context.game.rulebook
        self._round, self._taken = self._scene.turn.round, self._scene.turn.taken
        self._so_far, self._has_left_the_seat = Outcome(), False

    def end_turns(self, count: int) -> None:
        if self._scene.turn.seat is not None:
            self._run_down("turns", count)

    def start_round(self, all_have_acted: bool = False) -> None:
        """The GM's side has always had its turn. A hero has not, unless the GM says so."""
        self._leave_the_seat()
        skipped = [seat for seat in self._scene.seats if seat not in self._taken and self._round]
        for seat in (each for each in skipped if all_have_acted or each == GM):
            if seat == GM:
                self.tick_round()
            self._add(clock.turn_begun(self._rulebook, self._scene, seat, passed_over=True))
            self._add(clock.turn_ended(self._rulebook, self._scene, seat, passed_over=True))
        self._round, self._taken = self._round + 1, ()

    def give_turn(self, seat: int, announce: bool = True) -> None:
        self._leave_the_seat()
        if announce and self._round != self._scene.turn.round:
            self._so_far = Outcome(f"Round {self._round}.") + self._so_far
        if announce:
            self._add(Outcome(f"{sentence(self._scene.seat_name(seat))}."))
        is_their_first = seat not in self._taken
        if seat == GM and is_their_first:
            self.tick_round()
        taken = (*self._taken, seat) if is_their_first else self._taken
        self._add(Outcome(events=[TurnSet(self._round, seat, taken)]))
        if up := self._scene.hero_up:
            self._add(Outcome(say(*(sentence(f"{e}.") for e in lasting.describe(up).values()))))
        if is_their_first:
            self._add(clock.turn_begun(self._rulebook, self._scene, seat))

    def tick_round(self) -> None:
        self._run_down("rounds", 1)

    def outcome(self, undo_as: str) -> Outcome:
        outcome, turn = self._so_far, self._scene.turn
        if not (outcome.words or outcome.then):
            where = f"Round {turn.round}, {self._scene.seat_name(turn.seat or GM)}."
            outcome = Outcome(details=[where], signal="soft") + outcome
        return replace(outcome, undo_as=undo_as if outcome.events else None)

    def _leave_the_seat(self) -> None:
        """A turn that the GM has only gone back to has been counted already."""
        turn = self._scene.turn
        if not self._has_left_the_seat and turn.seat is not None and turn.taken[-1] == turn.seat:
            self._add(clock.turn_ended(self._rulebook, self._scene, turn.seat))
        self._has_left_the_seat = True

    def _run_down(self, unit: Unit, steps: int) -> None:
        for timer in self._scene.timers:
            if timer.unit == unit:
                ticked = run_down(timer, self._dice, steps)
                # A count read out at every single turn would nag.
                is_news = unit == "rounds" or timer.left <= steps
                self._add(
                    ticked.saying(unspoken(ticked.words, when=timer.secret) if is_news else "")
                )

    def _add(self, outcome: Outcome) -> None:
        self._so_far += outcome
        self._scene = outcome.after(self._scene)
