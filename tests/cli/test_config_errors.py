"""A mistake in host.toml exits 2 with one message that names the file and the key."""

import pytest

from tests.cli.desk import forumhost

SOUND = """
[forums.home]
kind = "phpbb"
url = "http://127.0.0.1:9"
username = "Bot"
password = { env = "BOT_PASSWORD" }

[games.spring]
variant = "mafia"
category = 2
hosts = ["Host"]
players = ["Ada", "Bo", "Cy", "Di", "Eve"]
day = "48h"
"""
GAME, FORUM = "games.spring: ", "forums.home: "
MISTAKES = [
    ("[games.", "[game.", "unknown key 'game'; did you mean 'games'?"),
    ("username", "user_name", FORUM + "unknown key 'user_name'; did you mean 'username'?"),
    ('username = "Bot"', "", FORUM + "the key 'username' is missing"),
    ('"phpbb"', '"phbb"', FORUM + "kind: unknown forum kind 'phbb'; did you mean 'phpbb'?"),
    ("http://", "", FORUM + "url must be the forum's address"),
    ("http://", "http://Bot:hunter2@", FORUM + "url must be the forum's address"),
    ('{ env = "BOT_PASSWORD" }', '"hunter2"', FORUM + "password: keep secrets out of this file"),
    ("players", "player", GAME + "unknown key 'player'; did you mean 'players'?"),
    ("day =", "time_zone =", GAME + "unknown key 'time_zone'; did you mean 'timezone'?"),
    ('"mafia"', '"mafai"', GAME + "variant: unknown variant 'mafai'; did you mean 'mafia'?"),
    ('"48h"', '"soon"', GAME + "day: 'soon' is not a length of time"),
    ('"48h"', "48", GAME + "day: Expected text in quotes"),
    ('day = "48h"', 'tie = "coin"', GAME + "tie: 'coin' is not one of"),
    ('day = "48h"', 'forum = "hom"', GAME + "unknown forum 'hom'; did you mean 'home'?"),
    ("category = 2", "", GAME + "give either 'thread'"),
    ('"Eve"', '"host"', GAME + "'host' is listed twice"),
    ('"48h"', "“48h”", "line 13"),
]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("BOT_PASSWORD", "hunter2")
    return tmp_path / "host.toml"


def refusal(command, path):
    result = forumhost(command, "-c", path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Error: {path}: ")
    assert result.stderr.count("\n") == 1
    assert "hunter2" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(("right", "wrong", "message"), MISTAKES)
def test_a_mistake_is_named(path, right, wrong, message):
    path.write_text(SOUND.replace(right, wrong), encoding="utf-8")
    assert message in refusal("status", path)


@pytest.mark.parametrize("command", ["check", "run", "status"])
def test_every_command_refuses_it_and_makes_no_database(path, command):
    assert "`forumhost init` writes one" in refusal(command, path)
    path.write_text(SOUND.replace("players", "player"))
    assert "did you mean 'players'?" in refusal(command, path)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("command", ["check", "run"])
def test_a_missing_secret_is_named_before_any_request(phpbb, monkeypatch, command):
    monkeypatch.delenv("BOT_PASSWORD", raising=False)
    phpbb.forum_keys["password"] = {"env": "BOT_PASSWORD"}
    phpbb.save()
    assert "password: the environment variable BOT_PASSWORD" in refusal(command, phpbb.path)
    assert phpbb.board.requests == []


def test_a_file_saved_by_notepad_is_read(path):
    path.write_text(SOUND, encoding="utf-8-sig", newline="\r\n")
    assert "Game spring: not opened yet" in forumhost("status", "-c", path).stdout
