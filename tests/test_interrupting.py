"""Speaking over the companion: in a simulated room, and then through the real loudspeaker."""

import time
from contextlib import closing
from functools import cache

import numpy as np
import pytest

from bench.acoustics import laughter
from bench.simulated_table import Acoustics, SimulatedTable
from companion.app.replying import ReplyPlayer
from companion.common.speakers import A_PLAYER, THE_GM
from companion.games import DEFAULT
from companion.speech.audio import RATE
from companion.speech.devices import loudspeaker
from companion.speech.devices.loudspeaker import Loudspeaker
from companion.speech.listening.listener import Listener
from companion.speech.messages import Heard, Interrupted, MicrophoneStatus, VoiceEnded, VoiceStarted
from companion.speech.settings import Settings
from companion.speech.synthesis.resuming import resume_at
from tests.conftest import RECORDINGS, Table, exchanges, said, speech

LONG_REPLY = "Dimension Jump. Magma Coil. Mace of Thunder. Ring of Flame. Moldy Buns."
LOUD = Acoustics(reply_decibels=10, drive=3)
BLUETOOTH = Acoustics(delay_seconds=(0.8, 0.95), drift=3e-4)
HEADPHONES = Acoustics(reply_decibels=-90)
USUAL = Acoustics()

reply_sound = cache(speech)


def sit(model, acoustics=USUAL, voice=reply_sound):
    table = SimulatedTable(model, voice, acoustics, seed=3)
    table.run(0.5)
    return table


def commands(table):
    return [each.command.name for each in table.answered]


@pytest.fixture
def chance_of_gm(monkeypatch):
    """Sets what every voice is taken for, so that these tests do not rest on the voice model."""
    return lambda chance: monkeypatch.setattr(Listener, "chance_of_gm", lambda *_: chance)


@pytest.mark.parametrize("acoustics", [USUAL, HEADPHONES], ids=["speaker", "headphones"])
def test_a_command_under_the_first_reply_is_heard_and_takes_its_place(model, acoustics):
    table = sit(model, acoustics)
    begun = table.now + 1.5
    table.speaker.say(LONG_REPLY)
    table.speak("GM", said("04-loot"), after=1.5)
    table.run_until_quiet()
    assert [each.text for each in table.heard] == ["roll loot cursed"]
    assert 0 < table.speaker.paused_at[0] - begun < 0.4
    assert table.speaker.finished == [DEFAULT.pronounce(table.answered[0].spoken)]


@pytest.mark.parametrize("acoustics", [USUAL, LOUD, BLUETOOTH], ids=["usual", "loud", "bluetooth"])
def test_our_own_voice_and_tones_cause_nothing_even_when_the_laptop_is_moved(model, acoustics):
    table = sit(model, acoustics, voice=lambda text: said("06-damage"))
    for tone in None, "secret", "alarm":
        table.speaker.say("A reply that is a command, in a human voice", tone)
        table.run_until_quiet(1.5)
        table.speaker.move()
    assert (table.heard, table.speaker.paused_at) == ([], [])
    table.speak("GM", said("09-target"))
    table.run(3)
    assert [each.text for each in table.heard] == ["target up 2"]


def test_a_reply_that_begins_in_mid_command_gives_way_and_is_said_afterwards(model):
    table = sit(model)
    table.speak("GM", said("06-damage"))
    table.run(0.4)
    table.speaker.say("Target 14.")
    started = table.now
    table.run_until_quiet()
    assert table.speaker.paused_at[0] - started < 0.25
    assert commands(table) == ["damage"]
    assert table.speaker.finished[0] == "Target 14."


@pytest.mark.parametrize("acoustics", [USUAL, BLUETOOTH], ids=["usual", "bluetooth"])
def test_stop_needs_no_wake_word_and_no_learned_voice(model, acoustics):
    table = sit(model, acoustics)
    table.speaker.say(LONG_REPLY)
    table.speak("GM", said("11-stop"), after=2)
    table.run_until_quiet()
    assert table.speaker.finished == []


@pytest.mark.parametrize("chance", [None, 0.1], ids=["no voices", "players"])
def test_a_reply_gets_through_unbroken_talk(model, chance_of_gm, chance):
    chance_of_gm(chance)
    table, after = sit(model), 0.5
    for name in "chatter/first", "02-talk", "chatter/second", "05-talk":
        table.speak(name, sound := said(name), after)
        after += len(sound) / RATE + 0.1
    table.speaker.say(LONG_REPLY)
    table.run(len(reply_sound(LONG_REPLY)) / RATE + 4)
    assert (len(table.speaker.paused_at), table.speaker.finished) == (1, [LONG_REPLY])


def test_a_reply_outlasts_laughter(model):
    table = sit(model)
    table.speaker.say(LONG_REPLY)
    table.speak("player", laughter(table.chance), after=1)
    table.run_until_quiet()
    assert (table.speaker.finished, table.answered) == ([LONG_REPLY], [])


@pytest.mark.parametrize("goes_on", [True, False])
def test_the_gm_drops_a_reply_only_by_talking_at_length(model, chance_of_gm, goes_on):
    chance_of_gm(0.99)
    table = sit(model)
    talk = speech("Oh dear.") if goes_on else np.concatenate([said("02-talk"), said("05-talk")])
    table.speaker.say(LONG_REPLY)
    table.speak("GM", talk, after=1.5)
    table.run_until_quiet()
    assert len(table.speaker.paused_at) == 1
    assert (LONG_REPLY in table.speaker.finished) == goes_on


def test_a_late_wish_for_secrecy_ends_the_reply(model):
    table = sit(model)
    table.speaker.say(LONG_REPLY)
    check_and_wish = said("near/secret")
    table.speak("GM", check_and_wish[len(check_and_wish) * 3 // 5 :], after=1.5)
    table.run_until_quiet()
    assert (len(table.speaker.paused_at), table.speaker.finished) == (1, [])


@pytest.mark.parametrize(("who", "is_kept"), [(THE_GM, False), (A_PLAYER, True)])
def test_only_a_players_answer_waits_for_the_reply_under_way(model, who, is_kept):
    table = sit(model)
    table.speaker.say(LONG_REPLY)
    table.run(1)
    exchange = Table().say("target 14")
    ReplyPlayer(table.speaker).play(exchange, DEFAULT, Heard("target 14", 0, speaker=who))
    table.run_until_quiet(0.1)
    assert table.speaker.finished == ([LONG_REPLY, "Target 14."] if is_kept else ["Target 14."])


def test_a_reply_goes_on_from_the_gap_before_a_word():
    word, gap = np.ones(RATE // 2, np.float32), np.zeros(RATE // 10, np.float32)
    reply = np.concatenate([word, gap] * 4)
    assert 1.1 < resume_at(reply, RATE, 1.9) / RATE < 1.2
    assert resume_at(reply, RATE, 0.7) == 0


class Watched:
    """The real one, in the virtual room."""

    def __init__(self, speaker, reports):
        self.speaker, self.reports = speaker, reports

    def of(self, kind):
        return [each for each in self.reports if isinstance(each, kind)]

    def wait_for(self, kind, count):
        from bench.room import wait_until

        wait_until(lambda: len(self.of(kind)) >= count, kind.__name__, seconds=20)
        return self.of(kind)[count - 1]


@pytest.fixture
def real(room, monkeypatch, tmp_path):
    for name, value in room.environment.items():
        monkeypatch.setenv(name, value)
    reports = []
    with closing(Loudspeaker(Settings(), reports.append, tmp_path / "sound.log")) as speaker:
        speaker.start()
        speaker.wait()
        yield Watched(speaker, reports)


def test_a_paused_reply_lets_an_alarm_by_and_goes_on_when_the_ears_are_lost(real, room):
    speaker, replies = real.speaker, ReplyPlayer(real.speaker)
    speaker.say(LONG_REPLY)
    whole = real.wait_for(VoiceStarted, 1).samples
    time.sleep(1.5)
    replies.note(Interrupted())
    played = real.wait_for(VoiceEnded, 1).cut_after_seconds
    speaker.announce("Time!", "alarm")
    assert not real.wait_for(VoiceEnded, 2).reply
    time.sleep(0.5)
    assert len(real.of(VoiceStarted)) == 2
    assert not room.loudness()[-2:].any()

    replies.note(MicrophoneStatus("lost"))
    rest = real.wait_for(VoiceStarted, 3)
    assert time.monotonic() - real.of(VoiceEnded)[1].at < 3
    assert np.array_equal(rest.samples, whole[-len(rest.samples) :])
    assert 0.3 < played - (len(whole) - len(rest.samples)) / RATE <= 1


def test_no_pause_lasts_for_ever_and_what_is_only_prepared_is_never_heard(real, monkeypatch):
    monkeypatch.setattr(loudspeaker, "LONGEST_PAUSE_SECONDS", 0.5)
    speaker, paused = real.speaker, time.monotonic()
    speaker.pause()
    speaker.prepare(LONG_REPLY)
    speaker.say("Target 14.")
    real.wait_for(VoiceStarted, 1)
    speaker.prepare(LONG_REPLY)
    speaker.wait()
    [started] = real.of(VoiceStarted)
    assert started.at - paused >= 0.5
    assert len(started.samples) < 2 * RATE
    assert real.wait_for(VoiceEnded, 1).cut_after_seconds is None


def test_a_command_said_over_a_long_reply_is_answered_in_its_place(room, terminal):
    from bench.room import wait_until

    terminal.type("roll 30 loot ancient\r")  # More than half a minute of names.
    wait_until(lambda: room.loudness().sum() > 15, "the reply to get going")
    room.play(RECORDINGS / "09-target.flac")
    terminal.wait_for("Target 14.")
    room.wait_for_quiet()
    assert room.loudness().sum() < 150
    assert [each.heard for each in exchanges("voice")] == ["target up 2"]
