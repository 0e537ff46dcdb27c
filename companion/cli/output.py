"""Exchanges and the scene as text or JSON, for the subcommands."""

import json
from typing import Any

import click

from companion.commands.play import timers
from companion.commands.play.money import PURSE
from companion.commands.session.status import calendar, sheet_line
from companion.common.wording import joined, sentence
from companion.rules import Game
from companion.scene import TEMPORARY_HP, Scene
from companion.storage.journal import Exchange


def print_exchange(exchange: Exchange, as_json: bool, **extra: str | None) -> None:
    if as_json:
        click.echo(json.dumps(exchange.as_json() | extra))
    elif exchange.status != "ignored":
        if exchange.source == "voice":
            click.echo(f"> {exchange.heard}")
        click.echo(exchange.shown)
    if exchange.suggestion and not as_json:
        click.echo(f"Did you mean: {exchange.suggestion}")


def print_scene(game: Game, scene: Scene, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(_scene_json(game, scene)))
        return
    turn = scene.turn
    up = "" if turn.seat is None else f"Round {turn.round}, {scene.seat_name(turn.seat)}."
    target = sentence(f"{game.presentation.target} {scene.target}.")
    click.echo(joined(f"{scene.name or game.titles[0]}.", target, calendar(game, scene), up))
    for line in (
        *(sheet_line(game, scene, a) for a in scene.actors),
        *map(timers.describe, scene.timers),
    ):
        click.echo(line)


def _scene_json(game: Game, scene: Scene) -> dict[str, Any]:
    return {
        "game": game.id,
        "scene": scene.name,
        "target": scene.target,
        "calendar": game.presentation.calendar(scene),
        "round": scene.turn.round,
        "turn": None if scene.turn.seat is None else scene.seat_name(scene.turn.seat),
        "purse": scene[PURSE],
        "actors": [
            {
                "name": actor.name,
                "role": actor.role,
                "hp": actor.hp,
                "max_hp": actor.max_hp,
                "sheet": game.presentation.sheet(scene, actor),
                "conditions": actor.conditions,
                "tallies": {
                    **{g: actor[g] for g in (*game.sheet.gauges, TEMPORARY_HP) if g in actor},
                    **actor.tallies,
                },
                "loot": [item.name for item in actor.items],
                "equipped": [item.name for item in actor.items if item.equipped],
            }
            for actor in scene.actors
        ],
        "timers": [
            {"name": timer.name, "left": timer.remaining, "unit": timer.unit}
            for timer in scene.timers
        ],
    }
