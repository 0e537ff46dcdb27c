"""How long a typed phrase or the GM's sentence takes, from its text to its reply being on disk.

python -m bench.typed [--count 320] [--need 30] [--need-worst 500] [--game icrpg]
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from bench.table import everyday_phrases, machine, set_table
from companion.common import limits
from companion.common.speakers import THE_GM
from companion.conversation.call_finding import model_of
from companion.games import GAMES

ROOT = Path(__file__).parent.parent
_WORST_SHOWN = 5


@click.command()
@click.option("--count", default=320, help="Phrases to type.")
@click.option("--need", default=30.0, help="Exit 1 if a median takes more milliseconds.")
@click.option("--need-worst", default=500.0, help="The same for the slowest awkward phrase.")
@click.option("--game", type=click.Choice(list(GAMES)), default="icrpg")
def main(count: int, need: float, need_worst: float, game: str) -> None:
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

    spoken = list(_time_sentences(game))
    natural, slow = statistics.median(spoken), statistics.quantiles(spoken, n=20)[-1]
    click.echo(f"{len(spoken)} sentences in the GM's own words, half of them talk")
    click.echo(f"median {natural:.1f} ms ({natural / median:.1f} times that), 95th {slow:.1f} ms")

    awkward = sorted(_time_awkward_phrases(game), reverse=True)
    click.echo(f"The slowest of {len(awkward)} awkward phrases, in processor time:")
    for taken, name in awkward[:_WORST_SHOWN]:
        click.echo(f"{taken:6.0f} ms  {name}")
    sys.exit(int(max(median, natural) > need or awkward[0][0] > need_worst))


def _time_sentences(game: str) -> Iterator[float]:
    """Each line of talk by itself, and again as narration before a call."""
    lines = (ROOT / "tests" / "talk" / f"{game}.txt").read_text(encoding="utf-8").splitlines()
    talk = [line for line in lines if not line.startswith("#")]
    with closing(set_table(None, dry_run=True, game=game)) as table:
        model_of(table.game).prepare()
        for line, call in zip(talk, everyday_phrases(game, len(talk), seed=2), strict=False):
            for sentence in (line, f"{line.rstrip('.!?')}, and so {call}."):
                started = time.perf_counter()
                table.hear(sentence, "voice", speaker=THE_GM)
                yield (time.perf_counter() - started) * 1000


def _time_awkward_phrases(game: str) -> Iterator[tuple[float, str]]:
    with closing(set_table(None, dry_run=True, game=game)) as table:
        hero = table.scene.heroes[0].name
        foe = next(actor.name for actor in table.scene.actors if actor.role == "foe")
        for name, phrase in awkward_phrases(hero, foe):
            from_the_gm = partial(table.hear, source="voice", speaker=THE_GM)
            ways: dict[str, Callable[[str], object]] = {
                "typed": table.hear,
                "overheard": table.overhear,
                "from the GM": from_the_gm,
            }
            for how, hear in ways.items():
                started = time.process_time()
                hear(phrase)
                yield (time.process_time() - started) * 1000, f"{name}, {how}"


def awkward_phrases(hero: str, foe: str) -> Iterator[tuple[str, str]]:
    """Phrases as long as the limits allow, of words that can each be taken in many ways."""
    small = ["um", "okay so well", "the", "a", "to for", "1", "d6 plus", "zorb", "gob att str"]
    ours = [f"{hero},", f"{hero} and", foe, "roll", f"{hero} takes 4 and", "secretly"]
    for words in (*small, *ours):
        whole, half, few = (
            " ".join([words] * (length // len(words.split())))
            for length in (limits.COMMAND_WORDS - 4, limits.COMMAND_WORDS // 2 - 8, 4)
        )
        shapes = {
            "one sentence": f"{whole} {hero} takes 4",
            "many sentences": _sentences(f"{few} {few} {few} {{}}."),
            "long sentences": _sentences(f"{whole} {{}}."),
            "a repair": f"{half}, sorry, {half} zorb",
            "a repair and wishes": f"secretly {half}, keep it quiet, sorry, {half}, don't tell",
            "many repairs": _sentences(f"{few} {{}}, sorry, {few}."),
            "long repairs": _sentences(f"{half}, sorry, {half} {{}}."),
        }
        yield from ((f'{shape} of "{words}"', phrase) for shape, phrase in shapes.items())


def _sentences(pattern: str) -> str:
    """They are numbered, so that no two are the same."""
    return " ".join(map(pattern.format, range(limits.SENTENCES)))[: limits.PHRASE_CHARACTERS]


if __name__ == "__main__":
    main()
