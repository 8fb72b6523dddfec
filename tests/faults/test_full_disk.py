"""While the disk is full the games stand still. Once there is room, they have lost nothing."""

from forumhost.engine.schedule import HOUR
from forumhost.text import Quote
from tests.daemon.test_outbox import is_write

LONG = "I have thought about this at length. " * 300  # so that it needs new pages


def set_room(venue, pages):
    """SQLite takes a limit below the file's size to mean that size."""
    venue.store.sqlite.execute("vacuum")
    venue.store.sqlite.execute(f"pragma max_page_count = {pages}")


def keep_trying(venue):
    for _ in range(4):
        venue.clock.sleep(HOUR)
        venue.worker.step(poll=True)
        assert "disk is full" in str(venue.worker.failure)


def test_votes_and_pms_that_cannot_be_stored_are_read_again(over_http):
    game = over_http.open(reminders=[])
    set_room(over_http, 1)
    game.actors["Alder"].post(game.row.thread, "/vote Elm, for certain")
    for number in range(16):  # more than phpBB's inbox is tidied for
        game.actors["Host"].pm("[spring] ", f"/tell Birch Clue number {number}.", Quote(LONG))
    game.sleep_until(game.deadline)
    keep_trying(over_http)
    assert str(game.game.phase) == "day 1"
    set_room(over_http, 10**6)
    over_http.clock.sleep(HOUR)
    game.settle()
    assert game.dead == ["Elm"]
    told = "".join(game.pms("Birch"))
    assert [told.count(f"Clue number {number}.") for number in range(16)] == [1] * 16


def test_a_post_whose_arrival_cannot_be_stored_is_not_repeated(over_http):
    game = over_http.open(reminders=[])
    game.actors["Host"].pm("[spring] ", *[f"/say {LONG[:900]}"] * 9, "/say A storm rolls in.")
    over_http.board.fault = lambda request: set_room(over_http, 1) if is_write(request) else None
    keep_trying(over_http)
    over_http.board.fault = lambda request: None
    set_room(over_http, 10**6)
    over_http.clock.sleep(HOUR)
    game.settle()
    assert sum("A storm rolls in." in post for post in game.bot_posts()) == 1
