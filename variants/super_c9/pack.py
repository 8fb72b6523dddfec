"""What the wolves do together: their kill, the Lancer's part in it, and the Day 0 Mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forumhost.engine import Command, Order, Player, Seat
from forumhost.engine.night import Action, Plan, SharedKill
from forumhost.text import Doc
from forumhost.variants.super_c9 import powers
from forumhost.variants.super_c9.powers import LANCE
from forumhost.variants.super_c9.roles import WOLVES, Extra
from forumhost.variants.super_c9.state import C9Call, C9Game, contenders, sheet
from forumhost.variants.super_c9.words import say


@dataclass(frozen=True)
class PackKill(SharedKill):
    def plan(self) -> Plan | None:
        """A lancer carries it, or else whoever was named, or else a backer with nothing to lose."""
        if not (plan := super().plan()):
            return None
        backing = self._backing(plan.target)
        choices = [order for order in backing if order.ability == LANCE]
        if not any(order.targets[1:] for order in backing):
            choices = [order for order in backing if not self.forgone(self.game.seats[order.seat])]
        return Plan(plan.target, self.game.seats[choices[0].seat]) if choices else plan

    def _backing(self, target: Seat) -> list[Order]:
        orders = (order for wolf in self.members for order in self.game.orders_of(wolf))
        return [o for o in orders if o.slot == self.slot and o.targets[0] == target.id]

    def is_lanced(self, plan: Plan) -> bool:
        return any(order.ability == LANCE for order in self._backing(plan.target))

    def forgone(self, wolf: Seat) -> list[Order]:
        """The orders that it gives up by carrying the kill. The last wolf may do both."""
        slots = {powers.slot(power) for power in sheet(self.game, wolf).powers}
        orders = self.game.orders_of(wolf) if len(self.members) > 1 else []
        return [order for order in orders if order.slot in slots]

    def standing(self) -> Doc:
        news = list(super().standing())
        if news and (plan := self.plan()):
            news += [say("pack.lanced")] * self.is_lanced(plan)
            for order in self.forgone(plan.carrier):
                news.append(say("pack.clash", player=plan.carrier.name, order=order.text))
        return news


def wolves(game: C9Game) -> list[Seat]:
    return [seat for seat in game.living if seat.team == WOLVES]


def prey(game: C9Game) -> Player:
    return Player([seat for seat in contenders(game) if seat.team != WOLVES], say("refused.prey"))


def kill(game: C9Game) -> PackKill:
    return PackKill(game, wolves(game), chat=WOLVES)


def lance(call: C9Call, target: Seat) -> Doc:
    return kill(call.game).take(call, [target, call.seat])


def set_out(game: C9Game) -> Iterator[Action]:
    """Tonight's kill. It withdraws the orders that its carrier gives up, so call it first."""
    shared = kill(game)
    if not (plan := shared.plan()):
        return
    carrier = plan.carrier
    for order in shared.forgone(carrier):
        game.state.orders.remove(order)
        game.tell(carrier, say("told.forgone", order=order.text))
        game.record(say("journal.forgone", player=carrier.name, order=order.text))
    if shared.is_lanced(plan):
        next(power for power in sheet(game, carrier).powers if power.name == LANCE).used += 1
        yield Action(carrier, powers.KINDS[LANCE].abilities[0], [plan.target])
    else:
        yield Action(carrier, powers.PACK_KILL, [plan.target])


# The Mark


def has_mark(game: C9Game) -> bool:
    return any(Extra.MARK in own.extras for own in game.data.sheets.values())


def _mark(game: C9Game) -> SharedKill:
    return SharedKill(game, wolves(game), name="mark")


def mark_command(game: C9Game) -> Command:
    return Command("mark", say("help.mark"), _order_mark, [prey(game)], is_order=True)


def _order_mark(call: C9Call, target: Seat) -> None:
    call.order([target], slot=_mark(call.game).slot)
    _tell_of_mark(call.game)


def _tell_of_mark(game: C9Game) -> None:
    if len(wolves(game)) > 1:
        plan = _mark(game).plan()
        news = say("pack.mark", player=plan.target.name) if plan else say("pack.no_mark")
        game.tell_chat(WOLVES, news)


def place_mark(game: C9Game) -> None:
    if plan := _mark(game).plan():
        game.data.marked = plan.target.id
        game.record(say("journal.marked", player=plan.target.name))
        for wolf in wolves(game):
            game.tell(wolf, say("told.marked", player=plan.target.name))


def claim_mark(game: C9Game) -> None:
    marked, game.data.marked = game.data.marked, None
    if marked is not None and (seat := game.seats[marked]).alive:
        game.record(say("journal.mark_falls", player=seat.name))
        game.kill(seat, "mark")


def report(game: C9Game, withdrawn: Sequence[Order]) -> None:
    """A wolf has withdrawn orders, so tell the pack what now stands."""
    slots, shared = {order.slot for order in withdrawn}, kill(game)
    if _mark(game).slot in slots:
        _tell_of_mark(game)
    elif shared.slot in slots or shared.plan():
        shared.tell_team()
