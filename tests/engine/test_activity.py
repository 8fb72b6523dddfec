"""Tables open at noon on Friday, 1 January 2027."""

import pytest

from forumhost.play import Table

CAST = {
    "Ada": "town cop",
    "Bo": "mafia goon",
    "Cy": "mafia goon",
    **dict.fromkeys(["Diana", "Eve", "Flo", "Gus"], "town vanilla"),
}
HOUR = 3600


def game(start="", **options):
    return Table("mafia", CAST, start=start, options={"day": "10d", "weekends": "full", **options})


def hours_until_prod(table, name="Ada"):
    return next(h for h in range(1, 500) if "prod.player" in table.wait(HOUR).keys(name))


@pytest.mark.parametrize(
    ("weekends", "zone", "hours"),
    [
        ("full", "UTC", 24),
        ("half", "UTC", 12 + 24),
        ("free", "UTC", 12 + 48 + 12),
        ("free", "Pacific/Auckland", 47 + 24),  # it is 01:00 on Saturday there
    ],
)
def test_a_prod_follows_a_silence_in_which_weekends_count_as_set(weekends, zone, hours):
    assert hours_until_prod(game(prod_after="24h", weekends=weekends, timezone=zone)) == hours


def test_a_post_starts_the_silence_afresh_and_a_pm_does_not():
    table = game(prod_after="24h")
    table.wait(20 * HOUR)
    table.post("Ada", "Still here.")
    table.pm("Bo", "/role")
    assert hours_until_prod(table, "Bo") == 4 and hours_until_prod(table, "Ada") == 20


def test_nights_and_pauses_are_not_silence():
    table = game(prod_after="30h", day="20h", night="24h")
    table.pm("Host", "/pause")
    table.wait(100 * HOUR)
    table.pm("Host", "/resume")
    assert hours_until_prod(table) == 20 + 24 + 10


@pytest.mark.parametrize(
    ("when", "hours"),
    [("3 days", 72), ("for 36h, moving house", 36), ("until Monday", 84), ("to 2027-01-02", 36)],
)
def test_silence_counts_from_the_end_of_an_absence(when, hours):
    table = game(prod_after="24h")
    assert "away.noted" in table.post("Ada", f"/away {when}").keys("Host")
    assert hours_until_prod(table) == hours + 24


@pytest.mark.parametrize("when", ["a while", "15 days", "until 2026-12-25", "until 9999-12-31"])
def test_an_absence_with_no_sensible_end_is_refused(when):
    table = game(prod_after="24h")
    assert "command.refused" in table.pm("Ada", f"/away {when}").keys("Ada")
    assert hours_until_prod(table) == 24


def test_a_player_can_return_early():
    table = game(prod_after="24h")
    table.pm("Ada", "/away 9 days")
    table.pm("Ada", "/return")
    assert hours_until_prod(table) == 24


def all_post_but(table, silent):
    for name in set(CAST) - {silent}:
        table.post(name, "Present.")


def test_an_unanswered_prod_goes_to_the_hosts_who_choose():
    table = game(prod_after="24h", replace_after="12h")
    table.post("Hal", "/backup")
    table.wait(24 * HOUR)
    all_post_but(table, "Bo")
    told = table.wait(12 * HOUR).text("Host")
    assert "Bo has not posted" in told and "Backups: Hal" in told and "Bo" in table.alive


def test_a_backup_can_be_brought_in_with_no_host_s_word():
    table = game(prod_after="24h", replace_after="12h", auto_replace=True)
    table.post("Hal", "/backup")
    table.wait(24 * HOUR)
    all_post_but(table, "Bo")
    table.wait(12 * HOUR)
    assert table.game.seats[1].name == "Hal" and hours_until_prod(table, "Hal") == 24


def test_a_newcomer_gets_the_role_and_history_in_one_pm():
    table = game("night 1")
    table.pm("Ada", "/check Bo")
    result = table.next().text("Ada")
    table.post("Hal", "/backup")
    assert "replace.wanted" in table.pm("Ada", "/out").keys("Host")
    told = table.pm("Host", "/replace Ada")
    assert len(told.to("Hal")) == 1 and "cop" in told.text("Hal") and result in told.text("Hal")
    assert table.game.state.crowd.backups == []


def test_the_leaver_is_cut_off_from_the_chat_and_the_newcomer_let_in():
    table = game()
    table.pm("Host", "/replace Bo with Hal")
    told = table.pm("Cy", "/chat Welcome aboard")
    assert "Welcome aboard" in told.text("Hal") and not told.to("Bo")
    assert not table.pm("Bo", "Let me back in", chat="mafia").to("Cy")


def test_a_second_head_shares_the_seat_and_its_pms():
    table = game()
    assert "cop" in table.pm("Host", "/hydra Ada with Hal").text("Hal")
    assert table.pm("Hal", "/role").text("Ada")


def test_the_dead_talk_with_admitted_spectators_and_no_living_player_hears():
    table = game(dead_chat=True)
    assert "crowd.asks" in table.post("Hal", "/spectate").keys("Host")
    table.pm("Host", "/modkill Bo")
    assert not table.pm("Bo", "/chat Cy was with me").to("Hal")
    table.pm("Host", "/admit Hal")
    told = table.pm("Hal", "/chat Who was it?")
    assert {user.name for m in told.messages for user in m.readers} == {"Bo", "Hal", "Host"}


def test_the_dead_who_play_on_are_kept_out_of_that_chat():
    options = {"voting": "nominations", "dead_chat": True}
    table = Table("manual", list(CAST), options=options)
    table.pm("Host", "/modkill Bo")
    assert table.game.chat("dead") is None


@pytest.mark.parametrize(
    "spoiling",
    [
        ["/admit Hal"],
        ["/admit Hal", "/remove Hal"],
        ["/spoiled Hal"],
        ["/replace Bo with Hal", "/replace Hal with Ivy"],
        ["/replace Bo with Hal", "/modkill Hal"],
    ],
)
def test_nobody_who_has_seen_spoilers_can_replace_in(spoiling):
    table = game(dead_chat=True)
    table.post("Hal", "/backup")
    for command in spoiling:
        table.pm("Host", command)
    table.post("Hal", "/backup")
    for command in ("/replace Ada", "/replace Ada with Hal", "/hydra Ada with Hal"):
        assert not table.pm("Host", command).to("Hal")
    assert [user.name for user in table.game.seats[0].users] == ["Ada"]


@pytest.mark.parametrize(("hours_left", "flagged"), [(3, True), (0.5, False)])
def test_post_51_is_flagged_unless_the_cap_has_been_lifted(hours_left, flagged):
    table = game(day="48h", post_cap=50)
    for _ in range(50):
        assert not table.post("Ada", "One more thought.").to("Host")
    table.wait((48 - hours_left) * HOUR)
    told = table.post("Ada", "**Vote: Bo**")
    assert [("posts.over_cap" in told.keys(who)) for who in ("Ada", "Host")] == [flagged] * 2
    assert len(table.game.state.ballot.votes) == 1


def test_those_short_of_the_minimum_are_reminded_and_then_reported():
    table = game(day="48h", post_minimum=1, reminders=["2h"])
    for name in ("Ada", "Bo", "Cy", "Diana"):
        table.post(name, "Present.")
    table.pm("Gus", "/away 1 day")
    told = table.wait(46 * HOUR)
    assert [name for name in CAST if "posts.too_few" in told.keys(name)] == ["Eve", "Flo"]
    table.post("Eve", "Sorry, I am here.")
    assert "in day 1: Flo (0)." in table.next().text("Host")


@pytest.mark.parametrize("talk", ["out of ideas", "Out for today.", "away with him", "away 2 days"])
def test_talk_with_no_slash_gives_up_no_seat_and_announces_no_absence(talk):
    table = game(auto_replace=True)
    table.post("Hal", "/backup")
    assert table.pm("Ada", talk).keys("Ada") == ["talk.passed_on"]


def test_talk_with_no_slash_is_not_sent_to_a_neighbour():
    table = game(voting="nominations")
    assert not table.pm("Ada", "Neighbour Bo is lying, I think").to("Bo")


def test_the_lines_below_a_short_command_are_no_part_of_it():
    table = game("night 1")
    table.pm("Ada", "cancel\ncheck Bo")
    table.pm("Host", "/replace Bo with Hal\n" + "He has exams, and asked me last week. " * 9)
    assert [order.text for order in table.game.state.orders] == ["/check Bo"]
    assert "Hal" in table.alive


@pytest.mark.parametrize(("who", "command"), [("Ada", "/out"), ("Host", "/remove Ada")])
def test_one_head_leaves_a_hydra_to_the_other(who, command):
    table = game(auto_replace=True)
    table.post("Ivy", "/backup")
    table.pm("Host", "/hydra Ada with Hal")
    table.pm(who, command)
    told = table.pm("Hal", "/role")
    assert "cop" in told.text("Hal") and not told.to("Ada") and table.alive[0] == "Hal"


def test_a_backup_is_not_spent_on_a_dead_seat():
    table = game(auto_replace=True)
    table.post("Hal", "/backup")
    table.pm("Host", "/modkill Eve")
    assert not table.pm("Eve", "/out, and thanks for the game").to("Hal")


def test_time_spent_dead_is_not_silence():
    table = game(prod_after="24h")
    table.pm("Host", "/modkill Ada")
    table.wait(100 * HOUR)
    table.pm("Host", "/revive Ada")
    assert hours_until_prod(table) == 24


def test_writing_under_a_chat_s_title_does_not_show_whether_there_is_one():
    table = game()
    answers = [table.pm("Ada", "Anyone here?", chat=chat) for chat in ("mafia", "masons")]
    assert answers[0].text("Ada") == answers[1].text("Ada") and not answers[0].to("Bo")
    assert "chat.outsider" in answers[0].keys("Host")


def test_a_post_full_of_bad_votes_gets_a_short_answer():
    votes = "\n\n".join(f"**Vote: Zed{number % 40}**" for number in range(150))
    assert game().post("Ada", votes).keys("Ada").count("vote.not_counted") == 10
