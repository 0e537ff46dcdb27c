"""Brings exported heroes into a campaign, as one step that can be undone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from companion.commands.play.adding import enter
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.conversation import Conversation
from companion.conversation.vocabulary import require_distinct
from companion.importing.report import Report
from companion.language.words import clean, key
from companion.rules import Game, Outcome
from companion.scene import Actor, Scene
from companion.scene.events import ConditionSet, ItemsSet, LabelSet, TallySet, fold
from companion.storage.library import heroes


def take(
    data: Mapping[str, Any],
    trial: Conversation,
    open_campaign: Callable[[Game], Conversation],
    games: Mapping[str, Game],
    report: Report,
    name: str | None,
) -> None:
    """`name` is for the first of them. A campaign that is new is started in their game."""
    theirs, party = heroes.read(data)
    if theirs not in games or not party:
        raise Refusal(Reason.BAD_FILE, "It has no heroes of a game that I know.")
    game, exists = games[theirs], trial.journal.path is not None
    if exists and game is not trial.game:
        raise Refusal(
            Reason.NOT_ALLOWED,
            f"These heroes are for {game.titles[0]}, and the campaign {trial.name} is not. "
            "Choose another, or a new one, with --campaign NAME.",
        )
    party[0] = replace(party[0], kind=clean(name or party[0].kind))
    _joining(trial.scene if exists else game.opening, game, party)
    with closing(open_campaign(game)) as campaign:
        campaign.enact(f"import {clean(report.path.name)}", lambda now: _joining(now, game, party))
        report.add(f"{listed(hero.name for hero in party)} joined the campaign {campaign.name}.")


def _joining(scene: Scene, game: Game, party: Sequence[Actor]) -> Outcome:
    outcome = Outcome(f"{listed(hero.name for hero in party)} added.", undo_as="importing heroes")
    for hero in (game.arrival(scene, each) for each in party):
        if not hero.name[:1].isalpha():
            raise Refusal(Reason.BAD_NAME, "A hero's name starts with a letter.")
        if key(hero.name) in [key(each.name) for each in scene.heroes]:
            raise Refusal(
                Reason.BAD_NAME,
                f"{hero.name} is in this campaign already. Remove or rename that one first.",
            )
        events = enter(scene, "hero", hero.name, hero.counters)
        require_distinct(game, scene, events)
        number = fold(scene, events).actors[-1].id
        events += [
            *(LabelSet(number, name, value) for name, value in hero.labels.items()),
            *(TallySet(number, name, value) for name, value in hero.tallies.items()),
            *(ConditionSet(number, name, rounds) for name, rounds in hero.conditions.items()),
            ItemsSet(number, hero.items),
        ]
        scene = fold(scene, events)
        try:
            sheet = f"{hero.name}: {game.look.sheet(scene.actor(number))}"
        except (LookupError, ValueError):
            raise Refusal(
                Reason.BAD_FILE, f"{hero.name}'s sheet has figures that don't go together."
            ) from None
        outcome += Outcome(events=events, details=[sheet])
    return outcome
