"""The foe that an attack or a defense is about, when the call names none."""

from collections.abc import Sequence

from companion.rules import Context, Rerun
from companion.scene import Actor, Scene, names


def standing_foes(scene: Scene) -> list[Actor]:
    """As the players know them, so that the choice gives no secret away."""
    return [each for each in scene.as_known.actors if each.role == "foe" and not each.gone]


def last_named(context: Context, foes: Sequence[Actor]) -> Actor | None:
    """The one of these that this turn's commands named last."""
    by_id = {foe.id: foe for foe in foes}
    for word in reversed(_named_lately(context)):
        meant = names.candidates(context.scene.as_known, word, context.named)
        if len(meant) == 1 and meant[0].id in by_id:
            return by_id[meant[0].id]
    return None


def _named_lately(context: Context) -> Sequence[str]:
    """Where no turns are kept, one "turn" would reach back to the adding of every foe."""
    if context.scene.turn.seat is not None:
        return context.named
    last = context.last_action.command if context.last_action else None
    slots = last.slots if last else {}
    return [str(slots[slot]) for slot in ("who", "on") if slot in slots]


def only_target(scene: Scene, attackers: Sequence[Actor | None]) -> Actor | None:
    """The one foe who is left for heroes to attack."""
    foes = standing_foes(scene)
    by_heroes = all(each and each.is_of_the_party for each in attackers)
    return foes[0] if by_heroes and len(foes) == 1 else None


def against(context: Context, foe: Actor) -> Rerun:
    """The same command with the foe named, which a waiting roll or a correction then keeps."""
    return Rerun(context.rolling.command.given({"on": foe.name}))
