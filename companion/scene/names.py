"""How the GM refers to actors: 'Krodar', 'the second goblin', 'all goblins'."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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
    found: dict[str, str] = {}
    for kind, members in kinds(scene).items():
        many, standing = plural(kind), sum(not actor.gone for actor in members)
        openings = [
            "all",
            "all the",
            "all of the",
            "each of the",
            "the pack of",
            "the whole pack of",
        ]
        if standing > 1:
            openings += [f"all {standing}", f"all {standing} of the", f"the {standing}"]
        if standing == 2:
            openings += ["both", "both the", "both of the"]
        said = [f"every {kind}", f"each {kind}", *(f"{opening} {many}" for opening in openings)]
        if many != kind:  # "The undead" may be only one of them.
            said += [many, f"the {many}"]
        found |= dict.fromkeys(said, f"all {many}")
    return found


def aliases(scene: Scene) -> dict[str, str]:
    """Each way to name one actor, with the name or the kind that it comes to."""
    found = {kind: kind if others else one.name for kind, (one, *others) in kinds(scene).items()}
    for actor in scene.actors:
        found[actor.name] = actor.name
        if actor.number:
            found[f"{actor.kind} {actor.number}"] = actor.name
            found[f"{actor.kind} number {actor.number}"] = actor.name
        if actor.number in ORDINALS:
            found[f"{ORDINALS[actor.number]} {actor.kind}"] = actor.name
    return found


def short_kind(kind: str) -> str:
    """What a foe is, in a word: an Ogdru monk is a monk, and a knight of Yog a knight."""
    return kind.split(" of ")[0].split()[-1]


def short_names(scene: Scene) -> dict[str, str]:
    """A hero's first name and a foe's last word, where that can mean only one thing."""
    meant, full = defaultdict(set), aliases(scene)
    for actor in scene.actors:
        short = actor.kind.split()[0] if actor.role == "hero" else short_kind(actor.kind)
        meant[short].add(full.get(actor.kind, actor.name))
        if actor.number:
            meant[f"{short} {actor.number}"].add(actor.name)
    return {said: each.pop() for said, each in meant.items() if len(each) == 1 and said not in full}


def candidates(scene: Scene, reference: str, named: Sequence[str] = ()) -> list[Actor]:
    """Whom a name or a kind may mean. 'The goblin' is the last of those `named`, if it lives."""
    if exact := [actor for actor in scene.actors if actor.name == reference]:
        return exact
    members = {actor.name: actor for actor in kinds(scene).get(reference, [])}
    last = next((members[name] for name in reversed(named) if name in members), None)
    if last and not last.gone:
        return [last]
    return [actor for actor in members.values() if not actor.gone] or list(members.values())
