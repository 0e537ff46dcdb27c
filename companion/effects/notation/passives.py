"""Builds modifiers and triggers."""

from dataclasses import replace
from fractions import Fraction

from lark import Token, v_args

from companion.dice import Number, Pool
from companion.effects import effect
from companion.effects.amounts import ONE, Amount
from companion.effects.effect import Effect
from companion.effects.guards import Guard
from companion.effects.modifiers import CHANGES_OF, Change, Domain, Filter, Modifier, Occasion
from companion.effects.notation.parts import PartsBuilder, Words, only_steps, signed
from companion.effects.statement import Statement
from companion.effects.words import BadEffect, meaning_of

_TAKE_NO_DICE = (Domain.FIGURE, Domain.ROLLS, Domain.INCOMING, Domain.HEALING)


@v_args(inline=True)
class PassivesBuilder(PartsBuilder):
    def modifier(
        self, change: Modifier, ceiling: Token | None, guards: tuple[Guard, ...] | None
    ) -> Statement:
        if change.change not in CHANGES_OF[change.domain]:
            raise BadEffect(f'"{change.change}" does not go with {change.domain}.')
        fixed = (each for each in self._words.only_added_to if change.filter.admits({each}))
        if change.domain is Domain.FIGURE and change.change is not Change.ADD:
            for figure in fixed:
                raise BadEffect(f'Only a bonus goes with {figure.spoken}: "+1 {figure.spoken}".')
        is_a_die = isinstance(change.amount.dice, Pool) and change.change is Change.REPLACE
        if change.amount.is_rolled and change.domain in _TAKE_NO_DICE and not is_a_die:
            raise BadEffect(f"Dice can't be added to {change.domain}. Give a number.")
        return replace(change, ceiling=int(ceiling) if ceiling else None, guards=guards or ())

    def add(self, sign: Token, term: Amount, words: Words) -> Statement:
        amount = replace(term, times=Fraction(1 if sign == "+" else -1))
        return Modifier(Change.ADD, *self._words.subject(words, not term.is_rolled), amount)

    def multiply(self, factor: Fraction, words: Words) -> Statement:
        subject = self._words.subject(words, as_figure=False)
        return Modifier(Change.MULTIPLY, *subject, replace(ONE, times=factor))

    def multiply_by(self, amount: Amount, words: Words) -> Statement:
        return Modifier(Change.MULTIPLY, *self._words.subject(words, as_figure=False), amount)

    def replace(self, words: Words, amount: Amount) -> Statement:
        domain, tags = self._words.subject(words, as_figure=False)
        if domain is Domain.FIGURE and isinstance(amount.dice, Pool):  # "Dying die is d8"
            amount = Amount(Number(amount.dice.sides))
        return Modifier(Change.REPLACE, domain, tags, amount)

    def quality(self, *words: Token) -> Change:
        return Change(" ".join(words).lower())

    bound = quality

    def qualify(self, change: Change, words: Words) -> Statement:
        return Modifier(change, *self._words.subject(words, as_figure=False))

    def bounded(self, change: Change, number: Token, words: Words) -> Statement:
        subject = self._words.subject(words, as_figure=False)
        return Modifier(change, *subject, Amount(Number(int(number))))

    def shift(self, sign: Token, number: Token, words: Words) -> Statement:
        subject = self._words.subject(words, as_figure=False)
        return Modifier(Change.SHIFT, *subject, Amount(Number(signed(sign, number))))

    def immunity(self, name: str) -> Statement:
        names = frozenset(name.lower().split("/"))
        return Modifier(Change.NO, Domain.CONDITION, Filter((names,)))

    def opener(self, word: Token) -> str:
        return word.lower()

    def trigger(self, opener: str, words: Words, block: Effect) -> Statement:
        said, known = [opener, *words], {str(each): each for each in Occasion}
        ends = (end for end in range(len(said), 1, -1) if " ".join(said[:end]) in known)
        end = next(ends, len(said))
        occasion = meaning_of(" ".join(said[:end]), known, "occasion")
        return effect.Trigger(occasion, self._words.filter(said[end:]), only_steps(block))

    def at_zero(self, block: Effect) -> Statement:
        return effect.Trigger(Occasion.FALLS, Filter(), only_steps(block))
