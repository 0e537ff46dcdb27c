"""The running table: one thread owns the conversation, and everything else posts to its inbox."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TypeAlias

from companion.app.hearing import focus_of, overhear
from companion.app.replying import ReplyPlayer
from companion.common.errors import Trouble
from companion.conversation import Conversation
from companion.conversation.call_finding import model_of
from companion.language import Language
from companion.restating.model import CallModel
from companion.rules import Game
from companion.scene import Scene, Switch
from companion.speech.devices.speaker import Speaker
from companion.speech.listening.ears_supervisor import EarsSupervisor
from companion.speech.messages import (
    Expected,
    Fault,
    FromEars,
    FromSpeaker,
    FromTranscriber,
    Heard,
    MicrophoneStatus,
    OwnVoiceNews,
    Part,
    Recovered,
    TalkClip,
    TranscribedTalk,
    VoiceEnded,
)
from companion.speech.transcription.background import BackgroundTranscriber
from companion.storage.home import Home
from companion.storage.journal import Exchange

# At least this often, the clocks on screen move and other processes' exchanges are noticed.
_REFRESH_SECONDS = 0.2
_ASLEEP_SECONDS = 5
_FINISH_TRANSCRIBING_SECONDS = 6


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class KeyPressed:
    pass


@dataclass(frozen=True)
class TalkKeyPressed:
    pass


@dataclass(frozen=True)
class SuggestionTaken:
    pass


@dataclass(frozen=True)
class Quit:
    pass


Message: TypeAlias = (
    Typed
    | KeyPressed
    | TalkKeyPressed
    | SuggestionTaken
    | Quit
    | FromEars
    | FromSpeaker
    | FromTranscriber
)


@dataclass(frozen=True)
class View:
    """All that a screen needs, frozen, so that it can cross threads."""

    campaign: str
    opening: int
    """Changes whenever another campaign is opened."""
    game: Game
    scene: Scene
    language: Language
    microphone: MicrophoneStatus
    news: tuple[Exchange | Fault | Recovered, ...]
    """What has happened since the last view."""
    invited: bool = False
    """Whatever is said next counts as addressed."""
    suggestion: str = ""
    """What the GM's last words nearly were."""


class Runtime:
    def __init__(self, open_conversation: Callable[[], Conversation], home: Home) -> None:
        self._open_conversation, self.sound_log = open_conversation, home.sound_log()
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        sound = home.sound()
        self._speaker = Speaker(sound, self._from_speaker, self.sound_log)
        self._replies = ReplyPlayer(self._speaker)
        self._ears = EarsSupervisor(sound, self.post, self.sound_log)
        self._transcriber = BackgroundTranscriber(sound.model, self.post, self.sound_log)
        self._microphone = MicrophoneStatus("loading")
        self._news: list[Exchange | Fault | Recovered] = []
        self._faults: dict[Part | None, str] = {}

    def post(self, message: Message) -> None:
        """Queue a message for the table. This is safe from any thread."""
        self._inbox.put(message)

    def run(self, show: Callable[[View], object]) -> None:
        """Serve the table on this thread until `Quit`."""
        with closing(self._open_conversation()) as conversation:
            self._speaker.start()
            self._ears.start(conversation.interpreter.language)
            try:
                self._serve(conversation, show)
            finally:
                self._ears.close()
                self._speaker.close()
                conversation.tick()
                conversation.leave_table()
                self._finish_transcribing(conversation)

    def _finish_transcribing(self, conversation: Conversation) -> None:
        self._transcriber.close(_FINISH_TRANSCRIBING_SECONDS)
        while not self._inbox.empty():
            if isinstance(message := self._inbox.get(), TranscribedTalk):
                self._handle(conversation, message)

    def _serve(self, conversation: Conversation, show: Callable[[View], object]) -> None:
        message: Message | None = None
        opening = 0
        while not isinstance(message, Quit):
            if opening != conversation.openings:
                opening = conversation.openings
                conversation.open_table()
                _load_in_background(model_of(conversation.game))
                if trouble := conversation.library.contents(conversation.game).trouble:
                    self.post(Fault(trouble))
            for due in conversation.tick():
                self._speaker.announce(conversation.game.pronounce(due.spoken), due.signal)
            self._handle(conversation, message)

            language = conversation.interpreter.language
            self._ears.steer(language, focus_of(conversation))
            news, self._news = (*conversation.news(), *self._news), []
            passing = (
                conversation.interpreter.attention.invited,
                conversation.interpreter.suggestion,
            )

            campaign = conversation.name, conversation.openings, conversation.game
            show(View(*campaign, conversation.scene, language, self._microphone, news, *passing))

            message = None
            wait = min(max(conversation.until_next_tick(), 0), _REFRESH_SECONDS)
            clocks = time.monotonic(), time.time()
            with suppress(queue.Empty):
                message = self._inbox.get(timeout=wait)
            # Only on some systems does the monotonic clock run on while the laptop sleeps.
            if max(time.monotonic() - clocks[0], time.time() - clocks[1]) > _ASLEEP_SECONDS:
                conversation.wake()

    def _handle(self, conversation: Conversation, message: Message | None) -> None:
        if isinstance(message, FromEars):
            self._replies.note(message)
        match message:
            case Typed(text):
                self._answer(conversation, text)
            case Heard():
                self._answer(conversation, message)
            case Expected(text, speaker) if likely := conversation.interpreter.foresee(
                text, speaker
            ):
                self._replies.prepare(likely, conversation.game)
            case TalkClip():
                self._transcriber.submit(
                    message, conversation.interpreter.language.vocabulary.prose
                )
            case TranscribedTalk(text, start, end, speaker):
                try:
                    conversation.keep_talk(text, (start, end), speaker)
                except Trouble as trouble:
                    self.post(Fault(f"{trouble} Talk is not being kept."))
            case KeyPressed():
                self._speaker.hush()
                if Switch.NOT_LISTENING in conversation.scene.switches:
                    self._answer(conversation, "start listening")
            case SuggestionTaken() if phrase := conversation.interpreter.suggestion:
                self._answer(conversation, phrase)
            case TalkKeyPressed():
                conversation.interpreter.attention.press_key()
            case MicrophoneStatus(activity):
                # The GM's eyes are on the table, and silence would pass for a missed command.
                if activity == "lost" and self._microphone.activity in ("listening", "working"):
                    muted = Switch.MUTED in conversation.scene.switches
                    self._speaker.say("" if muted else "I can't hear.", "warning")
                self._microphone = message
            case Fault(part=part) if message.notice not in self._faults.values():
                self._faults[part] = message.notice
                self._news.append(message)
            case Recovered(part) if self._faults.pop(part, None):
                self._news.append(message)
            case VoiceEnded(reply=True):
                conversation.interpreter.attention.finished_speaking()

    def _from_speaker(self, message: FromSpeaker) -> None:
        if isinstance(message, OwnVoiceNews):
            self._ears.tell(message)  # The ears must know even if we are busy.
        self.post(message)

    def _answer(self, conversation: Conversation, phrase: str | Heard) -> None:
        """Answer what was typed, or what the ears heard."""
        try:
            if isinstance(phrase, Heard):
                exchange = overhear(conversation, phrase)
            else:
                exchange = conversation.hear(phrase)
        except Trouble as trouble:
            self._news.append(Fault(str(trouble)))
            self._speaker.say("I couldn't save that.")
            return
        self._replies.play(
            exchange, conversation.game, phrase if isinstance(phrase, Heard) else None
        )


def _load_in_background(model: CallModel) -> None:
    """So that the first sentence in the GM's own words does not wait for it."""
    threading.Thread(target=model.prepare, name="call model", daemon=True).start()
