import stat

import pytest

from forumhost.daemon.config import read_config
from tests.cli.desk import forumhost
from tests.standins.server import PASSWORD

ANSWERS = {
    "kind": "phpbb",
    "url": "https://forum.example.org",
    "username": "Bot",
    "password": PASSWORD,
    "title": "Spring Mafia",
    "variant": "mafia",
    "place": "https://forum.example.org/viewtopic.php?t=7",
    "hosts": "Host",
    "players": "Alder, @Birch ,Cedar,Dahlia, Elm,",
    "timezone": "",
    "day": "",
    "night": "",
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "host.toml"


def init(path, **changes):
    return forumhost("init", "-c", path, answers=(ANSWERS | changes).values())


def test_what_init_writes_passes_check_and_runs(desk):
    board = desk.board
    assert init(desk.path, kind=board.kind, url=board.url, place=board.category).exit_code == 0
    assert forumhost("check", "-c", desk.path).exit_code == 0
    assert forumhost("run", "--once", "-c", desk.path).exit_code == 0
    assert "5 of 5 alive" in forumhost("status", "-c", desk.path).stdout


def test_the_answers_become_the_config(path):
    init(path, timezone="Europe/Paris", day="20:00")
    game = read_config(path).games["spring-mafia"]
    assert game.keys.players == ["Alder", "Birch", "Cedar", "Dahlia", "Elm"]
    assert game.keys.thread == ANSWERS["place"]
    assert (game.options.timezone, game.options.day) == ("Europe/Paris", "20:00")
    assert game.options.night == "24h"


def test_a_number_of_players_opens_sign_ups(path):
    init(path, players="9")
    assert read_config(path).games["spring-mafia"].options.signups == 9


def test_the_password_goes_only_to_a_private_file(path):
    result = init(path)
    assert PASSWORD not in result.output + path.read_text()
    assert read_config(path).forums["main"].account.password.reveal() == PASSWORD
    assert stat.S_IMODE(path.with_suffix(".secret").stat().st_mode) == 0o600


def test_any_title_stays_text(path):
    title = '狼人 "]\\ # \\n'
    assert init(path, title=title).exit_code == 0
    assert [game.keys.title for game in read_config(path).games.values()] == [title]


@pytest.mark.parametrize(
    ("question", "wrong", "right", "hint"),
    [
        ("url", "forum.example.org", ANSWERS["url"], "with its https://"),
        ("place", "the games forum", "2", "with its https://"),
        ("timezone", "Europe/Londn", "Europe/London", "did you mean 'Europe/London'?"),
        ("day", "two days", "2d", "'two days' is not a length of time"),
    ],
)
def test_a_wrong_answer_is_asked_again(path, question, wrong, right, hint):
    result = init(path, **{question: f"{wrong}\n{right}"})
    assert result.exit_code == 0
    assert hint in result.output


def test_answers_that_make_no_game_are_kept_for_editing(path):
    result = init(path, players="Alder, Birch, Cedar, alder")
    assert result.exit_code == 2
    assert "'alder' is listed twice" in result.stderr
    assert "Birch" in path.read_text()


@pytest.mark.parametrize("name", ["host.toml", "host.secret"])
def test_nothing_is_overwritten(path, name):
    path.with_name(name).write_text("precious")
    result = init(path)
    assert result.exit_code == 2
    assert f"{name}: exists already" in result.stderr
    assert [file.read_text() for file in path.parent.iterdir()] == ["precious"]


def test_giving_up_leaves_no_file(path):
    assert forumhost("init", "-c", path, answers=list(ANSWERS.values())[:5]).exit_code == 1
    assert list(path.parent.iterdir()) == []
