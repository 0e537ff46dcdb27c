"""The examples that the models learn from. `grammar/shared/calls/README.md` gives their form."""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path

from companion.restating.lexicon import stem

SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
"""A slot's name, and perhaps the kind of mention that fills it in this example."""
OPTIONAL = re.compile(r"\[([^\[\]()]*)\]")
_CHOICE = re.compile(r"\(([^\[\]()]*)\)")
_CLASS = re.compile(r"<(\w+)>")


TALK = 0
"""The place of plain talk among the kinds."""


class Treatment(StrEnum):
    RESTATE = auto()
    """It is put in the words of its `phrase`."""
    AS_SAID = auto()
    """It is a call that the grammar may read in the GM's own words."""
    DETAIL = auto()
    """It adds to a call beside it: "and it's hard"."""
    TALK = auto()


@dataclass(frozen=True)
class ClauseKind:
    """One of the things that a clause may be."""

    phrase: str = ""
    name: str = ""
    """Tells apart two kinds that have one phrase."""
    examples: str = ""
    treatment: Treatment = Treatment.RESTATE
    query: bool = False
    """It is a question to us, so it may be put as one."""
    narrative: bool = False
    """It is also how a GM tells a story, so it gives way to a call that it leads up to."""
    settles: bool = False
    """It says how an action is decided, or what came of it: a check, or an amount of damage."""
    for_addressee: bool = False
    """If it names nobody, it is for whom the GM is talking to."""
    changes_hit_points: bool = False
    goes_first: bool = False
    """It sets the terms for the other calls in its breath."""
    corrects: bool = False
    """It changes the command just before, and is talk at any other time."""
    may_be_hedged: bool = False
    """Its own wording has a "not" or a "was"."""
    introduces: bool = False
    """It brings someone or something into the scene."""
    needs_a_word: str = ""
    """Stems, or kinds of mention. A clause with none of them is never of this kind."""
    points_back: bool = False
    """It is about what was just done, so "forget everyone's voices" is not of this kind."""
    needs_one_of: Sequence[str] = ()
    """Optional slots, one of which must be filled before it acts."""
    answers: bool = False
    """It gives the number for a roll that is waiting, and is talk at any other time."""
    gives_amount: bool = False
    """That number is damage or effort, which no d20 is waiting for."""

    @cached_property
    def command(self) -> str:
        """The words of its phrase, which kinds that come to one command share."""
        return " ".join(SLOT.sub("", OPTIONAL.sub("", self.phrase)).split())

    @cached_property
    def stems(self) -> set[str]:
        """Of the words in its phrase."""
        return set(map(stem, re.findall(r"\w+", self.phrase)))

    @cached_property
    def example_stems(self) -> set[str]:
        return set(map(stem, re.findall(r"'s|\w+", SLOT.sub("", self.examples.lower()))))

    @cached_property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(match[1] for match in SLOT.finditer(self.phrase)))

    @cached_property
    def required(self) -> list[str]:
        if self.treatment is Treatment.DETAIL:
            return []
        return [match[1] for match in SLOT.finditer(OPTIONAL.sub("", self.phrase))]

    @property
    def lines(self) -> list[str]:
        return [line.strip() for line in self.examples.splitlines() if line.strip()]


def read_kinds(paths: Sequence[Path], as_said: Sequence[str]) -> list[ClauseKind]:
    """Talk comes first. Entries with one phrase and treatment are one kind, whatever their file."""
    kinds = {("", Treatment.TALK): ClauseKind(treatment=Treatment.TALK)}
    kinds["", Treatment.AS_SAID] = ClauseKind(
        examples="\n".join(as_said), treatment=Treatment.AS_SAID
    )
    for path in paths:
        for entry in tomllib.loads(path.read_text(encoding="utf-8")).get("clause", ()):
            treatment = Treatment(entry.pop("treatment", Treatment.RESTATE))
            name = entry.get("name", entry.get("phrase", "")), treatment
            earlier = kinds.get(name, ClauseKind(treatment=treatment))
            examples = f"{earlier.examples}\n{entry.pop('examples')}"
            kinds[name] = replace(earlier, **entry, examples=examples)
    return list(kinds.values())


def wordings(
    line: str, classes: Mapping[str, Sequence[str]], chance: random.Random
) -> Iterator[str]:
    """Endless picks among a line's (either|or), [optional] and <class> words."""
    while True:
        text, before = line, ""
        while text != before:
            before = text
            text = _CHOICE.sub(lambda match: chance.choice(match[1].split("|")), text)
            text = OPTIONAL.sub(lambda m: chance.choice(["", chance.choice(m[1].split("|"))]), text)
        yield _CLASS.sub(lambda match: chance.choice(classes[match[1]]), text)
