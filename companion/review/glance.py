"""An evening's totals. What was undone or corrected does not count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.common.wording import counted, sentence
from companion.review import loot, players
from companion.review.d20s import D20s
from companion.review.recap.story import Story
from companion.scene import Actor
from companion.scene.events import Judged, Rolled, SceneStarted, Wounded
from companion.scene.knowledge import Disclosed
from companion.storage.journal import Played


@dataclass
class Record:
    """A hero's, or that of all the foes of one kind."""

    name: str
    hero: bool = False
    dealt: int = 0
    taken: int = 0
    criticals: int = 0
    fumbles: int = 0

    @property
    def figures(self) -> tuple[int, ...]:
        return self.dealt, self.taken, self.criticals, self.fumbles


@dataclass(frozen=True)
class Glance:
    rounds: int
    records: list[Record]
    loot: dict[str, list[str]]
    deaths: list[str]
    d20s: D20s
    unnamed: Record
    """Stated damage, and rolls that were made for no one in particular."""

    HEADINGS = ("Dealt", "Taken", "Crits", "Fumbles")

    @property
    def toll(self) -> str:
        """'Tobin, 4 goblins, ogre'."""
        fallen = Counter(self.deaths).items()
        return ", ".join(counted(count, name) if count > 1 else name for name, count in fallen)

    @property
    def footnote(self) -> str:
        """Why more damage was taken than the records have dealt."""
        if not self.unnamed.dealt:
            return ""
        return f"No attacker was given for {self.unnamed.dealt} of the damage."

    @property
    def summary(self) -> str:
        """'3 rounds, 2 crits, 1 death.'"""
        records = [*self.records, self.unnamed]
        counts = {
            "round": self.rounds,
            "crit": sum(record.criticals for record in records),
            "fumble": sum(record.fumbles for record in records),
            "death": len(self.deaths),
        }
        parts = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
        return f"{parts}." if parts else ""


def of(evening: Sequence[Played], story: Story | None = None) -> Glance:
    """Given the players' story of the evening, it has only what they know and whom they met."""
    for_players = story is not None
    standing = [played for played in evening if played.exchange.stands]
    if for_players:
        standing = [played.as_known for played in standing if not played.exchange.secret]
    rounds = sum(each.after.rounds_played - each.before.rounds_played for each in standing)
    d20s = (players.d20s(each.exchange) if for_players else _d20s(each) for each in standing)
    records, unnamed = _records(standing, story)
    return Glance(
        rounds,
        records,
        loot.by_hero(standing, for_players),
        _deaths(standing, for_players),
        D20s(tuple(face for faces in d20s for face in faces)),
        unnamed,
    )


def _d20s(played: Played) -> list[int]:
    ours = [face for roll in played.exchange.facts(Rolled) for face in roll.showing(20)]
    return ours + [each.face for each in played.exchange.facts(Judged) if each.own and each.face]


def _records(standing: Sequence[Played], story: Story | None) -> tuple[list[Record], Record]:
    records: dict[int | str, Record] = {}
    unnamed = Record("")

    def record(actor: Actor | None) -> Record:
        if actor is None:
            return unnamed
        hero, name = actor.role == "hero", sentence(actor.kind)
        found = records.setdefault(actor.id if hero else name, Record(name, hero))
        found.name = name  # A hero may have been renamed.
        return found

    for played in standing:
        cast: dict[int | None, Actor] = {
            a.id: a for a in played.before.actors + played.after.actors
        }
        unmet = cast.keys() - story.cast.keys() if story else set()
        for check in played.exchange.facts(Judged):
            if check.actor in unmet:
                continue
            record(cast.get(check.actor)).criticals += check.critical
            record(cast.get(check.actor)).fumbles += check.fumble
        for wound in played.exchange.facts(Wounded):
            is_effort = cast[wound.actor].role == "obstacle"
            if not is_effort and unmet.isdisjoint([wound.actor, wound.by]):
                record(cast[wound.actor]).taken += wound.amount
                record(cast.get(wound.by)).dealt += wound.amount
    busy = (each for each in records.values() if any(each.figures))
    return sorted(busy, key=lambda each: (not each.hero, each.name)), unnamed


def _deaths(standing: Sequence[Played], for_players: bool) -> list[str]:
    fallen = []
    for played in standing:
        told = played.exchange.record and not played.exchange.facts(Disclosed)
        if for_players and (not told or played.exchange.facts(SceneStarted)):
            continue
        alive = {actor.id for actor in played.before.actors if not actor.gone}
        fallen += [
            actor
            for actor in played.after.actors
            if actor.gone and actor.id in alive and actor.role in ("hero", "foe")
        ]
    return [a.nickname or a.kind for a in sorted(fallen, key=lambda actor: actor.role != "hero")]
