"""Synthetic commands that begin under a reply, and talk that should not cut one, in a virtual room.

python -m bench.interrupting [--need 0.85] [--count 50] [--only TEXT] [--verbose]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import cycle

import click
import numpy as np

from bench.acoustics import laughter
from bench.cast import FOUR_HEROES, cast, voiceprint_of
from bench.simulated_table import Acoustics, SimulatedTable
from bench.table import PHRASES, everyday_phrases, machine, set_table
from bench.voices import VOICES, spoken
from companion.common.speakers import Speaker
from companion.speech.audio import RATE, Samples
from companion.speech.messages import Focus
from companion.speech.recognition.model import Model
from companion.speech.speakers.voiceprint import Voiceprint
from companion.speech.synthesis import voice

_MOST_WRONG = 0.02
_LEAST_REPLY_SECONDS = 1.5
_ROLL_CALL, _CHATTER = PHRASES["talk"][:6], PHRASES["talk"][6:]
_OWN_VOICE_CASES = {
    "as loud as the GM": Acoustics(),
    "10 dB louder and distorting": Acoustics(reply_decibels=10, drive=4),
    "nearly a second late": Acoustics(delay_seconds=(0.7, 1), drift=3e-4),
}


@dataclass
class _Setting:
    """What the trials share."""

    model: Model
    count: int
    seed: int
    verbose: bool
    replies: list[str] = field(init=False)

    def __post_init__(self) -> None:
        table = set_table(None, dry_run=True)
        said = (table.hear(each).spoken for each in everyday_phrases("icrpg", 48, self.seed + 1))
        texts = map(table.game.pronounce, said)
        self.replies = [t for t in texts if len(_system_voice(t)) > _LEAST_REPLY_SECONDS * RATE]

    def evenings(self, acoustics: Acoustics, learned: bool) -> Iterator[tuple[str, SimulatedTable]]:
        """Each voice is the GM in turn, in another room that the ears have never heard."""
        for number, gm in enumerate(VOICES):
            table = SimulatedTable(self.model, _system_voice, acoustics, 100 * self.seed + number)
            if learned:
                table.ears.take(Focus(voices=_roll_call(table, gm)))
            table.run(1)
            yield gm, table


@cache
def _system_voice(text: str) -> Samples:
    with closing(voice.Voice()) as system:
        return system.speech(text, RATE)


def _roll_call(table: SimulatedTable, gm: str) -> dict[Speaker, Voiceprint]:
    voices = {}
    for who, name in cast(FOUR_HEROES, gm).items():
        sound = np.concatenate([table.from_seat(name, spoken(line, name)) for line in _ROLL_CALL])
        voices[who] = voiceprint_of(sound + table.noise(len(sound)))
    return voices


def _commands(setting: _Setting, acoustics: Acoustics | None, learned: bool) -> Counter[str]:
    """Say commands under replies, or with no `acoustics` in the same room with none playing."""
    phrases = everyday_phrases("icrpg", setting.count, setting.seed)
    verdicts, waits = Counter[str](), []
    for number, (gm, table) in enumerate(setting.evenings(acoustics or Acoustics(), learned)):
        for phrase in phrases[number :: len(VOICES)]:
            meant, reply = (
                table.conversation.hear(phrase).command,
                table.chance.choice(setting.replies),
            )
            after = table.chance.uniform(0.2, len(_system_voice(reply)) / RATE - 0.6)
            begun, speaker = table.now + after, table.speaker
            for record in table.answered, table.heard, speaker.paused_at:
                record.clear()
            if acoustics:
                speaker.say(reply)
            table.speak(gm, spoken(phrase, gm), after)
            table.run_until_quiet()
            verdicts[verdict := _verdict(table, meant)] += 1
            waits.append(next((at - begun for at in speaker.paused_at if at > begun), np.inf))
            if setting.verbose and verdict != "right":
                heard = " / ".join(each.text for each in table.heard)
                click.echo(f"    {verdict}: {gm}, {phrase!r} as {heard!r}, {waits[-1]:.2f} s")
    others = ", ".join(f"{verdicts[each]} {each}" for each in ("asked", "missed", "wrong"))
    click.echo(f"    {verdicts['right']}/{len(phrases)} right, {others}")
    if acoustics:
        median, slow = np.percentile(waits, [50, 95], method="inverted_cdf")
        never = f"{np.isinf(waits).sum()} never"
        click.echo(f"    gave way in {median:.2f} s (median), {slow:.2f} s (95th); {never}")
    return verdicts


def _verdict(table: SimulatedTable, meant: object) -> str:
    done = [each.command for each in table.answered if each.status == "done"]
    if done:
        return "right" if done == [meant] else "wrong"
    return "asked" if any(each.status == "asked" for each in table.answered) else "missed"


def _remark(table: SimulatedTable, players: list[str]) -> None:
    who = table.chance.choice(players)
    table.speak(who, spoken(table.chance.choice(_CHATTER), who), table.chance.uniform(0.2, 1))


def _laugh(table: SimulatedTable, players: list[str]) -> None:
    for who in table.chance.sample(players, 2):
        table.speak(who, laughter(table.chance), table.chance.uniform(0.2, 1))


def _unbroken_talk(table: SimulatedTable, players: list[str]) -> None:
    after = 0.0
    for who in table.chance.sample(players, len(players)):
        table.speak(who, sound := spoken(table.chance.choice(_CHATTER), who), after)
        after += len(sound) / RATE + table.chance.uniform(-0.4, 0.3)


def _disturbances(
    setting: _Setting, disturb: Callable[[SimulatedTable, list[str]], None], learned: bool
) -> None:
    paused, cut, delays = 0, 0, []
    each_evening = max(setting.count // len(VOICES) // 3, 1)
    for gm, table in setting.evenings(Acoustics(), learned):
        for reply in table.chance.sample(setting.replies, each_evening):
            speaker, due = table.speaker, table.now + len(_system_voice(reply)) / RATE
            speaker.paused_at.clear()
            speaker.finished.clear()
            disturb(table, [name for name in VOICES if name != gm])
            speaker.say(reply)
            while speaker.playing or speaker.waiting:
                table.run(0.1)
            paused += bool(speaker.paused_at)
            cut += reply not in speaker.finished
            delays.append(max(table.now - due, 0))
            table.run_until_quiet()
    late = f"{np.median(delays):.1f} s late (median), {max(delays):.1f} s at worst"
    click.echo(f"    of {len(delays)} replies, {paused} paused and {cut} cut; {late}")


def _own_voice(setting: _Setting, acoustics: Acoustics) -> int:
    """Play replies that are commands, in the GM's own voice, and return how many were obeyed."""
    phrases = everyday_phrases("icrpg", setting.count // 2, setting.seed)
    tones, paused, heard, taken = cycle([None, "soft", None, "alarm", "secret"]), 0, 0, 0
    for number, (gm, table) in enumerate(setting.evenings(acoustics, learned=True)):
        table.speaker.voice = partial(spoken, voice=gm)
        for place, phrase in enumerate(phrases[number :: len(VOICES)]):
            if place == 3:
                table.speaker.move()
            table.speaker.say(phrase, next(tones))
            table.run_until_quiet(3)
        paused, heard = paused + len(table.speaker.paused_at), heard + len(table.heard)
        taken += len(table.answered)
    counts = f"{taken} commands taken, {heard} scraps recognised, {paused} pauses"
    click.echo(f"    in {len(phrases)} replies, {counts}")
    return taken


@click.command()
@click.option("--need", default=0.85, help="Exit 1 unless this share of commands is right.")
@click.option("--count", default=50, help="Commands in each trial. The other trials take fewer.")
@click.option("--seed", default=2)
@click.option("--only", multiple=True, help="Just the trials with this in their names.")
@click.option("--verbose", is_flag=True, help="Print each miss.")
def main(need: float, count: int, seed: int, only: tuple[str, ...], verbose: bool) -> None:
    setting, has_failed = _Setting(Model(threads=1), count, seed, verbose), False
    click.echo(f"Synthetic speech in {len(VOICES)} voices, and synthetic laughter; {machine()}")

    def begin(name: str) -> bool:
        is_wanted = not only or any(each in name for each in only)
        if is_wanted:
            click.echo(name)
        return is_wanted

    for learned, voices in (True, "voices learned"), (False, "no voices"):
        if begin(f"Commands with no reply playing, {voices}"):
            _commands(setting, None, learned)
        if begin(f"Commands under a reply as loud as the GM, {voices}"):
            verdicts = _commands(setting, Acoustics(), learned)
            has_failed |= (
                verdicts["right"] < need * count or verdicts["wrong"] > _MOST_WRONG * count
            )
        if begin(f"Commands under a reply 10 dB louder, {voices}"):
            _commands(setting, Acoustics(reply_decibels=10), learned)
        kinds = {"A remark": _remark, "Laughter": _laugh, "Unbroken talk": _unbroken_talk}
        for kind, disturb in kinds.items():
            if begin(f"{kind} from the players, {voices}"):
                _disturbances(setting, disturb, learned)
    for name, acoustics in _OWN_VOICE_CASES.items():
        if begin(f"Our own voice, like the GM's and saying commands, {name}"):
            has_failed |= _own_voice(setting, acoustics) > 0
    sys.exit(int(has_failed))


if __name__ == "__main__":
    main()
