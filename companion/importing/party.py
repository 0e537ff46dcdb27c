"""Brings exported heroes into a campaign, as one step that can be undone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, TypeVar

from companion.commands.effects.defining import require_readable
from companion.commands.play.adding import enter
from companion.common.errors import Reason, Refusal
from companion.common.wording import listed
from companion.conversation import Conversation
from companion.conversation.vocabulary import require_distinct
from companion.importing.report import Report
from companion.language.words import clean, key
from companion.rules import Game, Outcome
from companion.scene import Actor, Definition, Scene, fold
from companion.scene.events import (
    ConditionSet,
    CounterSet,
    Defined,
    Event,
    ItemsSet,
    LabelSet,
    LastingSet,
    TallySet,
)
from companion.scene.knowledge import Hidden
from companion.storage.library import heroes

_Key = TypeVar("_Key", bound=str)


def take(
    data: Mapping[str, Any],
    trial: Conversation,
    open_campaign: Callable[[Game], Conversation],
    games: Mapping[str, Game],
    report: Report,
    name: str | None,
) -> None:
    """`name` is for the first of them. A campaign that is new is started in their game."""
    (theirs, party), own = heroes.read(data), heroes.read_own(data)
    if theirs not in games or not party:
        raise Refusal(Reason.BAD_FILE, "It has no heroes of a game that I know.")
    game, exists = games[theirs], trial.journal.path is not None
    if exists and game is not trial.game:
        raise Refusal(
            Reason.NOT_ALLOWED,
            f"These heroes are for {game.titles[0]}, and the campaign {trial.name} is not. "
            "Choose another, or a new one, with --campaign NAME.",
        )
    party[0] = replace(
        party[0], sheet=replace(party[0].sheet, kind=clean(name or party[0].sheet.kind))
    )
    _joining(trial.scene if exists else game.opening, game, party, own)
    with closing(open_campaign(game)) as campaign:
        campaign.enact(
            f"import {clean(report.path.name)}", lambda now: _joining(now, game, party, own)
        )
        report.add(
            f"{listed(hero.sheet.name for hero in party)} joined the campaign {campaign.name}."
        )


def _joining(
    scene: Scene, game: Game, party: Sequence[heroes.Hero], own: Sequence[Definition]
) -> Outcome:
    added = f"{listed(hero.sheet.name for hero in party)} added."
    # Where this campaign has an entry of the same name, its own stands.
    new = tuple(each for each in own if each.key not in (had.key for had in scene.definitions))
    require_readable(game.rulebook, scene, new)
    outcome = Outcome(added, [Defined(new)] if new else [], undo_as="importing heroes")
    scene = outcome.after(scene)
    for each in party:
        hero, known = game.arrival(scene, each.sheet), game.arrival(scene, each.as_known)
        if not hero.name[:1].isalpha():
            raise Refusal(Reason.BAD_NAME, "A hero's name starts with a letter.")
        if key(hero.name) in [key(other.name) for other in scene.heroes]:
            advice = "Remove or rename that one first."
            raise Refusal(Reason.BAD_NAME, f"{hero.name} is in this campaign already. {advice}")
        events = enter(scene, "hero", hero.name, known.counters)
        require_distinct(game, scene, events)
        blank = fold(scene, events).actors[-1]
        events += _changes(blank.id, blank, known)
        events += map(Hidden, _changes(blank.id, known, hero))
        scene = fold(scene, events)
        require_readable(game.rulebook, scene, ())
        try:
            sheet = f"{hero.name}: {game.presentation.sheet(scene, scene.actor(blank.id))}"
        except (LookupError, ValueError):
            cause = f"{hero.name}'s sheet has figures that don't go together."
            raise Refusal(Reason.BAD_FILE, cause) from None
        outcome += Outcome(events=events, details=[sheet])
    return outcome


def _changes(actor: int, was: Actor, now: Actor) -> list[Event]:
    """The events that make one sheet into another."""

    def differing(old: Mapping[_Key, object], new: Mapping[_Key, object]) -> list[_Key]:
        return [n for n in {**old, **new} if (n in old, old.get(n)) != (n in new, new.get(n))]

    return [
        *(CounterSet(actor, n, now.counters.get(n)) for n in differing(was.counters, now.counters)),
        *(LabelSet(actor, n, now.labels.get(n)) for n in differing(was.labels, now.labels)),
        *(TallySet(actor, n, now.tallies.get(n)) for n in differing(was.tallies, now.tallies)),
        *(
            ConditionSet(actor, name, now.conditions.get(name, 0))
            for name in differing(was.conditions, now.conditions)
        ),
        *(
            LastingSet(actor, name, now.lasting[name])
            for name in differing(was.lasting, now.lasting)
            if name in now.lasting and name in now.conditions
        ),
        *([ItemsSet(actor, now.items)] if now.items != was.items else []),
    ]
