"""When to read the forum next."""

from forumhost import tally
from forumhost.daemon.hosted import Hosted, Site
from forumhost.engine import schedule
from forumhost.engine.schedule import MINUTE

HASTY_POLL = 5.0
HASTE_BEFORE_DEADLINE = MINUTE
HASTE_AFTER_POST = 10 * MINUTE  # while one more vote would hammer


def next_poll(site: Site, polled_at: float) -> float:
    """A poll just after each deadline is made whatever the budget says."""
    now, settle = site.forum.now(), site.forum.limits.settle_seconds
    games = [hosted for hosted in site.games.values() if hosted.can_go_on]
    routine = max(
        polled_at + schedule.seconds(site.config.keys.poll),
        now + site.budget.wait_to_read(),
    )
    affordable = now + site.budget.wait_to_read(hasty=True)
    hasty = max(polled_at + HASTY_POLL, affordable)
    pending = site.store.earliest_pending()
    moments = [routine]
    for hosted in games:
        if hosted.name in pending:
            moments.append(max(pending[hosted.name] + settle, affordable))
        if hosted.due:
            moments.append(hosted.due + settle)
        if hasty < routine and _is_tense(hosted, now):
            moments.append(hasty)
    # The forum's time is known only to the second, so a poll can come a little too soon.
    return max(min(moments), polled_at + min(settle, 1))


def _is_tense(hosted: Hosted, now: float) -> bool:
    """Whether the phase is about to end, by its deadline or by one more vote."""
    if not hosted.game:
        return False
    state = hosted.game.state
    if state.timer.deadline and state.timer.deadline - now <= HASTE_BEFORE_DEADLINE:
        return True
    if not state.ballot.votes or now - hosted.last_activity > HASTE_AFTER_POST:
        return False
    leading = max(tally.totals(state.ballot.votes, lambda voter: 1).values())
    return leading + 1 >= tally.majority_of(len(hosted.game.shown_living))
