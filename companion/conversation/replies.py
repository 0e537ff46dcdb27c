"""An Outcome to an Exchange. This is the one place that decides what reaches the speaker."""

from companion.commands.session.listening import MUTED
from companion.common.wording import aloud, in_full, joined
from companion.rules import Outcome
from companion.scene import Scene
from companion.scene.events import Rolled, fold
from companion.storage.journal import Exchange, Source, Status


def exchange(scene: Scene, outcome: Outcome, source: Source, status: Status = "done") -> Exchange:
    rolled = (
        Rolled(roll.notation, roll.faces, roll.total, roll.sides, roll.by, roll.purpose)
        for roll in outcome.rolls
        if roll.faces or roll.purpose
    )
    muted = MUTED in fold(scene, outcome.events if outcome.rewind is None else ()).switches
    written = in_full(outcome.spoken)
    public = "" if outcome.secret else aloud(outcome.spoken)
    withheld = public != written
    return Exchange(
        source,
        heard="",
        status=status,
        spoken="" if muted else public,
        shown="\n".join(filter(None, (written, *map(in_full, outcome.details)))),
        events=(*rolled, *outcome.events),
        total=outcome.total,
        success=outcome.success,
        undo_as=outcome.undo_as and ("a secret" if outcome.secret else aloud(outcome.undo_as)),
        rewind=outcome.rewind,
        # A secret gets the same tone whatever came of it.
        signal="secret" if withheld and not public else outcome.signal,
        secret=outcome.secret,
        unspoken=_unspoken(outcome),
        working=outcome.working,
        public=public,
        moves_to=outcome.moves_to,
        errand=outcome.errand,
        glimpse="\n".join(outcome.glimpse),
    )


def _unspoken(outcome: Outcome) -> str:
    """An aside is left out: asked to read a loot effect, we must not read a hidden timer."""
    if outcome.secret and (outcome.total is not None or not outcome.unspoken):
        return joined(in_full(outcome.spoken), outcome.unspoken)
    return outcome.unspoken
