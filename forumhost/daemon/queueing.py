"""Which waiting letters go next, and which are gathered a little longer."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from forumhost.daemon.hosted import Site
from forumhost.daemon.outbox import THREAD
from forumhost.engine.messages import Kind
from forumhost.engine.schedule import DAY, HOUR, MINUTE
from forumhost.store.rows import Letter

ALONE = (Kind.LOCK, Kind.UNLOCK, Kind.STATUS)  # never merged with other letters
PRIORITY = {Kind.RECEIPT: 2, Kind.COUNT: 3, Kind.RELAY: 4, Kind.GREETING: 5}  # all else comes first


class Throttle(NamedTuple):
    """Beyond `free` writes in a window, each waits `step` longer than the last, up to `longest`."""

    window: float
    free: int
    step: float
    longest: float


THROTTLES = {
    # No flood of PMs or count requests can use up the account's quota.
    Kind.RECEIPT: Throttle(DAY, 20, MINUTE, HOUR),
    Kind.COUNT: Throttle(HOUR, 3, MINUTE, 10 * MINUTE),
    # About 25 digests a day at most, for inboxes that hold 50.
    Kind.RELAY: Throttle(DAY, 1, 5 * MINUTE, 90 * MINUTE),
}


class Batch(NamedTuple):
    """Letters at the head of one channel."""

    ready_at: float
    priority: int
    letters: list[Letter]


def batches(site: Site, waiting: list[Letter]) -> list[Batch]:
    """The most urgent first, and otherwise the oldest, so that games share the account fairly."""
    by_game: dict[str, list[Letter]] = {}
    for letter in waiting:
        if letter.game in site.games or not letter.game:
            by_game.setdefault(letter.game, []).append(letter)
    found = [batch for letters in by_game.values() for batch in _batches_of_game(site, letters)]
    return sorted(found, key=lambda batch: (batch.priority, batch.letters[0].id))


def _batches_of_game(site: Site, waiting: list[Letter]) -> Iterator[Batch]:
    channels: dict[str, list[Letter]] = {}
    for letter in waiting:
        channels.setdefault(letter.channel, []).append(letter)
    for channel, letters in channels.items():
        if channel == THREAD:
            letters = list(
                takewhile(lambda letter: not _awaits_pms(site, letter, waiting), letters)
            )
        if not letters:
            continue
        head = list(takewhile(lambda letter: letter.kind not in ALONE, letters)) or letters[:1]
        # A letter is as urgent as the most urgent one that it holds up.
        kinds = {Kind(letter.kind) for letter in letters}
        ready_at = max(
            head[0].not_before, min(_throttled_until(site, head[0], kind) for kind in kinds)
        )
        yield Batch(ready_at, min(PRIORITY.get(kind, channel != THREAD) for kind in kinds), head)


def _awaits_pms(site: Site, letter: Letter, waiting: list[Letter]) -> bool:
    """A day opens after its results are out, unless they are held up; a game, after its roles."""
    if letter.kind != Kind.ANNOUNCEMENT:
        return False
    earlier = list(takewhile(lambda other: other is not letter, waiting))
    held_up = {other.channel for other in earlier if other.not_before > site.forum.now()}
    return any(
        other.kind == Kind.ROLE or (other.kind == Kind.NEWS and other.channel not in held_up)
        for other in earlier
        if other.channel != THREAD
    )


def _throttled_until(site: Site, letter: Letter, kind: Kind) -> float:
    if kind not in THROTTLES:
        return 0
    # Where each chat has a conversation there is no inbox to fill, so talk needs no digest.
    is_prompt = kind is Kind.RELAY and site.forum.limits.has_conversations
    window, free, step, longest = THROTTLES[Kind.RECEIPT if is_prompt else kind]
    writes, last = site.store.recent_writes(
        letter.game, letter.channel, kind, site.forum.now() - window
    )
    return 0 if writes < free else last + min((writes - free + 1) * step, longest)
