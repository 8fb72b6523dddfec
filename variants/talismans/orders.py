"""The night's commands."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from forumhost.engine import Call, Command, Param, Refusal, Seat, Text
from forumhost.text import Doc, Inline, Items
from forumhost.variants.talismans import limits, plans
from forumhost.variants.talismans.params import (
    NONE,
    Executor,
    Guess,
    Named,
    NightOrder,
    Target,
    TargetOrNobody,
)
from forumhost.variants.talismans.powers import POWERS, Aim, Power, Source
from forumhost.variants.talismans.powers.astral import PROJECT
from forumhost.variants.talismans.powers.mafia import SHOT
from forumhost.variants.talismans.state import (
    HIDDEN,
    MAFIA,
    TOWN_FOR_A_SHOT,
    Act,
    Data,
    TalismanOptions,
    Zodiac,
    bodies,
    body,
    mafia_at_large,
)
from forumhost.variants.talismans.words import say

MESSAGE_LENGTH = 300


def commands(game: Zodiac, seat: Seat) -> Iterator[Command]:
    """A power that is barred tonight is listed too, so that its refusal can name the rule."""
    return (command_for(game, actor, power) for actor, power in plans.powers_of(game, seat))


def command_for(game: Zodiac, actor: Seat, power: Power) -> Command:
    params = _aim(game, actor, power)
    if power.source is Source.MAFIA:
        params.append(Executor(mafia_at_large(game), say("limit.executor")))
    usable = not limits.bar(game, actor, power)
    run = partial(_order, actor, power)
    return NightOrder(power.name, power.help, run, params, is_order=usable, aliases=power.spellings)


def _aim(game: Zodiac, actor: Seat, power: Power) -> list[Param]:
    everyone = bodies(game)
    another = Target([seat for seat in everyone if seat is not actor], say("limit.not_self"))
    match power.aim:
        case Aim.NOTHING:
            return []
        case Aim.ANYONE:
            return [Target(everyone)]
        case Aim.ANOTHER:
            return [another]
        case Aim.ANOTHER_OR_NOBODY:
            return [TargetOrNobody(everyone)]
        case Aim.MESSAGE:
            return [another, Text(MESSAGE_LENGTH)]
        case Aim.GUESS:
            return [Target(everyone), Guess()]
        case Aim.HIDDEN_TALISMAN:
            return [Named(game.data.at(HIDDEN), "TALISMAN")]


def _order(actor: Seat, power: Power, call: Call[Data, TalismanOptions], *values: Any) -> Doc:
    game, sender = call.game, call.seat
    if power.source is Source.MAFIA:
        actor, values = values[-1] or sender, values[:-1]
    act = _act(actor, power, values)
    others = [
        plans.act_of(order)
        for order in plans.night_orders(game)
        if (order.seat, order.slot) != (sender.id, power.slot)
    ]
    if reason := limits.objection(game, act, others):
        raise Refusal(reason)
    replaced = [order.text for order in game.orders_of(sender) if order.slot == power.slot]
    aimed = [] if act.target is None else [act.target]
    stood = _mafia_orders(game)
    call.order([act.actor, *aimed], act.words, slot=power.slot)
    stands = _mafia_orders(game)
    is_outvoted = power.source is Source.MAFIA and typed(game, act) not in stands
    if stands != stood:
        tell_the_mafia(game)
    return [
        call.receipt,
        *(say("order.replaces", order=text) for text in replaced if text != call.understood),
        *[say("order.outvoted")] * is_outvoted,
        *caveats(game, actor, power),
    ]


def _act(actor: Seat, power: Power, values: tuple[Any, ...]) -> Act:
    target, words = None, list[str]()
    for value in values:
        if isinstance(value, Seat):
            means_nobody = value is actor and power.aim is Aim.ANOTHER_OR_NOBODY
            target = None if means_nobody else value.id
        elif value:
            words += map(str, value if isinstance(value, list) else [value])
    return Act(power.name, actor.id, target, tuple(words))


def caveats(game: Zodiac, actor: Seat, power: Power) -> list[Inline]:
    if power is SHOT and game.data.town.at_least < TOWN_FOR_A_SHOT:
        return [say("order.shot_in_doubt", least=TOWN_FOR_A_SHOT)]
    if power is PROJECT and sum(seat.team == actor.team for seat in game.shown_living) == 1:
        return [say("order.last_in_the_flesh")]
    return []


def _mafia_orders(game: Zodiac) -> list[str]:
    return [typed(game, plans.act_of(order)) for order in plans.mafia_plans(game)]


def tell_the_mafia(game: Zodiac) -> None:
    """Say which of their orders stand. One who is alone has the receipt, and needs no more."""
    if len(mafia_at_large(game)) > 1:
        standing = _mafia_orders(game)
        news: Doc = [say("order.mafia"), Items(standing)] if standing else [say("order.mafia_none")]
        game.tell_chat(MAFIA, *news)


def typed(game: Zodiac, act: Act) -> str:
    """The command that gives this order."""
    power = POWERS[act.power]
    target = "" if act.target is None else body(game, act.target).name
    words = ", ".join(act.words) or NONE * (power.aim is Aim.GUESS)
    executor = f"by {body(game, act.actor).name}" * (power.source is Source.MAFIA)
    return " ".join(filter(None, [f"/{power.name}", target, words, executor]))
