"""Keeping several campaigns, and keeping them safe."""

from companion.commands.play.adding import as_known
from companion.commands.session import listening
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, listed, sentence
from companion.rules import Commands, Game, Move, Outcome
from companion.scene import Group, Scene
from companion.storage.campaign_store import CampaignStore
from companion.storage.journal import Journal
from companion.storage.library import heroes

commands = Commands("Campaigns")


@commands.add("play ICRPG", "play Vast Grimm")
def play(scene: Scene, game: Game, store: CampaignStore, *, title: str) -> Outcome:
    """Choose the game. Each keeps its own campaign, and the way of listening comes along."""
    if title not in store.games:
        raise Refusal(
            Reason.NOT_FOUND,
            f"I know only {listed(each.titles[0] for each in store.games.values())}.",
        )
    named = f"{store.games[title].titles[0]}."
    if title == game.id:
        return Outcome(named)
    return Outcome(named, listening.as_it_stands(scene), moves_to=Move(title))


@commands.add("new campaign Doomvault", "new Vast Grimm campaign called Fridays")
def new_campaign(
    scene: Scene,
    game: Game,
    store: CampaignStore,
    *,
    name: str | None = None,
    title: str | None = None,
) -> Outcome:
    """Start another campaign, of this game unless you name one. The present one is kept."""
    if not name:
        raise Refusal(Reason.BAD_NAME, "Give it a name, as in: new campaign Doomvault.")
    store.require_unused(name)
    chosen = store.games[title or game.id]
    spoken = sentence(f"{name}, a new {chosen.titles[0]} campaign.")
    return Outcome(spoken, listening.as_it_stands(scene), moves_to=Move(chosen.id, name))


@commands.add("open campaign Doomvault")
def open_campaign(
    scene: Scene, game: Game, store: CampaignStore, journal: Journal, *, name: str
) -> Outcome:
    """Go on with another campaign, as it was left."""
    names = store.names()
    exact = [each for each in names if each.casefold() == name.casefold()]
    if (name := as_known(name, exact or names)) not in names:
        raise Refusal(Reason.NOT_FOUND, f"There is no campaign called {name}. Say: list campaigns")
    if name == store.name_of(journal):
        return Outcome(sentence(f"{name} is open already."))
    return Outcome(
        sentence(f"{name}."), listening.as_it_stands(scene), moves_to=Move(game.id, name)
    )


@commands.add("list campaigns", query=True)
def list_campaigns(store: CampaignStore, journal: Journal) -> Outcome:
    """Say which campaign this is, and show the others."""
    ours = store.name_of(journal)
    others = [name for name in store.names() if name != ours]
    more = f" {counted(len(others), 'other')} on screen." if others else ""
    return Outcome(f"This is {ours}.{more}", details=others)


@commands.add("rename campaign to Doomvault")
def rename_campaign(store: CampaignStore, journal: Journal, *, name: str) -> Outcome:
    """Give this campaign another name."""
    store.require_unused(name, but=journal)
    return Outcome(f"This campaign is now {name}.", errand=lambda: store.rename(journal, name))


@commands.add("back up the campaign")
def back_up(store: CampaignStore, journal: Journal) -> Outcome:
    """Make a whole copy of this campaign, and show where it is."""
    path = store.new_backup(journal)
    return Outcome("Backed up.", details=[str(path)], errand=lambda: store.back_up(journal, path))


@commands.add("export the heroes", "export Krodar")
def export_heroes(
    scene: Scene, game: Game, store: CampaignStore, journal: Journal, *, who: Group | None = None
) -> Outcome:
    """Write their sheets to a file, which `companion import` brings into another campaign."""
    chosen = [each for each in (who.members if who else scene.heroes) if each.role == "hero"]
    if not chosen:
        raise Refusal(Reason.NOTHING_TO_DO, "There are no heroes to export.")
    path = store.new_export(journal, "heroes.json")
    return Outcome(
        f"{listed(hero.name for hero in chosen)} exported.",
        details=[str(path)],
        errand=lambda: heroes.write(path, game.id, chosen),
    )
