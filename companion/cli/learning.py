"""The subcommand that fits the model of calls, and shows what it makes of a sentence."""

from contextlib import closing

import click

from companion.app.campaigns import open_conversation
from companion.cli.options import campaign_option
from companion.dice import Dice
from companion.games import GAMES
from companion.language import Language
from companion.rules import Game

_KINDS_SHOWN = 2
_FEATURES_SHOWN = 6


@click.command()
@click.argument("sentence", required=False)
@campaign_option
def learn(sentence: str | None, campaign: str | None) -> None:
    """Learn from the examples how GMs make calls. With a sentence, show how it is judged."""
    from companion.conversation.call_finding import model_of

    if sentence:
        with closing(open_conversation(campaign, Dice(), dry_run=True)) as conversation:
            _explain(conversation.game, conversation.interpreter.language, sentence)
        return
    for game in GAMES.values():
        model = model_of(game)
        examples, features = sum(len(k.lines) for k in model.kinds), len(model.fitted.kind.weights)
        click.echo(
            f"{game.titles[0]}: {examples:,} examples, {features:,} features, in {model.path}"
        )


def _explain(game: Game, language: Language, sentence: str) -> None:
    from companion.conversation.call_finding import model_of
    from companion.restating.clauses import clauses_in
    from companion.restating.tagging import Tagger

    model = model_of(game)
    for clause in clauses_in(sentence, Tagger(model.mentions, language.vocabulary), model.lexicon):
        is_idle = clause.is_conditional or clause.first_hedge is not None
        words = " ".join(token.written for token in clause.tokens)
        click.echo(f"{words} (only supposed, denied or past)" if is_idle else words)
        likelihoods = model.likelihoods(clause)
        for number in sorted(range(len(likelihoods)), key=lambda n: -likelihoods[n])[:_KINDS_SHOWN]:
            kind = model.kinds[number]
            evidence = model.fitted.kind.evidence(model.features_of(clause), number)
            strongest = sorted(evidence, key=lambda each: -evidence[each])[:_FEATURES_SHOWN]
            click.echo(f"  {likelihoods[number]:4.0%} {kind.phrase or kind.treatment}")
            click.echo("       " + ", ".join(f"{each} {evidence[each]:+.1f}" for each in strongest))
