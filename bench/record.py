"""Synthesises the clips in a folder of recordings/ from its script.

python -m bench.record [FOLDER]
"""

import csv
from pathlib import Path

import click
import soundfile

from bench.table import RECORDINGS
from bench.voices import synthesise
from companion.speech.audio import RATE


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=RECORDINGS)
def main(folder: Path) -> None:
    with (folder / "script.tsv").open(encoding="utf-8", newline="") as script:
        for line in csv.DictReader(script, delimiter="\t"):
            soundfile.write(folder / line["file"], synthesise(line["words"], line["voice"]), RATE)


if __name__ == "__main__":
    main()
