"""One person's game among the bots. Nothing happens in it except in answer to them."""

import re
from pathlib import Path

from forumhost.clock import Clock, FastClock
from forumhost.demo.stage import BOT, HOST, Stage
from forumhost.engine import Seat, timer
from forumhost.errors import UserError
from forumhost.posts import Post
from forumhost.text import Bold, Join

LONGEST_NAME = 30
MAX_ROUNDS = 100


class Sitting:
    def __init__(
        self, folder: Path, variant: str, name: str, hosting: bool, seed: int | None = None
    ) -> None:
        name = " ".join(name.split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise UserError(f"Give a name of up to {LONGEST_NAME} characters.")
        if name.casefold() == BOT.casefold() or (
            name.casefold() == HOST.casefold() and not hosting
        ):
            raise UserError(f"The name {name} is taken. Choose another.")
        self.stage = Stage(folder, variant, FastClock(Clock().now() // 1), seed, name, hosting)
        self.troupe = self.stage.troupe
        self.me = self.troupe.actors[name]
        self._opened = ("", 0)  # the last phase or stage in which the bots have moved
        self.carry_on()

    @property
    def seat(self) -> Seat | None:
        return self.troupe.game.seat_of(self.me.user)

    @property
    def posts(self) -> list[Post]:
        return list(self.me.read(self.troupe.row.thread))

    def post(self, text: str) -> None:
        before = len(self.troupe.store.votes(self.troupe.name))
        if not self.me.post(self.troupe.row.thread, _as_written(text)):
            raise UserError("The thread is locked.")
        self.troupe.settle()
        if len(self.troupe.store.votes(self.troupe.name)) > before:
            self.troupe.agree(self.troupe.rng.randint(1, 2), behind=self.me.user.name)
        self.carry_on()

    def pm(self, text: str, subject: str = "") -> None:
        self.me.pm(subject or self.troupe.subject, _as_written(text))
        self.carry_on()

    def skip(self) -> None:
        serial = self.troupe.game.state.timer.serial
        self.troupe.agree()
        if self.troupe.game.state.timer.serial == serial:
            self.troupe.reach_deadline()
        self.carry_on()

    def carry_on(self) -> None:
        """Until the game waits for the person, or for a deadline."""
        self.troupe.settle()
        for _ in range(MAX_ROUNDS):
            game = self.troupe.game
            now = (game.phase.title, len(game.state.phases_begun))
            if timer.is_open(game) and now != self._opened:
                self._opened = now
                self.troupe.open_phase()
                continue
            self.troupe.play_host()
            if self.troupe.row.state == game.save():
                return


def _as_written(text: str) -> Join:
    """**Bold** is the only markup."""
    parts = re.split(r"\*\*(.+?)\*\*", "\n".join(text.strip().splitlines()))
    return Join([Bold(part) if index % 2 else part for index, part in enumerate(parts)], "")
