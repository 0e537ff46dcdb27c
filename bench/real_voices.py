"""Human voices in kitchen noise, through the product's own endpointing, recogniser and gate.

python -m bench.real_voices FOLDER [--need 0.98] [--noise 6] [--figures FILE] [--verbose]

FOLDER holds part of Picovoice's Speech-to-Intent Benchmark: clips/, kitchen.flac, labels.json
with each clip's slots, and slots.json with each slot's values.
"""

import json
import random
import statistics
import sys
from pathlib import Path

import click

from bench import coffee, figures
from bench.acoustics import with_noise
from bench.table import machine
from companion.speech import loading
from companion.speech.audio import read_all
from companion.speech.messages import Heard
from companion.speech.settings import MODEL_MEGABYTES, Settings


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--need", default=0.98, help="Exit 1 if the mean share right is under this.")
@click.option("--noise", "levels", multiple=True, default=list(range(6, 25, 3)), help="In dB.")
@click.option("--seed", default=1)
@click.option("--model", type=click.Choice(list(MODEL_MEGABYTES)), default=Settings.model)
@click.option("--verbose", is_flag=True, help="Print each miss.")
@figures.option
def main(
    folder: Path,
    need: float,
    levels: tuple[int, ...],
    seed: int,
    model: str,
    verbose: bool,
    figures_file: Path | None,
) -> None:
    labels = json.loads((folder / "labels.json").read_bytes())
    language = coffee.language(json.loads((folder / "slots.json").read_bytes()))
    ears, noise = loading.load_ears(model, language), read_all(folder / "kitchen.flac")
    clips = {name: read_all(folder / "clips" / name) for name in labels}

    click.echo(f"{len(clips)} clips of human voices; {machine()}")
    curve = {}
    for decibels in levels:
        chance, right, wrong = random.Random(f"{seed} {decibels}"), 0, 0
        for name, clip in clips.items():
            caught = ears.recording([with_noise(clip, noise, decibels, chance)])
            heard = [each for each in caught if isinstance(each, Heard)]
            orders = [order for each in heard for order in coffee.orders(language, each.text)]
            right += orders == [labels[name]]
            wrong += orders not in ([], [labels[name]])
            if verbose and orders != [labels[name]]:
                click.echo(f"    {name}: {[each.text for each in heard]}, not {labels[name]}")
        curve[decibels] = right / len(clips)
        click.echo(f"{decibels:2} dB  {curve[decibels]:6.1%} right ({right}), {wrong} wrong")

    mean = statistics.fmean(curve.values())
    click.echo(f"mean   {mean:6.1%} right, {need:.0%} needed")
    figures.keep(figures_file, "Coffee orders, human voices", curve)
    sys.exit(int(mean < need))


if __name__ == "__main__":
    main()
