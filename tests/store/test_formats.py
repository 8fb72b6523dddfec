"""A database that an earlier release wrote opens whole, and its games go on."""

import json
from contextlib import closing

import pytest

from forumhost.clock import FastClock
from forumhost.daemon import inputs, outbox
from forumhost.engine import steps
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.store import Store
from forumhost.store.rows import InputRow, Letter, PostRow, SnapshotRow
from tests.daemon.venue import Played, Venue
from tests.standins.practice import PracticeBoard
from tests.store import format_1

VARIANTS = "council mafia manual mastermind new-world-chaos super-c9 talismans".split()


@pytest.fixture
def store(tmp_path):
    format_1.unpack(tmp_path)
    with closing(Store(tmp_path / "forumhost.db")) as store:
        yield store


def missing(old, new, path="state"):
    """The places where `new` lacks what `old` holds. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in missing(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for pair in zip(old, new, strict=True) for at in missing(*pair, f"{path}[]")]
    return [] if old == new else [path]


def test_each_state_input_and_letter_is_read_whole(store):
    assert [row.id for row in store.games()] == VARIANTS
    for row in [*store.games(), *store.select(SnapshotRow)]:
        saved_again = steps.load_game(row.state).save()
        assert missing(json.loads(row.state), json.loads(saved_again)) == []
    assert all(inputs.content_of(row) for row in store.select(InputRow))
    said = "".join(plain(*outbox.message_of(letter).body) for letter in store.select(Letter))
    assert "Your role" in said


@pytest.mark.parametrize("name", VARIANTS)
def test_a_game_plays_on_to_its_end(store, tmp_path, name):
    last_post = max(post.time for post in store.select(PostRow))
    venue = Venue(PracticeBoard(tmp_path, FastClock(last_post + 3600)))
    venue.games[name] = json.loads(store.game(name).config)
    venue.restart()
    game = Played(venue, name)
    before = game.game.state
    venue.cast["Host"]
    game.settle()

    game.play_out()

    after = game.game.state
    assert (before.status, after.status) == (Status.RUNNING, Status.OVER)
    assert after.phases_begun[: len(before.phases_begun)] == before.phases_begun
    assert not venue.worker.mistakes and store.failed(name) == []


def test_a_database_from_a_later_release_is_refused(store, tmp_path):
    store.sqlite.execute("update _sqlite_migrations set name = 'a later step'")
    with pytest.raises(UserError, match="written by a newer forumhost"):
        Store(tmp_path / "forumhost.db")
