"""How long a typed phrase takes, from its text to its reply being on disk.

python -m bench.typed [--count 320] [--need 50] [--game icrpg]
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from bench.table import everyday_phrases, machine, set_table
from companion.games import GAMES


@click.command()
@click.option("--count", default=320, help="Phrases to type.")
@click.option("--need", default=50.0, help="Exit 1 if the median takes more milliseconds.")
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
def main(count: int, need: float, game: str) -> None:
    milliseconds = []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(set_table(Path(folder) / "b.db", game=game)) as table,
    ):
        for phrase in everyday_phrases(game, count, seed=1):
            started = time.perf_counter()
            exchange = table.hear(phrase)
            milliseconds.append((time.perf_counter() - started) * 1000)
            if exchange.status != "done":
                raise click.ClickException(f"{phrase}: {exchange.shown}")
            if exchange.undo_as:  # So that the foes outlive the benchmark.
                table.hear("undo")

    median, slow = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    click.echo(f"{count} typed phrases; {machine()}")
    click.echo(f"median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    sys.exit(int(median > need))


if __name__ == "__main__":
    main()
