"""Does whatever is due for one forum account, and says when to call again."""

import sqlite3
import threading
from collections.abc import Sequence

from forumhost.clock import Clock
from forumhost.daemon import (
    amending,
    applying,
    outbox,
    pacing,
    polling,
    queueing,
    restoring,
    sending,
    upkeep,
)
from forumhost.daemon.budget import Budget
from forumhost.daemon.config import ForumConfig, GameConfig
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.parcel import Parcel
from forumhost.engine.messages import Kind
from forumhost.engine.schedule import HOUR, MINUTE
from forumhost.errors import UserError
from forumhost.forum import Forum, ForumError, LoginFailed, RateLimited
from forumhost.store import Store
from forumhost.store.rows import SENDING, AccountRow

TIME_TO_LAND = 20.0  # a write that timed out may still be on its way
LONGEST_BACKOFF = 10 * MINUTE
NEVER = float("inf")


class Worker:
    def __init__(
        self, config: ForumConfig, games: Sequence[GameConfig], store: Store, clock: Clock
    ) -> None:
        self.config, self.store, self.clock = config, store, clock
        self.site: Site | None = None
        self.stopping = threading.Event()
        self.mistakes: dict[str, UserError] = {}  # by game
        self.failure: Exception | None = None  # of the last step
        self._games = games
        self._games_taken: Sequence[GameConfig] | None = None
        self._failures_in_a_row = 0
        self._resume_at = self._wake_at = 0.0  # by the machine's monotonic clock
        self._polled_at = self._write_at = -NEVER  # by the forum's
        account = store.account(config.name)
        if not account:
            store.insert(account := AccountRow(id=config.name, url=config.account.url))
        if account.url != config.account.url:
            store.update(account, url=config.account.url, session="")
        self.forum: Forum = config.adapter.connect(config.account, clock, account.session)

    def reconfigure(self, games: Sequence[GameConfig]) -> None:
        """May be called from any thread."""
        self._games, self._wake_at = games, 0

    @property
    def is_busy(self) -> bool:
        """Whether anything read is still to be applied, or anything is ready to be sent."""
        site = self.site
        if not site:
            return False
        pending = (site.games.get(name) for name in self.store.earliest_pending())
        batches = queueing.batches(site, self.store.unsent(site.name))
        return any(hosted and hosted.can_go_on for hosted in pending) or any(
            batch.ready_at <= self.forum.now() for batch in batches
        )

    def wake_if_due(self) -> None:
        """Cheap enough to call every second."""
        games = self.site.games if self.site else ()
        from_console = any(row.game in games for row in self.store.unstamped_inputs())
        if from_console or self.clock.monotonic() >= self._wake_at:
            self.step()

    def step(self, poll: bool = False) -> float:
        """Returns the seconds until there is more to do. Never raises: failures are retried."""
        wait = self._resume_at - self.clock.monotonic()
        if wait <= 0:
            try:
                wait = self._work(poll)
                self._note_health(None)
            except Exception as error:
                wait = self._back_off(error)
        self._wake_at = self.clock.monotonic() + wait
        return wait

    def _work(self, poll: bool) -> float:
        site = self.site or self._connect()
        if doubtful := [
            letter for letter in self.store.unsent(site.name) if letter.state == SENDING
        ]:
            wait = doubtful[0].tried + TIME_TO_LAND - site.forum.now()
            if wait > 0:
                return wait
            sending.settle(Parcel(site, doubtful))
            self._write_at = site.forum.now() + site.forum.limits.seconds_between_writes
        poll |= self._take_config(site) | self._stamp_console_inputs(site)
        if poll or pacing.next_poll(site, self._polled_at) <= site.forum.now():
            self._poll(site)
        applying.apply_due(site)
        next_poll = pacing.next_poll(site, self._polled_at)
        next_write = self._send(site, until=max(next_poll, site.forum.now() + pacing.HASTY_POLL))
        busy = {
            letter.game
            for letter in self.store.unsent(site.name)
            if letter.channel == outbox.THREAD and letter.kind != Kind.COUNT
        }
        for hosted in list(site.games.values()):
            if hosted.name not in busy and not self.stopping.is_set():
                _tend(site, hosted)
        return max(min(pacing.next_poll(site, self._polled_at), next_write) - site.forum.now(), 0)

    # Setting out

    def _connect(self) -> Site:
        account, me = self.store.account(self.config.name), self.forum.log_in()
        assert account
        rows = self.store.live_games(account.id)
        if rows and account.user_id not in (0, me.id):
            raise LoginFailed(f"its unfinished games belong to another account than {me.name}")
        self.store.update(account, user_id=me.id, since=account.since or int(self.forum.now()))
        budget = Budget(self.forum, self.store, account.id)
        site = Site(self.config, self.forum, self.store, self.clock, account, budget, me)
        site.games = {row.id: applying.load(site, row) for row in rows}
        restoring.take_over(site)
        self.site, self._games_taken, self._polled_at = site, None, -NEVER
        return site

    def _take_config(self, site: Site) -> bool:
        games = self._games
        if games is self._games_taken:
            return False
        self.mistakes, self._games_taken = amending.take_config(site, games), games
        return True

    def _stamp_console_inputs(self, site: Site) -> bool:
        rows = [row for row in self.store.unstamped_inputs() if row.game in site.games]
        for row in rows:
            game = site.games[row.game].game
            self.store.update(row, time=max(site.forum.now(), game.state.time if game else 0))
        return bool(rows)

    # Reading

    def _poll(self, site: Site) -> None:
        before, self._polled_at = site.forum.requests_made, site.forum.now()
        try:
            polling.poll(site)
        finally:
            site.budget.charge_reading(site.forum.requests_made - before)

    # Writing

    def _send(self, site: Site, until: float) -> float:
        """Returns when there is next something to send."""
        while True:
            batches = queueing.batches(site, self.store.unsent(site.name))
            ready = [batch for batch in batches if batch.ready_at <= site.forum.now()]
            if not ready:
                return max(
                    min((batch.ready_at for batch in batches), default=NEVER), self._write_at
                )
            for batch in ready:
                if batch.priority > max(ready[0].priority, 1):
                    break  # what was just sent may have freed something more urgent
                is_lock = batch.letters[0].kind in (Kind.LOCK, Kind.UNLOCK)
                now = site.forum.now()
                if self.stopping.is_set() or now > until or (now < self._write_at and not is_lock):
                    return max(now, self._write_at)
                try:
                    sending.send(Parcel(site, batch.letters))
                except RateLimited as limit:
                    if limit.everything:
                        raise
                    self._write_at = site.forum.now() + limit.wait
                    return self._write_at
                if not is_lock:
                    self._write_at = site.forum.now() + site.forum.limits.seconds_between_writes

    # Failing

    def _back_off(self, error: Exception) -> float:
        self._failures_in_a_row += 1
        wait = min(5.0 * 2 ** min(self._failures_in_a_row - 1, 10), LONGEST_BACKOFF)
        if isinstance(error, RateLimited):
            wait = max(error.wait, 1)
        elif isinstance(error, LoginFailed | UserError):
            wait = HOUR
        if isinstance(error, ForumError | UserError):
            log.warning("%s: %s; trying again in %d s", self.config.name, error, wait)
        else:
            log.error("%s: trying again in %d s", self.config.name, wait, exc_info=error)
            self.site = None  # what is in memory may be ahead of what was stored
        self._polled_at, self._resume_at = -NEVER, self.clock.monotonic() + wait
        try:
            self._note_health(error)
        except Exception:
            log.exception("%s: the database cannot be written", self.config.name)
        return wait

    def _note_health(self, error: Exception | None) -> None:
        self.failure = error
        account = self.store.account(self.config.name)
        assert account
        changes: dict[str, object] = {"trouble": str(error or ""), "session": self.forum.session()}
        if not error:
            self._failures_in_a_row = 0
            changes["polled"] = self.clock.now() // MINUTE * MINUTE
        if any(getattr(account, key) != value for key, value in changes.items()):
            self.store.update(account, **changes)


def _tend(site: Site, hosted: Hosted) -> None:
    try:
        upkeep.tend(site, hosted)
    except (ForumError, UserError, sqlite3.Error):
        raise
    except Exception as error:
        applying.fault(site, hosted, error)
