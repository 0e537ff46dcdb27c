"""What importing costs, for a file and for one a tenth of its size.

python -m bench.importing
"""

import os
import tempfile
import time
from collections.abc import Callable, Mapping
from itertools import islice, product
from pathlib import Path

import click
from click.testing import CliRunner

from bench.table import machine
from companion.cli import main as companion

_MOST_RATIO = 12
_MOST_SECONDS = 5


def small_tables(count: int) -> str:
    return "".join(
        f"## Hoard {n}\n| d2 | Find |\n|-|-|\n| 1 | Rope {n} |\n| 2 | Lamp {n} |\n\n"
        for n in range(count)
    )


def one_phrase_repeated(rows: int) -> str:
    return "".join(f"{n},{'roll on ' * 562}\n" for n in range(1, rows + 1))


def rolls_on_missing_tables(rows: int) -> str:
    def entry(row: int) -> str:
        return " ".join(f"Roll on hoard {row:04} {n:03}." for n in range(187))

    return "".join(f"{row},{entry(row)}\n" for row in range(1, rows + 1))


def _scene_names(count: int) -> list[str]:
    words = (
        "Old Red Cold Deep Lost Pale",
        "Wolf Bear Crow Toad Moth",
        "Hall Den Pit Yard Loft Mill Barn Well Cave Crypt",
    )
    return [" ".join(each) for each in islice(product(*map(str.split, words)), count)]


def scenes_of_commands(count: int) -> str:
    return "".join(f"## {name}\ntarget 12\nadd 3 goblins\n" for name in _scene_names(count))


def scenes_of_notes(count: int) -> str:
    notes = "> It is cold here.\n\nThe door sticks.\n\nTarget: 12\nFoes: 3 goblins\n"
    return "".join(f"## {name}\n{notes}" for name in _scene_names(count))


_FILES: Mapping[str, tuple[Callable[[int], str], int]] = {
    "scenes of commands.md": (scenes_of_commands, 300),
    "scenes of notes.md": (scenes_of_notes, 300),
    "small tables.md": (small_tables, 3000),
    "one phrase repeated.csv": (one_phrase_repeated, 1000),
    "rolls on missing tables.csv": (rolls_on_missing_tables, 1000),
}


def seconds_to_import(name: str, text: str) -> float:
    """Counts processor time, which other work on the machine disturbs least."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        (path := Path(folder) / name).write_text(text, encoding="utf-8")
        started = time.process_time()
        done = CliRunner().invoke(companion, ["import", str(path)], catch_exceptions=False)
        if done.exit_code:
            raise click.ClickException(done.output)
        return time.process_time() - started


@click.command()
def main() -> None:
    click.echo(machine())
    seconds_to_import("first.md", small_tables(1))  # This loads the games.
    met = True
    for name, (write, size) in _FILES.items():
        small = seconds_to_import(name, write(size // 10))
        large = seconds_to_import(name, text := write(size))
        click.echo(
            f"{name}, {len(text) / 1e6:.1f} MB: {large:.2f} s, "
            f"which is {large / small:.1f} times the {small:.2f} s for a tenth of it"
        )
        met = met and large <= min(_MOST_SECONDS, _MOST_RATIO * small)
    if not met:
        raise click.ClickException(f"The aim is {_MOST_SECONDS} s, and {_MOST_RATIO} times.")


if __name__ == "__main__":
    main()
