"""The steps that hurt, heal and protect."""

from collections.abc import Sequence
from dataclasses import replace

from companion.commands.effects import lasting
from companion.commands.effects.run import Run
from companion.commands.play.health import end_of, healed
from companion.commands.play.secrets import hides_hp
from companion.common.wording import counted, joined, listed, sentence
from companion.effects import Amount, Quantity, Tag, TimeUnit, steps
from companion.rules import Hit, Outcome, say, unspoken
from companion.rules.wounds import Wound, all_taken
from companion.scene import TEMPORARY_HP, Actor, Group, Lasting
from companion.scene.events import CounterSet


def damage(run: Run, step: steps.Damage, targets: Sequence[Actor]) -> None:
    """All the targets share one roll."""
    tags = step.tags.union(filter(None, [step.amount.effort]))
    total = _rolled(run, step.amount, tags, targets)
    if not targets:
        run.add(Outcome(f"{total} damage."))
        return
    hit, rolling = Hit(total, run.dealer, run.situation.tags | tags), run.context.rolling
    wounds = [
        run.rules.wound(run.scene, rolling, each, replace(hit, amount=_share(run, each, total)))
        for each in targets
    ]
    is_all_of_them = run.crowd is not None and len(run.crowd.present) == len(targets)
    run.add(all_taken(wounds, run.crowd if run.crowd and is_all_of_them else Group(tuple(targets))))
    run.note({Quantity.DEALT: max(each.amount for each in wounds)})
    if step.drains and (dealer := run.dealer) and not dealer.gone:
        _heal(run, dealer, sum(each.amount for each in wounds), aloud_if_unhurt=False)


def volley(run: Run, step: steps.Damage, aims: Sequence[Actor]) -> None:
    """Each bolt is rolled and lands alone, but each victim's total is said once."""
    tags, wounds = step.tags.union(filter(None, [step.amount.effort])), dict[int, Wound]()
    for aim in aims:
        run.count_step()
        if not (victim := run.scene.actor(aim.id)).gone:
            share = _share(run, victim, _rolled(run, step.amount, tags, [victim]))
            hit = Hit(share, run.dealer, run.situation.tags | tags)
            wound = run.rules.wound(run.scene, run.context.rolling, victim, hit)
            run.add(wound.effects)
            so_far = wounds[aim.id].amount if aim.id in wounds else 0
            wounds[aim.id] = replace(wound, amount=so_far + wound.amount, effects=Outcome())
    for wound in wounds.values():
        run.add(wound.taken)


def heal(run: Run, step: steps.Heal, targets: Sequence[Actor]) -> None:
    if step.revives:
        targets = [each for each in targets if _needs_reviving(run, each)]
    elif run.cause.is_by_itself:
        targets = [each for each in targets if each.hp < each.max_hp]
    if not targets and (step.revives or run.cause.is_by_itself):
        return
    is_full = step.amount.quantity is Quantity.FULLY
    total = 0 if is_full else _rolled(run, step.amount, frozenset({Tag.HEALING}), targets)
    if not targets:
        run.add(Outcome("Full healing." if is_full else f"{total} healing."))
    for each in targets:
        if step.revives:
            _revive(run, each, each.max_hp if is_full else total)
        elif is_full and hides_hp(run.scene, each):  # The amount would tell what they had.
            _heal(run, each, each.max_hp, words=sentence(f"{each.name} is healed."))
        else:
            _heal(run, each, each.max_hp if is_full else total)


def kill(run: Run, _: steps.Kill, targets: Sequence[Actor]) -> None:
    for each in targets:
        events = run.context.game.hit_points.death(each)
        run.add(Outcome(sentence(f"{each.name} is {end_of(each)}."), events))


def set_hit_points(run: Run, actor: Actor, points: int) -> None:
    """Going down is a wound that nothing lessens, so that the game's rules for 0 follow."""
    if points >= actor.hp:
        _heal(run, actor, points - actor.hp, aloud_if_unhurt=False)
        return
    events = run.context.game.hit_points.put_at(actor, points)
    news = sentence(f"{actor.name} drops to {points}.")
    run.add(Outcome(unspoken(news, when=points > 0 and hides_hp(run.scene, actor)), events))


def ward(run: Run, step: steps.Ward, targets: Sequence[Actor]) -> None:
    record = Lasting(by=run.cause.dealer, ward=run.roll(step.amount).total)
    length = run.length_of(step.duration) if step.duration else 0
    in_hours = step.duration is not None and step.duration.unit is TimeUnit.HOUR
    rounds, hours = (None, length) if in_hours else (length or None, 0)
    if targets and record.ward:
        name, seat = run.cause.name, run.user.seat if run.user else None
        for each in targets:
            kept = replace(record, seat=seat)
            run.add(
                Outcome(
                    events=lasting.put_on(run.scene, each, name, rounds, hours=hours, lasting=kept)
                )
            )
        run.add(Outcome(lasting.began(run.now(targets), name)))


def temporary(run: Run, step: steps.Temporary, targets: Sequence[Actor]) -> None:
    if targets:
        run.add(more_temporary(targets, run.roll(step.amount).total))


def more_temporary(targets: Sequence[Actor], points: int) -> Outcome:
    totals = {each.id: each[TEMPORARY_HP] + points for each in targets}
    events = [CounterSet(actor, TEMPORARY_HP, total or None) for actor, total in totals.items()]
    whom, gained = listed(each.name for each in targets), counted(points, "temporary hit point")
    change = joined(whom, "gain" if len(targets) > 1 else "gains", gained)
    return Outcome(sentence(f"{change}."), events, undo_as=change)


def _rolled(run: Run, amount: Amount, tags: frozenset[str], targets: Sequence[Actor]) -> int:
    if not (run.cause.is_direct and amount.is_rolled):
        return run.roll(amount).total
    situation = replace(run.situation, other=next(iter(targets), None)).tagged(*tags)
    rolling = run.rolling_for(run.dealer)
    # Waiting for a player's die would run the command again, and throw any of ours afresh.
    if run.cause.roller != run.cause.dealer or any(roll.sides for roll in run.outcome.rolls):
        rolling = rolling.without_players()
    rolled = run.rules.roll_amount(run.scene, rolling, run.dealer, amount, situation)
    run.add(replace(rolled, total=None))
    return rolled.total or 0


def _share(run: Run, target: Actor, total: int) -> int:
    return total // 2 if target.id in run.halved else total


def _heal(
    run: Run, actor: Actor, amount: int, aloud_if_unhurt: bool = True, words: str = ""
) -> None:
    actor = run.scene.actor(actor.id)
    if actor.hp == actor.max_hp and not aloud_if_unhurt:
        return
    gained = run.rulebook.healing(run.scene, actor, amount, *run.situation.tags)
    if amount and not gained:
        run.add(Outcome(sentence(f"{actor.name} can't be healed.")))
    elif gained:
        outcome = healed(run.scene, run.context.game.hit_points, actor, gained)
        run.add(outcome.saying(words) if words and outcome.events else outcome)


def _needs_reviving(run: Run, actor: Actor) -> bool:
    if actor.hp and not run.cause.is_by_itself:
        run.add(Outcome(sentence(f"{actor.name} needs no reviving.")))
    return not actor.hp


def _revive(run: Run, actor: Actor, points: int) -> None:
    points = min(max(points, 1), actor.max_hp)
    figure = unspoken(f", with {counted(points, 'hit point')}", when=hides_hp(run.scene, actor))
    events = run.context.game.hit_points.put_at(actor, points)
    run.add(Outcome(say(sentence(f"{actor.name} is back"), figure, "."), events))
