"""A story in a few sentences, to be listened to. However long the evening, it stays short."""

from collections.abc import Iterator

from companion.common.wording import count_word, listed, sentence
from companion.review.recap.naming import people, things
from companion.review.recap.story import Died, Encounter, Felled, Find, GotUp, Story, WentDown

_MOST_NAMED = 3


def highlights(story: Story) -> list[str]:
    clauses = [*_journey(story), *_fights(story), *_losses(story), *_finds(story)]
    return [f"{sentence(clause)}." for clause in clauses]


def _journey(story: Story) -> Iterator[str]:
    """The last scene is left for the words on where play stopped."""
    names = list(dict.fromkeys(each.name for each in story.chapters[:-1] if each.name))
    if names:
        yield f"you came through {listed(names[-_MOST_NAMED:])}"


def _fights(story: Story) -> Iterator[str]:
    fights = [
        chapter
        for chapter in story.chapters
        if any(isinstance(each, Encounter) and each.came_to_blows for each in chapter.moments)
    ]
    fallen = {each.who for each in story.moments if isinstance(each, Felled)}
    foes = {foe for fight in fights for foe in story.opponents(fight)}
    if not foes:
        return
    kinds = {story.cast[foe].nickname or story.cast[foe].kind for foe in foes}
    whom = people(story, foes) if len(kinds) <= _MOST_NAMED else f"{count_word(len(foes))} foes"
    if not fallen & foes:
        yield f"you fought {whom}"
    elif foes <= fallen:
        yield f"you defeated {whom}"
    else:
        yield f"you fought {whom}, and {count_word(len(fallen & foes))} fell"


def _losses(story: Story) -> Iterator[str]:
    last = {each.who: each for each in story.moments if isinstance(each, WentDown | GotUp | Died)}
    for fate, ending in (
        (GotUp, "went down and got back up"),
        (WentDown, "went down"),
        (Died, "died"),
    ):
        who = [each for each in last if isinstance(last[each], fate)]
        if party := [each for each in who if story.cast[each].is_of_the_party]:
            yield f"{people(story, party)} {ending}"


def _finds(story: Story) -> Iterator[str]:
    items = [each.item for each in story.moments if isinstance(each, Find)]
    if len(items) > _MOST_NAMED:
        yield f"you found {count_word(len(items))} things, among them {things(items[-1:])}"
    elif items:
        yield f"you found {things(items)}"
