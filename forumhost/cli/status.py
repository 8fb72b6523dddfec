"""`forumhost status`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from forumhost.cli.config_option import config_option, existing_store
from forumhost.cli.terminal import show
from forumhost.daemon import restoring
from forumhost.daemon.config import read_config
from forumhost.engine import steps, summaries, tasks
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.store import Store
from forumhost.store.rows import GameRow
from forumhost.text import Time


@click.command("status")
@config_option
def command(path: Path) -> None:
    """Show each game and what is waiting to be sent. Shows no role, and asks no forum.

    \b
    Example:
      forumhost status -c host.toml
    """
    config = read_config(path)
    store = existing_store(config)
    for name in config.forums:
        account = store.account(name)
        reached = (
            f"last reached {plain(Time(account.polled))}"
            if account and account.polled
            else "not reached yet"
        )
        show(
            f"Forum {name}: {reached}"
            + (f"; {account.trouble}" if account and account.trouble else "")
        )
        if restoring.made_at(store, name):
            show("  Restored from a backup; its games pause when it first runs.")
    rows = store.games()
    for row in rows:
        show("\n  ".join([f"\nGame {row.id}: {row.url}".rstrip(), *_describe(store, row)]))
    for name in sorted(config.games.keys() - {row.id for row in rows}):
        show(f"\nGame {name}: not opened yet; `forumhost run` opens it")


def _describe(store: Store, row: GameRow) -> Iterator[str]:
    if row.fault:
        yield f"Held: {row.fault}"
    try:
        game = steps.load_game(row.state)
    except UserError as error:
        yield f"Cannot be loaded: {error}"
        return
    yield f"{plain(summaries.headline(game))} {len(game.shown_living)} of {len(game.seats)} alive."
    if game.state.status is Status.RUNNING and not game.state.closed:
        announced = game.state.timer.opened is not None
        yield f"Deadline: {plain(game.deadline) if announced else 'set once it is announced'}"
    if decisions := tasks.open_decisions(game):
        yield f"Decisions open: {len(decisions)}"
    for label, letters in (
        ("Waiting to be sent", store.unsent_of(row.forum, row.id)),
        ("Not delivered", store.failed(row.id)),
    ):
        for note, number in Counter(letter.note for letter in letters).items():
            yield f"{label}: {number}" + (f" ({note})" if note else "")
