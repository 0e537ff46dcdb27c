"""A made-up evening of ICRPG, and long campaigns of copies of it."""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from bench.table import party
from companion.app.campaigns import STORE
from companion.conversation import Conversation
from companion.dice import Dice
from companion.storage.journal import Exchange, Journal, Talk

_HEROES = ("Krodar", "Reyna", "Tobin")
_SCENES = ("Mirror Lake", "The Flooded Stair", "Hall of Chains", "The Ferryman's Hut", "Ash Gate")
_ACTIONS = (
    *("{hero} attacks {foe}", "{hero} shoots {foe}", "{hero} casts at {foe}") * 2,
    "{hero} hard dexterity check",
    "secret {hero} wisdom check",
    "roll 2d6",
    "{hero} heals d6",
)
_AFTERTHOUGHTS = (
    *("undo", "make it easy", "status", "timer 3 called flood"),
    *("note {hero} owes the half-orc ferryman", "roll on Doomvault details"),
)
# With no foes left over, each copy can follow on from the last.
_BETWEEN = "new scene The Road"
_TALK = "So Krodar goes first, and the rest of us wait by the water until he gives the word."


def play(table: Conversation, exchanges: int, seed: int = 1) -> None:
    """Play so many phrases with the sample party. A refused one is kept, as at any table."""
    phrases = _phrases(table, random.Random(seed))
    for _ in range(exchanges):
        table.hear(next(phrases))


def write_campaign(path: Path, evenings: int, exchanges: int) -> None:
    """Write copies of one evening, as playing each would take an hour. Every tenth has talk."""
    with closing(Conversation(STORE, Journal(None, "icrpg"), Dice(seed=1))) as table:
        for phrase in *party("icrpg"), _BETWEEN:
            table.hear(phrase)
        set_up = list(table.journal.after())
        play(table, exchanges - 2)
        table.hear(_BETWEEN)
        table.hear("end session")
        evening = list(table.journal.after(len(set_up)))

    with closing(Journal(path, "icrpg")) as journal:
        for week in range(evenings):
            ago = timedelta(weeks=evenings - week)
            with journal.transaction():
                for exchange in evening if week else set_up + evening:
                    journal.append(_moved(exchange, ago, week * len(evening)))
            for exchange in evening if week % 10 == 0 else ():
                journal.talk.add(Talk(week + 1, exchange.at - ago, _TALK))
    Conversation(STORE, Journal(path, "icrpg"), Dice()).close()  # As the last evening would have.


def _moved(exchange: Exchange, ago: timedelta, later_by: int) -> Exchange:
    rewinds = exchange.rewinds and exchange.rewinds + later_by
    return replace(exchange, at=exchange.at - ago, rewinds=rewinds)


def _phrases(table: Conversation, chance: random.Random) -> Iterator[str]:
    def foes() -> list[str]:
        return [each.name for each in table.scene.actors if each.role == "foe" and not each.gone]

    while True:
        yield f"new scene {chance.choice(_SCENES)}"
        yield from ("everyone heals fully", "add 3 goblins", "add ogre with 2 hearts, bonus 2")
        while foes():
            for hero in _HEROES:
                yield "next turn"
                yield chance.choice(_ACTIONS).format(hero=hero, foe=(foes() or ["ogre"])[0])
                if chance.random() < 0.2:
                    yield chance.choice(_AFTERTHOUGHTS).format(hero=hero)
            yield "GM turn"
            if foes():
                yield f"{foes()[0]} attacks {max(table.scene.heroes, key=lambda h: h.hp).name}"
        yield f"roll loot {chance.choice(['ancient', 'shabby'])} for {chance.choice(_HEROES)}"
