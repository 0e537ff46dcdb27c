"""The whole running table, screen and all, under continuous talk through a virtual microphone.

python -m bench.footprint SCRIPT... [--minutes 3]
"""

import sys
import time
from pathlib import Path

import click
import numpy as np
import psutil
import soundfile

from bench.cast import FOUR_HEROES, cast, learn_in
from bench.room import COMPANION, Terminal, virtual_room
from bench.table import machine, party
from bench.talk import MOST_CORES, MOST_MEGABYTES, chatter, lines_of
from bench.voices import VOICES
from companion.speech.audio import RATE


@click.command()
@click.argument("scripts", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", default=3.0)
@click.option("--learned/--unknown", default=True, help="Whether the five voices are learned.")
def main(scripts: tuple[Path, ...], minutes: float, learned: bool) -> None:
    talk = np.concatenate([sound for _, sound in chatter(lines_of(scripts), minutes * 60)])
    with virtual_room() as room:
        room.environment["COMPANION_HOME"] = str(room.folder / "home")
        room.run(*COMPANION, "say", *party("icrpg"), "add hero Wren")
        learn_in(room, cast(FOUR_HEROES, VOICES[0]) if learned else {})
        soundfile.write(path := room.folder / "talk.wav", talk, RATE)
        terminal = Terminal(room)
        terminal.wait_for("● listening")
        table = psutil.Process(terminal.process.pid)
        family = [table, *table.children(recursive=True)]

        def cpu() -> float:
            return sum(sum(each.cpu_times()[:4]) for each in family if each.is_running())

        before, megabytes, talking = cpu(), 0.0, room.start(["paplay", "-d", "room", path])
        while talking.poll() is None:
            held = (each.memory_info().rss for each in family if each.is_running())
            megabytes = max(megabytes, sum(held) / 1e6)
            time.sleep(1)
        cores = (cpu() - before) / (len(talk) / RATE)

    click.echo(f"{minutes:g} minutes of synthetic talk, {len(family)} processes; {machine()}")
    click.echo(f"{cores:.2f} of a core, {megabytes:.0f} MB at most")
    sys.exit(int(cores >= MOST_CORES or megabytes >= MOST_MEGABYTES))


if __name__ == "__main__":
    main()
