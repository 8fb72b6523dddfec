"""The day's vote, the order of phases, and what a host does."""

import pytest

from forumhost.play import Table
from tests.variants.mastermind.village import Village

VOTERS = ["Una", "Vic", "Kim", "Xan", "Yul", "Zed", "Ada"]  # of 12, with Ada


def test_the_phases_come_in_order_with_their_own_lengths():
    game = Table("mastermind", 24, options={"setup_length": "30h", "event_length": "3h"})
    course = []
    for _ in range(5):
        phase, began = game.phase, game.time
        game.next()
        course.append((phase, (game.time - began) / 3600))
    assert course == [
        ("setup", 30),
        ("night 1", 24),
        ("day 1", 48),
        ("event 1", 3),
        ("night 2", 24),
    ]


def test_only_a_majority_of_the_living_lynches_and_the_flip_hides_the_cult():
    game = Village("day 1", Ada="seer, cultist")
    game.do(**dict.fromkeys(VOTERS[:6], "/vote Ada"))
    game.night()
    assert game.victims == []
    assert "They were: seer." in game.lynch("Ada").text("thread")


def test_half_abstaining_ends_the_day():
    game = Village("day 1", Ada="villager")
    game.do(**dict.fromkeys(VOTERS[:5], "/vote no elimination"))
    assert game.phase == "day 1"
    game.do(Zed="/vote no elimination")
    assert (game.phase, game.dead) == ("event 1", [])


def test_she_has_no_vote_and_is_no_target_and_the_host_hears_of_her_posts():
    game = Village("day 1")
    told = game.post("Mind", "/vote Una")
    assert "may not post" in told.text("Host") and "no vote" in told.text("Mind")
    game.refusal("Una", "/vote Mind")
    assert game.game.state.ballot.votes == []
    game.until("night")
    game.refusal("Wolf", "/kill Mind")


def test_she_is_never_prodded_for_keeping_silent():
    game = Village("day 1", options={"prod_after": "12h", "post_minimum": 1, "reminders": ["2h"]})
    told = game.next()
    assert {"prod.player", "posts.too_few"} <= {*told.keys("Una")}
    assert told.to("Mind") == []


def test_an_early_dawn_waits_for_both_a_role_and_a_player_power():
    game = Village(Ada="seer", options={"early_dawn": True})
    game.empower("Ada")
    game.do(Wolf="/kill Una", Ada="/see Vic")
    assert game.phase == "night 1"
    game.do(Ada="/elect Ada")
    assert game.phase == "day 1"


def test_a_modkill_takes_nobody_along_but_leaves_a_wolf():
    game = Village("day 1", Ada="traitor", Bo="lover", Wolf="wolf, lover")
    game.pm("Host", "/modkill Wolf")
    assert (game.dead, game.role("Ada")) == (["Wolf"], "wolf")


def test_a_kill_by_day_waits_for_a_host_who_approves_results():
    game = Village("day 1", Ada="hunter, 4 leadership", options={"approve_results": True})
    assert "They were" not in game.do(Ada="/lead 4 Una").text("thread")
    assert "Una was shot dead" in game.pm("Host", "/approve").text("thread")


def test_a_host_mends_a_role_and_the_player_keeps_the_rest():
    game = Village("day 1", Ada="seer, cultist, 2 fear")
    assert "not accepted" in game.pm("Host", "/setrole Ada mastermind").text("Host")
    told = game.pm("Host", "/setrole Ada traitor")
    assert "Members: Ada, Wolf" in told.text("Ada") and "You are a cultist" in game.card("Ada")
    assert game.marks("Ada") == (0, 2, 0)


def test_no_role_can_be_mended_before_she_has_chosen():
    assert "no roles until" in Table("mastermind", 11).pm("Host", "/setrole P1 seer").text("Host")


def test_a_host_sets_the_uses_left():
    game = Village(Ada="hunter, gunner")
    assert "kill, lead 4, shoot" in game.pm("Host", "/shots Ada 1 bite").text("Host")
    game.pm("Host", "/shots Ada 2 kill\n/shots Ada 0 shoot")
    game.night(Ada="/kill Una")
    game.refusal("Ada", "/shoot Xan")
    game.night(Ada="/kill Vic")
    game.until("night")
    game.refusal("Ada", "/kill Xan")


@pytest.mark.parametrize(
    ("dead", "living", "joins"),
    [("seer", "seer", True), ("vengeful ghost", "seer", False), ("seer", "priest", False)],
)
def test_only_those_who_are_dead_for_good_join_the_chat_of_the_dead(dead, living, joins):
    game = Village("day 1", Ada=dead, Bo=living, options={"dead_chat": True})
    assert ("chat.members" in game.lynch("Ada").keys("Ada")) == joins


def test_a_substitute_for_her_learns_the_plot_and_every_role():
    game = Table("mastermind", 11, options={"cast": {"P1": "mastermind"}, "scheme": "Turmoil"})
    game.next()
    told = game.pm("Host", "/replace P1 with Newt").text("Newt")
    assert "The scheme is Turmoil" in told and f"P2 | {game.seat('P2').role}" in told


@pytest.mark.parametrize(
    "text",
    [
        "/abstain",
        "/abstain, since we know nothing",
        "/no lynch",
        "**/nolynch**",
        "/unvote\n/abstain",
        "**Unvote**\n\n/abstain",
    ],
)
def test_abstain_is_a_vote_for_no_elimination(text):
    game = Village("day 1", Ada="villager")
    game.do(Zed="/vote Una", **dict.fromkeys(VOTERS[:5], "/vote no elimination"))
    assert "Zed" not in [user.name for m in game.post("Zed", text).messages for user in m.readers]
    assert (game.phase, game.dead) == ("event 1", [])


def test_abstain_needs_a_vote_and_the_thread_and_can_be_taken_back():
    game = Village("day 1", Ada="villager")
    game.pm("Host", "/modkill Ada")
    for name in ("Ada", "Mind"):
        assert "no /abstain" in game.post(name, "/abstain").text(name)
    assert "in the thread" in game.pm("Una", "/abstain").text("Una")
    game.post("Vic", "/abstain")
    game.post("Vic", "/unvote")
    assert game.game.state.ballot.votes == []
    assert "also has a vote" in game.post("Vic", "**Vote: Una**\n\n/abstain").text("Vic")


def test_a_modkill_at_night_does_not_cost_the_alpha_tonights_bite():
    game = Village("day 1", Ada="alpha wolf", Bo="wolf")
    game.lynch("Bo")
    game.until("night")
    game.do(Ada="/bite Una\n/kill Xan")
    game.pm("Host", "/modkill Wolf")
    game.next()
    assert game.role("Una") == "wolf"
