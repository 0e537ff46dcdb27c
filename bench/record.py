"""Synthesises the sample evening in recordings/ from its script.

python -m bench.record
"""

import csv

import soundfile

from bench.table import RECORDINGS
from bench.voices import synthesise
from companion.voice.audio import RATE


def main() -> None:
    with (RECORDINGS / "script.tsv").open(encoding="utf-8", newline="") as script:
        for line in csv.DictReader(script, delimiter="\t"):
            soundfile.write(
                RECORDINGS / line["file"], synthesise(line["words"], line["voice"]), RATE
            )


if __name__ == "__main__":
    main()
