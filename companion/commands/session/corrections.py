"""Commands that lean on an earlier one: follow-ups, corrections and undo."""

from collections.abc import Mapping

from companion.commands.session.context import AnyRule, SessionContext
from companion.common.errors import Reason, Refusal
from companion.dice import Pool
from companion.language import Clause, Command, Value
from companion.rules import Commands, Outcome, Question, Rerun, WithSideEffect
from companion.rules.binding import asks_for
from companion.rules.rolling import reports
from companion.scene import Actor, Group, Scene, names
from companion.scene.events import CallsSet, Rolled
from companion.scene.knowledge import true_events
from companion.storage.journal import Exchange, History

commands = Commands[SessionContext]("Follow-ups and corrections")


@commands.add("again", follow_up=True)
def again(context: SessionContext) -> Rerun:
    """Make the last roll again, with fresh dice. Plain damage is never repeated."""
    last, command = _last_roll(context.history, context.rules)
    threw = last.total is not None or any(
        isinstance(e, Rolled | CallsSet) for e in true_events(last.events)
    )
    if not threw:
        raise Refusal(Reason.NOTHING_TO_DO, "That was no roll. Say it in full to do it twice.")
    return Rerun(command)


@commands.add("same for Reyna", follow_up=True)
def same_for(context: SessionContext, *, who: Value) -> Rerun:
    """Make the last roll for someone else."""
    _, command = _last_roll(context.history, context.rules)
    if "who" not in context.rules[command.name].slots:
        return Rerun(command)
    return Rerun(command.given({"who": who}))


@commands.add("I meant goblin 3", "make that 6", follow_up=True)
def amend(context: SessionContext, /, **changes: Value) -> Rerun:
    """Swap a name, stat, difficulty or amount in the last command, keeping the dice."""
    command = _last_command(context.history)
    changed = _changed(context.scene, context.rules[command.name], command, changes)
    rollers = {command.slots.get("who"), changed.slots.get("who")}
    several = any(isinstance(each, tuple) or each == names.EVERYONE for each in rollers)
    if context.rules[command.name].manners.own_dice and len(rollers) > 1 and several:
        raise Refusal(
            Reason.NOT_ALLOWED, "Those dice were each someone's own. Undo, and roll again."
        )
    return Rerun(changed, mend=True)


@commands.add("on the door", follow_up=True)
def aim_at(context: SessionContext, *, on: Value) -> Rerun:
    """Apply what was just rolled with no aim named."""
    command = _last_command(context.history)
    if "on" not in context.rules[command.name].slots or "on" in command.slots:
        raise Refusal(Reason.NOTHING_TO_DO, "There is nothing to apply.")
    return Rerun(command.given({"on": on}), mend=True)


@commands.add("undo", follow_up=True, keeps=True, brisk=True)
def undo(context: SessionContext) -> WithSideEffect:
    """Take back the last command that changed anything, with all that it set off."""
    history = context.history
    last = history.recent[-1] if history.recent else None
    rule = context.rules.get(last.command.name) if last and last.command else None
    if last and rule and rule.manners.final and last.status == "done":
        advice = ["Say it again to undo what came before."]
        raise Refusal(Reason.NOT_ALLOWED, "That can't be undone.", advice)
    if not history.done:
        raise Refusal(Reason.NOTHING_TO_DO, "Nothing to undo.")
    return WithSideEffect(Outcome(f"Undone: {history.done[-1].name}."), "undo")


@commands.add("redo", follow_up=True, keeps=True, brisk=True)
def redo(context: SessionContext) -> WithSideEffect:
    """Put back what was undone, with the same dice."""
    history = context.history
    if not history.undone:
        raise Refusal(Reason.NOTHING_TO_DO, "Nothing to redo.")
    return WithSideEffect(Outcome(f"Back: {history.undone[-1].name}."), "redo")


@commands.add("never mind", follow_up=True)
def never_mind(context: SessionContext) -> Outcome:
    """Drop a question or, with none asked, the rolls that are waiting. It undoes nothing."""
    if not context.scene.calls or context.history.recent[-1].status == "asked":
        return Outcome(details=["Dropped."], signal="soft")
    return Outcome(events=[CallsSet(())], undo_as="dropping the roll", signal="soft")


@commands.add()
def answer(context: SessionContext, *, choice: Value) -> Outcome:
    """Answer a question. The conversation puts the command that asked it in this one's place."""
    raise Refusal(Reason.NOTHING_TO_DO, "I have asked nothing.")


def mended(scene: Scene, rule: AnyRule, clause: Clause) -> Command:
    """A clause's command, with any slip put right that was mended in the same breath."""
    if not clause.mend:
        return clause.command
    try:
        return _changed(scene, rule, clause.command, clause.mend)
    except Question as question:
        raise Refusal(Reason.AMBIGUOUS, f"{question.text} Say it all again.") from None


def _last_command(history: History) -> Command:
    if not (history.mendable and history.mendable.command):
        raise Refusal(Reason.NOTHING_TO_DO, "There is nothing to correct.")
    return history.mendable.command


def _last_roll(history: History, rules: Mapping[str, AnyRule]) -> tuple[Exchange, Command]:
    for exchange in reversed(history.recent):
        command = exchange.command
        if (
            command
            and exchange.status == "done"
            and command.name in rules
            and rules[command.name].manners.roll
        ):
            spent = rules[command.name].of_one_throw
            slots = {name: value for name, value in command.slots.items() if name not in spent}
            return exchange, Command(command.name, slots)
    raise Refusal(Reason.NOTHING_TO_DO, "Nothing has been rolled.")


def _changed(
    scene: Scene, rule: AnyRule, command: Command, changes: Mapping[str, Value]
) -> Command:
    slots = dict(command.slots)
    for name, value in changes.items():
        if name == "who":
            slots[_actor_slot(scene, rule, command, value, changes.get("instead_of"))] = value
        elif name == "number" and (said := reports(command)) and isinstance(value, int):
            slots["reported"] = (*said[:-1], (said[-1][0], value))
        elif name == "number" and "time" in slots and "number" in rule.slots:
            slots = {slot: each for slot, each in slots.items() if slot != "time"} | {name: value}
        elif name in ("number", "notation"):
            slots[_amount_slot(rule, command, dice=name == "notation")] = value
        elif name in rule.slots:
            slots[name] = value
        elif name != "instead_of":
            raise Refusal(
                Reason.NOTHING_TO_DO, f"That had no {'aim' if name == 'on' else name} to change."
            )
    return rule.canonical(Command(command.name, slots))


def _amount_slot(rule: AnyRule, command: Command, dice: bool) -> str:
    """The slot that a new number is for: the first that was said, or else that has a default."""
    wanted = (Pool,) if dice else (Pool, int)
    fitting = [
        name
        for name, parameter in rule.slots.items()
        if asks_for(parameter.annotation, *wanted) and (dice or name != "notation")
        if name in command.slots or (parameter.default not in (None, 0) and name != "times")
    ]
    fitting = [name for name in fitting if name not in rule.of_one_throw]
    if not fitting:
        raise Refusal(
            Reason.NOTHING_TO_DO, f"That had no {'dice' if dice else 'number'} to change."
        )
    return min(fitting, key=lambda name: name not in command.slots)


def _actor_slot(
    scene: Scene, rule: AnyRule, command: Command, new: Value, old: Value | None
) -> str:
    """The slot that a new name is for. A hero takes a hero's place, and a foe a foe's."""

    def is_hero(value: Value) -> bool:
        first = str(value[0] if isinstance(value, tuple) else value)
        return first == names.EVERYONE or first in (hero.name for hero in scene.heroes)

    slots = [name for name, each in rule.slots.items() if asks_for(each.annotation, Actor, Group)]
    said = {name: command.slots[name] for name in slots if name in command.slots}
    fitting = [name for name, value in said.items() if value == old]
    fitting = fitting or [name for name, value in said.items() if is_hero(value) == is_hero(new)]
    if not fitting:
        unsaid = [name for name in slots if name not in said and (name == "who") == is_hero(new)]
        fitting = unsaid[:1] or list(said) or slots[:1]
    if not fitting:
        raise Refusal(Reason.NOTHING_TO_DO, "That named nobody.")
    if len(fitting) > 1:
        options = [str(said[name]) for name in fitting]
        answers: dict[Value, Value] = {option: option for option in options}
        text, secret = f"In place of {' or '.join(options)}?", command.is_secret
        raise Question(text, "instead_of", answers, secret=secret)
    return fitting[0]
