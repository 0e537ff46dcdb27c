"""Learns voices at the running table: by a roll call, and from corrections of who spoke."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.app.hearing import SpeakerCorrector, focus_of
from companion.app.replying import ReplyQueue
from companion.app.roll_call import Person, RollCall, RollCallView
from companion.commands.session.speakers import StartRollCall
from companion.common.errors import Trouble
from companion.common.speakers import Speaker
from companion.conversation import Conversation
from companion.language.words import key
from companion.scene import Scene, Switch, settings
from companion.speech.messages import (
    Activity,
    Fault,
    Focus,
    SpeakerCorrected,
    VoiceEnded,
    VoiceSample,
    VoiceStarted,
)

_SKIPPING = frozenset(map(key, ["skip", "next", "pass", "skip them", "skip me", "no", "no thanks"]))
_CANCELLING = frozenset(
    key(f"{verb} {what}")
    for verb in ("cancel", "stop", "end", "quit", "never mind")
    for what in ("", "it", "roll call", "the roll call")
)


def cancels_a_roll_call(text: str) -> bool:
    return key(text) in _CANCELLING


@dataclass(frozen=True)
class SkipPressed:
    pass


@dataclass(frozen=True)
class CancelPressed:
    pass


@dataclass(frozen=True)
class Announced:
    """What the roll call or an import has to say. It is shown, and never stored."""

    notice: str


class VoiceLearning:
    def __init__(
        self,
        conversation: Conversation,
        loudspeaker: ReplyQueue,
        tell_ears: Callable[[SpeakerCorrected], object],
        show: Callable[[Announced | Fault], object],
        clock: Callable[[], float],
    ) -> None:
        self._conversation, self._loudspeaker = conversation, loudspeaker
        self._tell_ears, self._show, self._clock = tell_ears, show, clock
        self._corrector = SpeakerCorrector()
        self._roll_call: RollCall | None = None
        self._opening, self._trouble = conversation.openings, ""

    @property
    def is_calling_the_roll(self) -> bool:
        return self._roll_call is not None

    @property
    def view(self) -> RollCallView | None:
        return self._roll_call.view if self._roll_call else None

    @property
    def focus(self) -> Focus:
        focus = focus_of(self._conversation)
        return replace(focus, talk=False, learning=True) if self._roll_call else focus

    def note(self, message: object) -> None:
        """Take in any of the table's messages that bears on a roll call."""
        if not self._roll_call:
            return
        match message:
            case VoiceSample(voiceprint):
                self._roll_call.take(voiceprint)
            case VoiceStarted():
                self._roll_call.voice_started()
            case VoiceEnded():
                self._roll_call.voice_ended()
            case SkipPressed():
                self._roll_call.skip()
            case CancelPressed():
                self._roll_call.cancel()

    def takes_typed(self, text: str) -> bool:
        """Return whether the text was an answer to the roll call. Any other is a command."""
        if not self._roll_call or key(text) not in _SKIPPING | _CANCELLING:
            return False
        self.note(SkipPressed() if key(text) in _SKIPPING else CancelPressed())
        return True

    def step(self, microphone: Activity) -> None:
        """Do what commands have asked for, and what has fallen due."""
        conversation = self._conversation
        conversation.speakers.has_microphone = microphone not in ("lost", "off")
        if self._roll_call:
            self._advance(self._roll_call, microphone)
        self._opening = conversation.openings
        for request in conversation.speakers.take_requests():
            if isinstance(request, StartRollCall):
                self._start(request)
                continue
            if correction := self._corrector.for_the_ears(request):
                self._tell_ears(correction)
            try:
                self._corrector.teach(conversation, request)
            except Trouble as trouble:
                self._show(Fault(str(trouble)))
        if (notice := conversation.voices.trouble) != self._trouble:
            self._trouble = notice
            if notice:
                self._show(Fault(notice))

    def _advance(self, roll_call: RollCall, microphone: Activity) -> None:
        conversation = self._conversation
        if not conversation.speakers.has_microphone:
            roll_call.cancel("I can't hear.")
        elif Switch.NOT_LISTENING in conversation.scene.switches:
            roll_call.cancel("I am not listening.")
        elif self._opening != conversation.openings:
            roll_call.cancel()
        elif microphone == "loading":
            roll_call.hold()
        roll_call.tick()
        if roll_call.is_over:
            self._roll_call = None

    def _start(self, request: StartRollCall) -> None:
        conversation = self._conversation
        self._roll_call = RollCall(
            [Person(who, _called(who, conversation.scene)) for who in request.people],
            conversation.voices.learned(conversation.scene),
            lambda who, voiceprint: conversation.voices.keep(conversation.scene, who, voiceprint),
            self._announce,
            self._clock,
        )

    def _announce(self, text: str) -> None:
        self._show(Announced(text))
        self._loudspeaker.hush()
        if Switch.MUTED in self._conversation.scene.switches:
            self._loudspeaker.say("", "soft")
        else:
            self._loudspeaker.say(self._conversation.game.pronounce(text))


def _called(speaker: Speaker, scene: Scene) -> str:
    if not speaker.hero:
        return speaker.name
    players = (name for name, hero in settings.players(scene).items() if hero.name == speaker.hero)
    return next(players, f"{speaker.hero}'s player")
