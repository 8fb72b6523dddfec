"""Forum time decides, whenever the daemon happens to look."""

import pytest

from forumhost.markup import plain
from forumhost.text import Time

HOUR = 3600


@pytest.mark.parametrize("ahead_by", [0, 400, -400])
def test_a_vote_counts_if_its_forum_time_is_before_the_deadline(over_http, ahead_by):
    over_http.board.ahead_by = ahead_by
    game = over_http.open(night_talk=True)
    game.sleep_until(game.deadline - 8)
    game.vote("Alder", "Elm", settle=False)
    game.sleep_until(game.deadline + 3)
    game.vote("Birch", "Cedar", settle=False)
    game.vote("Dahlia", "Cedar")
    assert game.dead == ["Elm"]
    assert "not counted" in game.pms("Birch")[-1]


def test_after_an_outage_the_day_ends_as_it_stood_and_the_night_gets_its_full_length(venue):
    game = venue.open()
    game.vote("Alder", "Elm", settle=False)
    game.sleep_until(game.deadline + 200 * HOUR)
    game.vote("Birch", "Cedar", settle=False)
    game.vote("Dahlia", "Cedar", settle=False)
    venue.restart()
    game.settle()
    assert (str(game.game.phase), game.dead) == ("night 1", ["Elm"])
    assert game.deadline - venue.board.now() == pytest.approx(24 * HOUR, abs=70)
    assert plain(Time(game.deadline)) in game.bot_posts()[-1]
    assert not any("Reminder" in post for post in game.bot_posts())


def test_a_forum_that_is_down_over_several_deadlines_costs_each_game_one_phase_only(over_http):
    by_night = over_http.open("summer", reminders=[])
    by_night.reach_deadline()
    by_day = over_http.open("spring", reminders=[])
    by_day.vote("Alder", "Elm", settle=False)
    over_http.board.fault = lambda request: "down"
    for _ in range(14):
        over_http.clock.sleep(12 * HOUR)
        over_http.worker.step()
    over_http.board.fault = lambda request: None
    over_http.board.expire_logins()
    by_day.settle()
    assert (str(by_day.game.phase), by_day.dead, by_day.is_locked()) == ("night 1", ["Elm"], True)
    assert (str(by_night.game.phase), by_night.is_locked()) == ("day 2", False)
    for game, hours in ((by_day, 24), (by_night, 48)):
        assert game.deadline - game.posts()[-1].time == pytest.approx(hours * HOUR, abs=70)


@pytest.mark.parametrize("jump", [400, -400])
def test_a_machine_clock_that_is_reset_in_play_moves_no_deadline(over_http, jump):
    game = over_http.open(reminders=[])
    deadline, true_time = game.deadline, over_http.clock.now
    game.sleep_until(deadline - 200)
    over_http.board.ahead_by = -jump
    over_http.clock.now = lambda: true_time() + jump
    over_http.restart()
    game.vote("Alder", "Elm")
    assert game.deadline == deadline
    game.sleep_until(deadline)
    game.settle()
    assert game.dead == ["Elm"]


def test_a_vote_before_a_late_dawn_does_not_count(venue):
    game = venue.open(night_talk=True)
    game.pm("Host", "/end the day")
    game.sleep_until(game.deadline + HOUR)
    game.vote("Alder", "Elm")
    assert str(game.game.phase) == "day 2" and game.game.state.ballot.votes == []


def test_a_hammer_is_final_though_an_unvote_is_read_with_it(venue):
    game = venue.open()
    for voter in ("Alder", "Birch", "Cedar"):
        game.vote(voter, "Elm", settle=False)
    game.post("Cedar", "/unvote, I was wrong")
    assert game.dead == ["Elm"]


def test_a_forum_s_own_timer_locks_the_thread_while_the_daemon_is_down(make_venue):
    game = make_venue("discourse").open()
    game.sleep_until(game.deadline - 1)
    assert not game.is_locked()
    game.sleep_until(game.deadline + 1)
    assert game.is_locked()


def test_the_thread_locks_at_dusk_and_unlocks_at_dawn(over_http):
    game = over_http.open(reminders=[])
    game.reach_deadline()
    assert game.is_locked()
    game.reach_deadline()
    assert not game.is_locked() and str(game.game.phase) == "day 2"


def test_a_count_says_how_far_it_had_read(venue):
    game = venue.open()
    game.vote("Alder", "Elm")
    asked = game.actors["Birch"].post(game.row.thread, "/count the votes, please")
    post = venue.worker.forum.post

    def vote_first(thread, draft):
        venue.worker.forum.post = post
        game.vote("Cedar", "Elm", settle=False)
        return post(thread, draft)

    venue.worker.forum.post = vote_first
    game.settle()
    number = next(post.number for post in game.posts() if post.id == asked.id)
    assert f"as of post {number}" in game.bot_posts()[-1] and "Elm (1)" in game.bot_posts()[-1]
    game.post("Birch", "/count them again")
    assert "Elm (2): Alder, Cedar" in game.bot_posts()[-1]


def test_a_post_that_appears_late_goes_to_the_hosts(venue):
    game = venue.open()
    venue.clock.sleep(HOUR)
    game.vote("Alder", "Elm")
    venue.board.ahead_by = -600
    game.vote("Birch", "Elm", settle=False)
    venue.board.ahead_by = 0
    game.settle()
    assert len(game.game.state.ballot.votes) == 1
    assert all("not counted" in game.pms(name)[-1] for name in ("Host", "Birch"))


def test_polls_quicken_near_a_hammer(venue):
    game = venue.open()
    game.vote("Alder", "Elm")
    assert venue.worker.step(poll=True) == 60
    game.vote("Birch", "Elm")
    assert venue.worker.step(poll=True) == 5


def test_a_rollback_past_a_timer_s_lock_reopens_the_thread_and_sets_the_timer_anew(make_venue):
    venue = make_venue("discourse")
    game = venue.open(reminders=[])
    game.reach_deadline()
    game.pm("Host", "/rollback day 1")
    venue.restart()
    game.pm("Host", "/rollback day 1 confirm")
    game.sleep_until(game.deadline - 1)
    assert str(game.game.phase) == "day 1" and not game.is_locked()
    game.sleep_until(game.deadline + 1)
    assert game.is_locked()


@pytest.mark.parametrize("command", ["/pause the game", "/extend 3h"])
def test_a_timer_that_fires_before_a_host_s_command_is_read_is_undone(make_venue, command):
    venue = make_venue("discourse")
    game = venue.open(reminders=[])
    deadline = game.deadline
    game.sleep_until(deadline - 10)
    game.actors["Host"].pm(game.subject, command)
    game.sleep_until(deadline + HOUR)
    venue.restart()
    game.settle()
    game.settle()
    assert str(game.game.phase) == "day 1" and not game.is_locked()
