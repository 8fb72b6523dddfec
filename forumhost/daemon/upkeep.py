"""Chores that wait for a quiet moment: the status post, edited votes, and finished games."""

from contextlib import suppress

from forumhost.daemon import inputs, outbox, threads
from forumhost.daemon.budget import EDITS, EDITS_KEPT_FOR_MERGING
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine import AnyGame, signups, summaries, timer
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.engine.schedule import DAY, MINUTE
from forumhost.engine.state import Status
from forumhost.forum import Doubt, Draft, RateLimited, Refused
from forumhost.store.rows import PostRow
from forumhost.text import Link, Quote

SHORTEST_EDIT_GAP = 2 * MINUTE
AUDIT_GAP = 30 * MINUTE
STATUS_MARK = "status"


def tend(site: Site, hosted: Hosted) -> None:
    """Only for a game with nothing waiting for its thread, so that no news is broken here."""
    game = hosted.game
    if not game or hosted.row.fault or not hosted.row.thread or game.state.catching_up:
        return
    now, over = site.forum.now(), game.state.status is Status.OVER
    _set_lock_timer(site, hosted, game)
    # Routine polls use all that they may, so these would never have a turn on the same terms.
    if not hosted.unreadable and (site.budget.wait_to_read(hasty=True) == 0 or over):
        if now >= hosted.audited + AUDIT_GAP:
            _audit(site, hosted, game)
        if hosted.status_is_stale and (over or now >= hosted.status_edited + _edit_gap(site)):
            _update_status(site, hosted, game)
    if over and not site.store.unsent_of(site.name, hosted.name):
        _retire(site, hosted)


def _retire(site: Site, hosted: Hosted) -> None:
    if not site.store.has_post(hosted.name, hosted.row.last_post):
        threads.read(site, hosted)  # so that the record holds the ending
    if hosted.name not in site.store.earliest_pending():
        site.store.update(hosted.row, retired=1)
        del site.games[hosted.name]
        log.info("%s: the game is over", hosted.name)


def post_status(site: Site, hosted: Hosted, game: AnyGame) -> None:
    with site.store.transaction():
        outbox.add(
            site,
            hosted.name,
            Message(Audience.THREAD, Kind.STATUS, summaries.state_of_play(game), slot="status"),
        )
        site.store.update(hosted.row, status_phase=str(game.phase))


def _edit_gap(site: Site) -> float:
    quota = site.forum.limits.edits_per_day
    spare = quota and max(quota - EDITS_KEPT_FOR_MERGING, 1)
    return max(SHORTEST_EDIT_GAP, DAY * len(site.games) / spare if spare else 0)


def _update_status(site: Site, hosted: Hosted, game: AnyGame) -> None:
    row = hosted.row
    if timer.in_play(game) and not timer.is_open(game):
        return  # its deadline is about to be known
    text = site.forum.markup.render(summaries.state_of_play(game))
    changed = text != row.status_text and outbox.fits(site, text)
    if not row.status_post:
        # Forums limit how long a post can be edited, so a fresh one comes with a fresh day.
        is_voting = game.state.status is Status.RUNNING and game.variant.voting(game)
        if (is_voting and row.status_phase != str(game.phase)) or (
            changed and signups.are_open(game)
        ):
            post_status(site, hosted, game)
        hosted.status_is_stale = False
        return
    if changed and site.budget.left(EDITS) <= EDITS_KEPT_FOR_MERGING:
        return
    if changed and _edit(site, hosted, text):
        with site.store.transaction():
            site.budget.spend(EDITS)
            site.store.update(
                row,
                status_text=text,
                last_text=text if row.last_post == row.status_post else row.last_text,
            )
    hosted.status_is_stale = changed and row.status_text != text


def _edit(site: Site, hosted: Hosted, text: str) -> bool:
    hosted.status_edited = site.forum.now()
    try:
        with site.budget.writing():
            site.forum.edit(hosted.row.status_post, Draft(text, STATUS_MARK))
    except Refused:
        site.store.update(hosted.row, status_post=0)
        hosted.status_edited = 0  # a new post can follow at once
    except RateLimited as limit:
        if limit.everything:
            raise
        hosted.status_edited += limit.wait
    except Doubt:
        pass  # it is tried again
    else:
        return True
    return False


def _audit(site: Site, hosted: Hosted, game: AnyGame) -> None:
    """A vote counts as first seen, so the hosts should know if it now reads otherwise."""
    watched = site.store.watched_posts(hosted.name)
    hosted.audited, has_moved, hosted.has_moved = site.forum.now(), hosted.has_moved, False
    if not watched:
        return
    before = site.forum.requests_made
    try:
        current = site.forum.reread(hosted.row.thread, [row.post for row in watched])
    except Refused:
        return  # polling reports a thread that cannot be read
    site.budget.charge_reading(site.forum.requests_made - before)
    began = game.state.timer.opened or game.state.time
    with site.store.transaction():
        for row in watched:
            html = current[row.post].html if row.post in current else None
            changed = (has_moved and html is None) or _report_change(site, hosted, game, row, html)
            if changed or (row.time < began and not game.variant.voting(game)):
                site.store.update(row, watched=0)


def _report_change(
    site: Site, hosted: Hosted, game: AnyGame, row: PostRow, html: str | None
) -> bool:
    first, latest = (
        inputs.body_of(text, game.options.vote_verbs) for text in (row.html, html or "")
    )
    if not first or (
        latest
        and [(v.kind, v.typed) for v in latest.votes] == [(v.kind, v.typed) for v in first.votes]
    ):
        return False
    post = Link(row.number, row.url)
    notice = say("vote.deleted" if html is None else "vote.edited", player=row.author, post=post)
    outbox.tell_hosts(site, hosted, notice, Quote("\n".join(first.lines)[:1000]))
    return True


def _set_lock_timer(site: Site, hosted: Hosted, game: AnyGame) -> None:
    """Where the forum has a timer, the thread locks at dusk even if the daemon is down."""
    options, row = game.options, hosted.row
    dusk_follows = (
        game.phase.kind == "day" and not game.phase.stage and options.voting != "nominations"
    )
    locks = (
        dusk_follows
        and not options.night_talk
        and not game.state.ballot.hold
        and game.variant.may_lock(game)
    )
    wanted = game.state.timer.deadline if locks else None
    if wanted == row.lock_timer or not site.forum.limits.has_lock_timer:
        return
    if row.lock_timer and row.lock_timer <= site.forum.now() and not game.state.locked:
        outbox.add(site, hosted.name, Message(Audience.THREAD, Kind.UNLOCK))
        wanted = None  # until the thread is open again
    with suppress(Refused):  # the lock at dusk is sent all the same
        site.forum.lock_at(row.thread, wanted)
    site.store.update(row, lock_timer=wanted)
