"""The games. Only the entry points import this package."""

from companion.games.icrpg import ICRPG

GAMES = {game.id: game for game in (ICRPG,)}
DEFAULT = ICRPG
