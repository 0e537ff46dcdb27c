"""Runs a command's rule, and then all that it sets off."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from companion.commands.play import secrets
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.conversation.prep_runner import PrepRunner
from companion.dice import Dice, KeptDice
from companion.language import SECRET, Command, Value
from companion.review import Archive
from companion.rules import Awaited, Game, Outcome, Rerun, RollContext, Rule
from companion.rules.rolling import adjustments
from companion.scene import Actor, Call, Scene
from companion.scene.events import CallsSet, CounterSet
from companion.storage.campaign_store import CampaignStore
from companion.storage.journal import History, Journal
from companion.storage.library import Library


@dataclass(frozen=True)
class CommandRunner:
    """Reads the scene and never changes it."""

    game: Game
    store: CampaignStore
    journal: Journal
    library: Library
    rules: Mapping[str, Rule]
    history: History
    dice: Dice

    def perform(self, order: Rerun) -> Outcome | Rerun:
        action = self.history.mendable
        if not (order.mend and action):
            return self._in_full(order, self.history.scene, self.dice)

        before = self.history.without(action)
        outcome = self._in_full(order, before, KeptDice(self.dice, action.picking_up(order.afresh)))
        if isinstance(outcome, Rerun):
            return replace(outcome, mend=True)
        changed = outcome.undo_as or action.undoable
        outcome += _for_the_rest(outcome.after(before), action.command, order.command)
        outcome += Outcome(self._restored(outcome.after(before), outcome))
        return replace(outcome, rewind="mend", undo_as="the correction" if changed else None)

    def prep_runner(self, dice: Dice) -> PrepRunner:
        def perform(command: Command, scene: Scene) -> Outcome:
            """What falls due is left until the whole scene has been set."""
            rolling = RollContext(scene, dice, command)
            outcome = self._run(scene, rolling)
            if isinstance(outcome, Rerun):
                return perform(outcome.command.given(SECRET if rolling.secret else {}), scene)
            return self._as_secret(
                self._follow(outcome, outcome.then, scene, rolling), scene, rolling
            )

        return PrepRunner(self.game, self.library.contents(self.game), self.rules, perform)

    def _in_full(self, order: Rerun, before: Scene, dice: Dice) -> Outcome | Rerun:
        command = order.command
        rolling = RollContext(before, dice, command)
        outcome = self._run(before, rolling)
        if isinstance(outcome, Rerun):
            return replace(outcome, command=outcome.command.given(SECRET if rolling.secret else {}))

        outcome = self._follow(outcome, outcome.then, before, rolling)
        due = self.game.aftermath(before, outcome.after(before))
        outcome = self._follow(outcome, due, before, rolling)
        if order.if_unclaimed and adjustments(command)[-1] not in rolling.claimed:
            raise Refusal(Reason.NOTHING_TO_DO, order.if_unclaimed)
        if owed := adjustments(command):
            outcome += self.game.pay(outcome.after(before), owed)

        after = outcome.after(before)
        outcome += Outcome(events=secrets.forgotten(after))
        calls = (*outcome.calls, *_still_waiting(after.calls, rolling))
        if calls != after.calls:
            outcome += Outcome(events=[CallsSet(calls)], undo_as="the roll")
        return self._as_secret(outcome, before, rolling)

    def _as_secret(self, outcome: Outcome, before: Scene, rolling: RollContext) -> Outcome:
        if not rolling.secret:
            return outcome
        after = outcome.after(before)
        if not self.rules[rolling.command.name].roll:
            secrets.require_keepable(before, after)
        return replace(outcome + secrets.veil(before, after), secret=True)

    def _follow(
        self,
        outcome: Outcome,
        sequels: Iterable[Command | Outcome],
        before: Scene,
        rolling: RollContext,
    ) -> Outcome:
        waiting = deque(sequels)
        while waiting:
            sequel = waiting.popleft()
            if isinstance(sequel, Command):
                sequel = self._set_off(sequel, outcome.after(before), rolling)
            waiting.extendleft(reversed(sequel.then))
            outcome += sequel
        return outcome

    def _set_off(self, command: Command, scene: Scene, rolling: RollContext) -> Outcome:
        outcome = self._run(scene, rolling.for_sequel(scene, command))
        assert isinstance(outcome, Outcome)
        if command.is_secret and not rolling.secret:
            return outcome.unsaid() + secrets.veil(scene, outcome.after(scene))
        return outcome

    def _run(self, scene: Scene, rolling: RollContext) -> Outcome | Rerun:
        prep_runner = self.prep_runner(rolling.dice)
        context = {
            "scene": scene,
            "dice": rolling.dice,
            "rolling": rolling,
            "tables": prep_runner.contents.tables,
            "contents": prep_runner.contents,
            "library": self.library,
            "prep_runner": prep_runner,
            "game": self.game,
            "store": self.store,
            "journal": self.journal,
            "archive": Archive(self.journal, self.game),
            "history": self.history,
            "action": self.history.mendable,
            "named": self.history.named,
            "rules": self.rules,
        }
        try:
            return self.rules[rolling.command.name].run(rolling.command, context)
        except Awaited as awaited:
            return rolling.wait(awaited)

    def _restored(self, after: Scene, outcome: Outcome) -> str:
        """Whose hit points a correction puts back, so that it is heard to."""
        counters = (event for event in outcome.events if isinstance(event, CounterSet))
        spoken_of = {event.actor for event in counters if event.name == "hp"}
        now = {actor.id: actor.hp for actor in self.history.scene.actors}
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


def _still_waiting(calls: Iterable[Call], rolling: RollContext) -> Iterable[Call]:
    """A report answers a hero's first call. Any other roll of theirs takes the place of all."""
    answered: set[int] = set()
    unaffected = rolling.secret and not rolling.answering
    for call in calls:
        if unaffected or call.actor not in rolling.rollers or call.actor in answered:
            yield call
        elif rolling.answering:
            answered.add(call.actor)
