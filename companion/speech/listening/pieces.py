"""Unbroken talk by an unknown voice, which is read in overlapping pieces."""

from dataclasses import dataclass, field

from companion.common.wording import joined
from companion.language.sentences import sentences
from companion.language.words import UNCLEAR, key
from companion.speech.recognition.command_recogniser import CommandRecogniser
from companion.speech.recognition.utterance_reader import UtteranceReader


@dataclass
class Pieces:
    """What is remembered from one piece of an utterance to the next."""

    lost_its_start: bool = False
    """The piece in progress began in the middle of talk."""
    _reported: set[tuple[str, ...]] = field(default_factory=set)
    _withheld: str | None = None

    def new_in(self, text: str, lost_its_end: bool) -> str:
        """Leave out repeats, and sentences broken by a piece's edge, which may mean anything."""
        whole = sentences(text)
        # A sentence that ended the last piece and also opens this one has been heard in full.
        if self.lost_its_start and whole and whole[0] != self._withheld:
            del whole[0]
        self._withheld = whole.pop() if lost_its_end and whole else None
        new = [each for each in whole if key(each) not in self._reported]
        self._reported = set(map(key, whole))
        return joined(*new)


def opening_command(
    so_far: UtteranceReader, recogniser: CommandRecogniser
) -> tuple[str, str] | None:
    """Find a short command that talk has followed. Return it, and the text to report for it."""
    thresholds = recogniser.thresholds
    command, *rest = sentences(so_far.command_then_talk) or [""]
    # A long command, or a note after the wake word, may well be what is still being said.
    if len(key(command)) > thresholds.most_early_command_words or recogniser.language.wakes(
        command
    ):
        return None
    clear_words = key(joined(*rest).replace(UNCLEAR, ""))
    if not rest or len(clear_words) < thresholds.least_following_talk_words:
        return None
    # The second sentence may take the first back. It may be unfinished, so it must not act.
    return command, command if recogniser.is_command(rest[0]) else joined(command, rest[0])
