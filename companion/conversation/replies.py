"""Renders a reply for each of its readers. Only this decides what reaches the speaker."""

from dataclasses import replace

from companion.conversation.retelling import tone_of, with_rolls
from companion.rules import Outcome, Reply, Rewind
from companion.rules.reply import FOR_PLAYERS, FOR_THE_GM, SAID, Audience, Kind
from companion.scene import Scene, Switch
from companion.storage.journal import Exchange, Source, Status


def exchange(
    scene: Scene,
    outcome: Outcome,
    source: Source,
    status: Status = "done",
    rewind: Rewind | None = None,
) -> Exchange:
    reply = outcome.reply.to(Audience.GM) if outcome.secret else outcome.reply
    muted = Switch.MUTED in (scene if rewind else outcome.after(scene)).switches
    public = reply.only(SAID, FOR_PLAYERS).text
    # Asked to read a loot effect, we must not read a secret that came up along with it.
    open_reading = reply.only({Kind.READING}, FOR_PLAYERS)
    reading = open_reading or reply.only({Kind.READING})
    rendered = Exchange(
        source,
        heard="",
        status=status,
        spoken="" if muted else public,
        shown="\n".join(_screen_lines(reply)),
        events=tuple(with_rolls(outcome)),
        total=outcome.total,
        success=outcome.success,
        undo_as=outcome.undo_as,
        rewind=rewind,
        signal=outcome.signal if outcome.signal and not outcome.secret else tone_of(outcome),
        secret=outcome.secret,
        reading=reading.text,
        secret_reading=bool(reading) and not open_reading,
        working=reply.only({Kind.WORKING}, FOR_THE_GM if outcome.secret else FOR_PLAYERS).text,
        public=public,
        excerpt="\n".join(reply.only({Kind.EXCERPT}).lines),
    )
    if status == "done" and rendered.is_news:
        return replace(rendered, record=reply.only({Kind.NEWS, Kind.RECORD}, FOR_PLAYERS).text)
    return rendered


def _screen_lines(reply: Reply) -> list[str]:
    """The truth, and under it what the table was told, if that was more than a part of it."""
    truth, told = reply.only(SAID, FOR_THE_GM), reply.only(SAID, {Audience.PLAYERS})
    lines = [truth.text, *reply.only({Kind.DETAIL}).lines]
    if not set(told.lines) <= set(truth.lines):
        lines.append(f"Said aloud: {told.text}")
    return [line for line in lines if line]
