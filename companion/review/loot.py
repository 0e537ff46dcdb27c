"""Who came away from an evening with what."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.review import players
from companion.scene import Scene
from companion.scene.events import Drawn, Found
from companion.storage.journal import Played

_UNCLAIMED = "Not handed out"


def by_hero(standing: Sequence[Played], for_players: bool) -> dict[str, list[str]]:
    """A thing that changed hands goes to whoever had it last. One that was used up still counts."""
    gains, names = defaultdict[int, Counter[str]](Counter), dict[int, str]()
    found = Counter[str]()
    for played in standing:
        before, after = _packs(played.before, for_players), _packs(played.after, for_players)
        # What a new hero starts with is no loot.
        gained = {hero: after[hero] - before[hero] for hero in after if hero in before}
        changed_hands = sum(gained.values(), Counter[str]())
        for hero, items in gained.items():
            gains[hero] = gains[hero] + items - ((before[hero] - after[hero]) & changed_hands)
        names |= {hero.id: hero.name for hero in played.after.heroes}
        if played.exchange.facts(Drawn):
            found.update(item.name for find in played.exchange.facts(Found) for item in find.items)

    loot = {names[hero]: items for hero, items in gains.items()}
    loot[_UNCLAIMED] = found - sum(gains.values(), Counter[str]())
    # Loot that an adventure's detail led to is not secret, but only the GM has seen it.
    told = " ".join(players.words(each.exchange) for each in standing).casefold()
    lists = {
        who: [name for name in items.elements() if not for_players or name.casefold() in told]
        for who, items in loot.items()
    }
    return {who: items for who, items in lists.items() if items}


def _packs(scene: Scene, for_players: bool) -> dict[int, Counter[str]]:
    return {
        hero.id: Counter(item.name for item in hero.items if not (for_players and item.secret))
        for hero in scene.heroes
    }
