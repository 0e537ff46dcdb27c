"""An evening's d20s against a fair die."""

import math
from dataclasses import dataclass
from statistics import NormalDist, fmean, pstdev

from companion.common.wording import counted

FACES = range(1, 21)

_BLOCKS = " ▁▂▃▄▅▆▇█"
_FAIR = "┄"
_ROWS = 5
# With fewer, their mean is too far from a bell curve.
_FEWEST_TO_JUDGE = 10
_NINETEEN_IN_TWENTY = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class D20s:
    faces: tuple[int, ...]

    @property
    def counts(self) -> list[int]:
        return [self.faces.count(face) for face in FACES]

    @property
    def fair(self) -> float:
        """How often a fair die would show each face."""
        return len(self.faces) / len(FACES)

    @property
    def verdict(self) -> str:
        ours = f"{counted(len(self.faces), 'd20')}, averaging {fmean(self.faces):.1f}."
        if len(self.faces) < _FEWEST_TO_JUDGE:
            return f"{ours} A fair die averages {fmean(FACES)}."
        margin = _NINETEEN_IN_TWENTY * pstdev(FACES) / math.sqrt(len(self.faces))
        low, high = fmean(FACES) - margin, fmean(FACES) + margin
        return f"{ours} A fair die gives {low:.1f} to {high:.1f} on 19 evenings in 20."

    def chart(self, width: int = 2) -> list[str]:
        """Bars of text, each `width` wide with its gap. A dotted line marks the fair die."""
        tallest = max(self.counts)
        eighths = [math.ceil(8 * _ROWS * count / tallest) for count in self.counts]
        fair_row = max(math.ceil(_ROWS * self.fair / tallest) - 1, 0)
        rows = []
        for row in reversed(range(_ROWS)):
            bars = (_BLOCKS[min(max(height - 8 * row, 0), 8)] for height in eighths)
            drawn = "".join(bar * (width - 1) + " " for bar in bars)
            if row == fair_row:
                drawn = f"{drawn.replace(' ', _FAIR)} fair, {self.fair:.1f}"
            rows.append(f"{drawn} most, {tallest}" if row == _ROWS - 1 != fair_row else drawn)
        labelled = FACES if width > 2 else (1, 5, 10, 15, 20)
        axis = "".join(f"{face if face in labelled else '':<{width}}" for face in FACES)
        return [row.rstrip() for row in (*rows, axis)]
