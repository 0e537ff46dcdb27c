"""The scene as a whole: how it stands, and notes on it."""

from companion.commands.play import conditions, secrets, timers
from companion.common.wording import aside, count_word, joined, sentence
from companion.rules import Commands, Game, Outcome
from companion.scene import Actor, Item, Scene
from companion.scene.events import Noted

commands = Commands("Questions")


@commands.add("status", "status Krodar", query=True)
def status(scene: Scene, game: Game, *, who: Actor | None = None) -> Outcome:
    """The scene in one breath, or one sheet. The detail goes on the screen."""
    if who:
        known = [name for name in who.conditions if not secrets.is_hushed(who, name)]
        figures = [f"{who.hp} of {who.max_hp}", game.look.status_text(who), *known]
        spoken = ", ".join(
            [who.name, *(["on screen"] if secrets.is_veiled(scene, who) else filter(None, figures))]
        )
        articles = game.glossary().get(who.kind.lower(), ()) if who.role == "foe" else ()
        lore = [line for each in articles if each.kind == "creature" for line in each.more[1:]]
        return Outcome(sentence(f"{spoken}."), details=[sheet_line(game, who), *lore])
    heroes = ", ".join(f"{hero.name} {hero.hp}" for hero in scene.heroes)
    if secrets.is_party_veiled(scene):
        heroes = "Hit points on screen"
    foes = sum(actor.role == "foe" and not actor.gone for actor in scene.actors)
    return Outcome(
        joined(
            standing(game, scene),
            heroes and f"{heroes}.",
            sentence(f"{count_word(foes)} {'foe' if foes == 1 else 'foes'}.") if foes else "",
        ),
        details=[
            *(sheet_line(game, actor) for actor in scene.actors),
            *map(timers.describe, scene.timers),
        ],
    )


@commands.add("note Tobin owes the ferryman")
def note(*, text: str) -> Outcome:
    """Keep the rest word for word, obeying nothing inside it. It is never read aloud."""
    return Outcome("Noted.", [Noted(text)], details=[text], undo_as="the note")


def standing(game: Game, scene: Scene) -> str:
    """The calendar is only shown, as some of it may have come about in secret."""
    calendar = (aside(sentence(f"{part}.")) for part in game.look.calendar(scene))
    return joined(sentence(f"{game.look.target} {scene.target}."), *calendar)


def sheet_line(game: Game, actor: Actor) -> str:
    tallies = [f"{name} {value}" for name, value in actor.tallies.items()]
    parts = [game.look.sheet(actor), *conditions.describe(actor).values(), *tallies]
    parts += map(_item, actor.items)
    return f"{actor.name}: {'; '.join(parts)}"


def _item(item: Item) -> str:
    return item.name + " (equipped)" * item.equipped + " (secret)" * item.secret
