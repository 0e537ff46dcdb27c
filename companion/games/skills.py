"""Skills from other games, each of which is a check of one of this game's stats."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.language import Value


def skill_lists(data_folder: Path) -> dict[str, Mapping[str, Value]]:
    """The word lists of `grammar/shared/skills.lark`, from a game's `skills.toml`."""
    listed = tomllib.loads((data_folder / "skills.toml").read_text(encoding="utf-8"))
    return {"SKILL_NAME": _by_skill(listed["skills"]), "SAVE_NAME": _by_skill(listed["saves"])}


def _by_skill(by_stat: Mapping[str, Sequence[str]]) -> dict[str, Value]:
    return {skill: stat for stat, skills in by_stat.items() for skill in skills}
