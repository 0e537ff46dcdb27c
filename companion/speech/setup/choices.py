"""Lists the microphones, speakers and voices, and takes a choice by its number or its name."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.common.errors import Trouble
from companion.common.wording import listed
from companion.speech.devices import lookup
from companion.speech.settings import MODEL_MEGABYTES, RATES, Settings
from companion.speech.setup import weights
from companion.speech.synthesis import piper_voices, voice

_DEFAULT = "default"
_NAMED = ("microphone", "speaker", "voice")


def chosen(settings: Settings, wishes: Mapping[str, Any]) -> Settings:
    """Return the settings with these choices made, and download whatever they need."""
    changes: dict[str, Any] = {
        name: _pick(name, wish) if name in _NAMED else wish for name, wish in wishes.items()
    }
    settings = replace(settings, **changes)
    if "model" in changes:
        weights.fetch(settings.model)
    if changes.get("voice") in piper_voices.NAMES:
        piper_voices.fetch(settings.voice)
    return settings


def lines(settings: Settings) -> Iterator[str]:
    for name in _NAMED:
        yield f"{name}: {getattr(settings, name) or _DEFAULT}"
        try:
            yield from (f"  {n:2}  {each}" for n, each in enumerate(_options(name), start=1))
        except Trouble as trouble:
            yield f"      {trouble}"
    yield f"rate: {settings.rate} words a minute, from {RATES[0]} to {RATES[-1]}"
    sizes = (f"{size} ({megabytes} MB)" for size, megabytes in MODEL_MEGABYTES.items())
    yield f"model: {settings.model}, of {listed(sizes)}"


def _pick(name: str, wish: str) -> str:
    if wish.casefold() == _DEFAULT:
        return ""
    options = _options(name)
    exact = [each for n, each in enumerate(options, start=1) if wish in (each, str(n))]
    partial = [each for each in options if wish.casefold() in each.casefold()]
    found = exact or ([] if wish.isdecimal() else partial)
    if not found:
        raise Trouble(f"There is no {name} like {wish!r}. For a list, run: companion settings")
    if len(found) > 1:
        raise Trouble(f"That could be {listed(found, 'or')}. Give its number, or more of its name.")
    return found[0]


def _options(name: str) -> Sequence[str]:
    if name == "voice":
        with Path(os.devnull).open("wb") as log:
            return [*piper_voices.NAMES, *voice.system_voices(log)]
    found = lookup.connected("input" if name == "microphone" else "output")
    return [each for each in found if each != _DEFAULT]
