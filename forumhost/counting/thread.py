"""Counts a stretch of a thread: works out who plays and who hosts, and obeys the host's blocks."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from forumhost.counting.blocks import Alive, HostBlock, Votecount, blocks_in
from forumhost.counting.counter import Uncounted, VoteCounter, account_key
from forumhost.counting.sources import Thread
from forumhost.errors import unknown
from forumhost.posts import GUEST, Post
from forumhost.reading import TooLarge, find_votes, read_body


@dataclass(frozen=True)
class Setup:
    """What the person counting has said about the game."""

    players: Sequence[str] = ()
    dead: Sequence[str] = ()
    hosts: Sequence[str] = ()
    replaced: Sequence[tuple[str, str]] = ()  # (old, new), in the order that they happened
    aliases: Mapping[str, str] = field(default_factory=dict)
    verbs: tuple[str, ...] = ()


class Count:
    """The state of the votes at the last of a thread's posts."""

    def __init__(self, thread: Thread, setup: Setup) -> None:
        self.thread, self._setup = thread, setup
        self.players_from: Literal["option", "host", "posters"] = (
            "option" if setup.players else "posters"
        )
        self.outsiders: dict[str, Post] = {}  # the last vote of each author with no seat
        self.unheeded: list[Post] = []  # posts with blocks, where the host is not known
        self._listed = {account_key(name) for name in setup.players}
        self._listed.update(account_key(name) for change in setup.replaced for name in change)
        self._once_alive: list[str] = []
        self._seen: set[str] = set()
        self.counter = self._new_counter(setup.players or self._posters())
        if not setup.players:
            for post in thread.earlier:
                self._obey(post)
            self.counter.reset()
        for post in thread.posts:
            self._read(post)
        self._check_names()

    @cached_property
    def _hosts(self) -> set[str]:
        if self._setup.hosts:
            return set(map(account_key, self._setup.hosts))
        opener = self.thread.opener()
        return {account_key(opener)} - self._listed if opener else set()

    def _is_host(self, post: Post) -> bool:
        author = account_key(post.author.name)
        # Checked first, since finding who opened the thread can cost a request.
        return (bool(self._setup.hosts) or author not in self._listed) and author in self._hosts

    def _posters(self) -> list[str]:
        authors = [post.author for post in self.thread.posts if not self._is_host(post)]
        # Guests and system accounts do not play, but some boards show nobody's id.
        members = [author for author in authors if author.id > GUEST] or authors
        return [author.name for author in members if author.name]

    def _read(self, post: Post) -> None:
        name = post.author.name
        is_seated = self.counter.seat_of(name) is not None
        if not is_seated or self._setup.hosts or not self._setup.players:
            self._obey(post)
        if is_seated:
            self.counter.read(post.number, name, post.html, post.url)
        elif self.counter.majority is None and self._has_vote(post) and not self._is_host(post):
            self.outsiders[name] = post

    def _has_vote(self, post: Post) -> bool:
        with suppress(TooLarge):
            return any(i.kind == "vote" for i in find_votes(post.html, self._setup.verbs))
        return False

    def _obey(self, post: Post) -> None:
        html = post.html.lower()
        if not ("alive" in html or "votecount" in html or "reset" in html):
            return
        try:
            blocks = list(blocks_in(read_body(post.html)))
        except TooLarge as error:
            if self._is_host(post):
                unread = Uncounted(
                    post.number, post.author.name, str(error), "too_large", url=post.url
                )
                self.counter.unclear.append(unread)
            return
        if blocks and self._is_host(post):
            for block in blocks:
                self._apply(block, post)
        elif blocks and not self._hosts:
            self.unheeded.append(post)

    def _apply(self, block: HostBlock, post: Post) -> None:
        earlier = self.counter
        if isinstance(block, Alive | Votecount) and self.players_from != "option":
            self.players_from = "host"
            living = block.players if isinstance(block, Alive) else list(block.votes)
            self.counter = self._new_counter(living)
            self._once_alive = list(dict.fromkeys(self._once_alive + living))
        if isinstance(block, Votecount):
            self.counter.restate(block.votes, earlier, post.number, post.url)
        else:
            self.counter.reset()
        self.outsiders.clear()

    def _new_counter(self, players: Iterable[str]) -> VoteCounter:
        setup = self._setup
        living = self._seats(players)
        gone = [seat for key, seat in self._seats(self._once_alive).items() if key not in living]
        dead = [*gone, *self._seats(setup.dead).values()]
        seated = {account_key(name) for seat in [*living.values(), *dead] for name in seat}
        self._seen |= seated
        return VoteCounter(
            living.values(),
            dead,
            aliases={
                nick: name for nick, name in setup.aliases.items() if account_key(name) in seated
            },
            verbs=setup.verbs,
            hammers=self.players_from != "posters" and not self.thread.missing,
        )

    def _seats(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Each name's seat, newest occupant first, under that occupant's key."""
        seats: dict[str, list[str]] = {}
        for name in names:
            seat = [name]
            for old, new in self._setup.replaced:
                if account_key(old) == account_key(seat[0]):
                    seat.insert(0, new)
            for old, new in reversed(self._setup.replaced):
                if account_key(new) == account_key(seat[-1]):
                    seat.append(old)
            seats.setdefault(account_key(seat[0]), seat)
        return seats

    def _check_names(self) -> None:
        """A mistyped option would otherwise do nothing, and leave the count wrong."""
        setup = self._setup
        for name in [*(old for old, _ in setup.replaced), *setup.aliases.values()]:
            if account_key(name) not in self._seen:
                raise unknown("player", name, self.counter.living)
