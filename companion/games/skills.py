"""Skills that GMs bring from other games, each of which stands for a stat."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.common.resources import DATA
from companion.language import Value
from companion.language.command import Implying
from companion.rules.rolling import ACTIVITY


def skill_lists(data_folder: Path) -> dict[str, Mapping[str, Value]]:
    """The word lists of `grammar/shared/skills.lark`, from a game's `skills.toml`."""
    listed, activities = (
        _read(data_folder / "skills.toml"),
        _by_skill(_read(DATA / "activities.toml")),
    )
    skills = {
        skill: Implying(stat, ACTIVITY, activities[skill]) if skill in activities else stat
        for skill, stat in _by_skill(listed["skills"]).items()
    }
    return {"SKILL_NAME": skills, "SAVE_NAME": _by_skill(listed["saves"])}


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _by_skill(by_heading: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {skill: heading for heading, skills in by_heading.items() for skill in skills}
