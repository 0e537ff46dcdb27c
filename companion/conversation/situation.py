"""Follows the talk at the table, for the sake of "you", "it" and "everyone who failed"."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from companion.commands.play.turns import hero_turn
from companion.common.speakers import SOMEONE, Speaker, Voice
from companion.language import Command, Value
from companion.language.command import words_in
from companion.restating.addressee import Addressee, Cue
from companion.restating.lexicon import Lexicon
from companion.restating.people import Situation
from companion.restating.tokens import NUMBER, Token, Who
from companion.scene import Scene, names
from companion.scene.events import Judged, TurnSet
from companion.storage.journal import Exchange, History

_FOES_REMEMBERED = 8
# For this long, "she" may be whom the last command was about.
_SUBJECT_SECONDS = 45
# For this long, a number that someone else has said is only being repeated.
_ECHO_SECONDS = 8
_LEAD_IN_SECONDS = 8
PEOPLE_SLOTS = ("who", "on")


class SituationTracker:
    """It keeps names and numbers for a moment. It keeps no words, and writes nothing."""

    def __init__(self, history: History, clock: Callable[[], float]) -> None:
        self._history, self._clock = history, clock
        self._addressee = Addressee(clock)
        self.forget()

    def forget(self) -> None:
        self._addressee.forget()
        self._lately: deque[str] = deque(maxlen=_FOES_REMEMBERED)
        self._subjects: tuple[float, Sequence[str]] = (0.0, ())
        self._numbers: deque[tuple[float, Speaker, Value | None]] = deque(maxlen=_FOES_REMEMBERED)
        self._last_speaker = SOMEONE
        self._lead_in_at = -math.inf

    def situation(self, speaker: Speaker) -> Situation:
        scene, (at, subjects) = self._history.scene.as_known, self._subjects
        is_fresh = self._clock() - at <= _SUBJECT_SECONDS
        return Situation(
            scene,
            speaker.hero,
            self._addressee.guess,
            tuple(self._lately),
            subjects if is_fresh else (),
            {name: passed for name, passed, _ in _last_verdicts(self._history)},
        )

    @property
    def verdicts_are_secret(self) -> bool:
        return any(secret for _, _, secret in _last_verdicts(self._history))

    def said_by_another(self, speaker: Speaker) -> set[str]:
        """The numbers that anyone else has just said."""
        now = self._clock()
        recent = (each for each in self._numbers if now - each[0] <= _ECHO_SECONDS)
        return {str(number) for _, who, number in recent if who != speaker}

    def note_breath(self, leads_in: bool) -> None:
        """After one that ends in "remember last week?", the next is a part of that story."""
        self._lead_in_at = self._clock() if leads_in else -math.inf

    @property
    def is_led_into(self) -> bool:
        return self._clock() - self._lead_in_at <= _LEAD_IN_SECONDS

    def note_speech(self, speaker: Speaker, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        amounts = (token.mentions[NUMBER] for token in tokens if NUMBER in token.mentions)
        self._numbers.extend((self._clock(), speaker, each) for each in amounts)
        references = [each for token in tokens for each in token.people]
        heroes = [str(each.values[0]) for each in references if each.who is Who.HERO]
        if speaker.voice is Voice.GM:
            self._addressee.note(Cue.NAMED, heroes)
        elif speaker.hero:
            self._addressee.note(cue := self._cue_in(speaker, tokens, lexicon), [speaker.hero])
            self._addressee.note(Cue.INVOLVED, heroes if cue is Cue.DECLARED else ())
        if speaker.voice is not Voice.UNKNOWN:
            self._lately.extend(str(each.values[0]) for each in references if each.who is Who.FOE)
        self._last_speaker = speaker

    def note_exchange(self, exchange: Exchange) -> None:
        if exchange.status != "done" or not exchange.command or exchange.secret:
            return
        scene = self._history.scene
        concerned = list(_concerned(scene, exchange.command))
        self._lately.extend(concerned)
        heroes = [hero.name for hero in scene.heroes if hero.name in concerned]
        if exchange.facts(TurnSet):
            self._addressee.forget()
            heroes = [scene.hero_up.name] if scene.hero_up else []
        self._addressee.note(Cue.CALLED_ON, heroes if len(heroes) < len(scene.heroes) else ())
        if concerned or exchange.facts(TurnSet):
            # After "Reyna, you're up", "he takes 9" is about what she is fighting.
            self._subjects = self._clock(), () if hero_turn.matches(exchange.command) else concerned

    def _cue_in(self, speaker: Speaker, tokens: Sequence[Token], lexicon: Lexicon) -> Cue:
        words = [word for token in tokens for word in token.words]
        if lexicon.intentions.occurs_in(words):
            return Cue.DECLARED
        is_personal = lexicon.first_person.occurs_in(words) or any(map(str.isdecimal, words))
        return Cue.ANSWERED if is_personal or self._last_speaker.voice is Voice.GM else Cue.REMARKED


def _concerned(scene: Scene, command: Command) -> Iterator[str]:
    crowds = names.crowds(scene)
    for name in words_in(command.slots.get(slot, ()) for slot in PEOPLE_SLOTS):
        group = crowds.get(name)
        actors = group.members if group else names.candidates(scene, name)
        yield from (actor.name for actor in actors)


def _last_verdicts(history: History) -> list[tuple[str, bool, bool]]:
    """Each roller of the last check, whether they passed, and whether that is secret.

    Players who roll their own dice answer one by one, so a check may span several exchanges.
    """
    here = {actor.id: actor.name for actor in history.scene.actors}
    undone = {step.exchange for step in history.undone}
    found: dict[int, tuple[str, bool, bool]] = {}
    call: tuple[str, Value | None] | None = None
    for exchange in reversed(history.recent):
        judged = [each for each in exchange.facts(Judged) if each.success is not None]
        if not (judged and exchange.command) or exchange.id in undone:
            continue
        this_call = exchange.command.name, exchange.command.slots.get("stat")
        if call not in (None, this_call) or any(each.actor in found for each in judged):
            break
        call = this_call
        for each in judged:
            if each.actor in here:
                found[each.actor] = here[each.actor], bool(each.success), exchange.secret
        if not all(each.own for each in judged):
            break
    return [found[actor] for actor in here if actor in found]
