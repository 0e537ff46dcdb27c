"""Scenes that the GM has prepared, and the adventure that shows a new GM round."""

from dataclasses import replace
from itertools import chain, count

from companion.commands.play.actors import cleared
from companion.commands.session import listening
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, listed, sentence
from companion.conversation.prep_runner import PrepRunner
from companion.language import Command
from companion.prep.adventure import tour_of
from companion.rules import Commands, Game, Move, Outcome, Rerun
from companion.scene import Scene
from companion.scene.events import ValueSet
from companion.storage.campaign_store import CampaignStore
from companion.storage.library import ADVENTURE, Adventure, LibraryContents, Section

commands = Commands("Prep")

_REACHED = "prepared scene"


@commands.add("scene Mirror Lake", "scene party", open_mic=True)
def prepared_scene(
    scene: Scene, game: Game, contents: LibraryContents, prep_runner: PrepRunner, *, name: str
) -> Outcome:
    """Set a scene from your prep, as one step. Only its name and the target are spoken."""
    if not (found := contents.prepared(game, scene, name)):
        raise Refusal(Reason.NOT_FOUND, f"There is no prep for {name}.")
    adventure, section = found
    begun, prep_runner = f"begun {adventure.title}", replace(prep_runner, adventure=adventure)

    outcome = Outcome() if section.is_opening else cleared(scene, game, section.name)
    if adventure.opening and not (section.is_opening or begun in scene.values):
        party = prep_runner.stage(outcome.after(scene), adventure.opening.phrases)
        seen = scene.values.get(ADVENTURE) == adventure.title  # As when the tour has begun.
        outcome += replace(party, details=() if seen else adventure.opening.notes)
    outcome += prep_runner.stage(outcome.after(scene), section.phrases)
    reached = [ValueSet(ADVENTURE, adventure.title), ValueSet(_REACHED, section.name)]
    outcome += Outcome(events=[ValueSet(begun, 1), *([] if section.is_opening else reached)])
    return replace(
        outcome,
        spoken=_announced(game, section, scene, outcome.after(scene)),
        details=[*outcome.details, *section.notes],
        undo_as="the party" if section.is_opening else "the new scene",
    )


@commands.add("next scene")
def next_scene(scene: Scene, game: Game, contents: LibraryContents) -> Rerun:
    """Go on in the adventure that you are playing. With none left, start a new scene."""
    for adventure in contents.at_hand(game, scene):
        names, reached = [each.name for each in adventure.scenes], scene.values.get(_REACHED)
        coming = names[names.index(str(reached)) + 1 :] if reached in names else names
        if coming and adventure.title == scene.values.get(ADVENTURE):
            return Rerun(Command("prepared_scene", {"name": coming[0]}))
    return Rerun(Command("new_scene"))


@commands.add("list scenes", query=True)
def list_scenes(scene: Scene, game: Game, contents: LibraryContents) -> Outcome:
    """Show the scenes that you have prepared for this game."""
    adventures = contents.at_hand(game, scene)
    if not adventures:
        advice = contents.trouble or "To bring in a file of them, run: companion import FILE"
        return Outcome("No scenes are prepared.", details=[advice])
    scenes = sum(len(each.sections) for each in adventures)
    spoken = f"{counted(scenes, 'scene')}, on screen."
    return Outcome(spoken, details=list(map(scene_list, adventures)))


@commands.add("start the tour")
def tour(scene: Scene, game: Game, store: CampaignStore) -> Outcome:
    """Play a short adventure that shows you round, in a campaign of its own."""
    adventure, taken = tour_of(game.id), {name.casefold() for name in store.names()}
    usual = f"{game.titles[0]} tour"
    names = chain([usual], (f"{usual} {number}" for number in count(2)))
    return Outcome(
        f"{adventure.title}. The tour is on screen.",
        [*listening.as_it_stands(scene), ValueSet(ADVENTURE, adventure.title)],
        details=adventure.sections[0].notes,
        moves_to=Move(game.id, next(name for name in names if name.casefold() not in taken)),
    )


def scene_list(adventure: Adventure) -> str:
    return f"{adventure.title}: {', '.join(each.name for each in adventure.sections)}"


def _announced(game: Game, section: Section, before: Scene, after: Scene) -> str:
    here = {hero.id for hero in before.heroes}
    come = [hero.name for hero in after.heroes if hero.id not in here]
    heroes = f"{listed(come)} added." if come else ""
    if section.is_opening:
        return heroes or "Everyone is here already."
    return joined(
        sentence(f"{section.name}."), heroes, sentence(f"{game.look.target} {after.target}.")
    )
