"""What a worker's parts share: the account, and the games that it hosts."""

import logging
from dataclasses import dataclass, field

import msgspec

from forumhost.clock import Clock
from forumhost.daemon.budget import Budget
from forumhost.daemon.config import ForumConfig
from forumhost.engine import AnyGame, steps
from forumhost.forum import Forum
from forumhost.posts import User
from forumhost.store import Store
from forumhost.store.rows import AccountRow, GameRow

log = logging.getLogger("forumhost")


@dataclass
class Hosted:
    row: GameRow
    game: AnyGame | None = None  # None if its state cannot be loaded
    read_to: float = 0  # its thread and the PMs are both fully read up to this time
    due: float | None = None
    last_activity: float = 0
    status_is_stale: bool = True
    status_edited: float = 0
    audited: float = 0
    has_moved: bool = False  # since the last audit, so a vote that is missing was not deleted
    unreadable: bool = False  # the hosts have been told that the thread cannot be read

    @property
    def name(self) -> str:
        return self.row.id

    @property
    def hosts(self) -> list[User]:
        return self.row.host_list

    @property
    def can_go_on(self) -> bool:
        return not (self.row.fault or self.unreadable)

    @property
    def people(self) -> set[int]:
        return msgspec.json.decode(self.row.people, type=set[int])

    def involves(self, user: User) -> bool:
        return user.id in self.people

    def load(self) -> None:
        self.game = self.due = None
        self.game = steps.load_game(self.row.state)
        self.due = steps.next_due(self.game)


@dataclass
class Site:
    """One account on one forum."""

    config: ForumConfig
    forum: Forum
    store: Store
    clock: Clock
    account: AccountRow
    budget: Budget
    me: User
    games: dict[str, Hosted] = field(default_factory=dict)
    # Unfinished but out of the config: their PMs are kept for when they are put back.
    set_aside: dict[str, Hosted] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.config.name

    def save(self, hosted: Hosted) -> None:
        assert hosted.game
        state = hosted.game.state
        players = (user for seat in state.seats for user in seat.users)
        people = [*state.hosts, *players, *state.crowd.backups, *state.crowd.spectators]
        self.store.update(
            hosted.row,
            state=hosted.game.save(),
            hosts=msgspec.json.encode(state.hosts),
            people=msgspec.json.encode([user.id for user in people]),
        )
        hosted.due, hosted.status_is_stale = steps.next_due(hosted.game), True
