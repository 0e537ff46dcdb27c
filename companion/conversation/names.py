"""The language of a scene: the game's grammar with the names in play."""

from collections.abc import Collection, Iterable

from companion.commands.conditions import conditions_in
from companion.errors import Refusal
from companion.language import Language, Phrases, Value, Vocabulary
from companion.language.words import key
from companion.rules import Game
from companion.scene import Scene, names
from companion.scene.events import ActorAdded, ActorNamed, Event
from companion.wording import ORDINALS, plural

WAKE_WORD = "companion"
_MOST_NAMES_HINTED = 14


def language_of(game: Game, scene: Scene, answers: Collection[Value] = ()) -> Language:
    """`answers` are those to a question that is waiting."""
    aliases = names.aliases(scene)
    heroes = [hero.name for hero in scene.heroes]
    lists: dict[str, dict[str, Value]] = {
        "WAKE_WORD": _as_said([WAKE_WORD]),
        "GAME_NAME": dict.fromkeys(game.titles, game.id),
        "ACTOR_NAME": dict(aliases),
        "HERO_NAME": _as_said(heroes),
        "FOE_NAME": {said: name for said, name in aliases.items() if name not in heroes},
        "CROWD_NAME": dict(names.crowd_aliases(scene)),
        "KNOWN_KIND": {said: kind for kind in scene.kinds for said in (plural(kind), kind)},
        "TIMER_NAME": _as_said(timer.reference for timer in scene.timers),
        "TABLE_NAME": _as_said(game.tables),
        "CONDITION_NAME": _as_said(conditions_in(scene)),
        "TALLY_NAME": _as_said(name for actor in scene.actors for name in actor.tallies),
        "OPEN_ANSWER": {
            **{word: number for number, word in ORDINALS.items() if number in answers},
            **{said: name for said, name in aliases.items() if name in answers},
            **{str(answer): answer for answer in answers},
        },
    }
    for terminal, phrases in game.word_lists(game.tables).items():
        lists[terminal] = {**phrases, **lists.get(terminal, {})}
    cast = dict.fromkeys(actor.nickname or actor.kind for actor in (*scene.heroes, *scene.actors))
    hints = (*list(cast)[:_MOST_NAMES_HINTED], *game.jargon)
    return Language(game.grammar, Vocabulary(lists, hints))


def require_distinct(game: Game, events: Iterable[Event]) -> None:
    """Refuse a name that could open a command: "Hard strength check" would mean two things."""
    new = {event.kind for event in events if isinstance(event, ActorAdded)}
    new |= {event.nickname or event.kind for event in events if isinstance(event, ActorNamed)}
    for name in new:
        if Phrases(language_of(game, game.opening)).after(key(name)):
            raise Refusal(f"{name} is one of my command words. Try another name, or add a word.")


def _as_said(phrases: Iterable[str]) -> dict[str, Value]:
    return {phrase: phrase for phrase in phrases}
