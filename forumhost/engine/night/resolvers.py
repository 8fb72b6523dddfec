"""The order in which a night's actions take effect."""

from collections.abc import Sequence
from itertools import permutations

from forumhost.engine.night.actions import Action, Step
from forumhost.engine.night.night import Night

_RANK: dict[str, int] = {step: rank for rank, step in enumerate(Step)}


def resolve_in_order(night: Night, steps: Sequence[str]) -> None:
    """Step by step. An action cannot undo one of an earlier step, or of its own.

    Each step is gathered when its turn comes, so an ability may add actions for later steps.
    """
    for step in steps:
        night.resolve([action for action in night.actions if action.ability.step == step])
    unplaced = {action.ability.step for action in night.actions}.difference(steps)
    assert not unplaced, f"the order has no place for {unplaced}"


def resolve_naturally(night: Night) -> None:
    """First whatever nothing unresolved can change. A loop is broken at its earliest `Step`.

    Dying cancels nothing, so only the actions that interfere can change each other. Once they are
    settled, the order of the steps is the natural one.
    """
    pending = [action for action in night.actions if action.ability.interferes]
    while pending:
        threats = _threats(night, pending)
        ready = [action for action in pending if not threats[action]] or _break_loop(threats)
        night.resolve(ready)
        pending = [action for action in pending if action not in ready]
    rest = [action for action in night.actions if not action.ability.interferes]
    for step in sorted({action.ability.step for action in rest}, key=_RANK.__getitem__):
        night.resolve([action for action in rest if action.ability.step == step])


def _threats(night: Night, pending: list[Action]) -> dict[Action, set[Action]]:
    """For each action, those that might change it, wherever they might themselves be sent."""
    reach = {action: set(action.ability.visited(night.aim(action))) for action in pending}
    threats: dict[Action, set[Action]] = {action: set() for action in pending}
    growing = True
    while growing:
        growing = False
        for action, other in permutations(pending, 2):
            if action.ability.can_change(action, reach[action], other, reach[other]):
                threats[other].add(action)
                further = set(action.ability.destinations(action, reach[action]))
                further |= {s for pair in night.swaps if further.intersection(pair) for s in pair}
                growing = growing or not further <= reach[other]
                reach[other] |= further
    return threats


def _break_loop(threats: dict[Action, set[Action]]) -> list[Action]:
    """The earliest actions of a loop that nothing outside it can change."""
    upstream = {action: set(direct) for action, direct in threats.items()}
    for middle in upstream:
        for found in upstream.values():
            if middle in found:
                found |= upstream[middle]
    looped = [a for a, found in upstream.items() if all(a in upstream[other] for other in found)]
    first = min(_RANK[action.ability.step] for action in looped)
    return [action for action in looped if _RANK[action.ability.step] == first]
