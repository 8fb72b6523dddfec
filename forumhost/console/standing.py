"""How one game stands, as its hosts see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec

from forumhost.console import counts, forms, players
from forumhost.console.counts import Count
from forumhost.daemon import outbox
from forumhost.engine import AnyGame, Wagons, host_commands, steps, tasks
from forumhost.engine.messages import Audience, Kind
from forumhost.engine.state import Decision, Status
from forumhost.errors import UserError
from forumhost.posts import User
from forumhost.store import Store
from forumhost.store.rows import GameRow, Letter
from forumhost.text import Doc


class Doubt(NamedTuple):
    """A vote that was not counted, since its name fits nobody or several."""

    voter: str
    typed: str
    candidates: list[str]
    number: int
    url: str


class Mail(NamedTuple):
    letter: Letter
    to: str
    body: Doc


@dataclass
class Standing:
    store: Store
    row: GameRow
    host: User | None  # in whose name commands are sent

    @cached_property
    def game(self) -> AnyGame | None:
        try:
            return steps.load_game(self.row.state)
        except (UserError, msgspec.DecodeError):
            return None  # the daemon holds such a game, and gives the reason as its fault

    @property
    def title(self) -> str:
        return self.game.state.title if self.game else self.row.id

    @property
    def players_page(self) -> str:
        return players.path(self.store, self.row.id)

    @cached_property
    def count(self) -> Count | None:
        return counts.live(self.game) if self.game else None

    @cached_property
    def forms(self) -> dict[str, forms.Form]:
        """A retired game is no longer read, so nothing would take a command."""
        if not (self.game and self.host) or self.row.retired:
            return {}
        return forms.forms_for(host_commands.available(self.game))

    @property
    def decisions(self) -> list[Decision]:
        return tasks.open_decisions(self.game) if self.game else []

    @cached_property
    def doubts(self) -> list[Doubt]:
        game = self.game
        rule = game.variant.voting(game) if game else None
        if not (game and isinstance(rule, Wagons)) or game.state.status is Status.OVER:
            return []
        return [
            Doubt(
                game.seats[each.voter].name,
                each.typed,
                [rule.name(game, key) for key in each.candidates],
                each.number,
                each.url,
            )
            for each in game.state.ballot.unclear
        ]

    @cached_property
    def waiting(self) -> list[Letter]:
        return self.store.unsent_of(self.row.forum, self.row.id)

    @cached_property
    def failed(self) -> list[Letter]:
        return self.store.failed(self.row.id)


def mail(letter: Letter) -> Mail:
    message = outbox.message_of(letter)
    if message.audience is Audience.THREAD:
        to = {Kind.LOCK: "Lock the thread", Kind.UNLOCK: "Unlock the thread"}.get(message.kind)
        return Mail(letter, to or "The thread", message.body)
    return Mail(letter, message.title or ", ".join(u.name for u in message.readers), message.body)
