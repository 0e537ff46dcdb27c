"""A year's campaign against one ten times as long.

python -m bench.scale [--evenings 50] [--exchanges 500]
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import product

import click

from bench.evening import write_campaign
from bench.room import COMPANION, Terminal, virtual_room
from bench.table import machine
from companion.app.campaigns import open_archive, open_conversation
from companion.app.runtime import Runtime
from companion.app.view import View
from companion.common import limits
from companion.conversation import Conversation
from companion.dice import Dice
from companion.speech.messages import MicrophoneStatus
from companion.storage.home import Home
from companion.storage.journal.search import Scope
from companion.tui import TableApp

_CAMPAIGNS = {"small": 1, "large": 10}
_MOST_RATIO = 1.25
_MOST_MILLISECONDS = {"open": 2000, "search": 200}
_ALIKE = ("command", "undo", "undo into earlier evenings", "screen update")
_SEARCHES = ("Krodar's", "half-orc", "the", "ferry owes", "gob", "zeppelin", "")
_COMMANDS = ("Krodar takes 1", "target up 1", "timer 3 called tide", "Reyna is stunned")


class _Stopwatch:
    def __init__(self) -> None:
        self.milliseconds = defaultdict[str, dict[str, list[float]]](lambda: defaultdict(list))

    @contextmanager
    def timing(self, what: str, campaign: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.milliseconds[what][campaign].append((time.perf_counter() - started) * 1000)


class _Idle(Runtime):
    """Serves nothing, so that the screen is timed alone."""

    def run(self, show: Callable[[View], object]) -> None:
        pass


@click.command()
@click.option("--evenings", default=50, help="In the smaller campaign.")
@click.option("--exchanges", default=500, help="In each evening.")
def main(evenings: int, exchanges: int) -> None:
    watch = _Stopwatch()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        for name, times in _CAMPAIGNS.items():
            write_campaign(path := Home.find().make_room(name), times * evenings, exchanges)
            click.echo(f"{name}: {times * evenings} evenings, {path.stat().st_size / 1e6:.0f} MB")
        _time_reading(watch)
        with ExitStack() as cleanup:
            tables = {
                name: cleanup.enter_context(closing(open_conversation(name, Dice(seed=1))))
                for name in _CAMPAIGNS
            }
            _time_play(watch, tables)
            asyncio.run(_time_the_screen(watch, tables))

    click.echo(f"{machine()}\n{'median ms':28}{'small':>8}{'large':>8}{'ratio':>8}{'worst':>8}")
    missed = False
    for what, runs in watch.milliseconds.items():
        small, large = (statistics.median(runs[name]) for name in _CAMPAIGNS)
        worst = max(runs["large"])
        click.echo(f"{what:28}{small:8.1f}{large:8.1f}{large / small:8.2f}{worst:8.0f}")
        missed |= what in _ALIKE and large > _MOST_RATIO * small
        missed |= worst > _MOST_MILLISECONDS.get(what, worst)
    sys.exit(int(missed))


def _time_reading(watch: _Stopwatch) -> None:
    for _, name in product(range(5), _CAMPAIGNS):
        with virtual_room() as room, watch.timing("open", name):  # Until the party is on screen.
            Terminal(room, [*COMPANION, "--campaign", name]).wait_for("Krodar")
        with closing(open_archive(name)) as archive:
            for words in _SEARCHES:
                with watch.timing("search", name):
                    archive.search(words, Scope(most=limits.MATCHES))
            with watch.timing("an evening, with its totals", name):
                archive.evening(archive.journal.sessions.numbered(None))


def _time_play(watch: _Stopwatch, tables: dict[str, Conversation]) -> None:
    steps = [step for each in _COMMANDS * 50 for step in (("command", each), ("undo", "undo"))]
    steps += [("undo into earlier evenings", "undo")] * 600
    for (what, phrase), (name, table) in product(steps, tables.items()):
        with watch.timing(what, name):
            exchange = table.hear(phrase)
        if exchange.status != "done":
            raise click.ClickException(f"{phrase}: {exchange.shown}")


async def _time_the_screen(watch: _Stopwatch, tables: dict[str, Conversation]) -> None:
    for name, table in tables.items():
        app = TableApp(_Idle(lambda: tables["small"], Home.find()), open_archive)
        async with app.run_test(size=(80, 24)):
            for phrase in (*_COMMANDS, *["undo"] * len(_COMMANDS)) * 8:
                table.hear(phrase)
                drawn, language = asyncio.Event(), table.interpreter.language
                with watch.timing("screen update", name):
                    table.tick()
                    state = table.game, table.scene, language, MicrophoneStatus("listening")
                    app.post_message(app.Viewed(View(name, 1, *state, tuple(table.news()))))
                    app.call_after_refresh(drawn.set)
                    await drawn.wait()


if __name__ == "__main__":
    main()
