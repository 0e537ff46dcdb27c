"""Chests, and what foes leave behind (p. 18)."""

from dataclasses import replace

from companion.commands.play.health import require_up
from companion.common.wording import listed, sentence
from companion.effects import Situation, Tag
from companion.games.icrpg import actions, d20, figures
from companion.games.icrpg.effort import Work
from companion.games.icrpg.sheet import BASIC, CHEST, CHEST_TABLE, DEX, HEART, INT, OPENING, STR
from companion.games.icrpg.sheets import new_obstacle
from companion.games.icrpg.wounds import chest_loot, drops, loot_roll
from companion.language.words import key
from companion.rules import Commands, Context, Outcome, Question
from companion.scene import Actor, Group, Scene, at_full, fold
from companion.scene.events import CounterSet, LabelSet
from companion.scene.names import short_kind

commands = Commands[Context]("Tables and loot")

_MIGHTY_CHEST = "mighty chest"


@commands.add(
    "Krodar opens a standard chest",
    "Reyna opens the mighty chest of epic loot",
    open_mic=True,
    roll=True,
    own_dice=True,
)
def open_chest(
    context: Context,
    terms: d20.Terms,
    *,
    who: Actor | None = None,
    grade: str | None = None,
    table: str | None = None,
    on: Actor | None = None,
) -> Outcome:
    """A `simple` chest just opens, a `standard` one takes a check, and a `mighty` one a heart."""
    scene, rolling = context.scene, context.rolling
    who = who or scene.hero_up
    chest = on or _in_the_scene(scene, grade)
    require_up(who, chest)
    stat = figures.best(scene, who, STR, DEX, INT)
    if not chest and grade == "simple":
        return Outcome(then=[chest_loot(scene, who, False, table)])
    if not chest and grade != "mighty":
        check = d20.challenge(
            scene, who, stat, terms, situation=Situation(frozenset({Tag.CHECK, OPENING}))
        ).roll(rolling)
        loot = [chest_loot(scene, who, check.critical, table)] if check.success else []
        opened = check.outcome.saying(check.verdict(briefly=True)) + Outcome(then=loot)
        return opened + actions.consequences(scene, rolling, check, casting=False)

    events = [] if chest else list(add_chest(context).events)
    chest_id = (chest or fold(scene, events).actors[-1]).id
    if table:
        events += [CounterSet(chest_id, CHEST, 1), LabelSet(chest_id, CHEST_TABLE, table)]
    scene = fold(scene, events)
    action = actions.Action(
        stat, Work(who, BASIC), terms, scene.actor(chest_id), tags=frozenset({Tag.ATTEMPT, OPENING})
    )
    tried = actions.act(scene, rolling, action).outcome
    undo_as = tried.undo_as or ("the chest" if events else None)
    return replace(tried, events=(*events, *tried.events), undo_as=undo_as)


@commands.add("add a mighty chest", open_mic=True)
def add_chest(context: Context, *, table: str | None = None) -> Outcome:
    """Add a heart of effort that yields loot, however it is overcome."""
    added = new_obstacle(context.scene, _MIGHTY_CHEST, {**at_full(HEART), CHEST: 1})
    chest = added.after(context.scene).actors[-1]
    return added + Outcome(events=[LabelSet(chest.id, CHEST_TABLE, table)] if table else [])


@commands.add("roll drops for the ogre", open_mic=True)
def loot_foe(context: Context, *, who: Group, table: str | None = None) -> Outcome:
    """Roll what foes leave behind: one for each heart beyond the first."""
    count = sum(map(drops, who.members))
    if not count:
        return Outcome(sentence(f"nothing on {who.crowd or who.members[0].name}."))
    return Outcome(then=[loot_roll(count, table)])


def _in_the_scene(scene: Scene, grade: str | None) -> Actor | None:
    """The obstacle that is meant, if any: "the chest" may be the GM's own "iron chest"."""
    fitting = [
        each
        for each in scene.actors
        if each.role == "obstacle" and each.hp and short_kind(each.kind).lower() == "chest"
        if not grade or grade in key(each.kind)
    ]
    if len(fitting) > 1:
        answers = {each.name: each.name for each in fitting}
        raise Question(f"Which: {listed(answers, 'or')}?", "on", answers)
    return next(iter(fitting), None)
