"""Builds the statements that say how an effect is used."""

import re

from lark import Token, v_args

from companion.effects import effect, settings
from companion.effects.amounts import Amount, Duration
from companion.effects.effect import Effect
from companion.effects.guards import Guard
from companion.effects.notation.parts import PartsBuilder, Words, no_steps, positive, unquoted
from companion.effects.settings import Period, Reach, Test
from companion.effects.statement import Statement
from companion.effects.words import BadEffect, meaning_of
from companion.scene import Figure


def own_effort(word: str, die: str) -> tuple[Figure, Figure]:
    """A kind of effort of the GM's own: its bonus, and the figure for its die."""
    if not re.fullmatch(r"1?d[1-9]\d{0,2}", die.lower()):
        raise BadEffect("A kind of effort is one plain die, such as a d8.")
    name, sides = word.lower(), int(die.lower().partition("d")[2])
    return Figure(f"{name} effort"), Figure(f"{name} die", default=sides)


def own_stat(word: str) -> Figure:
    return Figure(f"{word.lower()} roll", word.lower())


@v_args(inline=True)
class SettingsBuilder(PartsBuilder):
    def roll(self, test: Test | None, to_hit: Token, past_armor: Token) -> Statement:
        if not (test or to_hit):
            raise BadEffect('Say what is rolled: "roll INT", or "roll to hit".')
        return settings.Roll(test or Test(), bool(to_hit), bool(past_armor))

    def automatic(self) -> Statement:
        return settings.Automatic()

    def aim_at_self(self) -> Statement:
        return settings.Aim(Reach.SELF)

    def aim_at_area(self) -> Statement:
        return settings.Aim(Reach.AREA)

    def at_range(self) -> Statement:
        return settings.AtRange()

    def attacks(self, count: Token) -> Statement:
        return settings.Attacks(positive(count))

    def uses(self, count: Token, period: str | None) -> Statement:
        periods = {str(each): each for each in Period}
        each = meaning_of(period, periods, "period (round, fight, rest or day)") if period else None
        return settings.Uses(positive(count), each)

    def holds(self, count: Token) -> Statement:
        return settings.Uses(positive(count), Period.LOAD)

    def recharges(self, duration: Duration) -> Statement:
        return settings.Recharges(duration)

    def costs(self, amount: Amount, words: Words) -> Statement:
        return settings.Costs(amount, self._words.figure(" ".join(words)))

    def spends(self, least: Token, most: Token) -> Statement:
        if not 0 < int(least) <= int(most) <= 100:
            raise BadEffect("The hit points to spend run from 1 up to 100 at most.")
        return settings.Spends(int(least), int(most))

    def stuck(self, test: Test | None, guards: tuple[Guard, ...] | None) -> Statement:
        return settings.Stuck(test, guards or ())

    def usual_length(self, duration: Duration) -> Statement:
        return settings.UsualLength(duration)

    def way(self, name: Token, block: Effect) -> Statement:
        return effect.Way(unquoted(name), block)

    def arms(self, name: Token | None, block: Effect) -> Statement:
        return effect.Arms(unquoted(name) if name else "", block)

    def aura(self, block: Effect) -> Statement:
        return effect.Aura(no_steps(block))

    def milestone(self, name: Token) -> Statement:
        return settings.Milestone(unquoted(name))

    def new_effort(self, word: str, die: Token) -> Statement:
        return settings.NewEffort(own_effort(word, die)[0])

    def new_roll(self, word: str, bonus: Amount) -> Statement:
        if bonus.is_rolled:
            raise BadEffect("What a roll adds is figures and numbers, with no dice.")
        return settings.NewRoll(own_stat(word), bonus)

    def table_swap(self, ours: Token, theirs: Token) -> Statement:
        return settings.TableSwap(unquoted(ours), unquoted(theirs))

    def story(self) -> Statement:
        return settings.Story()

    def partly(self, rest: Token) -> Statement:
        return settings.Partly(unquoted(rest))
