"""`forumhost run`."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import cast

import click

from forumhost.cli.config_option import config_option
from forumhost.cli.signals import stop_on_signals
from forumhost.clock import Clock
from forumhost.console.app import create_app, publish, serving
from forumhost.console.context import Console
from forumhost.daemon import service
from forumhost.daemon.config import Config, read_config
from forumhost.daemon.dry_run import DryRun
from forumhost.daemon.hosted import log
from forumhost.daemon.worker import Worker
from forumhost.errors import UserError
from forumhost.forum import Forum, LoginFailed


@click.command("run")
@config_option
@click.option("--once", is_flag=True, help="Do what is due, then stop.")
@click.option(
    "--dry-run", is_flag=True, help="As --once, but print what would be sent, and store nothing."
)
def command(path: Path, once: bool, dry_run: bool) -> None:
    """Host the games in host.toml and serve the console, until Ctrl+C or SIGTERM.

    \b
    Example:
      forumhost run --dry-run
    """
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    config = read_config(path)
    config.check_secrets()
    with nullcontext() if dry_run else service.sole_use(config.database):
        workers = service.workers_for(config, Clock(), dry_run)
        stop = stop_on_signals()
        for worker in workers:
            worker.stopping = stop
        if not (once or dry_run):
            with _console(config):
                service.run_until(stop, config, workers)
            return
        for worker in workers if dry_run else ():
            worker.forum = cast(Forum, DryRun(worker.forum, click.echo))
        with ThreadPoolExecutor(len(workers)) as pool:
            list(pool.map(service.run_once, workers))
    _report(path, workers)


@contextmanager
def _console(config: Config) -> Iterator[None]:
    """The games go on without it if its port is taken."""
    publish(config.database, "")  # a daemon that was killed has left its own
    with ExitStack() as stack:
        try:
            if config.console.listen:
                app = create_app(Console(config.database, config.console, Clock()))
                url = stack.enter_context(serving(app))
                log.info("the console is at %s; `forumhost console` prints a login link", url)
        except UserError as mistake:
            log.error("%s: console: %s; going on without it", config.path, mistake)
        yield


def _report(path: Path, workers: list[Worker]) -> None:
    for worker in workers:
        for mistake in worker.mistakes.values():
            raise mistake
        if worker.failure:
            is_mistake = isinstance(worker.failure, LoginFailed | UserError)
            kind = UserError if is_mistake else click.ClickException
            raise kind(f"{path}: forums.{worker.config.name}: {worker.failure}")
