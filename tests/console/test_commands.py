"""`forumhost run`, `console` and `demo`, as they are typed."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from forumhost import plugins
from forumhost.demo.sitting import Sitting
from forumhost.errors import UserError
from tests.cli.desk import forumhost


@contextmanager
def running(*arguments, until):
    """Gives the first line of its output that holds `until`."""
    command = [sys.executable, "-c", "from forumhost.cli import main; main()", *arguments]
    environment = os.environ | {"BROWSER": "true"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            yield next(line for line in process.stdout if until in line)
        finally:
            process.terminate()
    assert process.returncode == 0


def get(url):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, timeout=30)


def console(venue, *more):
    return forumhost("console", "-c", venue.path, *more)


def listen_on(venue, port):
    venue.path.write_text(f'{venue.path.read_text()}\n[console]\nlisten = "127.0.0.1:{port}"\n')


def test_the_daemon_serves_the_console_and_the_shell_gives_links_to_it(game, venue):
    listen_on(venue, 0)
    assert "start `forumhost run` first" in console(venue).output
    with running("run", "-c", str(venue.path), until="the console is at") as line:
        assert "/login/" not in line  # logs are kept and shared
        link, players_page = re.findall(r"http://\S+", console(venue).output)
        assert "every game here" in get(link).text
        assert "The spring game of Mafia" in get(players_page).text
        [own] = re.findall(r"http://\S+", console(venue, "--host", "host").output)
        assert "Welcome, Host" in get(own).text
        assert "unknown host 'Alder'" in console(venue, "--host", "Alder").output
        console(venue, "--revoke")
        assert get(link).status_code == 401
    assert console(venue).exit_code == 2


def test_games_go_on_if_the_port_is_taken(game, venue):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listen_on(venue, taken.getsockname()[1])
        with running("run", "-c", str(venue.path), until="going on without it") as line:
            assert "cannot listen on 127.0.0.1" in line
            assert console(venue).exit_code == 2


def test_demo_play_prints_its_address():
    with running("demo", "--play", "council", until="http://") as line:
        assert "<option selected>council</option>" in get(line.split()[-1]).text


def test_the_plain_demo_tells_a_game_from_start_to_end():
    output = forumhost("demo").output
    landmarks = ("Your role is", "Day 1", "Vote: ", "final count", "The game is over")
    places = [output.index(landmark) for landmark in landmarks]
    assert places == sorted(places)


@pytest.mark.parametrize("variant", plugins.variant_names())
def test_a_person_who_only_skips_is_never_stuck(tmp_path, variant):
    sitting = Sitting(tmp_path, variant, "Alder", hosting=False, seed=0)
    for _ in range(2):
        serial = sitting.troupe.game.state.timer.serial
        sitting.skip()
        assert sitting.troupe.game.state.timer.serial > serial
    assert [post for post in sitting.posts if post.author == sitting.me.user] == []
    assert sitting.troupe.row.fault == ""


@pytest.mark.parametrize("name", ["", "forumhost", "Host", "x" * 31, "a\x07"])
def test_a_name_that_will_not_do_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="name"):
        Sitting(tmp_path, "council", name, hosting=False)
