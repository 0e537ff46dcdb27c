"""Damage whose amount the GM gives, with whatever they say in passing of its dealer and kind."""

from companion.rules import Context, Hit
from companion.rules.registry import DAMAGE_KIND, DEALER
from companion.scene import names


def stated_hit(context: Context, amount: int) -> Hit:
    """A dealer who could be one of several goblins is not worth a question."""
    slots = context.rolling.command.slots
    named = slots.get(DEALER)
    dealers = names.candidates(context.scene, str(named), context.named) if named else []
    tags = frozenset({str(slots[DAMAGE_KIND])} if DAMAGE_KIND in slots else ())
    return Hit(amount, dealers[0] if len(dealers) == 1 else None, tags, stated=True)
