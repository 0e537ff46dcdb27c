"""Getting better, or worse (p. 55)."""

from companion.commands.play.adding import resized
from companion.common.errors import Reason, Refusal
from companion.dice import Pool
from companion.games.vast_grimm.party import in_turn, living, require_hero
from companion.games.vast_grimm.sheet import ABILITIES, LOWEST_SCORE, TestKind
from companion.rules import Commands, Context, Outcome, RollContext
from companion.scene import Actor, Figure, Group, Scene
from companion.scene.events import CounterSet

commands = Commands[Context]("Actors")

_HIGHEST_SCORE = 6
_D6, _6D10 = Pool(1, 6), Pool(6, 10)


@commands.add(
    "Jinx advances", "advance Mara strength", "everyone levels up", roll=True, own_dice=True
)
def advance(context: Context, *, who: Group, stat: TestKind | None = None) -> Outcome:
    """Roll for more hit points, and a d6 against each ability, or against the one named."""
    rolling = context.rolling
    abilities = [each for each in ABILITIES if not stat or stat.value == each]
    if not abilities:
        raise Refusal(Reason.NOT_ALLOWED, "Only an ability can advance.")
    heroes = living(context.scene, who)
    require_hero(*heroes)

    def one(_: Scene, hero: Actor) -> Outcome:
        steps = [] if stat else [_hit_points(rolling, hero)]
        steps += [_ability(rolling, hero, ability) for ability in abilities]
        changes = ", ".join(step.words.text for step in steps if step.words) or "no change"
        outcome = sum(steps, Outcome(undo_as=f"advancing {hero.name}"))
        return outcome.saying(f"{hero.name}: {changes}.")

    return in_turn(context.scene, rolling, heroes, one)


def _hit_points(rolling: RollContext, hero: Actor) -> Outcome:
    roll = rolling.roll(hero, _6D10, f"{hero.name}, hit points: 6d10?", "hp")
    rolled = Outcome(rolls=[roll], details=[f"{roll} against {hero.max_hp} HP"])
    if roll.total < hero.max_hp:
        return rolled
    gain = rolling.roll(hero, _D6, "They rise: a d6?", "gain")
    maximum = hero.max_hp + gain.total
    return rolled + Outcome(
        f"{maximum} hit points", resized(hero, maximum), [gain], [f"gain: {gain}"]
    )


def _ability(rolling: RollContext, hero: Actor, ability: Figure) -> Outcome:
    """Read literally: +1 always rises, even on a 1, while 0 and below fall only on a 1."""
    name, was = ability.spoken, hero[ability]
    roll = rolling.roll(hero, _D6, f"{hero.name}, {name}: a d6?", name)
    rises = roll.total >= was if was > 0 else roll.total > 1
    now = min(was + 1, max(was, _HIGHEST_SCORE)) if rises else max(was - 1, min(was, LOWEST_SCORE))
    return Outcome(
        f"{name} {now}" if now != was else "",
        [CounterSet(hero.id, ability, now)],
        [roll],
        [f"{name} {was:+}: {roll.working}, now {now:+}"],
    )
