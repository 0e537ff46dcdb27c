"""Keeping several campaigns, and keeping them safe."""

from companion.commands.play.adding import as_spelled
from companion.commands.session import listening
from companion.commands.session.context import SessionContext
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, listed, sentence
from companion.rules import Commands, Move, Outcome, WithSideEffect, Write, pointer, say
from companion.scene import Group
from companion.storage.library import heroes

commands = Commands[SessionContext]("Campaigns")


@commands.add("play ICRPG", "play Vast Grimm")
def play(context: SessionContext, *, title: str) -> Outcome | WithSideEffect:
    """Choose the game. Each keeps its own campaign, and the way of listening comes along."""
    store = context.store
    if title not in store.games:
        raise Refusal(
            Reason.NOT_FOUND,
            f"I know only {listed(each.titles[0] for each in store.games.values())}.",
            ["For their adventures, say: list adventures"],
        )
    named = f"{store.games[title].titles[0]}."
    if title == context.game.id:
        return Outcome(named)
    return _moving(context, named, Move(title))


@commands.add("new campaign Doomvault", "new Vast Grimm campaign called Fridays")
def new_campaign(
    context: SessionContext, *, name: str | None = None, title: str | None = None
) -> WithSideEffect:
    """Start another campaign, of this game unless you name one. The present one is kept."""
    if not name:
        raise Refusal(Reason.BAD_NAME, "Give it a name, as in: new campaign Doomvault.")
    context.store.require_unused(name)
    chosen = context.store.games[title or context.game.id]
    spoken = sentence(f"{name}, a new {chosen.titles[0]} campaign.")
    return _moving(context, spoken, Move(chosen.id, name))


@commands.add("open campaign Doomvault")
def open_campaign(context: SessionContext, *, name: str) -> Outcome | WithSideEffect:
    """Go on with another campaign, as it was left."""
    names = context.store.names()
    exact = [each for each in names if each.casefold() == name.casefold()]
    if (name := as_spelled(name, exact or names)) not in names:
        raise Refusal(Reason.NOT_FOUND, f"There is no campaign called {name}. Say: list campaigns")
    if name == context.store.name_of(context.journal):
        return Outcome(sentence(f"{name} is open already."))
    return _moving(context, sentence(f"{name}."), Move(context.game.id, name))


@commands.add("list campaigns", query=True)
def list_campaigns(context: SessionContext) -> Outcome:
    """Say which campaign this is, and show the others."""
    ours = context.store.name_of(context.journal)
    others = [name for name in context.store.names() if name != ours]
    more = f"{counted(len(others), 'other')} on screen." if others else ""
    return Outcome(say(f"This is {ours}.", pointer(more)), details=others)


@commands.add("rename campaign to Doomvault", final=True)
def rename_campaign(context: SessionContext, *, name: str) -> WithSideEffect:
    """Give this campaign another name."""
    context.store.require_unused(name, but=context.journal)
    write = Write(lambda: context.store.rename(context.journal, name))
    return WithSideEffect(Outcome(f"This campaign is now {name}."), write)


@commands.add("back up the campaign")
def back_up(context: SessionContext) -> WithSideEffect:
    """Write every campaign and all that you imported to one file, and show where it is."""
    path = context.store.new_backup(context.journal)
    write = Write(lambda: context.store.back_up(context.journal, path))
    return WithSideEffect(Outcome("Backed up.", details=[str(path)]), write)


@commands.add("export the heroes", "export Krodar")
def export_heroes(context: SessionContext, *, who: Group | None = None) -> WithSideEffect:
    """Write their sheets to a file, which `companion import` brings into another campaign."""
    chosen = [
        each for each in (who.members if who else context.scene.heroes) if each.role == "hero"
    ]
    if not chosen:
        raise Refusal(Reason.NOTHING_TO_DO, "There are no heroes to export.")
    path = context.store.new_export(context.journal, "heroes.json")
    outcome = Outcome(f"{listed(hero.name for hero in chosen)} exported.", details=[str(path)])
    sheets = [heroes.Hero(hero, context.scene.seems(hero)) for hero in chosen]
    own = context.game.rulebook.needed_by(context.scene, chosen)
    return WithSideEffect(outcome, Write(lambda: heroes.write(path, context.game.id, sheets, own)))


def _moving(context: SessionContext, spoken: str, move: Move) -> WithSideEffect:
    return WithSideEffect(Outcome(spoken, listening.as_it_stands(context.scene)), move)
