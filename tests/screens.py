"""Driving a screen by real key presses."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from companion.app.campaigns import HomeStore, open_archive, open_conversation
from companion.app.runtime import Runtime
from companion.dice import Dice
from companion.prep.adventure import Adventure, Line, Section
from companion.storage.home import Home
from companion.tui import TableApp
from companion.tui.prompt import Prompt
from tests.conftest import PARTY

SMALL, LARGE = (80, 24), (160, 48)
_SETUP = (
    "target 13",
    "add 10 monks with 1 heart, bonus 1",
    "add cave roper",
    "add obstacle gate with 2 hearts",
    "timer 3 called bell",
)
_BELL_CRYPT = Section(
    "The Bell Crypt",
    1,
    [Line(number, text) for number, text in enumerate(_SETUP, start=2)],
    notes=[
        "The monks keep chanting until someone touches the gate. Each time the bell rings, "
        "the water rises by a step.",
        "The abbot's key hangs inside the bell. The roper has been eating one monk a week, "
        "and the others would like that to stop.",
    ],
    read_aloud=[
        "Wet steps lead down to a ring of candles. Ten hooded figures sway around a cracked "
        "bell, and none of them looks up."
    ],
)
CRYPT = Adventure("Low Water", [_BELL_CRYPT], "icrpg")
HEROES = [*(line for line in PARTY if line.startswith("add hero")), "add hero Sable"]


def keep(adventure):
    with closing(HomeStore().library()) as library, library.changing():
        library.keep_adventure(adventure)


class Screen:
    def __init__(self, pilot):
        self.app, self.press, self.resize = pilot.app, pilot.press, pilot.resize_terminal

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def typed(self):
        return self.app.query_one(Prompt).value

    def hear(self, heard):
        self.app._runtime.post(heard)

    async def enter(self, phrase):
        await self.press(*phrase, "enter")

    async def shows(self, text, present=True):
        for _ in range(600):
            if (text in " ".join(self.text.split())) == present:
                return
            await asyncio.sleep(0.05)
        pytest.fail(f"waited for {text!r} on:\n{self.text}")


@asynccontextmanager
async def opened(faces=(), size=SMALL):
    runtime = Runtime(lambda: open_conversation(None, Dice(faces)), Home.find())
    app = TableApp(runtime, open_archive)
    async with app.run_test(size=size) as pilot:
        yield Screen(pilot)
    assert app.failure is None


@asynccontextmanager
async def running(app, size=SMALL):
    async with app.run_test(size=size) as pilot:
        yield Screen(pilot)
