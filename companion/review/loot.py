"""Who came away from an evening with what."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.scene import Scene
from companion.scene.events import Drawn, Found, ItemsNamed, SceneStarted
from companion.storage.journal import Played

_UNCLAIMED = "Not handed out"


def by_hero(standing: Sequence[Played], for_players: bool) -> dict[str, list[str]]:
    """A thing that changed hands goes to whoever had it last. One that was used up still counts."""
    gains, names = defaultdict[int, Counter[str]](Counter), dict[int, str]()
    found, named_aloud = Counter[str](), set[str]()
    for played in standing:
        before, after = packs(played.before), packs(played.after)
        # What a new hero starts with is no loot.
        gained = {hero: after[hero] - before[hero] for hero in after if hero in before}
        changed_hands = sum(gained.values(), Counter[str]())
        for hero, items in gained.items():
            gains[hero] = gains[hero] + items - ((before[hero] - after[hero]) & changed_hands)
        names |= {hero.id: hero.name for hero in played.after.heroes}
        if played.exchange.facts(Drawn):
            found.update(item.name for find in played.exchange.facts(Found) for item in find.items)
        if not played.exchange.facts(SceneStarted):  # Prep's lines are not spoken.
            named_aloud.update(
                name for told in played.exchange.facts(ItemsNamed) for name in told.names
            )

    loot = {names[hero]: items for hero, items in gains.items()}
    loot[_UNCLAIMED] = found - sum(gains.values(), Counter[str]())
    # Loot that an adventure's detail led to is not secret, but only the GM has seen it.
    lists = {
        who: [name for name in items.elements() if name in named_aloud or not for_players]
        for who, items in loot.items()
    }
    return {who: items for who, items in lists.items() if items}


def packs(scene: Scene) -> dict[int, Counter[str]]:
    """The names of what each hero carries, by the hero's id."""
    return {hero.id: Counter(item.name for item in hero.items) for hero in scene.heroes}
