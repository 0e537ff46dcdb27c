"""Choosing an adventure to play: one of the book's, or the GM's own."""

from collections.abc import Sequence

from companion.commands.session.context import SessionContext
from companion.commands.session.prepared_scenes import prepared_scene
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, sentence
from companion.prep.adventure import Adventure
from companion.prep.shipped import load, same_title, titles_of
from companion.rules import Commands, Outcome, pointer
from companion.rules.library import ADVENTURE, REACHED
from companion.scene.events import ValueSet

commands = Commands[SessionContext]("Scenes and prep")


@commands.add("play Doomvault")
def play_adventure(context: SessionContext, *, title: str) -> Outcome:
    """Start one of the book's adventures, or one of yours, at its first scene."""
    adventure, notes = _chosen(context, title)
    scene = context.scene
    first = (adventure.scenes or adventure.sections)[0]
    reached = adventure.section(scene[REACHED]) if scene[ADVENTURE] == adventure.title else None
    if reached:  # Starting again would sweep away the fight in hand.
        return Outcome(
            sentence(f"{adventure.title} is under way."),
            details=[*notes, f"You are at {reached.name}. To start over, say: scene {first.name}"],
        )
    return Outcome(
        sentence(f"{adventure.title}."),
        [ValueSet(ADVENTURE, adventure.title), ValueSet(REACHED, "")],
        details=notes,
        undo_as=f"starting {adventure.title}",
        then=[prepared_scene.command(name=first.name)],
    )


@commands.add("list adventures", query=True, quotes=True)
def list_adventures(context: SessionContext) -> Outcome:
    """Show the adventures that you can play in this game: the book's, and then yours."""
    lines = [
        f"{each.title} (page {each.page}). {each.about}" for each in titles_of(context.game.id)
    ]
    lines += [
        f"{each.title} (yours). {counted(len(each.scenes), 'scene')}."
        for each in context.contents.adventures
    ]
    if not lines:
        return Outcome("There are no adventures for this game.")
    spoken = pointer(f"{counted(len(lines), 'adventure')}, on screen.")
    return Outcome(spoken, details=[*lines, 'To start one, say "play" and its name.'])


def _chosen(context: SessionContext, title: str) -> tuple[Adventure, Sequence[str]]:
    """Returns the adventure and the notes to open it with. The GM's own comes first."""
    own = context.contents.adventures
    ours = next((each for each in titles_of(context.game.id) if each.answers_to(title)), None)
    for name in (title, *(ours.names if ours else ())):
        for adventure in own:
            if same_title(adventure.title, name):
                opening = adventure.opening
                return adventure, [*opening.read_aloud, *opening.notes] if opening else ()
    if ours:
        return load(ours).adventure, load(ours).notes
    for game in context.store.games.values():
        if any(each.answers_to(title) for each in titles_of(game.id)):
            advice = f"{title} is for {game.titles[0]}. First say: play {game.titles[0]}"
            raise Refusal(Reason.NOT_ALLOWED, advice)
    raise Refusal(Reason.NOT_FOUND, f"There is no adventure called {title}. Say: list adventures")
