"""The house rules that can be said aloud in this game alone."""

from companion.commands.effects.defining import house_rule
from companion.dice import Expression
from companion.rules import Commands, Context, Outcome
from companion.scene import Figure

commands = Commands[Context]("Your own rules")


@commands.add("magic effort is a d10", "new effort gun d8", defines=True)
def effort_die(
    context: Context, *, dice: Expression, effort: Figure | None = None, name: str = ""
) -> Outcome:
    """A house rule: a kind of effort has another die, or there is a new kind."""
    word = effort.spoken.removesuffix(" effort") if effort else name.lower()
    is_the_books = context.game.rulebook.words.effort(word)
    does = f"{word} die is {dice}" if is_the_books else f"new effort {word} is {dice}"
    return house_rule(context, f"{word} effort", does)
