"""A team's one kill, which any member may order and one of them carries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forumhost.engine.commands import AnyCall, Command
from forumhost.engine.game import AnyGame
from forumhost.engine.night.words import say
from forumhost.engine.params import After, Maybe, Player
from forumhost.engine.state import Seat
from forumhost.text import Doc, Inline


class Plan(NamedTuple):
    target: Seat
    carrier: Seat


@dataclass(frozen=True)
class SharedKill:
    """Made afresh for each use, as it holds seats."""

    game: AnyGame
    members: Sequence[Seat]  # those who may order and carry it
    chat: str = ""  # the id of the chat that is told which order stands
    name: str = "kill"

    @property
    def slot(self) -> str:
        return f"shared {self.name}"

    def command(self, targets: Sequence[Seat], why: Inline = "") -> Command:
        """`/kill P by Q`. `why` explains who is not among the targets."""
        carrier = Maybe(After("by", Player(self.members, say("shared.not_a_member"))))
        params = [Player(targets, why), carrier]
        return Command(self.name, say("shared.help"), self._order, params, is_order=True)

    def _order(self, call: AnyCall, target: Seat, carrier: Seat | None) -> Doc:
        return self.take(call, [target, carrier] if carrier else [target])

    def take(self, call: AnyCall, seats: Sequence[Seat]) -> Doc:
        """If the order changes nothing, only its sender is told what stands."""
        before = self.standing()
        call.order(seats, slot=self.slot)
        return [call.receipt] if self.tell_team(unless=before) else [call.receipt, *before]

    def tell_team(self, unless: Doc = ()) -> bool:
        """Whether there was news. `unless` is what stood before, since each PM has its cost."""
        news = self.standing()
        if is_news := bool(news) and news != unless:
            self.game.tell_chat(self.chat, *news)
        return is_news

    def standing(self) -> Doc:
        """Says which order stands. A member alone has the receipt, and needs no more."""
        if len(self.members) < 2 or not self.game.chat(self.chat):
            return []
        if plan := self.plan():
            return [say("shared.stands", target=plan.target.name, carrier=plan.carrier.name)]
        return [say("shared.none")]

    def plan(self) -> Plan | None:
        """The target named by most members, and the carrier named by most of those.

        If none of them names a carrier, one of them carries it. Ties go to the first in seat order.
        """
        seats, members = self.game.seats, {seat.id for seat in self.members}
        orders = [
            order
            for order in self.game.state.orders
            if order.slot == self.slot and order.seat in members and seats[order.targets[0]].alive
        ]
        if not orders:
            return None
        target = _most_named(order.targets[0] for order in orders)
        backers = [order for order in orders if order.targets[0] == target]
        named = [seat for order in backers for seat in order.targets[1:] if seat in members]
        carrier = _most_named(named or [order.seat for order in backers])
        return Plan(seats[target], seats[carrier])


def _most_named(seats: Iterable[int]) -> int:
    counts = Counter(seats)
    return min(counts, key=lambda seat: (-counts[seat], seat))
