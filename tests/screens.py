"""Driving a screen by real key presses."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from companion.app.campaigns import open_archive, open_conversation
from companion.app.runtime import Runtime
from companion.dice import Dice
from companion.storage.home import Home
from companion.tui import TableApp
from companion.tui.prompt import Prompt


class Screen:
    def __init__(self, pilot):
        self.app, self.press = pilot.app, pilot.press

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
async def opened(faces=()):
    runtime = Runtime(lambda: open_conversation(None, Dice(faces)), Home.find())
    app = TableApp(runtime, open_archive)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Screen(pilot)
    assert app.failure is None


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        yield Screen(pilot)
