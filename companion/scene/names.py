"""How the GM refers to actors: 'Krodar', 'the second goblin', 'all goblins'."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.common.errors import Reason, Refusal
from companion.common.wording import ORDINALS, listed, plural
from companion.scene.state import Actor, Scene

EVERYONE = "everyone"


@dataclass(frozen=True)
class Group:
    """Whom a command is about: actors named one by one, or a crowd."""

    members: tuple[Actor, ...]
    crowd: str | None = None

    @property
    def name(self) -> str:
        """'goblins', or 'Krodar and Reyna'."""
        return self.crowd or listed(actor.name for actor in self.members)

    @property
    def present(self) -> tuple[Actor, ...]:
        """A crowd leaves out its dead. Anyone named is taken at the GM's word."""
        present = tuple(actor for actor in self.members if not (self.crowd and actor.gone))
        if not present:
            raise Refusal(
                Reason.NOTHING_TO_DO,
                f"There are no {'heroes' if self.crowd == EVERYONE else self.crowd} up.",
            )
        return present


def kinds(scene: Scene) -> dict[str, list[Actor]]:
    """Foes and obstacles, by what they are."""
    found = defaultdict(list)
    for actor in scene.actors:
        if actor.role != "hero":
            found[actor.kind].append(actor)
    return found


def one_or_several(listed: Iterable[str]) -> dict[str, str]:
    """Each kind by its singular and its plural."""
    return {said: kind for kind in listed for said in (plural(kind), kind)}


def crowds(scene: Scene) -> dict[str, Group]:
    found = {EVERYONE: Group(scene.heroes, EVERYONE)}
    for kind, members in kinds(scene).items():
        found[f"all {plural(kind)}"] = Group(tuple(members), plural(kind))
    return found


def crowd_aliases(scene: Scene) -> dict[str, str]:
    """Each way to name all of a kind, with its key in `crowds`."""
    return {
        said: f"all {plural(kind)}"
        for kind, members in kinds(scene).items()
        for said in _all_of(kind, members)
    }


def short_crowd_aliases(scene: Scene, is_free: Callable[[str], bool]) -> dict[str, str]:
    """The same by a kind's short name, such as "both monks", where only one kind has it."""
    by_kind, meant = kinds(scene), defaultdict(set)
    for kind in by_kind:
        meant[short_kind(kind).lower()].add(kind)
    return {
        said: f"all {plural(kind)}"
        for short, kind in _unambiguous(meant).items()
        if is_free(short)
        for said in _all_of(short, by_kind[kind])
    }


def _all_of(kind: str, members: Sequence[Actor]) -> list[str]:
    many, standing = plural(kind), sum(not actor.gone for actor in members)
    openings = ["all", "all the", "all of the", "each of the", "the pack of", "the whole pack of"]
    if standing > 1:
        openings += [f"all {standing}", f"all {standing} of the", f"the {standing}"]
    if standing == 2:
        openings += ["both", "both the", "both of the"]
    said = [f"every {kind}", f"each {kind}", *(f"{opening} {many}" for opening in openings)]
    if many != kind:  # "The undead" may be only one of them.
        said += [many, f"the {many}"]
    return said


def aliases(scene: Scene) -> dict[str, str]:
    """Each way to name one actor, with the name or the kind that it comes to."""
    found = {kind: kind if others else one.name for kind, (one, *others) in kinds(scene).items()}
    for actor in scene.actors:
        found |= dict.fromkeys([actor.name, *_numbered(actor.kind, actor.number)], actor.name)
    return found


def _numbered(kind: str, number: int | None) -> list[str]:
    said = [f"{kind} {number}", f"{kind} number {number}"] if number else []
    if number in ORDINALS:
        said.append(f"{ORDINALS[number]} {kind}")
    return said


def short_kind(kind: str) -> str:
    """What a foe is, in a word: an Ogdru monk is a monk, and a knight of Yog a knight."""
    return kind.split(" of ")[0].split()[-1]


def short_names(scene: Scene, is_free: Callable[[str], bool]) -> dict[str, str]:
    """A hero's first name and a foe's last word, where that can mean only one thing.

    `is_free` says whether a word may be taken for a name.
    """
    meant, full = defaultdict(set), aliases(scene)
    for actor in scene.actors:
        short = actor.kind.split()[0] if actor.role == "hero" else short_kind(actor.kind)
        if is_free(short):
            meant[short].add(full.get(actor.kind, actor.name))
            for said in _numbered(short, actor.number):
                meant[said].add(actor.name)
    return {said: name for said, name in _unambiguous(meant).items() if said not in full}


def name_words(scene: Scene, is_free: Callable[[str], bool]) -> dict[str, str]:
    """Any word of a proper name that is in nobody else's: "Maud" for Sister Maud."""
    meant, proper, full = defaultdict(set), set(), aliases(scene)
    for actor in scene.actors:
        for word in actor.kind.split():
            meant[word.casefold()].add(full.get(actor.kind, actor.name))
        for word in (actor.nickname or "").split():
            meant[word.casefold()].add(actor.name)
        if actor.nickname or not actor.number:
            proper |= {word for word in actor.name.split() if word[0].isupper()}
    sole = _unambiguous(meant)
    return {w: sole[w.casefold()] for w in sorted(proper) if w.casefold() in sole and is_free(w)}


def _unambiguous(meant: Mapping[str, set[str]]) -> dict[str, str]:
    return {said: next(iter(each)) for said, each in meant.items() if len(each) == 1}


def candidates(scene: Scene, reference: str, named: Sequence[str] = ()) -> list[Actor]:
    """Whom a name or a kind may mean. 'The goblin' is the last of those `named`, if it lives."""
    if exact := [actor for actor in scene.actors if actor.name == reference]:
        return exact
    members = {actor.name: actor for actor in kinds(scene).get(reference, [])}
    last = next((members[name] for name in reversed(named) if name in members), None)
    if last and not last.gone:
        return [last]
    return [actor for actor in members.values() if not actor.gone] or list(members.values())
