"""Using something by name, in a game that has no rule of its own for that."""

from collections.abc import Sequence
from dataclasses import replace

from companion.commands.effects.plain_rules import effect_rules_of
from companion.commands.effects.using import Use, meant, used
from companion.effects import Situation
from companion.effects.settings import Roll
from companion.rules import Attempted, Commands, Context, Outcome
from companion.scene import Actor

commands = Commands[Context]("Effects")


@commands.add(open_mic=True, roll=True, own_dice=True)
def use(context: Context, aim: Use, *, who: Actor, using: str, bonus: int = 0) -> Outcome:
    """Use an item, a spell or an action of your own."""
    scene, rules = context.scene, effect_rules_of(context.game)

    def attempt(roll: Roll, situation: Situation, _: Sequence[Actor]) -> Attempted:
        test = replace(roll.test, bonus=roll.test.bonus + bonus)
        return Attempted(rules.save(scene, context.rolling, who, test, None), situation)

    return used(context, who, meant(rules.rulebook, scene, who, using), aim, attempt)
