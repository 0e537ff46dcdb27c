"""The sheet commands of a game that has none of its own: figures, hit points and plain items."""

from dataclasses import replace
from typing import TypeAlias

from companion.commands.effects.plain_rules import effect_rules_of
from companion.commands.effects.stated import stated_hit
from companion.commands.play import creatures
from companion.commands.play.adding import (
    checked_maximum,
    kind_meant,
    new_foes,
    require_short,
    resized,
    seated,
)
from companion.commands.play.goods import Goods, one_by_one, quantity_of, several_dropped
from companion.commands.play.health import require_up, roll_amount
from companion.commands.play.secrets import hides_hp
from companion.commands.play.tables import without
from companion.common.errors import Reason, Refusal
from companion.common.wording import sentence
from companion.dice import Expression, Number
from companion.rules import Commands, Context, Outcome
from companion.rules.wounds import Wound, all_taken
from companion.scene import CLASS, HP, MAX_HP, Actor, Draft, Figure, Group, Item, Role, at_full
from companion.scene.events import CounterSet, ItemsNamed, ItemsSet, LabelSet

commands = Commands[Context]("Actors")

Traits: TypeAlias = tuple[tuple[Figure, int], ...]
_ONE = Number(1)


@commands.add("add hero Mira with 8 hit points", adds_a_hero=True, sets_up=True)
def add_hero(
    context: Context, *, name: str, traits: Traits = (), hero_class: str | None = None
) -> Outcome:
    """Add a hero, with any figures."""
    labels = {CLASS: hero_class} if hero_class else {}
    return seated(context.scene, Draft("hero", name, _figures(context, traits), labels), name)


@commands.add("add 2 rats with 3 hit points", open_mic=True, sets_up=True)
def add_foes(
    context: Context,
    *,
    kind: str,
    count: Expression = _ONE,
    traits: Traits = (),
    side: Role = "foe",
) -> Outcome:
    """Add foes. With no figures, a kind has yours, or those that it last had."""
    scene = context.scene
    kind = kind_meant(scene, kind, count != _ONE, context.contents.kinds)
    usual = creatures.own_figures(context, kind) or creatures.as_last_added(scene, kind)
    figures = _figures(context, traits) if traits else {**_figures(context, ()), **usual}
    roll = context.dice.roll(count)
    rolled = Outcome(rolls=[roll], details=roll.details)
    return rolled + new_foes(scene, context.game, kind, figures, roll.total, side)


@commands.add("add obstacle gate with 20 hit points", open_mic=True, sets_up=True)
def add_obstacle(context: Context, *, name: str, traits: Traits = ()) -> Outcome:
    """Add something to break through, which never takes a turn."""
    return seated(context.scene, Draft("obstacle", name, _figures(context, traits)), name)


@commands.add("Mira takes 4", open_mic=True, roll=True)
def damage(context: Context, *, who: Group, amount: Expression) -> Outcome:
    """Take hit points off. A group shares one roll."""
    require_up(*who.present)
    roll = roll_amount(context.dice, amount)
    wounds = [wound(context, victim, roll.total) for victim in who.present]
    return Outcome(rolls=[roll], details=roll.details) + all_taken(wounds, who)


@commands.add("set Mira maximum hit points to 12", open_mic=True, hideable=True)
def set_trait(context: Context, *, who: Actor, trait: Figure, value: int) -> Outcome:
    """Change a figure for good."""
    events = resized(who, value) if trait == MAX_HP else [CounterSet(who.id, trait, value)]
    change = f"{who.name}, {trait.spoken} {value}"
    outcome = Outcome(sentence(f"{change}."), events, undo_as=change)
    return outcome.kept_on_screen(trait == MAX_HP and hides_hp(context.scene, who))


@commands.add("raise Mira's maximum hit points by 2", hideable=True)
def raise_trait(context: Context, *, who: Actor, trait: Figure, bonus: int = 1) -> Outcome:
    """Add to a figure, or take from it."""
    return set_trait(context, who=who, trait=trait, value=who[trait] + bonus)


@commands.add("what's Mira's maximum hit points", open_mic=True, query=True)
def read_trait(context: Context, *, who: Actor, trait: Figure) -> Outcome:
    """Read out one figure."""
    outcome = Outcome(sentence(f"{who.name}, {trait.spoken} {who[trait]}."))
    return replace(outcome, secret=trait == MAX_HP and hides_hp(context.scene, who))


@commands.add()
def set_calling(context: Context, *, who: Actor, hero_class: str) -> Outcome:
    """Give a hero a class."""
    change = f"{who.name}, {hero_class}"
    return Outcome(f"{change}.", [LabelSet(who.id, CLASS, hero_class)], undo_as=change)


@commands.add("give Mira the silver key", hideable=True)
def hand_item(
    context: Context, goods: Goods, *, who: Actor, source: Actor | None = None
) -> Outcome:
    """Put things on a sheet, or move them from another."""
    if source == who:
        raise Refusal(Reason.NOTHING_TO_DO, sentence(f"{who.name} has it already."))

    def hand(now: Context, name: str, count: int) -> Outcome:
        require_short(name)
        change, has = f"{who.name} has {quantity_of(name, count)}", now.scene.actor(who.id).items
        events = [ItemsSet(who.id, (*has, *[Item(name)] * count)), ItemsNamed((name,))]
        outcome = Outcome(sentence(f"{change}."), events, undo_as=change)
        for giver in [source] * count if source else ():
            later = now.after(outcome)
            outcome += discard(later, who=later.scene.actor(giver.id), item=name).saying()
        return outcome

    return one_by_one(context, goods.each(context, ()), hand)


@commands.add("Mira drops it", hideable=True)
def discard(context: Context, *, who: Actor, item: str | None = None, count: int = 1) -> Outcome:
    """Take a thing off a sheet: the one named, or else the newest."""
    if count != 1:
        return several_dropped(context, discard, who, Goods(item or "", count))
    held = [each for each in who.items if item in (None, each.name)]
    if not held:
        raise Refusal(Reason.NOT_FOUND, sentence(f"{who.name} has no such thing."))
    change = f"{who.name} drops {held[-1].name}"
    events = [ItemsSet(who.id, without(who.items, held[-1:]))]
    return Outcome(sentence(f"{change}."), events, undo_as=change, secret=held[-1].secret)


@commands.add("creature rat with 3 hit points", sets_up=True)
def keep_creature(context: Context, *, kind: str, traits: Traits) -> Outcome:
    """Keep a creature of your own, for every campaign."""
    return creatures.kept(context, kind, _given(traits))


@commands.add()
def remember_foe(context: Context, *, who: Actor) -> Outcome:
    """Keep a foe's figures in that way, as they now stand, less its wounds."""
    figures = creatures.lasting(context.scene, who, context.game.sheet.by_key.values())
    return creatures.kept(context, who.kind, figures | at_full(who.max_hp))


@commands.add()
def generate_hero(context: Context) -> Outcome:
    """Roll up a hero, in a game that can."""
    raise Refusal(Reason.NOT_FOUND, f"{context.game.titles[0]} has no ready-made heroes.")


@commands.add()
def generate_name(context: Context) -> Outcome:
    """Roll up a name, in a game that can."""
    raise Refusal(Reason.NOT_FOUND, f"{context.game.titles[0]} has no table of names.")


@commands.add("add it", "add that hero as Mira", follow_up=True)
def add_draft(context: Context, *, name: str | None = None) -> Outcome:
    """Bring in the hero or monster last generated, under its own name or yours."""
    scene = context.scene
    if not scene.draft:
        raise Refusal(Reason.NOTHING_TO_DO, "No hero or monster has been generated.")
    draft, name = scene.draft, name or scene.draft.name
    if draft.role == "foe":
        return new_foes(scene, context.game, name, draft.counters, draft.count)
    return seated(scene, draft, name)


def wound(context: Context, victim: Actor, amount: int) -> Wound:
    rules = effect_rules_of(context.game)
    return rules.wound(context.scene, context.rolling, victim, stated_hit(context, amount))


def _figures(context: Context, traits: Traits) -> dict[Figure, int]:
    return at_full(context.game.sheet.usual_hit_points) | _given(traits)


def _given(traits: Traits) -> dict[Figure, int]:
    figures = dict(traits)
    return figures | at_full(checked_maximum(figures[HP])) if HP in figures else figures
