"""A story in whole sentences, to be read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.common.wording import count_word, listed, sentence
from companion.review.recap.clauses import Clause, clauses_of
from companion.review.recap.naming import people, person
from companion.review.recap.story import Story

_CLAUSES_IN_A_SENTENCE = 2
_SENTENCES_IN_A_PARAGRAPH = 5


@dataclass(frozen=True)
class Section:
    heading: str
    """Empty for what came before any named scene."""
    paragraphs: list[str]


@dataclass(frozen=True)
class Recap:
    opening: str
    scenes: list[Section]
    rolls: list[str]
    """The best and the worst, a sentence each."""

    ROLLS_HEADING = "Best and worst rolls"


def recap_of(story: Story) -> Recap:
    opening = f"The party was {people(story, story.heroes)}." if story.heroes else ""
    if len(story.heroes) == 1:
        opening = f"The hero was {people(story, story.heroes)}."
    scenes: list[Section] = []
    for chapter in story.chapters:
        sentences = _sentences(clauses_of(story, chapter))
        if sentences or chapter.name:
            heading = sentence(chapter.name or ("the next scene" if scenes else ""))
            scenes.append(Section(heading, _paragraphs(sentences or ["The party came here."])))
    return Recap(opening, scenes, [f"{each}." for each in _rolls(story)])


def _paragraphs(sentences: Sequence[str]) -> list[str]:
    count = max(round(len(sentences) / _SENTENCES_IN_A_PARAGRAPH), 1)
    ends = [len(sentences) * place // count for place in range(count + 1)]
    return [" ".join(sentences[start:end]) for start, end in pairwise(ends)]


def _sentences(clauses: Iterable[Clause]) -> list[str]:
    """Neighbours with one subject share a sentence."""
    groups: list[list[Clause]] = []
    for clause in clauses:
        if groups and _goes_with(clause, groups[-1]):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return [
        sentence(f"{group[0].subject} {', and '.join(each.predicate for each in group)}.")
        for group in groups
    ]


def _goes_with(clause: Clause, group: Sequence[Clause]) -> bool:
    if len(group) == _CLAUSES_IN_A_SENTENCE or clause.stands_alone or group[0].stands_alone:
        return False
    return clause.subject == group[0].subject


def _rolls(story: Story) -> Iterator[str]:
    faces = [roll.face for chapter in story.chapters for roll in chapter.d20s]
    if len(set(faces)) == 1:
        yield f"The party rolled only {_thrown(story, faces[0])}"
    elif faces:
        yield f"The best roll was {_thrown(story, max(faces))}"
        yield f"The worst was {_thrown(story, min(faces))}"
    blows = [
        (blow.amount, blow.by, blow.victim)
        for chapter in story.chapters
        for blow in chapter.blows
        if blow.by is not None and story.cast[blow.by].is_of_the_party
    ]
    if blows:
        amount, by, victim = max(blows, key=lambda blow: blow[0])
        yield (
            f"The party's hardest blow came from {person(story, by)}, "
            f"who dealt {amount} damage to {person(story, victim)}"
        )


def _thrown(story: Story, face: int) -> str:
    """'a natural 20, by Krodar (Mirror Lake) and Reyna (twice)'."""
    scenes: dict[int, list[str | None]] = {}
    for chapter in story.chapters:
        for roll in chapter.d20s:
            if roll.face == face:
                scenes.setdefault(roll.who, []).append(
                    chapter.name if len(story.chapters) > 1 else None
                )
    rollers = (person(story, who) + _where_or_how_often(where) for who, where in scenes.items())
    return f"a natural {face}, by {listed(rollers)}"


def _where_or_how_often(scenes: Sequence[str | None]) -> str:
    if len(scenes) == 1:
        return f" ({sentence(scenes[0])})" if scenes[0] else ""
    return " (twice)" if len(scenes) == 2 else f" ({count_word(len(scenes))} times)"
