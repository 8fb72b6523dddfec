"""What `forumhost check` finds out about an account and its games."""

from collections.abc import Iterator, Sequence

from forumhost.clock import Clock
from forumhost.daemon import amending, opening
from forumhost.daemon.budget import BURST_SHARE, READING_SHARE
from forumhost.daemon.config import ForumConfig, GameConfig
from forumhost.engine import schedule, steps
from forumhost.engine.schedule import DAY, MINUTE
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.forum import Finding, Forum, ForumError, Limits
from forumhost.posts import User
from forumhost.store import Store

# A 13-player game, with generous allowances.
SEATS = 13
WRITES_A_DAY = 60
REQUESTS_A_WRITE = 2
REQUESTS_A_POLL = 2
BUSIEST_SHARE = 0.25  # of the time that an account may spend writing before queues grow long


def findings(
    config: ForumConfig, games: Sequence[GameConfig], store: Store, clock: Clock
) -> Iterator[Finding]:
    try:
        # A login of its own, as using the stored one could end a running daemon's.
        forum = config.adapter.connect(config.account, clock, "")
        me = forum.log_in()
        yield from forum.check()
        yield from _capacity(forum.limits, schedule.seconds(config.keys.poll))
        for game in games:
            try:
                yield from _game(forum, me, game, store)
            except UserError as mistake:
                yield Finding(False, str(mistake), fatal=True)
    except ForumError as error:
        yield Finding(False, f"forums.{config.name}: {error}", fatal=True)


def games_carried(limits: Limits) -> int | None:
    """How many usual games fit the account's limits at once. None if nothing limits them."""
    bounds = []
    if limits.seconds_between_writes:
        bounds.append(DAY * BUSIEST_SHARE / limits.seconds_between_writes / WRITES_A_DAY)
    if limits.requests_per_day:
        for_writes = limits.requests_per_day * (1 - READING_SHARE - BURST_SHARE)
        bounds.append(for_writes / REQUESTS_A_WRITE / WRITES_A_DAY)
    return int(min(bounds)) if bounds else None


def _capacity(limits: Limits, poll: float) -> Iterator[Finding]:
    if limits.requests_per_day:
        poll = max(poll, DAY * REQUESTS_A_POLL / (limits.requests_per_day * READING_SHARE))
    yield Finding(
        True,
        f"sees posts and PMs within {poll:.0f} s, and sooner near a hammer or deadline",
    )
    if games := games_carried(limits):
        dawn = (SEATS + 1) * limits.seconds_between_writes / MINUTE
        yield Finding(
            True,
            f"its limits allow about {games} games of {SEATS} at once; "
            f"a deal or a dawn takes {dawn:.1f} min or more",
        )


def _game(forum: Forum, me: User, config: GameConfig, store: Store) -> Iterator[Finding]:
    name = f"games.{config.name}"
    if row := store.game(config.name):
        waiting = steps.load_game(row.state).state.status is Status.WAITING
        amending.check(row, config, waiting)
        thread = row.thread
        yield Finding(True, f"{name} is {'over' if row.retired else 'open'}")
    else:
        thread, _ = opening.locate(forum, config)
        if not thread:
            with opening.blaming(config, "category"):
                forum.check_category(str(config.keys.category))
        game = opening.build(forum, me, config)
        signups = config.options.signups
        ready = f"it has {signups} seats for sign-ups" if signups else "it can be dealt"
        yield Finding(True, f"{name}: its hosts and {len(game.seats)} players exist, and {ready}")
        quota = forum.limits.new_conversations_per_day
        if quota and (signups or len(game.seats)) + 2 > quota:
            yield Finding(
                False, f"{name}: at {quota} new PMs a day, open it a day or more before it starts"
            )
    if thread:
        info = forum.describe(thread)
        lock = "can lock" if info.can_lock else "cannot lock"
        consequence = "" if info.can_lock else "; the game still runs, and late votes are ignored"
        yield Finding(info.can_lock, f"{name}: the bot {lock} '{info.title}'{consequence}")
