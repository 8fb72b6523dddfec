"""A restored backup sends nothing again, acts on nothing twice, and says what it left out."""

import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from forumhost.daemon import service
from forumhost.engine.schedule import HOUR
from forumhost.engine.state import Status
from forumhost.store import Store
from tests.cli.desk import forumhost
from tests.daemon.test_lobby import keys_for
from tests.daemon.venue import CARDS, CAST, FIVE, Played


def back_up(venue):
    file = venue.board.folder / "copy.db"
    assert forumhost("backup", file, "-c", venue.path).exit_code == 0
    return file


def restore(venue, file, name="spring"):
    venue.store.close()
    result = forumhost("backup", "--restore", file, "-c", venue.path)
    assert result.exit_code == 0, result.output
    venue.restart()
    venue.settle()
    return Played(venue, name)


def seen_by_players(game):
    return game.bot_posts()[1:], [game.pms(name) for name in FIVE]


def votes(game):
    seats = game.game.seats
    return {seats[v.voter].name: seats[v.target].name for v in game.game.state.ballot.votes}


def test_a_game_that_had_moved_on_is_paused_and_nothing_is_sent_again(over_http):
    game = over_http.open(setup=CARDS, cast=CAST, reminders=[])
    game.vote("Alder", "Elm")
    file = back_up(over_http)
    game.pm("Alder", "/chat We take Elm.")
    game.pm("Host", "/tell Cedar You hear a howl.")
    game.vote("Birch", "Elm")
    game.vote("Cedar", "Elm")
    game.reach_deadline()
    game.vote("Dahlia", "Alder")
    before = seen_by_players(game)

    game = restore(over_http, file)
    game.wait(100 * HOUR)

    assert seen_by_players(game) == before
    assert (game.game.state.status, str(game.game.phase)) == (Status.PAUSED, "day 1")
    assert votes(game) == {"Alder": "Elm", "Birch": "Elm"}  # short of the hammer
    [report] = [pm for pm in game.pms("Host") if "restored from a backup" in pm]
    for missed in ("We take Elm.", "You hear a howl.", "Cedar, in post", "Dahlia, in post"):
        assert missed in report
    assert "Elm (2): Alder, Birch" in report
    assert "Day 1: final count" in report and "Birch, in post" not in report

    game.pm("Host", "/resume the game")
    game.vote("Cedar", "Elm")
    assert game.dead == ["Elm"] and game.is_locked()


def test_votes_and_orders_of_the_same_phase_are_kept_with_the_time_left(over_http):
    game = over_http.open(reminders=[])
    file, deadline = back_up(over_http), game.deadline
    game.vote("Alder", "Elm")
    game.post("Birch", "/count the votes, please")
    game.wait(10 * HOUR)
    game.pm("Dahlia", "/pass for today")
    game.vote("Birch", "Cedar", settle=False)  # which the original never saw
    receipts = game.pms("Dahlia")

    game = restore(over_http, file)
    left = deadline - over_http.board.now()
    game.wait(5 * HOUR)
    game.pm("Host", "/resume the game")

    assert votes(game) == {"Alder": "Elm", "Birch": "Cedar"}
    assert game.game.state.passed == [3] and game.pms("Dahlia") == receipts
    assert game.deadline - over_http.board.now() == pytest.approx(left, abs=120)


def test_votes_of_a_later_day_do_not_count_though_what_ended_this_one_is_gone(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(reminders=[])
    file = back_up(venue)
    game.pm("Host", "/end the day")
    game.pm("Host", "/end the night")
    game.vote("Alder", "Elm")
    venue.board.member("Bot").pms.clear()
    game = restore(venue, file)
    assert votes(game) == {}
    assert "may be missing" in game.pms("Host")[-1]


def test_roles_that_were_waiting_go_to_the_hosts_and_not_to_the_players_again(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(setup=CARDS, cast=CAST, start=False)
    game.actors["Host"].pm("[spring]", "/start the game")
    venue.clock.sleep(30)
    venue.worker.step(poll=True)
    file = back_up(venue)
    game.settle()
    before = seen_by_players(game)
    game = restore(venue, file)
    assert seen_by_players(game) == before
    assert "To Elm: " in game.pms("Host")[-1] and "Your role is" in game.pms("Host")[-1]
    game.pm("Host", "/resume the game")
    assert game.deadline


def test_a_game_that_had_started_by_itself_waits_and_then_deals_the_same_roles(venue):
    game = venue.open(players=[], signups=5, autostart=True, setup=CARDS, start=False)
    file = back_up(venue)
    for name in FIVE:
        game.post(name, "/in, and gladly")
    roles, before = [seat.role for seat in game.game.seats], seen_by_players(game)
    game = restore(venue, file)
    assert game.game.state.status is Status.WAITING and seen_by_players(game) == before
    game.post("Elm", "/in, once more")
    game.pm("Host", "/start the game")
    assert [seat.role for seat in game.game.seats] == roles and all(roles)


def test_a_request_to_host_is_not_served_again(venue):
    venue.open_lobby()
    file = back_up(venue)
    assert "is open" in venue.request("Host", "/host summer, please", keys_for(venue.new_thread()))
    answers = len(venue.cast["Host"].inbox)
    restore(venue, file)
    assert venue.store.games() == [] and len(venue.cast["Host"].inbox) == answers


def test_a_backup_that_is_copied_into_place_by_hand_starts_paused_too_and_only_once(venue):
    venue.open()
    file, database = back_up(venue), venue.write_config().database
    venue.store.close()
    file.replace(database)
    venue.restart()
    game = Played(venue, "spring")
    game.settle()
    assert game.game.state.status is Status.PAUSED
    game.pm("Host", "/resume the game")
    venue.restart()
    game.settle()
    assert game.game.state.status is Status.RUNNING


def test_backups_made_while_the_database_is_written_are_whole_and_private(venue, tmp_path):
    game, stop = venue.open(), threading.Event()

    def write_in_pairs():
        while not stop.is_set():
            with venue.store.transaction():
                first = venue.store.scalar("select count(*) from pms")
                venue.store.note_pm("other", first)
                venue.store.note_pm("other", first + 1)

    before = venue.store.scalar("select count(*) from pms")
    writer = threading.Thread(target=write_in_pairs)
    writer.start()
    try:
        for number in range(3):
            assert forumhost("backup", tmp_path / f"{number}.db", "-c", venue.path).exit_code == 0
    finally:
        stop.set()
        writer.join()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "0.db", "1.db", "2.db"]
    for file in tmp_path.glob("*.db"):
        assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
        with closing(Store(file)) as backup:
            assert backup.scalar("pragma integrity_check") == "ok"
            assert (backup.scalar("select count(*) from pms") - before) % 2 == 0
            assert backup.game("spring").state == game.row.state


def test_a_restore_keeps_the_old_database_with_its_journal(venue):
    game = venue.open()
    file, database = back_up(venue), venue.write_config().database
    game.vote("Alder", "Elm")
    files = {path: path.read_bytes() for path in database.parent.glob(f"{database.name}*")}
    venue.store.close()
    for path, content in files.items():  # as a killed daemon leaves them
        path.write_bytes(content)
    forumhost("backup", "--restore", file, "-c", venue.path)
    [old] = database.parent.glob("*-replaced.db")
    with closing(Store(old)) as kept, closing(Store(database)) as restored:
        assert (len(kept.votes("spring")), len(restored.votes("spring"))) == (1, 0)


def test_mistakes_are_named_and_change_nothing(venue):
    game = venue.open()
    folder, database = venue.board.folder, venue.write_config().database
    file = back_up(venue)
    (folder / "half.db").write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with closing(sqlite3.connect(folder / "other.db")) as other:
        other.execute("create table recipes (name)")

    def refusal(*arguments):
        result = forumhost("backup", *arguments, "-c", venue.path)
        assert result.exit_code == 2
        return result.output

    assert "exists" in refusal(file) and "exists" in refusal(database)
    assert "nowhere" in refusal(folder / "nowhere" / "copy.db")
    for name in ("absent.db", "half.db", "other.db", "host.toml"):
        assert str(folder / name) in refusal("--restore", folder / name)
    with service.sole_use(database):
        assert "another forumhost is running" in refusal("--restore", file)
    venue.open("summer", start=False)
    assert "games.summer is newer" in refusal("--restore", file)
    assert game.game.state.status is Status.RUNNING and not list(folder.glob("*replaced*"))
