"""What a command is, and the call that its function receives."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from random import Random
from typing import Any, Generic, NamedTuple

from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame, Game
from forumhost.engine.params import Param, Player, Refusal, takes_text
from forumhost.engine.state import D, O, Order, Seat
from forumhost.engine.words import say
from forumhost.text import Code, Doc, Inline

# Discourse refuses anything shorter.
SHORTEST_PM = 10
SHORTEST_POST = 20

_DOUBT = re.compile(r"(or|and|unless|if)\b|[/?]", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(
    r"^(\W|(no|wait|sorry|actually|rather|i mean|make that|then|also|plus)\b)*", re.IGNORECASE
)


class Where(Flag):
    PM = auto()  # chats too
    THREAD = auto()
    ANYWHERE = PM | THREAD


class Move(NamedTuple):
    """Something that a bot types."""

    seat: Seat
    where: Where
    text: str


@dataclass(slots=True)
class Command:
    """`run(call, *values)` gets one value for each param, and may raise Refusal.

    It returns the private reply. With None, a PM or a host gets `call.receipt`.
    """

    name: str  # may be several words
    help: Inline
    run: Callable[..., Doc | None]
    params: Sequence[Param] = ()
    where: Where = Where.PM
    is_order: bool = False  # the phase waits for it or for /pass, and bots send it
    aliases: Sequence[str] = ()
    phrases: Sequence[str] = ()  # in bold in the thread, these run it too, as in "I nominate"
    needs_slash: bool = False  # even in a PM, as its name also starts everyday sentences

    @property
    def usage(self) -> Code:
        typed = " ".join([f"/{self.name}", *(param.usage for param in self.params)]).rstrip()
        required = re.sub(r" \[.*\]", "", typed)
        if Where.PM in self.where:
            return Code(typed + " please" * (len(required) < SHORTEST_PM))
        return Code(typed + ", and a few words" * (len(required) < SHORTEST_POST))

    @property
    def takes_text(self) -> bool:
        return bool(self.params) and takes_text(self.params[-1])

    def read(self, game: AnyGame, said: Said, text: str) -> tuple[list[Any], str]:
        """The values, and the command as understood. Words may follow, unless they cast doubt."""
        values: list[Any] = []
        shown = [f"/{self.name}"]
        for param in self.params:
            joined = values and not takes_text(param)
            read = param.read(game, said, text.removeprefix("and ") if joined else text)
            values.append(read.value)
            shown.append(read.shown)
            is_left_out = read.value is None and not read.shown
            if not (is_left_out and _DOUBT.match(text)):  # which keeps the "and" of "Bo and Cy"
                text = read.rest
        if text and self._is_doubted_by(game, text, shown):
            raise Refusal(say("command.two_minds", rest=text[:60]))
        return values, " ".join(filter(None, shown))

    def _is_doubted_by(self, game: AnyGame, rest: str, understood: list[str]) -> bool:
        if not self.params:
            return self.is_order and rest.lower().startswith("or ")
        if _DOUBT.match(rest):
            return True
        next_words = _SECOND_THOUGHT.sub("", rest, count=1)
        names = (name for seat in game.seats if seat.name not in understood for name in seat.names)
        return (self.is_order or isinstance(self.params[-1], Player)) and any(
            re.match(rf"{re.escape(name)}(?![\w'’])", next_words, re.IGNORECASE) for name in names
        )

    def sample(self, seat: Seat, rng: Random) -> Move | None:
        parts = [param.sample(rng) for param in self.params]
        if None in parts:
            return None
        where = Where.THREAD if Where.THREAD in self.where else Where.PM
        return Move(seat, where, " ".join(filter(None, [f"/{self.name}", *parts])))


@dataclass(slots=True)
class Call(Generic[D, O]):
    game: Game[D, O]
    said: Said
    command: Command
    sender: Seat | None  # None for a host or an onlooker
    understood: str

    @property
    def seat(self) -> Seat:
        assert self.sender, "only a player's command has a seat"
        return self.sender

    @property
    def receipt(self) -> Inline:
        return say("command.understood", command=self.understood)

    def order(
        self,
        targets: Iterable[Seat | int] = (),
        words: Iterable[str] = (),
        *,
        slot: str = "",
        final: bool = False,
    ) -> None:
        """Keep this command for the end of the phase. The slot defaults to the command's name."""
        state, seat = self.game.state, self.seat.id
        slot = slot or self.command.name
        earlier = [order for order in state.orders if (order.seat, order.slot) == (seat, slot)]
        if earlier and earlier[0].final:
            raise Refusal(say("order.final", order=earlier[0].text))
        ids = [target if isinstance(target, int) else target.id for target in targets]
        order = Order(seat, self.command.name, ids, list(words), slot, self.understood, final)
        # Sorted, so that no rule can depend on whose PM came first.
        kept = (standing for standing in state.orders if standing not in earlier)
        state.orders = sorted([*kept, order], key=lambda each: (each.seat, each.slot))
        state.passed = [other for other in state.passed if other != seat]


AnyCall = Call[Any, Any]
