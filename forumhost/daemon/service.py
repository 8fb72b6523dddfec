"""The running daemon: a thread for each forum, so that a slow one holds up no other."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from filelock import FileLock, Timeout

from forumhost.clock import Clock
from forumhost.daemon.config import Config, read_config
from forumhost.daemon.hosted import log
from forumhost.daemon.worker import Worker
from forumhost.errors import UserError
from forumhost.forum import RateLimited
from forumhost.store import Store

LONGEST_WAIT_IN_ONE_RUN = 60
PAUSES_IN_ONE_RUN = 5  # that the forum asks for


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Two daemons would each send every message."""
    lock = FileLock(f"{database}.lock", timeout=0, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"{database}: another forumhost is running on this database") from None
    except OSError as error:
        raise UserError(f"{database}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()


def workers_for(config: Config, clock: Clock, dry_run: bool = False) -> list[Worker]:
    workers = []
    for name, forum in config.forums.items():
        # A dry run works on a copy in memory.
        store = Store(config.database if config.database.exists() or not dry_run else None)
        workers.append(
            Worker(forum, config.games_on(name), store.copy(None) if dry_run else store, clock)
        )
    return workers


def run_once(worker: Worker) -> None:
    """Read, and send what that leads to, waiting out only the forum's short pauses."""
    wait, pauses = worker.step(poll=True), 0
    while not worker.stopping.is_set() and wait <= LONGEST_WAIT_IN_ONE_RUN:
        if isinstance(worker.failure, RateLimited) and pauses < PAUSES_IN_ONE_RUN:
            pauses += 1
        elif worker.failure or not worker.is_busy:
            return
        worker.clock.sleep(wait)
        wait = worker.step()


def run_until(stop: threading.Event, config: Config, workers: list[Worker]) -> None:
    # A job that is still running when its next turn comes is the usual case here, and no fault.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        executors={"default": ThreadPoolExecutor(len(workers) + 1)},
        job_defaults={"misfire_grace_time": None, "coalesce": True},
        timezone=UTC,
    )
    for job in (*(worker.wake_if_due for worker in workers), _Watcher(config, workers).check):
        scheduler.add_job(job, "interval", seconds=0.5, next_run_time=datetime.now(UTC))
    scheduler.start()
    while not stop.wait(1):  # in short waits, as Windows delivers no signal during one
        pass
    scheduler.shutdown()


class _Watcher:
    """Hands changes in host.toml to the workers."""

    def __init__(self, config: Config, workers: list[Worker]) -> None:
        self.config, self.workers = config, workers
        self.taken = self.seen = self._stamp()

    def _stamp(self) -> float:
        return self.config.path.stat().st_mtime if self.config.path.exists() else 0

    def check(self) -> None:
        # Only once the file has stopped changing, so that one half written is not taken.
        last_seen, self.seen = self.seen, self._stamp()
        if self.seen != last_seen or self.seen == self.taken:
            return
        self.taken = self.seen
        try:
            config = read_config(self.config.path)
        except UserError as mistake:
            log.error("%s; going on with the config as it was", mistake)
            return
        for key in ("forums", "database", "console"):
            if getattr(config, key) != getattr(self.config, key):
                log.warning("%s: a change to '%s' needs a restart", config.path, key)
        for worker in self.workers:
            worker.reconfigure(config.games_on(worker.config.name))
