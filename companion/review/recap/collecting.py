"""From an evening's exchanges to its story.

It reads only the scene that the players know, and only exchanges that they were told of. Prep sets
a scene without a word of who is in it, so a foe joins the story only once it shows itself.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.language.command import words_in
from companion.review.loot import packs
from companion.review.recap.story import (
    D20,
    Appeared,
    Blow,
    Chapter,
    Checked,
    Died,
    Encounter,
    Felled,
    Find,
    GotUp,
    Joined,
    Received,
    Story,
    WentDown,
)
from companion.rules import Game
from companion.scene import DEAD, HP, MAX_HP, Actor, events
from companion.scene.knowledge import Disclosed
from companion.storage.journal import Played

# These announce whom they add. Prep and timers may add foes without a word.
_ADDING_COMMANDS = ("add_foes", "add_draft")


def story_of(evening: Sequence[Played], game: Game) -> Story:
    collector = _Collector(game)
    for played in evening:
        exchange = played.exchange
        if exchange.stands and exchange.record and not exchange.secret:
            collector.add(played.as_known)
    return collector.story


class _Collector:
    def __init__(self, game: Game) -> None:
        fallen = Actor(0, "hero", "hero", None, {HP: 0, MAX_HP: 1})
        self.story = Story(game.presentation.status_text(fallen) or "with no hit points")
        self._stats = {str(stat): stat.spoken for stat in game.sheet.stats}
        self._has_begun = False
        self._is_setting_up = True
        """The scene is left over from last time, or is where the heroes were entered."""
        self._unplayed: set[int] = set()
        """Heroes who were added since the last roll. What they are given is their starting gear."""

    def add(self, played: Played) -> None:
        exchange = played.exchange
        if not self.story.chapters:
            self._open(played)
        if exchange.facts(events.SceneStarted):
            self._start_scene(played.after.name)
        elif exchange.facts(Disclosed):
            self._add_disclosure(played)
        elif _adds_heroes(played):  # Prep's list of the party says nothing of its other lines.
            self._is_setting_up = not self._has_begun
        else:
            self._add_play(played)
        self._follow_party(played)
        cast = self.story.cast
        cast.update({actor.id: actor for actor in played.after.actors if actor.id in cast})

    @property
    def _chapter(self) -> Chapter:
        return self.story.chapters[-1]

    def _open(self, first: Played) -> None:
        self.story.chapters.append(Chapter(first.before.name))
        self.story.heroes += [hero.id for hero in first.before.heroes if not hero.gone]
        self._meet(first.before.heroes)

    def _start_scene(self, name: str | None) -> None:
        """A scene that is set again goes on. One that was only for setting up is not told."""
        chapters = self.story.chapters
        if name and name.casefold() == (self._chapter.name or "").casefold():
            return
        if self._is_setting_up and not (self._has_begun or self._chapter.moments):
            chapters.pop()
        self._is_setting_up = False
        chapters.append(Chapter(name))

    def _meet(self, actors: Iterable[Actor]) -> None:
        self.story.cast.update({actor.id: actor for actor in actors})

    def _follow_party(self, played: Played) -> None:
        for hero in played.after.heroes:
            if hero.id in self.story.cast:
                continue
            self._meet([hero])
            self._unplayed.add(hero.id)
            if self._has_begun:
                self._chapter.moments.append(Joined(hero.id))
            else:
                self.story.heroes.append(hero.id)
        for removal in played.exchange.facts(events.ActorRemoved):
            if not self._has_begun and removal.actor in self.story.heroes:
                self.story.heroes.remove(removal.actor)

    def _add_disclosure(self, played: Played) -> None:
        """Reading a secret out makes hit points known as they stand, which it may not have said."""
        for hero in played.after.heroes:
            if hero.gone and not played.before.actor(hero.id).gone:
                self._chapter.moments.append(Died(hero.id, None))
        self._add_loot(played)

    def _add_play(self, played: Played) -> None:
        exchange = played.exchange
        if any(isinstance(event, events.Judged | events.Wounded) for event in exchange.events):
            self._has_begun = True
            self._unplayed.clear()
        self._add_arrivals(played)
        involved = _involved(played)
        self._meet(involved)
        self._add_encounter(played, involved)
        self._add_rolls(played, involved)
        self._add_fates(played)
        self._add_loot(played)

    def _add_arrivals(self, played: Played) -> None:
        exchange = played.exchange
        coming = [change.actor for change in exchange.facts(events.SideChanged)]
        if exchange.command and exchange.command.name in _ADDING_COMMANDS:
            coming += [added.actor for added in exchange.facts(events.ActorAdded)]
        for actor in map(played.after.actor, coming):
            self._meet([actor])
            if actor.role == "ally":
                self._chapter.moments.append(Joined(actor.id))
            elif actor.role == "foe":
                self._chapter.moments.append(Appeared(actor.id))

    def _add_encounter(self, played: Played, involved: Sequence[Actor]) -> None:
        foes = {actor.id for actor in involved if actor.role == "foe"}
        if not foes:
            return
        moments = self._chapter.moments
        encounter = next((each for each in moments if isinstance(each, Encounter)), None)
        if encounter is None:
            moments.append(encounter := Encounter())
        encounter.foes |= foes
        encounter.party |= {actor.id for actor in involved if actor.is_of_the_party}
        encounter.came_to_blows |= bool(played.exchange.facts(events.Wounded))
        if played.after.turn.round:
            encounter.rounds.add(played.after.rounds_played)

    def _add_rolls(self, played: Played, involved: Sequence[Actor]) -> None:
        exchange, chapter = played.exchange, self._chapter
        party = {actor.id for actor in involved if actor.is_of_the_party}
        stat = (
            self._stats.get(str(exchange.command.slots.get("stat"))) if exchange.command else None
        )
        for check in exchange.facts(events.Judged):
            if check.actor is None or check.actor not in party:
                continue
            if check.face:
                chapter.d20s.append(D20(check.actor, check.face))
            if stat and check.success is not None and len(party) == len(involved):
                chapter.moments.append(Checked(check.actor, stat, check.success))
        for wound in exchange.facts(events.Wounded):
            victim = self.story.cast.get(wound.actor)
            if wound.amount and victim and victim.role != "obstacle":
                chapter.blows.append(Blow(wound.actor, wound.amount, self._dealer(wound)))

    def _dealer(self, wound: events.Wounded) -> int | None:
        """Nobody is named for harming themselves, or if the players have not met them."""
        return wound.by if wound.by != wound.actor and wound.by in self.story.cast else None

    def _add_fates(self, played: Played) -> None:
        dealers = {each.actor: self._dealer(each) for each in played.exchange.facts(events.Wounded)}
        moments = self._chapter.moments
        for now in played.after.actors:
            if not (was := played.before.find(now.id)):
                continue
            by = dealers.get(now.id)
            if _is_dead(now) and not _is_dead(was):
                self._meet([now])
                fate = Died(now.id, by) if now.is_of_the_party else Felled(now.id, by, now.role)
                moments.append(fate)
            elif now.role == "hero" and was.hp and not now.hp:
                moments.append(WentDown(now.id, by))
            elif now.id in self.story.cast and now.role != "obstacle" and now.hp and not was.hp:
                moments.append(GotUp(now.id))

    def _add_loot(self, played: Played) -> None:
        exchange = played.exchange
        named = {name for told in exchange.facts(events.ItemsNamed) for name in told.names}
        before, after = packs(played.before), packs(played.after)
        if exchange.facts(events.Drawn):
            opener = next(map(self._dealer, exchange.facts(events.Wounded)), None)
            found = (item.name for find in exchange.facts(events.Found) for item in find.items)
            self._chapter.moments += [Find(item, opener, None) for item in found if item in named]
        for hero, pack in after.items():
            for item in (pack - before.get(hero, Counter())).elements():
                if item in named:
                    givers = (each for each in after if after[each][item] < before[each][item])
                    self._hand_over(item, hero, next(givers, None), played)

    def _hand_over(self, item: str, hero: int, giver: int | None, played: Played) -> None:
        finds = (each for each in reversed(self._chapter.moments) if isinstance(each, Find))
        if find := next((f for f in finds if (f.item, f.holder) == (item, giver)), None):
            find.holder = hero
            if find.finder is None and played.exchange.facts(events.Drawn):
                find.finder = hero
        elif hero not in self._unplayed:
            self._chapter.moments.append(Received(item, hero, giver))


def _is_dead(actor: Actor) -> bool:
    return actor.gone or DEAD in actor.conditions


def _adds_heroes(played: Played) -> bool:
    return any(not played.before.find(hero.id) for hero in played.after.heroes)


def _involved(played: Played) -> list[Actor]:
    """Whoever rolled, struck or was struck, and whom the GM named for that."""
    exchange = played.exchange
    checks, wounds = exchange.facts(events.Judged), exchange.facts(events.Wounded)
    if not (checks or wounds):
        return []
    ids = {check.actor for check in checks} | {wound.by for wound in wounds}
    victims = {wound.actor for wound in wounds}
    named = set(words_in(exchange.command.slots.values())) if exchange.command else set()

    def took_part(actor: Actor) -> bool:
        if actor.id in ids or actor.name in named:
            return True
        # Damage to a crowd is told as "3 each", which names nobody who is still standing.
        is_plain = actor.role == "hero" or actor.gone or len(victims) == 1 or actor.kind in named
        return actor.id in victims and is_plain

    everyone = {actor.id: actor for actor in played.before.actors + played.after.actors}
    return list(filter(took_part, everyone.values()))
