"""The real model, on the sample recordings."""

import numpy as np
import pytest
import torch
from whisper.audio import log_mel_spectrogram, pad_or_trim

from companion.games import DEFAULT
from companion.language import Command, Language, Phrases, Vocabulary
from companion.language.words import UNCLEAR
from companion.voice import model, synthesis
from companion.voice.audio import RATE
from companion.voice.ears import Ears
from companion.voice.messages import Interrupted, VoiceEnded, VoiceStarted
from tests.conftest import Table, recording

LONG_REPLY = "Dimension Jump. Magma Coil. Mace of Thunder. Ring of Flame. Moldy Buns."


@pytest.fixture
def ears(recogniser):
    ears = Ears(recogniser)
    ears.take(Table(party=True).language)
    return ears


def heard(ears, *sounds):
    sound = np.concatenate(sounds).astype(np.float32)
    messages = []
    for start in range(0, len(sound), 700):
        block = sound[start : start + 700]
        messages += ears.feed(block, (start + len(block)) / RATE)
    return [getattr(message, "text", message) for message in messages]


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def trimmed(sound):
    loud = np.flatnonzero(np.abs(sound) > 0.01)
    return sound[loud[0] : loud[-1]]


def through_a_room(sound, delay):
    chance = np.random.default_rng(1)
    ring = chance.normal(size=4000) * np.exp(-np.arange(4000) / 600) * 0.04
    ring[0] = 1
    caught = np.convolve(np.concatenate([silence(delay), sound]), ring) * 0.4
    return caught + chance.normal(size=len(caught)) * 0.002


def test_our_decoder_agrees_with_whispers_own(monkeypatch):
    monkeypatch.setattr(model, "SHORTEST_WINDOW", 30)
    whisper, sound, prompt = model.load(), recording("04-loot"), [50257, 50362]
    mel = log_mel_spectrogram(pad_or_trim(sound))[None].expand(2, -1, -1)
    expected = whisper(mel, torch.tensor([[*prompt, 8299], [*prompt, 383]])).log_softmax(dim=-1)
    decoding = model.Decoding(model.streamline(whisper), sound)
    assert torch.allclose(decoding.start(prompt), expected[:1, 1], atol=0.01)
    assert torch.allclose(decoding.advance([0, 0], [8299, 383]), expected[:, 2], atol=0.01)


def test_the_recogniser_takes_any_grammar(recogniser):
    source = '%declare A_SNACK\nstart: "would" "somebody" ("pass" | "eat") "the" A_SNACK'
    snacks = Vocabulary({"A_SNACK": {"peanuts": 1, "pretzels": 2}})
    steering = recogniser.steer(Phrases(Language(source, snacks)))
    hearing = recogniser.recognise(recording("02-talk"), steering)
    assert " ".join(hearing.words) == "would somebody pass the pretzels"
    assert not recogniser.recognise(recording("04-loot"), steering)


def test_a_stream_is_cut_at_its_pauses(ears):
    sounds = recording("04-loot"), recording("05-talk"), recording("09-target")
    loot, talk, target = heard(ears, *sounds)
    assert (loot, target) == ("roll loot cursed", "target up 2")
    assert Table(party=True).conversation.overhear(talk).heard == UNCLEAR


def test_noise_and_silence_are_not_utterances(ears):
    assert heard(ears, silence(2), np.random.default_rng(1).normal(size=3 * RATE) * 0.1) == []


def test_only_the_names_in_play_are_heard(ears):
    ears.take(Table().language)
    [text] = heard(ears, recording("06-damage"))
    assert Table().conversation.overhear(text).status == "ignored"


def test_the_wake_word_before_nonsense_is_passed_on(ears):
    nonsense = synthesis.speech("Companion, how tall is a giraffe?", RATE)
    [text] = heard(ears, silence(0.3), nonsense, silence(1))
    assert Table().conversation.overhear(text).status == "refused"


def test_a_command_is_found_in_a_longer_speech_and_the_rest_is_not_kept(ears):
    sounds = trimmed(recording("05-talk")), silence(0.2), trimmed(recording("04-loot")), silence(1)
    [text] = heard(ears, silence(0.3), *sounds)
    exchange = Table(party=True).conversation.overhear(text)
    assert exchange.command == Command("roll_loot", {"table": "cursed"})
    assert "candles" not in exchange.heard


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("free-words/note", Command("note", {"text": "the innkeeper owes the party 10 gold."})),
        ("free-words/label", Command("start_timer", {"length": 3, "name": "guards"})),
        ("free-words/hero", Command("add_hero", {"name": "Martha", "traits": (("str", 2),)})),
    ],
)
def test_free_words_are_taken_down(ears, name, command):
    [text] = heard(ears, recording(name))
    assert Table(party=True).conversation.overhear(text).command == command


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("worm", Command("infect", {"who": "Mara", "wurm": "Ramethus"})),
        ("test", Command("check", {"who": "Gideon", "stat": "pre", "dr": 14})),
    ],
)
def test_vast_grimms_words_are_heard(ears, name, command):
    sound, table = recording(f"vast-grimm/{name}"), Table(party=True, game="vast-grimm")
    ears.take(table.language)
    [text] = heard(ears, sound)
    assert table.conversation.overhear(text).command == command


@pytest.mark.parametrize("delay", [0.05, 0.6])
def test_our_own_voice_is_never_a_command_but_the_next_one_is(ears, delay):
    reply = np.trim_zeros(recording("06-damage"))
    ears.take(VoiceStarted(0, reply))
    ears.take(VoiceEnded(len(reply) / RATE, reply=True))
    sounds = through_a_room(reply, delay), silence(0.6), recording("09-target")
    assert heard(ears, *sounds) == ["target up 2"]


def test_a_command_that_our_voice_broke_into_is_dropped_whole(ears):
    command = recording("06-damage")
    ears.take(VoiceStarted(1.35, silence(0.01)))
    ears.take(VoiceEnded(1.36, reply=False))
    assert heard(ears, command, silence(1)) == []


@pytest.mark.parametrize("interrupted", [True, False])
def test_stop_is_heard_under_our_own_voice(ears, interrupted):
    reply = synthesis.speech(LONG_REPLY, RATE)
    caught, stop = through_a_room(reply, 0.12), recording("11-stop")
    caught[2 * RATE : 2 * RATE + len(stop)] += stop * 0.6 * interrupted
    ears.take(VoiceStarted(0, reply))
    assert heard(ears, caught) == [Interrupted()] * interrupted


def test_replies_are_respelled_for_the_ear():
    spoken = synthesis.for_the_ear(DEFAULT.pronounce("GM: -3 STR, Hand-on-a-Stick, 5 HP [[x]]"))
    assert " ".join(spoken.split()) == "G M: minus 3 strength, Hand-on-a-Stick, 5 hit points x"
