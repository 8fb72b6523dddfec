"""Gives each game its inputs in the forum's order, and stores what comes of them."""

import sqlite3

import msgspec

from forumhost.daemon import floods, inputs, outbox, readdressing
from forumhost.daemon.hosted import Hosted, Site, log
from forumhost.daemon.words import say
from forumhost.engine import steps
from forumhost.engine.events import Event, Past, Said, Tick
from forumhost.engine.messages import Kind
from forumhost.engine.params import LookUp, Recall
from forumhost.forum import Refused
from forumhost.posts import User
from forumhost.store.rows import DROPPED, GameRow, InputRow, SnapshotRow, Source, VoteRow

INPUTS_PER_COMMIT = 200


def apply_due(site: Site) -> None:
    pending = site.store.earliest_pending()
    for hosted in site.games.values():
        first = min(pending.get(hosted.name, float("inf")), hosted.due or float("inf"))
        if hosted.row.fault and hosted.name in pending:
            _listen_for_resume(site, hosted)
        if first <= hosted.read_to and not hosted.row.fault:
            while _apply_some(site, hosted):
                pass


def _apply_some(site: Site, hosted: Hosted) -> bool:
    """One commit. Returns whether there may be more to do."""
    rows = site.store.pending_inputs(hosted.name, hosted.read_to, INPUTS_PER_COMMIT)
    if not rows and not (hosted.due and hosted.due <= hosted.read_to):
        return False
    stopped_at: tuple[InputRow | None, Exception] | None = None
    with site.store.repeatable_transaction():
        for row in rows if rows else (None,):
            try:
                step(site, hosted, row)
            except sqlite3.Error:
                raise
            except Exception as error:
                stopped_at = row, error
                break
    if stopped_at:
        hosted.row = site.store.game(hosted.name) or hosted.row
        hosted.load()
        match stopped_at:
            case InputRow() as row, LookUp() | Recall() as wanted:
                _supply(site, hosted, row, wanted)
            case _, cause:
                fault(site, hosted, cause)
    return not hosted.row.fault


def step(site: Site, hosted: Hosted, row: InputRow | None) -> None:
    """The input, the new state and the messages are stored together or not at all."""
    assert hosted.game
    store = site.store
    event: Event = inputs.event_for(hosted.game, row) if row else Tick(hosted.read_to)
    output = steps.apply(hosted.game, event)
    with store.transaction():
        if row:
            store.update(row, applied=1)
        people = hosted.people
        site.save(hosted)
        leavers = people - hosted.people
        if leavers or any(each.chat and each.kind is Kind.NEWS for each in output.messages):
            readdressing.cut_off(site, hosted, leavers)
        for message in output.messages:
            if isinstance(event, Said) and message.kind is Kind.RELAY and not message.slot:
                floods.pass_on(site, hosted, event.author, message)
            elif row and row.source == Source.CONSOLE and message.kind is Kind.RECEIPT:
                for letter in outbox.add(site, hosted.name, message):
                    store.update(letter, state=DROPPED)  # the console shows it, so it needs no PM
            else:
                outbox.add(site, hosted.name, message)
        for vote in output.votes:
            store.insert(VoteRow(game=hosted.name, **msgspec.structs.asdict(vote)))
        if isinstance(event, Said) and event.post and any(vote.number for vote in output.votes):
            store.watch_post(hosted.name, event.post.id, event.author.id)
        for phase, state in output.phase_starts:
            store.insert(
                SnapshotRow(
                    game=hosted.name, phase=phase, state=state, last_letter=store.last_letter()
                )
            )
            hosted.audited = 0
            log.info("%s: %s", hosted.name, phase)


def _supply(site: Site, hosted: Hosted, row: InputRow, wanted: LookUp | Recall) -> None:
    """Adds to the input what the engine could not fetch, for it to be applied again."""
    written = inputs.content_of(row)
    assert isinstance(written, inputs.Written)
    if isinstance(wanted, LookUp):
        written.members[wanted.name] = _look_up(site, hosted, wanted.name)
    else:
        snapshot = site.store.latest_snapshot(row.game, wanted.phase)
        since = site.store.letters_after(row.game, snapshot.last_letter)
        written.pasts[wanted.phase] = Past(snapshot.state, list(map(outbox.message_of, since)))
    site.store.update(row, content=msgspec.json.encode(written))


def _look_up(site: Site, hosted: Hosted, name: str) -> User | None:
    try:
        user = site.forum.find_user(name)
    except Refused as refusal:
        outbox.tell_hosts(site, hosted, say("hosts.no_lookup", name=name, reason=str(refusal)))
        return None
    return None if user == site.me else user


def load(site: Site, row: GameRow) -> Hosted:
    hosted = Hosted(row)
    try:
        hosted.load()
    except Exception as error:
        fault(site, hosted, error)
    return hosted


def fault(site: Site, hosted: Hosted, error: Exception) -> None:
    """Holds this game alone. Its posts and PMs are still kept, to be applied once it resumes."""
    log.error("%s: held by a fault", hosted.name, exc_info=error)
    reason = f"{type(error).__name__}: {error}"
    with site.store.transaction():
        if reason != hosted.row.fault:
            outbox.tell_hosts(site, hosted, say("fault.held", reason=reason))
        site.store.update(hosted.row, fault=reason)


def _listen_for_resume(site: Site, hosted: Hosted) -> None:
    """The engine cannot take this command, as the inputs before it are what it is stuck on."""
    rows = site.store.pending_inputs(hosted.name, hosted.read_to, -1) if hosted.game else []
    for row in rows:
        if words := _resume_command(hosted, row):
            with site.store.transaction():
                site.store.update(row, applied=1)
                if "skipping" in words and _clock_reaches(hosted, rows[0].time or 0):
                    site.store.update(rows[0], applied=1)
                site.store.update(hosted.row, fault="")
                outbox.tell_hosts(site, hosted, say("fault.retrying"))
            return


def _clock_reaches(hosted: Hosted, time: float) -> bool:
    """If not, a deadline is at fault, and the input after it must not be lost."""
    try:
        steps.apply(steps.load_game(hosted.row.state), Tick(time))
    except Exception:
        return False
    return True


def _resume_command(hosted: Hosted, row: InputRow) -> list[str]:
    written = inputs.content_of(row) if row.source in (Source.PM, Source.CONSOLE) else None
    if not isinstance(written, inputs.Written) or written.author.id not in (
        h.id for h in hosted.hosts
    ):
        return []
    body = inputs.body_of(written.html)
    lines = (line.lower().split() for line in (body.lines if body else ()))
    return next((words for words in lines if words[:1] == ["/resume"]), [])
