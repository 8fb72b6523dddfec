"""Hosting with no shell: every step here is a post or a PM."""

import pytest

from forumhost.demo.stage import NAMES
from forumhost.engine.state import Status
from tests.daemon.venue import FIVE, Played

CLOSED_SETUP = """
[seats]
"mafia goon" = 2
"mafia roleblocker" = 1
"town cop" = 1
"town night nurse" = 1
"town vanilla" = 8

[roles."night nurse"]
abilities = [{ use = "protect", command = "tend", shots = 2 }]
"""
HOUR = 3600


@pytest.fixture
def lobby(venue):
    venue.open_lobby()
    return venue


def keys_for(thread, *more):
    return "\n".join(['variant = "manual"', f'thread = "{thread.url}"', "signups = 5", *more])


def test_a_closed_setup_goes_from_an_empty_thread_to_its_end(over_http, monkeypatch):
    monkeypatch.setattr("forumhost.daemon.opening.new_seed", lambda: "5e" * 32)
    venue, players = over_http, NAMES[:13]
    venue.open_lobby()
    thread = venue.new_thread()
    keys = f'variant = "mafia"\nthread = "{thread.url}"\nsignups = 13\nprod_after = "12h"'
    assert "is open" in venue.request("Host", "/host spring, please", keys + '\nweekends = "full"')
    assert "now has the setup" in venue.request("Host", "/setup spring, please", CLOSED_SETUP)
    game = Played(venue, "spring")

    for name in players:
        game.post(name, "/in, and I can hardly wait")
    game.post("Sage", "/backup, if you need one")
    game.wait(2 * HOUR)
    assert any("13 of 13" in post and "Backups: Sage" in post for post in game.bot_posts())
    game.pm("Host", "/start the game")
    for name in players:
        game.pm(name, "/confirm my role")
    assert str(game.game.phase) == "day 1"
    assert not any("nurse" in post for post in game.bot_posts())

    leaver = next(seat.name for seat in game.game.seats if seat.role == "goon")
    game.wait(6 * HOUR)
    for name in set(players) - {leaver}:
        game.post(name, f"{name} here, reading along with interest.")
    game.wait(7 * HOUR)
    assert [name for name in players if "prod" in game.pms(name)[-1]] == [leaver]
    game.pm("Host", f"/replace {leaver} please")
    assert any("mafia goon" in pm for pm in game.pms("Sage"))
    heard = game.pms(leaver)

    victim = next(seat.name for seat in game.game.seats if seat.role == "vanilla")
    game.pm("Host", f"/modkill {victim}")
    game.pm("Host", "/rollback day 1")
    assert f"To the thread: {victim} was removed" in game.pms("Host")[-1]
    game.pm("Host", "/rollback day 1 confirm")
    assert game.dead == [] and "back to the start of day 1" in game.bot_posts()[-1]

    game.play_out()
    assert game.game.state.status is Status.OVER and "night nurse" in game.bot_posts()[-1]
    assert game.pms(leaver) == heard and venue.store.failed("spring") == []


def test_a_game_under_way_is_adopted_by_pm(lobby):
    thread = lobby.new_thread()
    for name in FIVE:
        lobby.cast[name].post(thread.place, "/vote Birch" if name == "Alder" else "Hello")
    lobby.clock.sleep(60)
    keys = f'variant = "manual"\nthread = "{thread.url}"\nplayers = {list(FIVE)}\n'
    lobby.request("Host", "/host spring", keys + 'adopt = { phase = "day 2", from_post = 2 }')
    game = Played(lobby, "spring")
    assert str(game.game.phase) == "day 2" and len(game.game.state.ballot.votes) == 1


def test_a_game_opened_by_pm_outlasts_a_restart_and_a_change_keeps_its_sign_ups(lobby):
    lobby.request("Host", "/host spring", keys_for(lobby.new_thread()))
    lobby.restart()
    game = Played(lobby, "spring")
    game.post("Alder", "/in")
    lobby.cast["Birch"]
    lobby.request("Host", "/host spring", 'players = ["Birch"]\nday = "72h"')
    assert [seat.name for seat in game.game.seats] == ["Birch", "Alder"]
    assert game.game.options.day == "72h"


@pytest.mark.parametrize(
    ("sender", "author", "extra", "reason"),
    [
        ("Alder", "Alder", "", "not listed as a host"),
        ("Host", "Alder", "", "one that you opened"),
        ("Host", "Host", "dya = '1h'", "did you mean 'day'"),
        ("Host", "Host", "day = “1h”", "curly quotes"),
        ("Host", "Host", "forum = 'main'", "cannot be sent by PM"),
        ("Host", "Host", "players = ['Nobody']", "no member named"),
    ],
)
def test_a_request_is_refused_with_its_reason(lobby, sender, author, extra, reason):
    keys = keys_for(lobby.new_thread(author), extra)
    assert reason in lobby.request(sender, "/host spring", keys) and lobby.store.games() == []


def test_a_thread_outside_the_listed_categories_is_refused(venue):
    venue.open_lobby(categories=["elsewhere"])
    assert "in category" in venue.request("Host", "/host spring", keys_for(venue.new_thread()))


def test_a_setup_sent_by_pm_cannot_name_a_file(lobby):
    (lobby.path.parent / "theirs.toml").write_text(CLOSED_SETUP)
    keys = keys_for(lobby.new_thread(), f"setup = '{lobby.path.parent}/theirs.toml'")
    keys = keys.replace("manual", "mafia").replace("signups = 5", "signups = 13")
    assert "not accepted" in lobby.request("Host", "/host spring", keys)


def test_only_its_hosts_can_change_a_game_and_each_may_open_only_so_many(venue):
    venue.open_lobby(hosts=["Host", "Alder"], games_per_host=1)
    venue.request("Host", "/host spring", keys_for(venue.new_thread()))
    assert "is taken" in venue.request("Alder", "/host spring", "hosts = ['Alder']")
    assert "1 unfinished" in venue.request("Host", "/host autumn", keys_for(venue.new_thread()))


def test_the_list_is_posted_afresh_once_it_can_no_longer_be_edited(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = venue.open(players=[], signups=5, start=False)
    game.wait(40 * 24 * HOUR)
    game.post("Alder", "/in, and I can hardly wait")
    game.wait(2 * HOUR)
    game.wait(60)
    assert ["1 of 5" in post for post in game.bot_posts()] == [False, True]


def test_a_player_s_word_to_the_host_does_not_swallow_their_commands(lobby):
    game = lobby.open()
    game.pm("Alder", "/host, is this the right place?", "/away 3 days")
    assert game.game.seats[0].activity.away_until


def test_a_member_s_name_may_be_followed_by_courtesies(venue):
    game = venue.open()
    venue.cast["Sage"]
    game.pm("Host", "/replace Alder with @Sage please, and thanks")
    assert game.game.seats[0].name == "Sage"


def test_after_a_redeal_the_old_team_hears_nothing_of_the_new(over_http, monkeypatch):
    monkeypatch.setattr("forumhost.daemon.opening.new_seed", lambda: "5e" * 32)
    game = over_http.open(players=NAMES[:9], variant="mafia", setup="cop9", confirmation="48h")
    old = {seat.name for seat in game.game.seats if seat.team == "mafia"}
    game.pm("Host", "/redeal please")
    new = {seat.name for seat in game.game.seats if seat.team == "mafia"}
    game.pm(min(new), "/chat We are the new team")
    game.wait(HOUR)
    heard = {name for name in NAMES[:9] if "the new team" in "".join(game.pms(name))}
    assert old - new and new - {min(new)} <= heard <= new


def test_a_host_is_told_that_a_command_beside_a_request_was_not_run(venue):
    game = venue.open()
    deadline = game.deadline
    game.pm("Host", "/console please", "/extend 2h")
    assert "No other command" in game.pms("Host")[-1] and game.deadline == deadline
