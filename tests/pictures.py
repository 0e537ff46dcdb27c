"""Draws the pictures of the table in docs/. It needs Chromium, to turn SVG into PNG."""

import asyncio
import math
import os
import re
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from companion.app.campaigns import open_archive
from companion.app.runtime import Runtime
from companion.app.view import view_of
from companion.speech.messages import MicrophoneStatus
from companion.storage.home import Home
from companion.tui import TableApp
from tests.conftest import Table
from tests.screens import CRYPT, HEROES, LARGE, SMALL, keep

DOCS = Path(__file__).parent.parent / "docs"
PLAY = (
    ("Krodar's turn", ()),
    ("Krodar hard strength attempt on the gate", (15, 3)),
    ("monk 7 takes 3", ()),
    ("monk 4 takes 10", ()),
    ("roll loot cursed", (47,)),
    ("give it to Krodar", ()),
    ("Krodar attacks monk 2", (11, 5)),
)


class IdleRuntime(Runtime):
    def run(self, show):
        """The picture's view is posted by hand."""


def played():
    table = Table()
    keep(CRYPT)
    table.conversation.library.refresh()
    table.play(*HEROES, "scene The Bell Crypt")
    for phrase, faces in PLAY:
        table.dice.script.extend(faces)
        table.speak("GM", phrase)
    return table.conversation


async def draw(conversation, size, keys, picture):
    app = TableApp(IdleRuntime(lambda: conversation, Home.find()), open_archive)
    news = tuple(conversation.news())
    async with app.run_test(size=size) as pilot:
        microphone = MicrophoneStatus("listening", 0.6)
        app.post_message(app.Viewed(view_of(conversation, microphone, news, None)))
        await pilot.pause(0.5)
        await pilot.press(*keys)
        await pilot.pause(0.5)
        save(app.export_screenshot(), picture)


def save(svg, picture):
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    # Rich's SVG asks for a font from the web, and the picture must not depend on that.
    local = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    local = local.replace("Fira Code", "DejaVu Sans Mono")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "screen.svg"
        page.write_text(local, encoding="utf-8")
        window = f"--window-size={math.ceil(width)},{math.ceil(height)}"
        options = ["--headless", "--no-sandbox", f"--user-data-dir={folder}", window]
        command = ["chromium", *options, f"--screenshot={picture}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)


if __name__ == "__main__":
    for name, size in {"table.png": SMALL, "table-large.png": LARGE}.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["COMPANION_HOME"] = home
            asyncio.run(draw(played(), size, [], DOCS / name))
