"""What the players may read.

It is built up from what they were told, and never cut down from the GM's version.
"""

from companion.review.lines import Line, Place, gist, thrown
from companion.scene.events import Judged, Rolled
from companion.storage.journal import Exchange


def line(exchange: Exchange, place: Place) -> Line | None:
    """It never has what was heard: a typed phrase may hold anything."""
    if not (exchange.record and exchange.stands):
        return None
    dice = [(roll.notation, roll.faces) for roll in _open_rolls(exchange)]
    dice += [("d20", (face,)) for face in _checks(exchange)]
    return Line(
        exchange.session,
        exchange.at,
        exchange.source,
        place,
        understood=gist(exchange.command) if exchange.command and dice else "",
        dice=tuple(thrown(notation, faces) for notation, faces in dice),
        reply=exchange.record,
        success=exchange.success,
    )


def d20s(exchange: Exchange) -> list[int]:
    plain = [face for roll in _open_rolls(exchange) for face in roll.showing(20)]
    return plain + _checks(exchange)


def _open_rolls(exchange: Exchange) -> list[Rolled]:
    """Any other die may be that of a table which was not read out."""
    return [roll for roll in exchange.known_facts(Rolled) if roll.in_the_open]


def _checks(exchange: Exchange) -> list[int]:
    return [check.face for check in exchange.known_facts(Judged) if check.face]
