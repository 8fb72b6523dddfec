"""Backups, and the first run on one.

Nothing says what the original daemon sent after a backup was made. So the first run on it reads up
to the present, sends none of what that leads to, pauses each game and tells its hosts the rest.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from forumhost.daemon import applying, console_keys, inputs, outbox, polling
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine import AnyGame, steps, timer, words
from forumhost.engine.events import Said, Tick, Undeliverable
from forumhost.engine.finding import lines_of
from forumhost.engine.messages import Kind
from forumhost.engine.schedule import DAY
from forumhost.engine.state import Status
from forumhost.forum import Refused
from forumhost.markup import plain
from forumhost.store import Store
from forumhost.store.rows import DROPPED, FAILED, AccountRow, InputRow, Letter, PostRow
from forumhost.text import Block, Inline, Items, Link, Time

_MADE = "backed up "  # and the account's name; in the backup alone, until that account has run
_ANSWERS = (Kind.RECEIPT, Kind.COUNT)
_NOT_MISSED = (*_ANSWERS, Kind.STATUS, Kind.GREETING, Kind.LOCK, Kind.UNLOCK)
_EXCERPT = 300


def back_up(store: Store, path: Path, now: float) -> None:
    with closing(store.copy(path)) as backup:
        with backup.transaction():
            console_keys.revoke_all(backup)  # or a link that is spent later would work again
            for account in backup.select(AccountRow):
                backup.set_once(_MADE + account.id, str(now))
        backup.db.disable_wal()  # so that it is one file


def made_at(store: Store, account: str) -> float | None:
    """By the machine's clock. None unless this is a backup on which the account has yet to run."""
    made = store.value(_MADE + account)
    return float(made) if made else None


def take_over(site: Site) -> None:
    """Does nothing unless the database is a backup. Safe to repeat after any failure."""
    store, made = site.store, made_at(site.store, site.name)
    if made is None:
        return
    store.update(site.account, since=site.forum.now())  # so no earlier /host is served again
    site.clock.sleep(site.forum.limits.settle_seconds + 1)
    polling.poll(site)
    for hosted in site.games.values():
        _note_lock(site, hosted)
    with store.transaction():
        unproved = [letter for letter in store.unsent(site.name) if letter.kind not in _NOT_MISSED]
        reports = [
            (hosted, _pause(site, hosted, made, [u for u in unproved if u.game == hosted.name]))
            for hosted in site.games.values()
        ]
        for letter in store.unsent(site.name):
            store.update(letter, state=DROPPED)
        for hosted, report in reports:
            outbox.tell_hosts(site, hosted, *report)
            log.warning("%s: restored from a backup; it waits for its hosts", hosted.name)
        store.sqlite.execute("delete from keys where id = ?", (_MADE + site.name,))


def _note_lock(site: Site, hosted: Hosted) -> None:
    """The engine mends a lock only if it knows it to be wrong."""
    if hosted.game and hosted.row.thread:
        with suppress(Refused):  # the poll has found that out too
            hosted.game.state.locked = site.forum.describe(hosted.row.thread).locked


def _pause(site: Site, hosted: Hosted, made: float, unproved: list[Letter]) -> list[Block]:
    """Returns what the hosts must be told."""
    store, game = site.store, hosted.game
    clause = "where game = ? and author_id = ? and post > ? order by post"
    posted = store.select(PostRow, clause, hosted.name, site.me.id, hosted.row.last_post)
    rows = store.pending_inputs(hosted.name, hosted.read_to, -1)
    if game:
        game.state.options = replace(game.options, autostart=False)
        moved_on = min((post.time for post in posted if not _is_a_count(game, post)), default=None)
        _catch_up(site, hosted, rows, moved_on)
        if game.state.status is Status.RUNNING:
            game.state.status = Status.PAUSED
            timer.stop(game)
        site.save(hosted)
    rows += [row for row in store.unstamped_inputs() if row.game == hosted.name]
    left_out = [row for row in rows if not row.applied]
    for row in left_out:
        store.update(row, applied=1)
    for letter in unproved:
        _give_up(site, letter)
    # The last post may have been added to, and the forum's timer may be set for anything.
    store.update(hosted.row, last_post=0, last_text="", lock_timer=site.forum.now() + DAY)
    sections = (
        (say("restore.posted"), [Link(_excerpt(post.html), post.url) for post in posted]),
        (say("restore.left_out"), [entry for row in left_out for entry in _entries(game, row)]),
        (say("restore.unproved"), [_describe(letter) for letter in unproved]),
    )
    lists = (block for title, items in sections if items for block in (title, Items(items)))
    zone = game.options.timezone if game else "UTC"
    return [say("restore.notice", time=Time(made, zone)), *lists, *_advice(site, game)]


def _catch_up(site: Site, hosted: Hosted, rows: list[InputRow], moved_on: float | None) -> None:
    """Takes the votes and orders of the backup's own phase, which need no more than a receipt."""
    game = hosted.game
    assert game
    for row in rows:
        if moved_on and (row.time or 0) > moved_on:
            return
        trial, event = steps.load_game(game.save()), inputs.event_for(game, row)
        try:
            steps.apply(trial, Tick(event.time))
            messages = steps.apply(trial, event).messages
        except Exception:  # it needs a look-up, or it is what holds the game
            continue
        is_said = isinstance(event, Said)
        if is_said and _stage(trial) != _stage(game):
            return
        if not is_said or all(message.kind in _ANSWERS for message in messages):
            applying.step(site, hosted, row)
    deadline = game.state.timer.deadline
    if not (moved_on or game.state.tasks) and deadline and deadline > hosted.read_to:
        applying.step(site, hosted, None)


def _stage(game: AnyGame) -> tuple[int, Status, int]:
    return game.state.timer.serial, game.state.status, len(game.state.tasks)


def _is_a_count(game: AnyGame, post: PostRow) -> bool:
    """After any other post of the bot's, the thread may have been in another phase."""
    heading = plain(words.say("count.heading", phase=game.phase.title, post="")).strip()
    return heading in _excerpt(post.html, length=None)


def _give_up(site: Site, letter: Letter) -> None:
    site.store.update(letter, state=FAILED, note=plain(say("restore.reason")))
    if letter.kind == Kind.QUESTION:  # the report holds it, and the wait for its answer must start
        now = site.forum.now()
        event = Undeliverable(now, Kind.QUESTION, outbox.message_of(letter).ref, "", "", "")
        inputs.add(site.store, letter.game, event, now)


# The report


def _excerpt(html: str, length: int | None = 80) -> str:
    body = inputs.body_of(html)
    return " ".join(body.lines if body else ())[:length]


def _entries(game: AnyGame | None, row: InputRow) -> Iterator[Inline]:
    """Nothing for a post that is only talk."""
    written = inputs.content_of(row)
    if not isinstance(written, inputs.Written) or (written.heard and written.chat):
        return
    name = written.author.name
    if not written.post:
        yield say("restore.pm", name=name, text=_excerpt(written.html, _EXCERPT))
        return
    body = inputs.body_of(written.html, game.options.vote_verbs if game else ())
    lines = lines_of(Said(0, written.author, body), needs_slash=True) if body else ()
    commands = [f"/{line.text}" for line in lines]
    if body and (body.votes or commands):
        text = " ".join(commands or body.bold or body.lines)[:_EXCERPT]
        yield say("restore.post", name=name, post=written.post.link, text=text)


def _describe(letter: Letter) -> Inline:
    message = outbox.message_of(letter)
    to = ", ".join(user.name for user in message.readers) or say("send.thread")
    return say("restore.letter", to=to, text=" ".join(plain(*message.body).split()))


def _advice(site: Site, game: AnyGame | None) -> Iterator[Block]:
    if not site.forum.limits.has_conversations:
        yield say("restore.pms_deleted")
    if game and game.state.status is Status.PAUSED:
        yield say("restore.paused", phase=game.phase.title)
        if rule := not game.state.closed and game.variant.voting(game):
            yield from (say("restore.votes"), *rule.count(game))
    elif game and game.state.status is Status.WAITING:
        yield say("restore.waiting")
