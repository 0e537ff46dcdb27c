"""Dice for running one command twice: truly, and then on the scene that the players know."""

from collections import deque

from companion.dice.rolling import Dice, KeptDice, ThrownDie


class Diverged(Exception):
    """The retelling needs a die or a verdict that the true run never came to."""


class RecordingDice(Dice):
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.thrown: list[ThrownDie] = []
        self.verdicts: list[bool] = []

    def face(self, sides: int, by: int | None = None) -> int:
        face = self._dice.face(sides, by)
        self.thrown.append(ThrownDie(sides, by, face))
        return face

    def apart(self) -> Dice:
        return self._dice.apart()

    def verdict(self, success: bool) -> bool:
        self.verdicts.append(self._dice.verdict(success))
        return self.verdicts[-1]


class RetoldDice(Dice):
    """They show the faces, and give the verdicts, that were recorded."""

    def __init__(self, recorded: RecordingDice) -> None:
        self._kept = KeptDice(Dice(), recorded.thrown)
        self._verdicts = deque(recorded.verdicts)

    def face(self, sides: int, by: int | None = None) -> int:
        face = self._kept.take(sides, by)
        if face is None:
            raise Diverged
        return face

    def apart(self) -> Dice:
        return Dice(seed=0)  # Nothing that these decide is told.

    def verdict(self, success: bool) -> bool:
        if not self._verdicts:
            raise Diverged
        return self._verdicts.popleft()
