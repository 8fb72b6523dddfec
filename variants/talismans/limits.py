"""The limits on orders. Each rests on what the sender knows, and the mafia share all they know."""

from collections.abc import Sequence

from forumhost.engine import Seat, names
from forumhost.text import Inline
from forumhost.variants.talismans.plans import is_the_mafias, must_rest
from forumhost.variants.talismans.powers import POWERS, Power, Source
from forumhost.variants.talismans.powers.astral import PROJECT
from forumhost.variants.talismans.state import (
    Act,
    Talisman,
    Zodiac,
    body,
    condition,
    is_projection,
)
from forumhost.variants.talismans.words import say, titled

TARGETS, TARGETS_WHEN_MARKED = 2, 4
SCROLLS = [power.name for power in POWERS.values() if power.source is Source.LO_PEI]


def most_targets(game: Zodiac, actor: Seat) -> int | None:
    if game.data.holds(actor, Talisman.RABBIT):
        return None
    return TARGETS_WHEN_MARKED if condition(game, actor).marked else TARGETS


def bar(game: Zodiac, actor: Seat, power: Power) -> Inline | None:
    """Why the actor cannot use the power in the coming night at all, if so."""
    if must_rest(game, actor):
        return say("limit.resting", player=actor.name)
    if power.name in condition(game, actor).spent:
        return say("limit.once" if power.once else "limit.scroll")
    return power.bar(game, actor)


def repeats(game: Zodiac, actor: Seat, power: Power) -> list[Act]:
    """Last night's uses of the same effect, by this actor or, if it is theirs, by the mafia."""
    return [
        act
        for act in game.data.last_night
        if (act.actor == actor.id or power.source is Source.MAFIA)
        and POWERS[act.power].use(act)[0] == power.use(act)[0]
    ]


def not_again(game: Zodiac, act: Act) -> Inline:
    if act.target is not None:
        return say("limit.same_target", target=body(game, act.target).name)
    if act.words:
        return say("limit.same_target", target=titled(act.words))
    return say("limit.no_target_twice")


def objection(game: Zodiac, act: Act, beside: Sequence[Act]) -> Inline | None:
    """Why the order breaks a limit, given the others that have been sent tonight."""
    actor, power = body(game, act.actor), POWERS[act.power]
    if reason := bar(game, actor, power):
        return reason
    if any(power.use(earlier) == power.use(act) for earlier in repeats(game, actor, power)):
        return not_again(game, act)
    own = [other for other in (*game.data.delayed, *beside) if other.actor == act.actor]
    if power.source is Source.PROJECTION and not can_leave_body(game, actor, own):
        return say("limit.project_first")
    return _too_many_targets(game, act, [other for other in beside if other.actor == act.actor])


def can_leave_body(game: Zodiac, actor: Seat, acts: Sequence[Act]) -> bool:
    return is_projection(game, actor) or Act(PROJECT.name, actor.id) in acts


def _too_many_targets(game: Zodiac, act: Act, beside: Sequence[Act]) -> Inline | None:
    """Only one of the mafia's rival orders will stand, so each is tried in turn."""
    actor = body(game, act.actor)
    most = most_targets(game, actor)
    if most is None or act.target is None or POWERS[act.power].extra:
        return None
    fixed = [other for other in game.data.delayed if other.actor == act.actor]
    fixed += [other for other in beside if not is_the_mafias(other.power)]
    rivals = [] if is_the_mafias(act.power) else [a for a in beside if is_the_mafias(a.power)]
    for others in (fixed, *([*fixed, rival] for rival in rivals)):
        taken = {a.target for a in others if a.target is not None and not POWERS[a.power].extra}
        if len(taken | {act.target}) > most:
            targets = names([body(game, target) for target in sorted(taken)])
            return say("limit.targets", player=actor.name, most=most, targets=targets)
    return None


def note_use(game: Zodiac, acts: Sequence[Act]) -> None:
    """An order is used up by being given, whatever comes of it."""
    for act in acts:
        figure = game.data.figures[act.actor]
        if POWERS[act.power].once or act.power in SCROLLS:
            figure.spend(act.power)
        if set(SCROLLS) <= set(figure.spent):
            figure.spent = [each for each in figure.spent if each not in SCROLLS]
