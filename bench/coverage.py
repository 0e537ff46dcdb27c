"""How much of each book the effects engine runs.

python -m bench.coverage [--need 0.9] [--list]

An entry is story if it has no rule that a sheet, a die or a timer could hold. Of the rest, it is
partly run if its data names a rule that is left to the GM, and otherwise run in full.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import click

from companion.effects import Feature
from companion.effects.settings import Partly, Story
from companion.games import GAMES


class Standing(StrEnum):
    RUN = "run"
    PARTLY = "partly"
    STORY = "story"
    UNMARKED = "unmarked"


def standing_of(feature: Feature) -> Standing:
    if not feature.effect:
        return Standing.UNMARKED
    if next(feature.effect.within(Partly), None):
        return Standing.PARTLY
    return Standing.STORY if feature.effect.first(Story) else Standing.RUN


def share_run(features: Sequence[Feature]) -> float:
    """Of those with mechanics."""
    counts = Counter(map(standing_of, features))
    with_mechanics = len(features) - counts[Standing.STORY]
    return counts[Standing.RUN] / with_mechanics if with_mechanics else 1.0


@click.command()
@click.option("--need", default=0.0, help="The least share of each kind to be run in full.")
@click.option("--list", "listing", is_flag=True, help="Name those that are partly run or unmarked.")
def main(need: float, listing: bool) -> None:
    falls_short = False
    for game in GAMES.values():
        click.echo(f"{game.titles[0]:34}{''.join(f'{each:>9}' for each in Standing)}  in full")
        for kind, features in game.rulebook.book().items():
            counts, share = Counter(map(standing_of, features)), share_run(features)
            click.echo(
                f"  {kind:32}{''.join(f'{counts[each]:9}' for each in Standing)}{share:9.0%}"
            )
            falls_short |= share < need or counts[Standing.UNMARKED] > 0
            for feature in features if listing else ():
                _name_if_unfinished(feature)
    sys.exit(falls_short)


def _name_if_unfinished(feature: Feature) -> None:
    if standing_of(feature) in (Standing.PARTLY, Standing.UNMARKED):
        left = "; ".join(each.rest for each in feature.effect.within(Partly)) or "unmarked"
        click.echo(f"      {feature.name} ({feature.of or feature.source}): {left}")


if __name__ == "__main__":
    main()
