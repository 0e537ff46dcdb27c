"""The scene as a whole: how it stands, and notes on it."""

from companion.commands.effects import lasting
from companion.commands.play import timers
from companion.commands.play.secrets import hides_hp, hides_party_hp
from companion.commands.session.context import SessionContext
from companion.common.wording import count_word, joined, sentence
from companion.rules import Commands, Game, Outcome, pointer, say, setup, unspoken
from companion.scene import Actor, Item, Scene
from companion.scene.events import Noted

commands = Commands[SessionContext]("Questions")


@commands.add("status", "status Krodar", query=True)
def status(context: SessionContext, *, who: Actor | None = None) -> Outcome:
    """The scene in one breath, or one sheet. The detail goes on the screen."""
    scene, game = context.scene, context.game
    if who:
        return _of_one(scene, game, who)

    # The calendar is only shown, to keep the reply short.
    spoken = say(
        sentence(f"{game.presentation.target} {scene.target}."), unspoken(calendar(game, scene))
    )
    if hides_party_hp(scene):
        spoken += pointer("Hit points on screen.")
    elif scene.heroes:
        spoken += say(", ".join(f"{hero.name} {hero.hp}" for hero in scene.heroes) + ".")
    if foes := sum(actor.role == "foe" and not actor.gone for actor in scene.actors):
        spoken += say(sentence(f"{count_word(foes)} {'foe' if foes == 1 else 'foes'}."))
    sheets = (sheet_line(game, scene, actor) for actor in scene.actors)
    return Outcome(spoken, details=[*sheets, *map(timers.describe, scene.timers)])


@commands.add("note Tobin owes the ferryman")
def note(context: SessionContext, *, text: str) -> Outcome:
    """Keep the rest word for word, obeying nothing inside it. It is never read aloud."""
    return Outcome(setup("Noted."), [Noted(text)], details=[text], undo_as="the note")


def calendar(game: Game, scene: Scene) -> str:
    return joined(*(sentence(f"{part}.") for part in game.presentation.calendar(scene)))


def sheet_line(game: Game, scene: Scene, actor: Actor) -> str:
    known = scene.seems(actor)
    parts = [
        game.presentation.sheet(scene, actor),
        *(
            text if name in known.conditions else f"{text} (secret)"
            for name, text in lasting.describe(actor).items()
        ),
        *(f"{name} {value}" for name, value in game.sheet.counts(actor)),
        *map(_item, actor.items),
    ]
    return f"{actor.name}: {'; '.join(parts)}"


def _of_one(scene: Scene, game: Game, who: Actor) -> Outcome:
    articles = game.glossary().get(who.kind.lower(), ()) if who.role != "hero" else ()
    theirs = game.rulebook.own(scene).of(game.rulebook.filed_as(who.kind))
    details = [sheet_line(game, scene, who), *(line for each in articles for line in each.habits)]
    details += [f"{each.name} (yours): {each.text or each.effect.wording}" for each in theirs]
    if hides_hp(scene, who):
        return Outcome(pointer(sentence(f"{who.name}, on screen.")), details=details)
    figures = [f"{who.hp} of {who.max_hp}", game.presentation.status_text(who), *who.conditions]
    return Outcome(sentence(f"{who.name}, {', '.join(filter(None, figures))}."), details=details)


def _item(item: Item) -> str:
    return joined(
        item.name, "(equipped)" if item.equipped else "", "(secret)" if item.secret else ""
    )
