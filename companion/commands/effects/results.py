"""Entries that a game's own rules draw for someone: a backfire, a cataclysm."""

from dataclasses import replace

from companion.commands.effects.engine import left_to_the_gm, perform
from companion.commands.effects.run import Cause, Run
from companion.commands.play.tables import as_played, drawing_for, recorded
from companion.common.wording import joined
from companion.dice import parse
from companion.effects import Feature
from companion.rules import Context, Outcome
from companion.scene import Actor


def rolled_for(
    context: Context, who: Actor | None, table: str, prompt: str, purpose: str = ""
) -> tuple[Outcome, Feature]:
    """A draw that a player may roll, on that table or on the GM's that stands in for it."""
    name = as_played(context, table)
    die = context.tables[name].die
    roll = context.rolling.roll(who, parse(die), joined(prompt, f"Roll a {die}."), purpose)
    drawing = drawing_for(context.scene, context.dice, context.tables)
    drawing.look_up(name, roll.total)
    draw = drawing.draws[0]
    feature = context.game.rulebook.of_result(context.scene, name, draw.entry.roll, draw.name)
    drawn = Outcome(rolls=[roll], total=roll.total) + recorded(drawing)
    return drawn, replace(feature, text=feature.text or draw.text)


def taking_effect(context: Context, feature: Feature, who: Actor | None) -> Outcome:
    user = who.id if who else None
    run = Run(context, Cause(feature.name, user, user, is_by_itself=True))
    perform(run, feature.effect, [who] if who else [])
    outcome = run.outcome + left_to_the_gm(feature)
    return replace(outcome, undo_as=feature.name if outcome.events else None)
