"""People and things as a sentence names them."""

from collections import Counter
from collections.abc import Iterable

from companion.common.wording import count_word, listed, plural
from companion.review.recap.story import Story
from companion.scene import Actor

_DETERMINERS = ("a", "an", "the", "some", "one", "two", "three")


def people(story: Story, ids: Iterable[int], out_of: Iterable[int] = ()) -> str:
    """'Krodar, two goblins and the ogre', in the order that they were added.

    Those who are `out_of` a crowd that the reader knows are 'two of the goblins' or 'both goblins'.
    """
    actors = [story.cast[each] for each in sorted(set(ids))]
    counts, known = _crowds(actors), _crowds(story.cast[each] for each in out_of)
    names = [
        _share(actor.kind, counts[actor.kind], known[actor.kind])
        if _is_one_of_a_crowd(actor)
        else _alone(actor)
        for actor in actors
    ]
    return listed(dict.fromkeys(names))


def person(story: Story, who: int) -> str:
    """'Krodar', 'the ogre', 'one of the goblins'."""
    actor = story.cast[who]
    return f"one of the {plural(actor.kind)}" if _is_one_of_a_crowd(actor) else _alone(actor)


def things(items: Iterable[str]) -> str:
    """'the Silver Sword and two torches'."""
    counts = Counter(items).items()
    return listed(_several(item, count) if count > 1 else _definite(item) for item, count in counts)


def _crowds(actors: Iterable[Actor]) -> Counter[str]:
    return Counter(actor.kind for actor in actors if _is_one_of_a_crowd(actor))


def _share(kind: str, count: int, out_of: int) -> str:
    if count < out_of:
        return f"{count_word(count)} of the {plural(kind)}"
    if count > out_of:
        return _several(kind, count)
    return {1: f"the {kind}", 2: f"both {plural(kind)}"}.get(count, f"all {_several(kind, count)}")


def _is_one_of_a_crowd(actor: Actor) -> bool:
    return bool(actor.number) and not actor.nickname


def _alone(actor: Actor) -> str:
    is_a_name = actor.kind.istitle() and (actor.role == "ally" or actor.kind.isalpha())
    if actor.role == "hero" or actor.nickname or (is_a_name and actor.role != "obstacle"):
        return actor.name
    return _definite(actor.kind)


def _several(noun: str, count: int) -> str:
    is_plural_already = noun.endswith("s") and not noun.endswith(("ss", "us", "ops"))
    return f"{count_word(count)} {noun if count == 1 or is_plural_already else plural(noun)}"


def _definite(noun: str) -> str:
    first = noun.partition(" ")[0].casefold()
    return noun if first in _DETERMINERS or first.isdigit() else f"the {noun}"
