import logging
import signal
import stat

import pytest

from forumhost.clock import Clock
from forumhost.demo.actor import Actor
from tests.daemon.venue import FIVE, text_of
from tests.standins.server import PASSWORD


def member(desk, name):
    return Actor(desk.board.connect(name), desk.clock, desk.cast.bot)


def ask_to_start(desk):
    desk.type("run", "--once")
    member(desk, "Host").pm("[spring] The spring game of Mafia", "/start the game")
    desk.clock.sleep(10)


def role_cards(desk):
    inboxes = (member(desk, name).inbox for name in FIVE)
    return [sum("Your role is" in text_of(pm.html) for pm in inbox) for inbox in inboxes]


def test_once_does_all_that_is_due_and_never_twice(desk):
    ask_to_start(desk)
    assert desk.type("run", "--once").exit_code == 0
    assert desk.type("run", "--once").exit_code == 0
    assert role_cards(desk) == [1] * 5


def test_a_first_dry_run_prints_the_thread_and_leaves_no_trace(desk):
    result = desk.type("run", "--dry-run")
    assert result.exit_code == 0
    assert "--- would open the thread 'The spring game of Mafia'" in result.stdout
    assert desk.writes() == []
    assert list(desk.board.folder.glob("forumhost.db*")) == []


def test_a_dry_run_leaves_what_it_read_for_the_real_one(desk):
    ask_to_start(desk)
    before = desk.row
    assert desk.type("run", "--dry-run").stdout.count("Your role is") == 5
    assert desk.row == before
    assert role_cards(desk) == [0] * 5
    desk.type("run", "--once")
    assert role_cards(desk) == [1] * 5


def test_once_fails_while_the_forum_is_down_and_status_says_why(desk):
    desk.board.fault = lambda request: "down"
    result = desk.type("run", "--once")
    assert result.exit_code == 1
    assert "forums.main" in result.stderr
    assert "error 503" in desk.type("status").stdout


def test_one_games_mistake_does_not_stop_another(phpbb):
    phpbb.games = {"autumn": phpbb.games["spring"] | {"hosts": ["Nobody"]}} | phpbb.games
    result = phpbb.type("run", "--once")
    assert result.exit_code == 2
    assert "games.autumn: hosts: the forum has no member named 'Nobody'" in result.stderr
    assert phpbb.row.thread


def test_status_before_any_run(phpbb):
    result = phpbb.type("status")
    assert "Forum main: not reached yet" in result.stdout
    assert "Game spring: not opened yet" in result.stdout
    assert not phpbb.database.exists()


def test_status_shows_the_phase_but_no_role_and_asks_no_forum(phpbb):
    ask_to_start(phpbb)
    phpbb.type("run", "--once")
    phpbb.board.requests.clear()
    shown = phpbb.type("status").stdout
    assert phpbb.row.url in shown
    assert "Day 1. 5 of 5 alive" in shown
    assert "Deadline: Sun 17 Jan 2027" in shown  # the clock starts on the 15th, and a day is 48h
    assert not any(word in shown for word in ("goon", "vanilla", *FIVE))
    assert phpbb.board.requests == []


@pytest.mark.parametrize("fault", [None, "down", "hang up", "wrong password"])
def test_the_password_is_never_shown_or_stored(desk, caplog, fault):
    caplog.set_level(logging.DEBUG)
    if fault == "wrong password":
        (desk.board.folder / "password").write_text(f"{PASSWORD} staple")
    else:
        desk.board.fault = lambda request: fault if request.method == "POST" else None
    results = [desk.type(*command.split()) for command in ("check", "run --once", "status")]
    assert bool(results[1].exit_code) == bool(fault)
    stored = [file.read_bytes().decode("latin-1") for file in desk.board.folder.glob("*.db*")]
    seen = "".join([caplog.text, *(result.output for result in results), *stored])
    assert stored and "Forum main" in seen
    assert "horse" not in seen


@pytest.mark.parametrize("sign_in", ["user_key", "admin_key"])
def test_nor_is_a_key(make_desk, caplog, sign_in):
    caplog.set_level(logging.DEBUG)
    desk = make_desk("discourse", sign_in=sign_in)
    [(_, key)] = desk.board.keys
    accepted = desk.type("run", "--once")
    desk.board.keys.clear()
    refused = desk.type("run", "--once")
    assert (accepted.exit_code, refused.exit_code) == (0, 2)
    assert key not in caplog.text + accepted.output + refused.output


def test_the_log_names_no_role(phpbb, caplog):
    caplog.set_level(logging.INFO)
    ask_to_start(phpbb)
    phpbb.type("run", "--once")
    assert "spring: day 1" in caplog.text
    assert "goon" not in caplog.text


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_daemon_has_its_database_to_itself_and_stops_cleanly(make_desk, stop):
    desk = make_desk("discourse", Clock())
    daemon = desk.start_daemon()

    files = desk.board.folder.glob("forumhost.db*")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in files}
    assert modes.keys() >= {"forumhost.db", "forumhost.db-wal"}
    assert set(modes.values()) == {0o600}
    second = desk.type("run", "--once")
    assert second.exit_code == 2
    assert "another forumhost is running" in second.stderr
    assert desk.type("status").exit_code == 0

    daemon.send_signal(stop)
    assert daemon.wait(30) == 0
    assert not any(word in desk.log.read_text() for word in ("Traceback", "ERROR", "horse"))
    assert desk.type("run", "--once").exit_code == 0
    assert sum(not topic.private for topic in desk.board.site.topics.values()) == 1


def test_a_first_backup_makes_its_folder(phpbb, tmp_path):
    phpbb.type("run", "--once")
    assert phpbb.type("backup", tmp_path / "backups").exit_code == 0
    assert len(list((tmp_path / "backups").glob("forumhost-*.db"))) == 1
