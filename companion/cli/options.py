"""Options that several subcommands share."""

import click


def _campaign(ctx: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    """The option may come before the subcommand, or after it."""
    return ctx.parent.params["campaign"] if name is None and ctx.parent else name


campaign_option = click.option(
    "--campaign", metavar="NAME", callback=_campaign, help="The last one opened, unless named."
)
session_option = click.option("--session", metavar="N", type=int, help="The latest, unless given.")
