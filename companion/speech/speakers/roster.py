"""The voices at the table, and whose a voiceprint is."""

from collections.abc import Mapping

import numpy as np

from companion.common.speakers import A_PLAYER, SOMEONE, THE_GM, Speaker
from companion.speech.speakers.voiceprint import Voiceprint, likeness


class Roster:
    def __init__(self) -> None:
        self.learned: Mapping[Speaker, Voiceprint] = {}

    def chances(self, voiceprint: Voiceprint) -> dict[Speaker, float]:
        scores = {who: likeness(voiceprint, each) for who, each in self.learned.items()}
        odds = np.exp(14 * min(voiceprint.seconds, 2) ** 0.5 * np.array([*scores.values(), 0.3]))
        return dict(zip([*scores, A_PLAYER], (odds / odds.sum()).tolist(), strict=True))

    def whose(self, voiceprint: Voiceprint) -> Speaker:
        chances = self.chances(voiceprint)
        best = max(chances, key=chances.__getitem__)
        return best if THE_GM in chances and chances[best] > 0.6 else SOMEONE
