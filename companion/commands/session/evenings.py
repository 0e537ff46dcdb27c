"""Ending a session, and looking back over one."""

from companion.commands.play import timers
from companion.commands.play.secrets import hides_party_hp
from companion.commands.session.context import SessionContext
from companion.common import limits
from companion.common.wording import count_word, joined, sentence
from companion.review import formats, glance
from companion.review.formats.text import glance_lines, match_line, spoils
from companion.review.recap.collecting import story_of
from companion.review.recap.spoken import highlights
from companion.rules import ON_SCREEN, Commands, Game, Outcome, WithSideEffect, Write, pointer
from companion.scene import PLAYERS, Scene, Switch
from companion.scene.events import Noted, SessionEnded, Switched, TimerSet
from companion.storage.journal.search import Scope

commands = Commands[SessionContext]("Sessions and the transcript")

_MATCHES_SHOWN = 10


@commands.add("what round is it", open_mic=True, query=True, brisk=True)
def what_round(context: SessionContext) -> Outcome:
    """Count the rounds in this scene, and this evening."""
    scene, archive = context.scene, context.archive
    now = f"Round {scene.turn.round}" if scene.turn.round else "No round yet"
    session, tonight = archive.journal.sessions.latest(), 0
    if session and not session.is_over():
        before, _ = archive.journal.sessions.span(session)
        tonight = max(scene.rounds_played - archive.scene_after(before).rounds_played, 0)
    return Outcome(f"{now}; {tonight} tonight.")


@commands.add("end session", quotes=True)
def end_session(context: SessionContext) -> Outcome:
    """Close tonight's transcript, and pause countdowns. The next start carries on from here."""
    session = context.archive.journal.sessions.latest()
    if session and session.closed:
        return Outcome(f"Session {session.number} is closed already.")
    # Whether or not they run here: the table that is open may be another process.
    pauses = (
        TimerSet.of(timer, running=False) for timer in context.scene.timers if timer.is_countdown
    )
    return Outcome(
        f"Session {session.number if session else 1} closed.",
        [*pauses, Switched(Switch.TRANSCRIBING, False), SessionEnded()],
        undo_as="ending the session",
        excerpt=list(glance_lines(glance.of(context.archive.played(session)))) if session else (),
    )


@commands.add("recap", query=True, quotes=True)
def recap(context: SessionContext) -> Outcome:
    """Tell the last session in brief, and where it stopped. Its loot and notes go on the screen."""
    scene, archive = context.scene, context.archive
    sessions = archive.journal.sessions
    latest = sessions.numbered(None)
    is_tonight = latest.number == 1 and not latest.is_over()
    if is_tonight or latest.is_over():
        played = archive.played(latest)
    else:
        played = archive.played(sessions.numbered(latest.number - 1))
        scene = played[-1].after.as_known
    standing = (
        each.exchange for each in played if each.exchange.stands and not each.exchange.secret
    )
    notes = [note.text for exchange in standing for note in exchange.facts(Noted)]
    story = story_of(played, archive.game)
    told, where = highlights(story), _where(archive.game, scene)
    if told and scene.name:
        where = f"{'You are at' if is_tonight else 'We stopped at'} {where}"
    opening = "So far:" if is_tonight else "Last time:"
    return Outcome(
        joined(opening, *told, where, _wounds(scene), *_timers(scene)),
        excerpt=[*spoils(glance.of(played, story)), *(f"Note: {text}" for text in notes)],
    )


@commands.add("the evening at a glance", query=True, quotes=True)
def at_a_glance(context: SessionContext, *, session: int | None = None) -> Outcome:
    """Show damage, deaths, loot, crits and the d20s. What is spoken leaves secrets out."""
    played = context.archive.played(context.archive.journal.sessions.numbered(session))
    return Outcome(
        glance.of(played, story_of(played, context.game)).summary or ON_SCREEN,
        excerpt=list(glance_lines(glance.of(played))),
    )


@commands.add("search ferryman", query=True, quotes=True)
def search(context: SessionContext, *, words: str) -> Outcome:
    """Find words in this campaign's notes and transcripts. Secrets are shown, and not counted."""
    found = context.archive.search(words, Scope(most=limits.MATCHES))
    count = sum(not line.secret for line in found)
    spoken = sentence(f"{count_word(count)} {'match' if count == 1 else 'matches'}, on screen.")
    if len(found) == limits.MATCHES:
        spoken = "Many matches, on screen."
    more = ["These are the latest. F5 has more."] if len(found) > _MATCHES_SHOWN else []
    latest = context.archive.search(words, Scope(most=_MATCHES_SHOWN))
    shown = [*map(match_line, latest), *more]
    return Outcome(pointer(spoken) if count else "No matches.", excerpt=shown)


@commands.add("export transcript", "export transcript for players", "export session 2 as Markdown")
def export(
    context: SessionContext,
    *,
    session: int | None = None,
    readers: str | None = None,
    ending: str = "html",
) -> WithSideEffect:
    """Write a session as a web page, or `as` Markdown, JSON or CSV, and show where it is."""
    archive = context.archive
    journal = archive.journal
    chosen = journal.sessions.numbered(session)
    label = joined(f"session {chosen.number}", "for players" if readers else "")
    path = context.store.new_export(journal, f"{label}.{ending}")

    def write() -> None:
        evening = archive.evening(chosen, for_players=bool(readers))
        formats.export(
            archive.transcript(context.store.name_of(journal), [evening], bool(readers)), path
        )

    warning = [] if readers else ["It has your secrets. For one to share, add: for players"]
    return WithSideEffect(Outcome("Exported.", details=[str(path), *warning]), Write(write))


def _where(game: Game, scene: Scene) -> str:
    seat = scene.turn.seat
    up = "" if seat is None or seat == PLAYERS else f"{scene.seat_name(seat)}'s turn"
    where = (
        ", ".join(filter(None, [scene.name, up])) or f"{game.presentation.target} {scene.target}"
    )
    return sentence(f"{where}.")


def _wounds(scene: Scene) -> str:
    if hides_party_hp(scene):
        return ""
    hurt = (hero for hero in scene.heroes if hero.hp < hero.max_hp and not hero.gone)
    return joined(*(f"{hero.name} at {hero.hp}." for hero in hurt))


def _timers(scene: Scene) -> list[str]:
    return [timers.describe(timer) for timer in scene.timers]
