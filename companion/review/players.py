"""What the players may read.

It is built up from what they could hear, and never cut down from the GM's version. So whatever
is not named here stays out.
"""

from companion.commands.play import secrets
from companion.common.wording import joined, listed
from companion.language.sentences import sentences
from companion.review.lines import Line, Place, gist, thrown
from companion.scene import Actor
from companion.scene.events import ActorAdded, CounterSet, Judged, Noted, Rolled
from companion.storage.journal import Exchange, Played

_PLAIN_ROLLS = ("roll", "chance")
_SIZING = ("set_hit_points", "set_trait", "raise_trait")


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
    command = exchange.command.name if exchange.command else ""
    happened = exchange.is_play or command == "read_out" or exchange.source == "clock"
    stands = exchange.status == "done" and exchange.stands
    if not (happened and stands) or exchange.secret or exchange.facts(Noted):
        return ""
    # These replies have a foe's full hit points, and are often given before the players come.
    if command in _SIZING and any(each.name == "max_hp" for each in exchange.facts(CounterSet)):
        return ""
    foes = [added for added in exchange.facts(ActorAdded) if added.role == "foe"]
    if foes and command != "prepared_scene":  # Those were never announced.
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
