"""What the players may read.

It is built up from what they could hear, and never cut down from the GM's version. So whatever
is not named here stays out.
"""

from companion.commands import secrets
from companion.journal import Exchange, Played
from companion.language.sentences import sentences
from companion.review.lines import Line, Place, gist, thrown
from companion.scene import Actor
from companion.scene.events import ActorAdded, Judged, Noted, Rolled
from companion.wording import joined, listed

_PLAIN_ROLLS = ("roll", "chance")


def line(exchange: Exchange, place: Place) -> Line | None:
    """It never has what was heard: a typed phrase may hold anything."""
    if not (said := words(exchange)):
        return None
    dice = dice_of(exchange)
    return Line(
        exchange.session,
        exchange.at,
        exchange.source,
        place,
        understood=gist(exchange.command) if exchange.command and dice else "",
        dice=tuple(thrown(notation, faces) for notation, faces in dice),
        reply=said,
        success=exchange.success,
    )


def words(exchange: Exchange) -> str:
    told = exchange.command and exchange.command.name == "read_out"
    happened = exchange.is_play or told or exchange.source == "clock"
    stands = exchange.status == "done" and not exchange.fate and exchange.rewind in (None, "mend")
    if not (happened and stands) or exchange.secret or exchange.facts(Noted):
        return ""
    # The reply has their hit points, and is often given before the players come.
    if foes := [added for added in exchange.facts(ActorAdded) if added.role == "foe"]:
        return f"Enter {listed(joined(foe.kind, str(foe.number or '')) for foe in foes)}."
    return joined(*(each for each in sentences(exchange.public) if "on screen" not in each.lower()))


def dice_of(exchange: Exchange) -> list[tuple[str, tuple[int, ...]]]:
    """Any other die may be a hidden timer's, a secret würm's or a table's that was not read out."""
    if exchange.command and exchange.command.name in _PLAIN_ROLLS:
        return [(roll.notation, roll.faces) for roll in exchange.facts(Rolled)]
    checks = exchange.facts(Judged)
    return [("d20", (check.face,)) for check in checks if check.face and not check.secret]


def d20s(exchange: Exchange) -> list[int]:
    if exchange.command and exchange.command.name in _PLAIN_ROLLS:
        return [face for roll in exchange.facts(Rolled) for face in roll.showing(20)]
    return [face for _, faces in dice_of(exchange) for face in faces]


def heard_of_death(played: Played, actor: Actor) -> bool:
    public, reply = played.exchange.public, played.exchange.shown.partition("\n")[0]
    hidden = actor.role == "hero" and secrets.is_veiled(played.after, actor)
    return public == reply or (actor.name.casefold() in public.casefold() and not hidden)
