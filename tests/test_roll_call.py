"""The roll call and corrections of who spoke, on made-up voiceprints and a clock that is moved."""

import pytest

from companion.app.hearing import overhear
from companion.app.roll_call import READING_SECONDS, SILENCE_SECONDS
from companion.app.script import speaker_called
from companion.app.voice_learning import CancelPressed, SkipPressed, VoiceLearning
from companion.common.speakers import SOMEONE, THE_GM, Speaker, Voice
from companion.speech.messages import Heard, SpeakerCorrected, VoiceEnded, VoiceSample, VoiceStarted
from companion.speech.speakers.voiceprint import likeness
from tests.conftest import voice


class Evening:
    """Stands in for the runtime, the ears and the loudspeaker."""

    def __init__(self, table):
        self.table, self.conversation = table, table.conversation
        self.said, self.shown, self.corrections = [], [], []
        self.microphone = "listening"
        self.learning = VoiceLearning(
            self.conversation, self, self.corrections.append, self.shown.append, lambda: table.now
        )
        self.wait(0)

    def say(self, text, tone=None):
        self.said.append(text)

    def hush(self):
        pass

    def wait(self, seconds):
        self.table.now += seconds
        self.learning.step(self.microphone)

    def type(self, phrase):
        exchange = None if self.learning.takes_typed(phrase) else self.table.say(phrase)
        self.wait(0)
        return exchange

    def hear(self, text, taken_for, really):
        self.wait(4)
        heard = Heard(text, self.table.now, speaker=taken_for, voiceprint=voice(really, 2))
        exchange = overhear(self.conversation, heard)
        self.wait(0)
        return exchange

    def let_it_speak(self):
        self.learning.note(VoiceStarted(self.table.now, None))
        self.wait(6)
        self.learning.note(VoiceEnded(self.table.now, reply=True))
        self.wait(0)

    def talk(self, who, samples=8):
        for _ in range(samples):
            self.learning.note(VoiceSample(voice(who, 1.5)))
            self.wait(2)

    def take_turn(self, who):
        self.let_it_speak()
        self.talk(who)

    @property
    def known(self):
        return {who.name: each for who, each in self.learning.focus.voices.items()}

    def player(self, hero):
        return speaker_called(hero, self.table.scene)


@pytest.fixture
def evening(table):
    return Evening(table)


def test_each_person_is_called_in_turn_and_learned(evening):
    evening.type("Sam plays Reyna")
    evening.type("roll call")
    for who, called in {"GM": "GM", "Krodar": "Krodar's player", "Reyna": "Sam"}.items():
        assert evening.learning.view.called == called
        assert not evening.learning.view.is_listening
        evening.let_it_speak()
        evening.talk(who, 4)
        assert 0.4 < evening.learning.view.progress < 0.7
        evening.talk(who, 4)
        assert evening.said[-1].startswith("Thank you, I know your voice.")
    evening.take_turn("Tobin")

    assert evening.learning.focus.learning, "The last player has not been told to stop yet."
    evening.let_it_speak()
    assert not evening.learning.focus.learning
    assert list(evening.known) == ["GM", "Krodar", "Reyna", "Tobin"]
    assert all(likeness(each, voice(who)) > 0.999 for who, each in evening.known.items())


def test_someone_who_talks_on_is_no_part_of_the_next_voice(evening):
    evening.type("roll call")
    evening.take_turn("GM")
    evening.talk("GM", 4)  # The voice is slow to start.
    evening.let_it_speak()
    evening.talk("GM", 1)
    evening.talk("Krodar", 7)
    assert likeness(evening.known["Krodar"], voice("Krodar")) > 0.999


def test_the_silent_are_skipped_and_the_need_for_the_gm_is_told(evening):
    evening.type("roll call")
    evening.let_it_speak()
    evening.wait(SILENCE_SECONDS + 1)
    assert evening.said[-1].startswith("Skipping GM.")
    evening.take_turn("Krodar")
    evening.learning.note(SkipPressed())
    evening.type("Skip!")
    assert list(evening.known) == ["Krodar"]
    assert "until I know the GM's voice" in evening.said[-1]


def test_too_little_gets_one_more_try_and_keeps_the_old_voice(evening, table):
    table.learn("Reyna")
    evening.type("learn Reyna's voice")
    for reply in ("Once more", "Skipping"):
        evening.let_it_speak()
        evening.talk("someone else", 2)
        evening.wait(SILENCE_SECONDS)
        assert evening.said[-1].startswith(f"I heard too little. {reply}")
    assert evening.known == {"Reyna": voice("Reyna")}


def test_the_wrong_person_talking_gets_another_try(evening, table):
    table.learn("GM")
    evening.type("learn Reyna's voice")
    evening.take_turn("GM")
    assert evening.said[-1].startswith("That sounded like the GM's voice. Once more")
    assert "Reyna" not in evening.known
    evening.take_turn("Reyna")
    assert likeness(evening.known["Reyna"], voice("Reyna")) > 0.999


def test_it_runs_while_muted_and_waits_for_the_microphone(evening):
    evening.type("mute")
    evening.microphone = "loading"
    evening.type("learn my voice")
    for _ in range(5):
        evening.wait(SILENCE_SECONDS)
    evening.microphone = "listening"
    evening.talk("GM")
    evening.wait(READING_SECONDS)
    assert list(evening.known) == ["GM"]
    assert not any(evening.said)
    assert "I know your voice" in evening.shown[-1].notice
    assert not evening.learning.focus.learning


@pytest.mark.parametrize(
    "how", ["cancel", "never mind", "stop listening", "new campaign Moor", "escape", "unplug"]
)
def test_it_can_be_stopped_and_keeps_what_it_has_learned(evening, how):
    evening.type("roll call")
    evening.take_turn("GM")
    if how == "escape":
        evening.learning.note(CancelPressed())
    elif how == "unplug":
        evening.microphone = "lost"
    else:
        evening.type(how)
    evening.wait(0)
    assert "Roll call stopped." in evening.said[-1]
    assert not evening.learning.focus.learning
    assert list(evening.known) == ["GM"]


def test_a_voice_that_cannot_be_kept_is_not_called_learned(evening, home):
    evening.type("roll call")
    evening.take_turn("GM")
    evening.type("remove Krodar")
    evening.take_turn("Krodar")
    assert evening.said[-1].startswith("I couldn't keep that voice.")
    assert len(list((home / "voices").iterdir())) == 1


def test_no_talk_is_kept_meanwhile(evening):
    evening.type("transcribe the table")
    assert evening.learning.focus.talk
    evening.type("roll call")
    assert not evening.learning.focus.talk


WORDINGS = {
    "roll_call": [
        "roll call",
        "let's do a roll call",
        "take the roll call",
        "time for roll call",
        "rollcall",
        "call the roll",
        "learn our voices",
        "can you learn everyone's voices please",
        "learn what we sound like",
        "set up voices",
        "get to know our voices",
        "do the roll call again",
    ],
    "learn_voice": [
        "learn Reyna's voice",
        "learn my voice again",
        "relearn my voice",
        "learn the GM's voice",
        "roll call for Tobin",
        "add Reyna's voice",
        "learn what I sound like",
        "learn the voice of Krodar",
    ],
    "forget_voice": ["delete my voice", "erase all our voices", "forget everyone's voices"],
}


@pytest.mark.parametrize(
    ("name", "phrase"), [(name, each) for name, phrases in WORDINGS.items() for each in phrases]
)
def test_a_wording_acts_only_after_the_wake_word(evening, table, name, phrase):
    table.learn("GM")
    for who in ("GM", "Reyna", "?"):
        assert table.speak(who, phrase).status == "ignored"
    evening.wait(0)
    assert not evening.learning.focus.learning
    exchange = table.speak("GM", f"companion, {phrase}")
    assert (exchange.command.name, exchange.secret) == (name, False)
    assert exchange.status != "refused"


def test_that_was_me_teaches_the_gms_voice_and_asks_to_hear_it_again(evening, table):
    table.learn("GM", "Reyna")
    evening.hear("target 15", evening.player("Reyna"), "goblin")
    at = table.now
    evening.hear("companion", SOMEONE, "GM")
    evening.hear("that was me", SOMEONE, "GM")
    assert evening.corrections == [SpeakerCorrected(at, THE_GM, hear_again=True)]
    assert evening.known["GM"] == voice("GM").with_more(voice("goblin", 2))
    assert evening.conversation.speakers.latest == THE_GM


def test_what_was_carried_out_is_not_heard_again(evening, table):
    table.learn("GM")
    assert evening.hear("roll d6", SOMEONE, "GM").status == "done"
    evening.type("that was me")
    assert [each.hear_again for each in evening.corrections] == [False]


def test_a_second_correction_takes_back_what_the_first_taught(evening, table):
    table.learn("GM", "Reyna")
    evening.hear("I open the door", SOMEONE, "Reyna")
    evening.type("that was me")
    evening.type("Reyna said that")
    assert evening.known["GM"] == voice("GM")
    assert evening.known["Reyna"].seconds == voice("Reyna").seconds + 2


def test_a_correction_stores_nothing_of_someone_who_had_no_roll_call(evening, table):
    table.learn("GM")
    evening.hear("I open the door", SOMEONE, "Tobin")
    evening.type("that was Tobin speaking")
    assert [each.speaker.hero for each in evening.corrections] == ["Tobin"]
    assert evening.known == {"GM": voice("GM")}


def test_talk_while_the_gm_types_is_not_what_they_correct(evening, table):
    table.learn("GM", "Reyna")
    evening.hear("target 15", evening.player("Reyna"), "GM")
    at = table.now
    for _ in range(3):
        evening.conversation.speakers.note_key()
        evening.wait(2)
        overhear(evening.conversation, Heard("that ogre is huge", table.now))
    evening.type("that was me")
    assert [each.at for each in evening.corrections] == [at]


@pytest.mark.parametrize(("is_certain", "meant"), [(True, "Reyna"), (False, "GM")])
def test_me_is_the_gm_unless_the_voice_is_certainly_a_players(evening, table, is_certain, meant):
    table.learn("GM", "Reyna")
    evening.hear("target 15", SOMEONE, "anyone")
    asker = Speaker(Voice.PLAYER, "Reyna", is_certain=is_certain)
    evening.hear("companion, that was me", asker, "anyone")
    assert [each.speaker.name for each in evening.corrections] == [meant]
