import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from companion.cli import main
from tests.conftest import ROOT
from tests.reference import pages


def test_a_wheel_carries_its_grammar_data_and_style(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    styles = ["tui/table.tcss", "review/formats/page.html", "review/formats/page.css"]
    assert all((tmp_path / "site/companion" / each).exists() for each in styles)
    imports = "from companion import cli; from companion.common import resources"
    script = f"{imports}; print(resources.DATA); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "say", "cursed loot 47"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.splitlines()[:2] == [
        str(tmp_path / "site/companion/bundled/data"),
        "Ring of Flame.",
    ]


def test_the_command_reference_is_current():
    for path, tables in pages().items():
        assert tables in path.read_text(encoding="utf-8"), "Run: python -m tests.reference"


@pytest.mark.parametrize("name", main.commands)
def test_every_option_is_documented(name):
    page = (ROOT / "docs/scripts.md").read_text(encoding="utf-8")
    command = main.commands[name]
    family = [command, *getattr(command, "commands", {}).values()]
    options = {word for each in family for p in each.params for word in p.opts if word[:2] == "--"}
    assert f"companion {name}" in page
    assert {option for option in options if f"`{option}" not in page} == set()
