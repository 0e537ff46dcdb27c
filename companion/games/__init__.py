"""The games. Only the entry points import this package."""

from companion.games.icrpg import ICRPG
from companion.games.vast_grimm import VAST_GRIMM

GAMES = {game.id: game for game in (ICRPG, VAST_GRIMM)}
DEFAULT = ICRPG
