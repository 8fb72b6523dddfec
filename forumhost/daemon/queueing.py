"""Which waiting letters go next, and which are gathered a little longer."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from forumhost.daemon.hosted import Site
from forumhost.daemon.outbox import THREAD, chat_of
from forumhost.engine.messages import Kind
from forumhost.engine.schedule import DAY, HOUR, MINUTE
from forumhost.store.rows import Letter

ALONE = (Kind.LOCK, Kind.UNLOCK, Kind.STATUS)  # never merged with other letters
PRIORITY = {
    Kind.RECEIPT: 2,
    Kind.COUNT: 3,
    Kind.RELAY: 4,
    Kind.GREETING: 5,
}  # see `urgent` for the rest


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
COUNTS_IN_A_DAY = Throttle(DAY, 40, 2 * MINUTE, 30 * MINUTE)
HUSH = 65  # seconds before a deadline; longer than a forum's limits by the minute remember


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
        elif not chat_of(channel):
            letters = _news_first(site, letters)
        if not letters:
            continue
        head = list(takewhile(lambda letter: letter.kind not in ALONE, letters)) or letters[:1]
        # A letter is as urgent as the most urgent one that it holds up.
        kinds = {Kind(letter.kind) for letter in letters}
        ready_at = max(
            head[0].not_before, min(_throttled_until(site, head[0], kind) for kind in kinds)
        )
        # Chats wait for the thread, or the time that a post takes would tell how many there are.
        urgent = 0 if channel == THREAD else 2 if chat_of(channel) else 1
        yield Batch(ready_at, min(PRIORITY.get(kind, urgent) for kind in kinds), head)


def _news_first(site: Site, letters: list[Letter]) -> list[Letter]:
    """Letters keep their order, unless a flood has left more of them than one write holds."""
    if sum(len(letter.message) for letter in letters) <= site.forum.limits.max_characters:
        return letters
    return [letter for letter in letters if letter.kind not in THROTTLES] or letters


def _awaits_pms(site: Site, letter: Letter, waiting: list[Letter]) -> bool:
    """A day opens after its results are out, unless they are held up; a game, after its roles."""
    if letter.kind != Kind.ANNOUNCEMENT:
        return False
    earlier = list(takewhile(lambda other: other is not letter, waiting))
    held_up = {other.channel for other in earlier if other.not_before > site.forum.now()}
    return any(
        other.kind == Kind.ROLE or (other.kind == Kind.NEWS and other.channel not in held_up)
        for other in earlier
        if other.channel != THREAD and not chat_of(other.channel)
    )


def _throttled_until(site: Site, letter: Letter, kind: Kind) -> float:
    if kind not in THROTTLES:
        return 0
    # Where each chat has a conversation there is no inbox to fill, so talk needs no digest.
    is_prompt = kind is Kind.RELAY and site.forum.limits.has_conversations
    throttles = [THROTTLES[Kind.RECEIPT if is_prompt else kind]]
    throttles += [COUNTS_IN_A_DAY] * (kind is Kind.COUNT)
    until = 0.0
    for window, free, step, longest in throttles:
        since = site.forum.now() - window
        writes, last = site.store.recent_writes(letter.game, letter.channel, kind, since)
        if writes >= free:
            until = max(until, last + min((writes - free + 1) * step, longest))
    return until and max(until, _hushed_until(site))


def _hushed_until(site: Site) -> float:
    """Whatever is throttled leaves the forum's own pace free for a phase's post."""
    now, settle = site.forum.now(), site.forum.limits.settle_seconds
    deadlines = (hosted.game.state.timer.deadline for hosted in site.games.values() if hosted.game)
    ends = (at + settle + 1 for at in deadlines if at and at - HUSH <= now)
    return min((end for end in ends if end > now), default=0)
