"""Runs a command's rule, and then all that it sets off."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.commands import secrets
from companion.conversation.history import History
from companion.dice import Dice, KeptDice
from companion.language import SECRET, Command, Value
from companion.rules import Awaited, Game, Hands, Outcome, Rerun, Rule
from companion.scene import Actor, Call, Scene
from companion.scene.events import CallsSet, CounterSet, fold
from companion.wording import sentence


class Performer:
    """Reads the scene and never changes it."""

    def __init__(self, game: Game, rules: Mapping[str, Rule], history: History, dice: Dice) -> None:
        self._game, self._rules, self._history, self._dice = game, rules, history, dice

    def perform(self, order: Rerun) -> Outcome | Rerun:
        deed = self._history.mendable
        if not (order.mend and deed):
            return self._in_full(order.command, self._history.scene, self._dice)

        before = self._history.without(deed)
        outcome = self._in_full(order.command, before, KeptDice(self._dice, deed.dice))
        if isinstance(outcome, Rerun):
            return replace(outcome, mend=True)
        changed = outcome.undo_as or deed.exchange.undo_as
        outcome += _for_the_rest(fold(before, outcome.events), deed.exchange.command, order.command)
        outcome += Outcome(self._restored(fold(before, outcome.events), outcome))
        return replace(outcome, rewind="mend", undo_as="the correction" if changed else None)

    def _in_full(self, command: Command, before: Scene, dice: Dice) -> Outcome | Rerun:
        hands = Hands(before, dice, command)
        outcome = self._run(command, before, hands)
        secret = SECRET if command.is_secret else {}
        if isinstance(outcome, Rerun):
            return replace(outcome, command=outcome.command.given(secret))

        outcome = self._follow(outcome, outcome.then, before, dice, secret)
        due = self._game.aftermath(before, fold(before, outcome.events))
        outcome = self._follow(outcome, due, before, dice, secret)

        after = fold(before, outcome.events)
        calls = (*outcome.calls, *_still_waiting(after.calls, hands))
        if calls != after.calls:
            outcome += Outcome(events=[CallsSet(calls)], undo_as="the roll")
        if secret:
            if not self._rules[command.name].roll:
                secrets.require_keepable(before, after)
            outcome = replace(outcome + secrets.veil(before, after), secret=True)
        return outcome

    def _follow(
        self,
        outcome: Outcome,
        sequels: Iterable[Command | Outcome],
        before: Scene,
        dice: Dice,
        slots: Mapping[str, Value],
    ) -> Outcome:
        waiting = deque(sequels)
        while waiting:
            sequel: Command | Outcome | Rerun = waiting.popleft()
            if isinstance(sequel, Command):
                scene, command = fold(before, outcome.events), sequel.given(slots)
                sequel = self._run(command, scene, Hands(scene, dice, command))
            assert isinstance(sequel, Outcome)
            waiting.extendleft(reversed(sequel.then))
            outcome += sequel
        return outcome

    def _run(self, command: Command, scene: Scene, hands: Hands) -> Outcome | Rerun:
        context = {
            "scene": scene,
            "dice": hands.dice,
            "hands": hands,
            "tables": self._game.tables,
            "game": self._game,
            "history": self._history,
            "named": self._history.named,
            "rules": self._rules,
        }
        try:
            return self._rules[command.name].run(command, context)
        except Awaited as awaited:
            return hands.wait(awaited)

    def _restored(self, after: Scene, outcome: Outcome) -> str:
        """Whose hit points a correction puts back, so that it is heard to."""
        spoken_of = {event.actor for event in outcome.events if isinstance(event, CounterSet)}
        now = {actor.id: actor.hp for actor in self._history.scene.actors}
        return " ".join(
            sentence(f"{actor.name} is {_back(after, actor)}.")
            for actor in after.actors
            if actor.id not in spoken_of and now.get(actor.id, actor.hp) != actor.hp
        )


def _for_the_rest(scene: Scene, was: Command | None, now: Command) -> Outcome:
    """A correction to one hero's part of a group's roll holds for those still to report."""

    def shared(slots: Mapping[str, Value]) -> dict[str, Value]:
        return {name: value for name, value in slots.items() if name not in ("who", "reported")}

    calls = tuple(
        replace(call, slots={**shared(now.slots), "who": call.slots["who"]})
        if was
        and call.slots.keys() - shared(call.slots) == {"who"}
        and shared(call.slots) == shared(was.slots)
        else call
        for call in scene.calls
    )
    return Outcome(events=[CallsSet(calls)] if calls != scene.calls else ())


def _back(scene: Scene, actor: Actor) -> str:
    return "as before" if secrets.is_veiled(scene, actor) else f"back to {actor.hp}"


def _still_waiting(calls: Iterable[Call], hands: Hands) -> Iterable[Call]:
    """A report answers a hero's first call. Any other roll of theirs takes the place of all."""
    answered: set[int] = set()
    unaffected = hands.secret and not hands.reported
    for call in calls:
        if unaffected or call.actor not in hands.rollers or call.actor in answered:
            yield call
        elif hands.reported:
            answered.add(call.actor)
