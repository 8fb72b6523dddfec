"""A game played by typing into it, where every message arrives at once."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from forumhost import plugins, settings
from forumhost.engine import Options, Seat, Variant, phases, steps, tasks
from forumhost.engine.events import Citation, Delivered, Event, Opened, Past, Said, Tick
from forumhost.engine.messages import TRACKED, Audience, Mail, Message
from forumhost.engine.params import LookUp, Recall
from forumhost.engine.state import Status
from forumhost.errors import UserError, unknown
from forumhost.markup import Markup
from forumhost.posts import User
from forumhost.reading import Body, TooLarge, read_body
from forumhost.text import Deadline, Inline, Node, Phrase

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

HOST = User(1, "Host")
OPENING_TIME = 1_798_804_800.0  # noon on 1 January 2027


def seed_from(number: int) -> str:
    return hashlib.sha256(str(number).encode()).hexdigest()


def numbered_players(count: int) -> list[str]:
    return [f"P{n + 1}" for n in range(count)]


def table_options(
    variant: Variant[Any, Any], given: Mapping[str, Any], folder: Path = Path()
) -> Options:
    """With no forum to read, reminders and timed counts are noise unless asked for."""
    quiet = {"reminders": (), "count_every": "", "count_every_posts": 0}
    setup = {"setup": settings.read_setup(given["setup"], folder)} if "setup" in given else {}
    options: Options = settings.load(variant.options, {**quiet, **given, **setup}, "options")
    return options


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"breaks": True, "html": False}).enable("strikethrough")


class Told:
    """The messages that some inputs caused. `who` is a name, "Host", or "thread"."""

    def __init__(self, messages: Sequence[Message], deadlines: Mapping[int, Inline]) -> None:
        self.messages = messages
        self.deadlines = deadlines

    def to(self, who: str) -> list[Message]:
        if who == "thread":
            return [m for m in self.messages if m.audience is Audience.THREAD and m.body]
        return [m for m in self.messages if any(user.name == who for user in m.readers)]

    def text(self, who: str) -> str:
        return "\n\n".join(map(self.render, self.to(who)))

    def render(self, message: Message) -> str:
        return Markup().render(message.body, self.deadlines.get(id(message), "a time to come"))

    def keys(self, who: str) -> list[str]:
        """The catalogue keys of all the phrases, nested ones included."""
        return list(_keys([message.body for message in self.to(who)]))


def _keys(part: object) -> Iterator[str]:
    if isinstance(part, Phrase):
        yield part.key
        yield from _keys(list(part.blanks.values()))
    elif isinstance(part, Node):
        yield from _keys(msgspec.structs.astuple(part))
    elif isinstance(part, list | tuple):
        for each in part:
            yield from _keys(each)


class Table:
    """`Table("mafia", {"Ada": "town cop", ...}, start="night 1")`, then `pm`, `post` and `next`.

    `players` is a cast in seat order, a list of names or a number; the last two are dealt by the
    seed. With `start=None` the game waits for the host's /start.
    """

    def __init__(
        self,
        variant: str | Variant[Any, Any],
        players: Mapping[str, str] | Sequence[str] | int,
        *,
        start: str | None = "",
        seed: int = 0,
        options: Mapping[str, Any] | Options | None = None,
    ) -> None:
        rules = plugins.variant(variant) if isinstance(variant, str) else variant
        if not isinstance(options, Options):
            options = table_options(rules, options or {})
        if isinstance(players, Mapping):
            options = msgspec.structs.replace(options, cast=dict(players))
        names = numbered_players(players) if isinstance(players, int) else list(players)
        self.users = {HOST.name: HOST}
        if len({name.casefold() for name in (*names, HOST.name)}) <= len(names):
            raise UserError("each player needs a name of their own, and none can be 'Host'")
        seats = [Seat(index, name, [self.user(name)]) for index, name in enumerate(names)]
        self.game = steps.new_game(
            rules, options, title="Rehearsal", seed=seed_from(seed), hosts=[HOST], seats=seats
        )
        self.messages: list[Message] = []
        self.deadlines: dict[int, Inline] = {}  # as they stood, by the id of each message
        self.snapshots: dict[str, tuple[bytes, int]] = {}  # with the number of messages by then
        self.time = OPENING_TIME
        self.posts = 0
        if start is None:
            self.apply(Opened(self.time))
        else:
            phases.start(self.game, start)
            self.apply(Tick(self.time))

    def user(self, name: str) -> User:
        """Any new name is a member of the forum who has no seat."""
        return self.users.setdefault(name, User(len(self.users) + 1, name))

    def seat(self, name: str) -> Seat:
        for seat in self.game.seats:
            if seat.name == name:
                return seat
        raise unknown("player", name, (seat.name for seat in self.game.seats))

    # Inputs. Each returns what it caused to be said.

    def post(self, name: str, markdown: str) -> Told:
        return self.say(self.user(name), self._read(markdown), public=True)

    def pm(self, name: str, markdown: str, chat: str = "") -> Told:
        return self.say(self.user(name), self._read(markdown), public=False, chat=chat)

    def next(self) -> Told:
        """The phase or stage reaches its deadline, or the wait for decisions runs out."""
        state = self.game.state
        dues = [decision.due for decision in tasks.open_decisions(self.game) if decision.due]
        due = state.timer.deadline or max(dues, default=None)
        if due is None or state.status is not Status.RUNNING:
            return self.say(HOST, Body(lines=("/end",)), public=False)
        return self.wait(due - self.time)

    def wait(self, seconds: float) -> Told:
        """Stops at each timer on the way, as a daemon that is awake would."""
        first, until = len(self.messages), self.time + seconds
        while self.time < until:
            due = steps.next_due(self.game)
            self.time = until if due is None else min(max(due, self.time), until)
            self.apply(Tick(self.time))
        return self.since(first)

    def say(self, author: User, body: Body | None, *, public: bool, chat: str = "") -> Told:
        """With no body, it was too large to read."""
        self.posts += public
        post = Citation(self.posts, self.posts) if public else None
        said = Said(self.time, author, body or Body(), post, chat, too_large=body is None)
        if author is not HOST:
            return self.apply(said)
        saved = self.game.save()
        while True:
            try:
                return self.apply(said)
            except LookUp as wanted:
                said.members[wanted.name] = self.user(wanted.name)
            except Recall as wanted:
                state, first = self.snapshots[wanted.phase]
                said.pasts[wanted.phase] = Past(state, self.messages[first:])
            self.game.restore(saved)
            self.game.mail = Mail()

    def apply(self, event: Event) -> Told:
        first, pending = len(self.messages), [event]
        for each in pending:  # which grows with each delivery
            for message in self.step(each):
                if message.kind in TRACKED:
                    pending.append(Delivered(self.time, message.kind, message.ref))
        told = self.since(first)
        if told.messages and not isinstance(deadline := self.game.deadline, Deadline):
            self.deadlines |= dict.fromkeys(map(id, told.messages), deadline)
        return told

    def step(self, event: Event) -> list[Message]:
        """One input to the engine, with no delivery after it."""
        output = steps.apply(self.game, event)
        self.messages += output.messages
        for phase, state in output.phase_starts:
            self.snapshots[phase] = state, len(self.messages)
        return output.messages

    def _read(self, markdown: str) -> Body | None:
        try:
            return read_body(_markdown().render(markdown), self.game.options.vote_verbs)
        except TooLarge:
            return None

    # Results

    def since(self, first: int = 0) -> Told:
        """From this place in `messages`; by default, all that has been said."""
        return Told(self.messages[first:], self.deadlines)

    @property
    def phase(self) -> str:
        return str(self.game.phase)

    @property
    def over(self) -> bool:
        return self.game.state.status is Status.OVER

    @property
    def alive(self) -> list[str]:
        return [seat.name for seat in self.game.living]

    @property
    def dead(self) -> list[str]:
        return [seat.name for seat in self.game.seats if not seat.alive]

    @property
    def winners(self) -> list[str]:
        outcome = self.game.state.outcome
        return [self.game.seats[seat].name for seat in outcome.winners] if outcome else []
