"""The twelve steps of a night."""

from collections.abc import Collection, Iterable

from forumhost.engine import Seat
from forumhost.engine.night import Action
from forumhost.variants.talismans.night import Quality, Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Deed
from forumhost.variants.talismans.powers.protection import heal_the_holder

_RANK: dict[str, int] = {step: rank for rank, step in enumerate(Step)}


def resolve(night: ZodiacNight) -> None:
    waiting = sorted(night.actions, key=lambda action: _RANK[action.ability.step])

    def through(last: Step) -> list[Action]:
        return take(a for a in waiting if _RANK[a.ability.step] <= _RANK[last])

    def take(actions: Iterable[Action]) -> list[Action]:
        taken = list(actions)
        waiting[:] = [action for action in waiting if action not in taken]
        return taken

    night.resolve(through(Step.SHOT))
    night.felled.update(night.deaths)
    night.resolve(through(Step.HASTEN))
    night.resolve(take(action for action in waiting if _is_hastened(night, action)))
    _untangle(night, through(Step.SLOW))
    night.resolve(through(Step.ASTRAL))
    heal_the_holder(night)
    night.resolve(through(Step.BURN))
    night.isolated -= night.seared
    night.resolve(waiting)
    for _, report in sorted(night.reports, key=lambda each: _RANK[each[0].ability.step]):
        report()


def _is_hastened(night: ZodiacNight, action: Action) -> bool:
    stays = night.has(action, Quality.UNHURRIED) or night.has(action, Quality.BODILESS)
    return action.actor in night.hastened and not stays


def _untangle(night: ZodiacNight, pending: list[Action]) -> None:
    """Step 4, whose actions can stop each other. `pending` is in the order a to e."""
    while pending:
        stopped = (action for action in pending if night.hindrance(action))
        action = next(stopped, None) or _next_to_go(night, pending)
        pending.remove(action)
        night.resolve([action])


def _next_to_go(night: ZodiacNight, pending: list[Action]) -> Action:
    """One at whose actor nothing is aimed, or else the first of a cycle that nothing feeds."""
    aims = {action: set(_aimed_at(night, action)) - {action.actor} for action in pending}
    # For each actor, all who could stop them, at first hand or by stopping another.
    threats = {one.actor: {a.actor for a in pending if one.actor in aims[a]} for one in pending}
    for middle in threats:
        for found in threats.values():
            if middle in found:
                found |= threats[middle]
    free = [action for action in pending if not threats[action.actor]]
    looped = [
        action
        for action in pending
        if aims[action] & threats[action.actor]
        and all(action.actor in threats[other] for other in threats[action.actor])
    ]
    return (free or looped)[0]


def _aimed_at(night: ZodiacNight, action: Action) -> Collection[Seat]:
    ability = action.ability
    return ability.touches(night, action) if isinstance(ability, Deed) else action.targets
