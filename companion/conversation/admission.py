"""What each voice may ask of us.

The GM's needs the wake word only for what cannot be undone or would speak a secret. A player's
answers a roll that waits for their hero, asks about their own sheet, and has a say over their own
voice. An unknown voice gets what is safe from anyone: whole commands, and the numbers that are
awaited.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.commands.play.own_dice import report
from companion.commands.session import repeats
from companion.commands.session.corrections import answer
from companion.commands.session.voices import is_about_own_voice
from companion.common.errors import Reason, Refusal
from companion.common.speakers import Speaker, Voice
from companion.conversation import waiting_rolls
from companion.conversation.attention import Attention
from companion.conversation.carrying_out import tried
from companion.conversation.runner import CommandRunner
from companion.conversation.situation import PEOPLE_SLOTS
from companion.conversation.understanding import Passage
from companion.dice import Dice
from companion.language import Command, Reading
from companion.rules import Move, Question, Rerun, WithSideEffect, Write
from companion.scene import Call, Switch
from companion.scene.settings import ListeningMode, listening_mode

if TYPE_CHECKING:
    from companion.restating.restatement import Restatement


@dataclass(frozen=True)
class Admission:
    """For one phrase."""

    speaker: Speaker
    is_typed: bool
    runner: CommandRunner
    attention: Attention

    def may_order(self, passages: Sequence[Passage]) -> bool:
        voice = self.speaker.voice
        is_addressed = any(passage.addressed for passage in passages)
        scene = self.runner.history.scene
        is_open = listening_mode(scene) is ListeningMode.OPEN
        if Switch.NOT_LISTENING in scene.switches and not self.is_typed:
            return False
        return voice is not Voice.PLAYER and (is_addressed or (voice is Voice.GM and is_open))

    def admits(self, call: "Restatement", reading: Reading, passage: Passage, echo: bool) -> bool:
        """Whether a call that was found in natural speech is to be heeded.

        With `echo`, its number is one that someone else has just said.
        """
        commands = [clause.command for clause in reading.clauses]
        if call.kind.answers:
            is_the_gms_own = call.is_first_person and self.speaker.voice is Voice.GM
            is_awaited = self._is_awaited(commands[0], call.kind.gives_amount)
            return is_awaited and not (echo or is_the_gms_own)
        if self.speaker.voice is Voice.PLAYER:
            return passage.addressed and all(map(self._is_about_own_sheet, commands))
        if passage.addressed:
            return True
        if echo and not call.names_anyone:
            return False  # "Nine points of fire damage, nice."
        if call.kind.corrects and not self.attention.lately_replied:
            return False
        return self.speaker.voice is Voice.GM and all(map(self._needs_no_wake_word, commands))

    def vouched_for(self, passage: Passage) -> Passage:
        """The passage, marked as the GM's order if it needs no wake word from them."""
        commands = [each.command for reading in passage.readings for each in reading.clauses]
        is_order = bool(commands) and all(map(self._needs_no_wake_word, commands))
        return replace(passage, is_vouched_for=is_order and not report.matches(commands[0]))

    def limited(self, passage: Passage) -> Passage:
        """Without the readings that a player may not give."""
        if self.speaker.voice is not Voice.PLAYER:
            return passage
        allowed = tuple(
            reading
            for reading in passage.readings
            if all(self._is_a_players(each.command, passage) for each in reading.clauses)
        )
        if passage.addressed and passage.readings and not allowed:
            advice = ["A player can ask about their own sheet, and say what they rolled."]
            fault = Refusal(Reason.NOT_ALLOWED, "That is for the GM.", advice)
            return replace(passage, readings=(), fault=fault)
        return replace(passage, readings=allowed)

    def only_retells(self, call: "Restatement", reading: Reading) -> bool:
        """True of "your axe bites into the ogre", just after that attack has been rolled."""
        last = self.runner.history.mendable
        if call.is_repeat or call.kind.answers or call.kind.query or not (last and last.command):
            return False
        command, before = reading.clauses[-1].command, last.command
        compared = PEOPLE_SLOTS if call.kind.narrative else command.slots
        is_alike = all(before.slots.get(slot) == command.slots.get(slot) for slot in compared)
        is_a_roll = self.runner.rules[command.name].manners.roll
        return (
            is_a_roll and before.name == command.name and is_alike and self.attention.lately_replied
        )

    def _is_a_players(self, command: Command, passage: Passage) -> bool:
        if answer.matches(command):
            return self.attention.last_speaker == self.speaker
        if report.matches(command):
            return "who" in command.slots and self._is_awaited(command, None)
        is_their_own = self._is_about_own_sheet(command) or is_about_own_voice(command)
        return passage.addressed and is_their_own

    def _is_about_own_sheet(self, command: Command) -> bool:
        hero = self.speaker.hero
        is_query = self.runner.rules[command.name].manners.query
        return is_query and hero is not None and command.slots.get("who") == hero

    def _is_awaited(self, command: Command, gives_amount: bool | None) -> bool:
        scene, hero = self.runner.history.scene, self.speaker.hero
        who = command.slots.get("who")
        if hero and who != hero:
            return False
        theirs = (call for call in scene.calls if who in (None, scene.actor(call.actor).name))
        return any(not gives_amount or self._wants_an_amount(call) for call in theirs)

    def _wants_an_amount(self, call: Call) -> bool:
        return waiting_rolls.is_owed(call, self.runner.rules)

    def _needs_no_wake_word(self, command: Command) -> bool:
        """It is tried on dice that are thrown away. One that would be refused was not meant."""
        manners, history = self.runner.rules[command.name].manners, self.runner.history
        if manners.final or manners.tells_secrets or manners.defines:
            return False
        if repeats.read_out.matches(command) and repeats.would_tell(history):
            return False
        if manners.follow_up and not manners.keeps and not self.attention.lately_replied:
            return False
        try:
            result = tried(self.runner, Rerun(command), Dice(seed=0))
        except Question as question:
            return not question.needs_wake_word and not question.carried
        except Refusal:
            return False
        return not (isinstance(result, WithSideEffect) and isinstance(result.effect, Move | Write))
