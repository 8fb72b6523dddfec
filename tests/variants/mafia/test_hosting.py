"""What a host can hold back or mend."""

import pytest

from forumhost.engine import steps
from tests.variants.mafia.playing import card, night, refusal, table, vote

GOON = "mafia goon"


@pytest.mark.parametrize("name", ["check", "investigate alignment"])
def test_a_host_gives_back_a_use(name):
    game = table(GOON, "town 1-shot cop")
    night(game, Bo="/check Cy")
    assert "1 of 1" in game.pm("Host", f"/shots Bo 1 {name}").text("Bo")
    assert "mafia" in night(game, Bo="/check Ada").text("Bo")


def test_a_host_takes_away_every_use_and_the_order_that_stood():
    game = table(GOON, "town vigilante")
    game.pm("Bo", "/kill Cy")
    game.pm("Host", "/shots Bo 0 kill")
    game.game = steps.load_game(game.game.save())
    assert "no uses" in refusal(game, "Bo", "/kill Di")
    game.next()
    assert game.dead == []


def test_armour_is_mended_without_telling_its_holder_of_the_attack():
    game = table(GOON, "town 1-shot bulletproof")
    night(game, Ada="/kill Bo")
    assert game.pm("Host", "/shots Bo 1 bulletproof").to("Bo") == []
    night(game, Ada="/kill Bo")
    assert game.dead == []


def test_a_mistaken_mend_changes_nothing():
    game = table(GOON, "town miller cop")
    before = card(game, "Bo")
    assert "uses can be set for: check" in refusal(game, "Host", "/shots Bo 1 miller")
    assert "did you mean" in refusal(game, "Host", "/setrole Bo town docter")
    assert card(game, "Bo") == before


def test_a_day_kill_waits_for_approval():
    game = table(GOON, "town day vigilante", start="day 1", approve_results=True)
    assert game.pm("Bo", "/shoot Cy").to("thread") == [] and game.dead == []
    assert "today already" in refusal(game, "Bo", "/shoot Di")
    assert "Cy" in game.pm("Host", "/approve").text("thread") and game.dead == ["Cy"]


def test_a_jester_who_is_shot_while_the_vote_closes_on_them_has_not_won():
    game = table(GOON, "town day vigilante", "jester", start="day 1", approve_results=True)
    game.pm("Bo", "/shoot Cy")
    vote(game, "Cy", "Ada", "Di", "Eve", "Fay", "Gus")
    for _ in range(2):
        game.pm("Host", "/approve")
    assert game.phase == "night 1"
    game.pm("Host", "/modkill Ada")
    game.pm("Host", "/approve")
    assert game.over and "Cy" not in game.winners


def test_a_day_kill_that_leaves_a_majority_ends_the_day():
    game = table(GOON, "town day vigilante", start="day 1")
    vote(game, "Hal", "Ada", "Di", "Eve", "Fay")
    game.pm("Bo", "/shoot Cy")
    assert game.dead == ["Cy", "Hal"]


def test_the_vengeful_join_the_dead_s_chat_only_once_they_have_struck():
    game = table(GOON, "town vengeful", start="day 1", dead_chat=True)
    assert "chat.members" not in vote(game, "Bo").keys("Bo")
    assert "chat.members" in game.pm("Bo", "/avenge Cy").keys("Bo")
