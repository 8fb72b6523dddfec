"""Bots who play one game on a forum, as people would, while a daemon hosts it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

from forumhost.daemon.worker import Worker
from forumhost.demo.actor import Actor
from forumhost.engine import AnyGame, Move, Where, steps
from forumhost.engine.state import Status
from forumhost.play import bots
from forumhost.store import Store
from forumhost.store.rows import GameRow
from forumhost.text import Block, Bold

MAX_STEPS = 500


def catch_up(worker: Worker) -> None:
    """On a fast clock: run the daemon until it has answered everything said so far."""
    worker.clock.sleep(worker.forum.limits.settle_seconds + 1)
    wait = worker.step(poll=True)
    for _ in range(MAX_STEPS):
        if not (worker.failure or worker.is_busy):
            return
        worker.clock.sleep(max(wait, 0.5))
        wait = worker.step()
    raise RuntimeError("the daemon never came to rest") from worker.failure


class Troupe:
    """`settle` returns once the daemon has caught up. Seats named in `people` are not played."""

    def __init__(
        self,
        store: Store,
        name: str,
        actors: Mapping[str, Actor],
        settle: Callable[[], None],
        rng: Random,
        people: Collection[str] = (),
    ) -> None:
        self.store, self.name, self.actors = store, name, actors
        self.settle, self.rng, self.people = settle, rng, people

    @property
    def row(self) -> GameRow:
        row = self.store.game(self.name)
        assert row, f"the daemon has not opened {self.name}"
        return row

    @property
    def game(self) -> AnyGame:
        """A copy, as last stored."""
        return steps.load_game(self.row.state)

    @property
    def subject(self) -> str:
        """Of each member's own conversation with the daemon."""
        return f"[{self.name}] {self.game.state.title}"

    def post(self, name: str, *body: Block) -> None:
        self.actors[name].post(self.row.thread, *body)
        self.settle()

    def pm(self, name: str, *body: Block) -> None:
        self.actors[name].pm(self.subject, *body)
        self.settle()

    def play_out(self) -> None:
        for _ in range(bots.MAX_PHASES):
            if self.row.fault:
                raise RuntimeError(self.row.fault)
            if self.game.state.status is Status.OVER:
                return
            self.take_turn()
        raise RuntimeError("the game never ended")

    def take_turn(self) -> None:
        """The players, then the host, then the clock, until one of them moves the game on."""
        serial = self.game.state.timer.serial
        for play in (self.play_moves, self.play_host, self.reach_deadline):
            if self.game.state.timer.serial == serial:
                play()

    def play_moves(self) -> None:
        game = self.game
        self._make_all(game, bots.player_moves(game, self.rng))

    def _make_all(self, game: AnyGame, moves: Iterable[Move]) -> None:
        """`game` is what the moves are drawn from, and is brought up to date after each."""
        for move in moves:
            if move.seat.users and move.seat.name not in self.people:
                self._make(move)
                game.restore(self.row.state)

    def _make(self, move: Move) -> None:
        name = move.seat.users[0].name
        if move.where is Where.PM:
            self.pm(name, move.text)
        elif move.text.startswith("/vote ") and self.game.options.voting != "nominations":
            self.post(name, Bold(f"Vote: {move.text.removeprefix('/vote ')}"))
        else:
            self.post(name, move.text)

    def play_host(self) -> None:
        game = self.game
        commands = (
            ["/start"] if game.state.status is Status.WAITING else bots.host_moves(game, self.rng)
        )
        for host in game.state.hosts[:1]:
            if commands and host.name not in self.people:
                self.pm(host.name, *commands)

    def reach_deadline(self) -> None:
        """Stops at each reminder on the way."""
        anyone = next(iter(self.actors.values()))
        serial = self.game.state.timer.serial
        while (game := self.game).state.timer.serial == serial and (due := steps.next_due(game)):
            anyone.clock.sleep(due - anyone.forum.now())
            self.settle()
            if game.state.closed:
                return
