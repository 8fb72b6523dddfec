"""One game in play: its state, and what rules may do to it."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal

import msgspec

from forumhost.engine.messages import Audience, Kind, Mail, Message
from forumhost.engine.state import PREGAME, Chat, D, Decision, O, Order, Phase, Seat, State, Task
from forumhost.engine.words import say
from forumhost.posts import User
from forumhost.reading import Entry, Roster
from forumhost.text import Block, Deadline, Inline, Time

if TYPE_CHECKING:
    from forumhost.engine.variant import Variant


class Game(Generic[D, O]):
    def __init__(self, variant: "Variant[D, O]", state: State[D, O]) -> None:
        self.variant = variant
        self.state = state
        self.mail = Mail()
        self.task: Task | None = None  # the one being run
        self.ending = False

    def save(self) -> bytes:
        return msgspec.json.encode(self.state)

    def restore(self, saved: bytes) -> None:
        self.state = decoder(self.variant).decode(saved)

    # What is so

    @property
    def data(self) -> D:
        return self.state.data

    @property
    def options(self) -> O:
        return self.state.options

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def seats(self) -> list[Seat]:
        return self.state.seats

    @property
    def is_dealt(self) -> bool:
        """Not merely past waiting, since a game can be called off."""
        return self.state.phase != PREGAME or self.state.closed

    @property
    def living(self) -> list[Seat]:
        """The truth, for resolving. What players are shown or refused rests on `shown_living`."""
        return [seat for seat in self.state.seats if seat.alive]

    @property
    def shown_living(self) -> list[Seat]:
        return [seat for seat in self.state.seats if seat.shown_alive]

    def seat_of(self, user: User) -> Seat | None:
        for seat in self.state.seats:
            for occupant in seat.users:
                if occupant.id == user.id:
                    return seat
        return None

    def is_host(self, user: User) -> bool:
        return any(host.id == user.id for host in self.state.hosts)

    def orders_of(self, seat: Seat) -> list[Order]:
        return [order for order in self.state.orders if order.seat == seat.id]

    def chat(self, chat_id: str) -> Chat | None:
        return next((chat for chat in self.state.chats if chat.id == chat_id), None)

    def members(self, chat: Chat) -> list[Seat]:
        seats = (self.seats[member] for member in chat.members)
        return [seat for seat in seats if seat.shown_alive or chat.for_the_dead]

    def readers(self, chat: Chat) -> list[User]:
        """Its hosts aside."""
        return [*(user for seat in self.members(chat) for user in seat.users), *chat.guests]

    def is_in(self, chat: Chat, user: User) -> bool:
        return any(reader.id == user.id for reader in self.readers(chat))

    def moment(self, at: float) -> Time:
        return Time(at, self.options.timezone)

    @property
    def deadline(self) -> Inline:
        timer = self.state.timer
        if timer.deadline is not None:
            return self.moment(timer.deadline)
        return Deadline() if timer.length and timer.opened is None else say("phase.no_deadline")

    def random(self, purpose: str) -> Random:
        """The same draws for the same phase and purpose, whatever else has been drawn."""
        label = f"{self.phase.title}\n{purpose}".encode()
        return Random(
            int.from_bytes(hashlib.blake2b(label, key=bytes.fromhex(self.state.seed)).digest())
        )

    # Speaking

    def announce(self, *blocks: Block) -> None:
        self.mail.public += blocks

    def tell(self, seat: Seat, *blocks: Block) -> None:
        self.mail.private.setdefault(seat.id, []).extend(blocks)

    def tell_chat(self, chat_id: str, *blocks: Block) -> None:
        self.mail.chats.setdefault(chat_id, []).extend(blocks)

    def tell_hosts(self, *blocks: Block) -> None:
        self.mail.hosts += blocks

    def mention_to_hosts(self, *blocks: Block, slot: str = "") -> None:
        """For what anyone can set off at will, so it may wait for a digest or be superseded."""
        if hosts := list(self.state.hosts):
            self.mail.direct.append(Message(Audience.HOSTS, Kind.RELAY, blocks, hosts, slot=slot))

    def write_to(self, users: Iterable[User], *blocks: Block) -> None:
        """A PM of its own to people rather than to a seat, and so no part of any seat's history."""
        self.mail.direct.append(Message(Audience.USERS, Kind.NEWS, blocks, list(users)))

    def record(self, what: Inline) -> None:
        """Note an action, and why it worked or failed, for the post that ends the game."""
        self.state.journal.append((str(self.phase).capitalize(), what))

    # Changing things

    def kill(self, seat: Seat, cause: str) -> None:
        """A true death, shown at once. The engine's causes are "vote", "night" and "modkill"."""
        if not seat.alive:
            return
        seat.alive = False
        self.state.quiet_phases = -1  # the phase that it falls in is not quiet
        self.show_death(seat, cause)
        self.variant.after_death(self, seat, cause)

    def show_death(self, seat: Seat, cause: str) -> None:
        """All that the table sees of a death, true or not."""
        if not seat.shown_alive:
            return
        seat.shown_alive = False
        seat.fate = str(self.phase)
        seat.epitaph = self.variant.flip(self, seat, cause)
        self.announce(seat.epitaph)
        self.mail.shows_death = True
        self.tell(seat, self.variant.farewell(self, seat))
        if (voting := self.variant.voting(self)) and not self.state.closed:
            voting.remove(self, seat)

    def revive(self, seat: Seat) -> None:
        seat.alive = seat.shown_alive = True
        seat.fate = seat.epitaph = ""
        self.state.counts.revision += 1
        self.announce(say("death.undone", player=seat.name))

    def drop_orders(self, seat: Seat) -> None:
        self.state.orders = [order for order in self.state.orders if order.seat != seat.id]

    def add_seat(self, name: str, users: Iterable[User]) -> Seat:
        self.seats.append(Seat(len(self.seats), name, list(users)))
        return self.seats[-1]

    def open_chat(
        self,
        chat_id: str,
        title: str,
        members: Iterable[Seat],
        hours: Literal["always", "night", "never"] | None = None,
        for_the_dead: bool = False,
    ) -> None:
        """Open a chat, or set who is in it. Its members are told; the hosts can always read it."""
        hours = hours or ("always" if self.options.daytalk else "night")
        ids = sorted(seat.id for seat in members)
        if chat := self.chat(chat_id):
            chat.members, chat.hours = ids, hours
        else:
            self.state.chats.append(Chat(chat_id, title, ids, hours, for_the_dead))

    def end_phase(self) -> None:
        """End the phase or stage as soon as the present input has been handled."""
        self.ending = True

    # Asking the hosts

    def defer(self, name: str, *arguments: int | str) -> None:
        """Have `Variant.run_task` called in this step, and again as its decisions are answered."""
        self.state.tasks.append(Task(name, list(arguments)))

    def decide(
        self,
        key: str,
        question: Inline,
        options: Sequence[str],
        suggestion: str,
        *,
        free_text: bool = False,
    ) -> str:
        """A host's answer. Only for `Variant.end`, `begin`, `prepare` and `run_task`.

        With no answer yet, this returns the suggestion so that the other questions can be found;
        all that the task did is then undone, and it runs again once they are answered. So `key`
        must name the question and the facts that it rests on.
        """
        assert self.task, "a command that needs a decision must `defer` its work"
        answer = self.task.answers.get(key)
        if answer is not None and (free_text or answer in options):
            return answer
        if self.state.hosts and all(asked.key != key for asked in self.task.questions):
            self.task.questions.append(
                Decision(key, question, list(options), suggestion, free_text)
            )
        return suggestion


AnyGame = Game[Any, Any]


@cache
def decoder(variant: "Variant[Any, Any]") -> "msgspec.json.Decoder[State[Any, Any]]":
    return msgspec.json.Decoder(State[variant.data, variant.options])  # type: ignore[name-defined]


@lru_cache(maxsize=1024)
def roster_of(entries: tuple[Entry[int], ...], no_elimination: int | None = None) -> Roster[int]:
    return Roster(entries, no_elimination)
