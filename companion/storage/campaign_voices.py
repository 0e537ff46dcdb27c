"""The stored voices of the people at one campaign's table."""

import re
from collections.abc import Iterable, Mapping

from companion.common.errors import Reason, Refusal
from companion.common.speakers import THE_GM, Speaker, Voice
from companion.scene import Actor, Scene
from companion.speech.speakers.voiceprint import Voiceprint
from companion.storage.journal import Journal
from companion.storage.voices import GM_KEY, StoredVoice, VoiceStore

_HEROES_ADDED = """
    SELECT json_extract(data, '$.actor') AS actor, at FROM events JOIN exchanges ON id = exchange
    WHERE type = 'ActorAdded' AND json_extract(data, '$.role') = 'hero' ORDER BY exchange
"""


def player_of(hero: Actor) -> Speaker:
    return Speaker(Voice.PLAYER, hero.name)


class CampaignVoices:
    """A hero's voice is filed under the moment that they were added to the campaign.

    That outlasts a rename of either, and no other hero shares it, whatever their name or id.
    """

    def __init__(self, store: VoiceStore, journal: Journal) -> None:
        self._store, self._journal = store, journal
        self._people: dict[int, Speaker] = {}
        self._keys = {THE_GM: GM_KEY}

    @property
    def trouble(self) -> str:
        return self._store.read().trouble

    def learned(self, scene: Scene) -> dict[Speaker, Voiceprint]:
        """Return the voices of the GM and of this scene's heroes, the GM's first."""
        stored = self._store.read().by_key
        if not stored:
            return {}
        keys = self.keys(scene)
        return {who: stored[key].voiceprint for who, key in keys.items() if key in stored}

    def keep(self, scene: Scene, who: Speaker, voiceprint: Voiceprint) -> None:
        keys = self.keys(scene)
        if who not in keys:
            raise Refusal(Reason.NOT_FOUND, f"There is no {who.name} here any more.")
        self._store.write(keys[who], StoredVoice(who.name, voiceprint))

    def stored_keys(self, scene: Scene, who: Speaker | None) -> list[str]:
        """Return one person's, or else everyone's, with those of heroes who were removed."""
        keys = [self.keys(scene)[who]] if who else [GM_KEY, *(key for _, key in self._added())]
        return [key for key in keys if self._store.has(key)]

    def erase(self, keys: Iterable[str]) -> None:
        self._store.erase(keys)

    def keys(self, scene: Scene) -> Mapping[Speaker, str]:
        people = {hero.id: player_of(hero) for hero in scene.heroes}
        if people != self._people:
            latest = dict(self._added())  # Undo frees an id for the next hero.
            heroes = {who: latest[hero] for hero, who in people.items() if hero in latest}
            self._people, self._keys = people, {THE_GM: GM_KEY} | heroes
        return self._keys

    def _added(self) -> list[tuple[int, str]]:
        """Return the id and the key of each hero that was ever added, the earliest first."""
        return [
            (row["actor"], "-".join(["hero", re.sub(r"\D", "", row["at"]), str(row["actor"])]))
            for row in self._journal.file.query(_HEROES_ADDED)
        ]
