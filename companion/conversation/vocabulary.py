"""The language of a scene: the game's grammar with the names in play."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial

from companion.commands.catalogue import rules_of, rules_of_play
from companion.commands.effects.word_lists import feature_lists
from companion.commands.play.conditions import conditions_in
from companion.commands.session.name_checks import is_the_wake_word, makes_a_command, name_is_taken
from companion.common.wording import ORDINALS, joined, listed, plural
from companion.effects import Tag
from companion.language import Language, Value, Vocabulary
from companion.language.grammar import compiled
from companion.language.words import key
from companion.prep.adventure import Adventure
from companion.prep.shipped import titles_of
from companion.rules import Game, LibraryContents
from companion.rules.library import ADVENTURE
from companion.scene import Scene, names
from companion.scene.events import ActorAdded, ActorNamed, Event
from companion.scene.settings import USUAL_WAKE_WORD, players, sound_alikes, wake_word

_MOST_NAMES_HINTED = 14
_MOST_FOES_IN_PROSE = 5
_MOST_NAMES_RESPELLED = 40
_SHORTEST_NAME = 2
_DAMAGE_KINDS = (
    "acid bludgeoning burn burning cold crushing electric energy fall falling fire force frost ice "
    "lightning piercing poison psychic slashing thunder"
)
_KINDS_ALIKE: Mapping[str, Value] = {
    "burn": Tag.FIRE,
    "burning": Tag.FIRE,
    "frost": Tag.COLD,
    "ice": Tag.COLD,
    "electric": Tag.LIGHTNING,
    "fall": Tag.FALLING,
}
_OTHER_ANSWERS = {"yes": ("yeah", "yep", "correct", "total"), "no": ("nope",)}


def language_of(
    game: Game,
    scene: Scene,
    contents: LibraryContents | None = None,
    games: Iterable[Game] = (),
    answers: Collection[Value] = (),
) -> Language:
    """`games` can be switched to, and `answers` are those to a question that is waiting."""
    knows_the_tables = contents is not None
    contents = contents or LibraryContents(game.tables)
    games, at_hand = list(games), contents.at_hand(game.id, scene)
    alike = sound_alikes(scene)
    aliases = _actor_names(game, scene, contents)
    crowds = names.short_crowd_aliases(scene, partial(_opens_no_command, game))
    heroes = [hero.name for hero in scene.heroes]
    allies = [each.name for each in scene.actors if each.role == "ally"]
    numbered: dict[str, Value] = {
        plural(said): kind
        for kind, members in names.kinds(scene).items()
        for said in (names.short_kind(kind), kind)
        if len(members) > 1
    }
    lists: dict[str, Mapping[str, Value]] = {
        "WAKE_WORD": _as_said([wake_word(scene)]),
        "GAME_NAME": {title: each.id for each in games for title in each.titles},
        "ACTOR_NAME": aliases,
        "HERO_NAME": {said: name for said, name in aliases.items() if name in heroes},
        "FOE_NAME": {said: name for said, name in aliases.items() if name not in heroes},
        "CROWD_NAME": _also_as(crowds | names.crowd_aliases(scene), alike),
        "TIMER_NAME": _as_said(timer.reference for timer in scene.timers),
        "TABLE_NAME": _tables(contents, at_hand, scene),
        "SCENE_NAME": _scenes(at_hand),
        "ADVENTURE_NAME": _adventures([game, *games], contents),
        "KNOWN_KIND": names.one_or_several(each.name for each in contents.creatures),
        "STAT_NAME": {stat.spoken: stat for stat in game.sheet.stats},
        "FIGURE_NAME": {each.spoken: each for each in (*game.sheet.stats, *game.sheet.traits)},
        "TOPIC_NAME": _topics(game),
        "CONDITION_NAME": _as_said(conditions_in(scene)),
        "DAMAGE_KIND": {**_as_said(_DAMAGE_KINDS.split()), **_KINDS_ALIKE},
        "ALLY_NAME": {said: name for said, name in aliases.items() if name in allies},
        "PLURAL_KIND": numbered,
        "ANSWER_NAME": aliases if names.EVERYONE in answers else {},
        "ANSWER_KIND": numbered if names.EVERYONE in answers else {},
        "MONEY_NAME": _as_said([game.sheet.money.spoken, plural(game.sheet.money.spoken)]),
        "TALLY_NAME": _as_said(name for actor in scene.actors for name in actor.tallies),
        "OPEN_ANSWER": {
            **{word: number for number, word in ORDINALS.items() if number in answers},
            **{said: name for said, name in aliases.items() if name in answers},
            **{said: each for each in answers for said in _OTHER_ANSWERS.get(str(each), ())},
            **{str(answer): answer for answer in answers},
        },
    }
    in_play = feature_lists(game.rulebook, scene)
    for terminal, phrases in (*game.word_lists(scene).items(), *in_play.items()):
        lists[terminal] = {**lists[terminal], **phrases} if terminal in lists else phrases
    # Without the library, any skill may be the name of a table, such as one being imported.
    if knows_the_tables:
        taken = (*lists["TABLE_NAME"], *aliases)
        lists["UNSHARED_SKILL"] = _other_than(lists.get("SKILL_NAME", {}), taken)
    lists["SAVE_NAME"] = _other_than(lists.get("SAVE_NAME", {}), aliases)
    cast = dict.fromkeys(actor.nickname or actor.kind for actor in (*scene.heroes, *scene.actors))
    chosen_wake_word = {wake_word(scene)} - {USUAL_WAKE_WORD}
    hints = (
        *list(cast)[:_MOST_NAMES_HINTED],
        *list(alike)[-_MOST_NAMES_HINTED:],
        *list(players(scene))[-_MOST_NAMES_HINTED:],
        *chosen_wake_word,
        *game.jargon,
    )
    others = [name for name in cast if name not in heroes][:_MOST_FOES_IN_PROSE]
    prose = joined(
        f"Here are {listed(heroes)}." if heroes else "",
        *(f"There is the {name}." for name in others),
    )
    vocabulary = Vocabulary(
        lists,
        hints,
        game.tolerance,
        prose,
        _usage(game),
        cast=_as_in_a_sentence(scene),
        brisk=_brisk(game),
    )
    return Language(game.grammar, vocabulary.with_taught(contents.taught))


def require_distinct(game: Game, scene: Scene, events: Sequence[Event]) -> None:
    """Refuse any name that these events bring in, if it would be read as something else."""
    new = {event.kind for event in events if isinstance(event, ActorAdded)}
    new |= {event.nickname or event.kind for event in events if isinstance(event, ActorNamed)}
    for name in new:
        if _makes_a_command(game, name) or is_the_wake_word(scene, name):
            raise name_is_taken(name)


@lru_cache
def _makes_a_command(game: Game, name: str) -> bool:
    """Kept, since prep brings in the same kinds of foe scene after scene."""
    return makes_a_command(language_of(game, game.opening), game, name)


def _as_in_a_sentence(scene: Scene) -> tuple[str, ...]:
    called = (actor.name for actor in (*scene.heroes, *scene.actors))
    spoken = (f"the {name}" if name.islower() and name[-1].isalpha() else name for name in called)
    crowds = (plural(kind) for kind, members in names.kinds(scene).items() if len(members) > 1)
    said = dict.fromkeys([*spoken, *crowds, *players(scene), wake_word(scene)])
    return tuple(said)[:_MOST_NAMES_RESPELLED]


def _actor_names(game: Game, scene: Scene, contents: LibraryContents) -> dict[str, str]:
    """Every way to name one actor. Where two ways are the same words, the fuller name wins."""
    in_use = {
        *map(key, (*contents.tables, *conditions_in(scene), *_DAMAGE_KINDS.split())),
        *(key(timer.reference) for timer in scene.timers),
        key(wake_word(scene)),
    }

    def means_nothing_else(word: str) -> bool:
        return key(word) not in in_use and _is_no_word_of_ours(game, word)

    found: dict[str, str] = {}
    for ways in (
        names.aliases(scene),
        {player: hero.name for player, hero in players(scene).items()},
        names.short_names(scene, partial(_opens_no_command, game)),
        names.name_words(scene, means_nothing_else),
    ):
        taken = set(map(key, found))
        found |= {said: name for said, name in ways.items() if key(said) not in taken}
    return _also_as(found, sound_alikes(scene))


def _opens_no_command(game: Game, word: str) -> bool:
    """False of the "Hard" of Hard Luck."""
    grammar, plain = compiled(game.grammar), key(word)
    return bool(plain) and grammar.terminals.get(plain[0]) not in grammar.openers("start")


def _is_no_word_of_ours(game: Game, word: str) -> bool:
    plain, tolerance = key(word), game.tolerance
    if plain in tolerance.padding or plain in tolerance.significant or len(word) < _SHORTEST_NAME:
        return False
    keywords = compiled(game.grammar).terminals
    return not all(each in keywords or each.isdecimal() for each in plain)


def _also_as(aliases: Mapping[str, str], alike: Mapping[str, str]) -> dict[str, str]:
    """With each sound-alike in the place of its name. A real name always wins."""
    real = set(map(key, aliases)) if alike else set()
    respelled = {
        other: meant
        for sound, name in alike.items()
        for said, meant in aliases.items()
        if key(other := re.sub(rf"\b{re.escape(name)}(?=s?\b)", sound.replace("\\", ""), said))
        not in real
    }
    return {**aliases, **respelled}


def _other_than(phrases: Mapping[str, Value], taken: Iterable[str]) -> dict[str, Value]:
    keys = set(map(key, taken))
    return {said: value for said, value in phrases.items() if key(said) not in keys}


@cache
def _brisk(game: Game) -> frozenset[str]:
    return frozenset(name for name, rule in rules_of(game).items() if rule.manners.brisk)


@cache
def _usage(game: Game) -> Counter[str]:
    rules = rules_of_play(game)
    words = (word for rule in rules for example in rule.examples for word in example.split())
    return Counter(word for word in words if word.islower() and len(word) > len("the"))


@cache
def _topics(game: Game) -> dict[str, Value]:
    """Each way to name a subject, with the name that it is filed under."""
    glossary = game.glossary()
    first_names: dict[tuple[int, ...], str] = {}
    return {
        said: first_names.setdefault(tuple(map(id, articles)), said)
        for said, articles in glossary.items()
    }


def _scenes(adventures: Sequence[Adventure]) -> dict[str, Value]:
    """With "the" or without. Where two adventures share a name, it is the first one's."""
    sections = [section for each in reversed(adventures) for section in each.sections]
    named: dict[str, Value] = {said: each.name for each in sections for said in each.also}
    named |= {each.name: each.name for each in sections}
    uses = Counter(key(said) for each in sections for said in (each.name, *each.also))
    named |= _as_said(
        adventure.full_name(section)
        for adventure in adventures
        for section in adventure.sections
        if uses[key(section.name)] > 1
    )
    return _with_or_without_the(named)


def _adventures(games: Iterable[Game], contents: LibraryContents) -> dict[str, Value]:
    """Another game's are listed too, so that asking for one gets advice."""
    ours: dict[str, Value] = {
        said: each.title for game in games for each in titles_of(game.id) for said in each.names
    }
    own = _with_or_without_the(_as_said(each.title for each in contents.adventures))
    taken = (*own, *_scenes(contents.adventures))
    return _other_than(_with_or_without_the(ours), taken) | own


def _tables(
    contents: LibraryContents, at_hand: Iterable[Adventure], scene: Scene
) -> dict[str, Value]:
    """An adventure's names for tables hold while it is played, and never hide a real name."""
    in_the_book: dict[str, Value] = {
        said: name
        for each in at_hand
        if each.title == scene[ADVENTURE]
        for said, name in each.tables.items()
    }
    names = _as_said(contents.tables)
    return _other_than(in_the_book, names) | names if in_the_book else names


def _with_or_without_the(named: Mapping[str, Value]) -> dict[str, Value]:
    bare = {re.sub(r"(?i)^the ", "", said): name for said, name in named.items()}
    return {**{f"the {said}": name for said, name in bare.items()}, **bare, **named}


def _as_said(phrases: Iterable[str]) -> dict[str, Value]:
    return {phrase: phrase for phrase in phrases}
