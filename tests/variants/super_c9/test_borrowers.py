"""The roles whose abilities change: the reserves and the alchemists."""

import pytest

from tests.variants.super_c9.playing import card, night, refusal, table, vote


def morph(game, name, dead):
    while game.game.phase.kind != "night":
        game.next()
    return game.pm(name, f"/morph {dead}")


def test_backups_take_the_first_town_ability_to_be_lost():
    game = table("wolf", "universal backup", "one-shot backup", "seer", "guardian")
    assert "told.backup" not in night(game, Ada="/kill Ivy").keys("Bo")
    assert "/see PLAYER" in vote(game, "Di").text("Bo")
    dawn = night(game, Ada="/kill Eve", Bo="/see Ada", Cy="/see Ada")
    assert dawn.text("Bo") == dawn.text("Cy") == "Ada reads red."
    assert night(game, Bo="/see Hal").text("Bo") == "Hal reads green."
    game.next()
    assert "used that up" in refusal(game, "Cy", "/see Hal")
    assert "no /guard" in refusal(game, "Bo", "/guard Hal")


@pytest.mark.parametrize("role", ["wolf seer", "serial killer", "kamikaze", "saint"])
def test_a_backup_waits_past_a_threat_or_a_role_with_no_night_ability(role):
    game = table("wolf", "universal backup", role, start="day 1")
    assert vote(game, "Cy").to("Bo") == []


def test_of_one_night_s_dead_a_backup_follows_the_first_in_seat_order():
    game = table("wolf", "universal backup", "tracker", "seer", "vigilante")
    assert "/track PLAYER" in night(game, Ada="/kill Di", Eve="/kill Cy").text("Bo")


def test_a_backup_who_dies_that_night_takes_nothing():
    game = table("wolf", "seer", "universal backup", "vigilante")
    assert night(game, Ada="/kill Bo", Di="/kill Cy").keys("Cy") == ["death.farewell"]


def test_a_backup_gets_a_one_shot_ability_unused():
    game = table("wolf", "universal backup", "one-shot seer")
    night(game, Ada="/kill Cy", Cy="/see Ada")
    assert "Uses left: 1" in card(game, "Bo")


def test_a_one_shot_backup_of_a_mage_has_one_use_in_all():
    game = table("wolf", "one-shot backup", "mage")
    night(game, Ada="/kill Cy")
    night(game, Bo="/see Ada")
    game.next()
    assert "used that up" in refusal(game, "Bo", "/kill Ada")


def test_a_morph_has_each_dead_player_s_ability_for_one_night():
    game = table("wolf", "morph", "seer", "guardian")
    night(game, Ada="/kill Cy")
    vote(game, "Di")
    assert "/see PLAYER" in morph(game, "Bo", "Cy").text("Bo")
    assert "final" in refusal(game, "Bo", "/morph Di")
    assert night(game, Bo="/see Ada").text("Bo") == "Ada reads red."
    game.next()
    assert "no /see" in refusal(game, "Bo", "/see Hal")
    assert "not copied before" in refusal(game, "Bo", "/morph Cy")
    morph(game, "Bo", "Di")
    night(game, Ada="/kill Ivy", Bo="/guard Ivy")
    assert game.dead == ["Cy", "Di"]


def test_a_morph_copies_neither_the_living_nor_a_wolf():
    game = table("wolf", "morph", "wolf seer", start="day 1")
    vote(game, "Cy")
    assert "dead town player" in refusal(game, "Bo", "/morph Cy")
    assert "must be a dead player" in refusal(game, "Bo", "/morph Di")


def test_copying_comes_before_blocking_and_the_copy_can_be_blocked():
    game = table("wolf roleblocker", "morph", "seer")
    night(game, Ada="/kill Cy")
    morph(game, "Bo", "Cy")
    assert night(game, Ada="/block Bo", Bo="/see Ada").keys("Bo") == ["result.none"]
    assert "You have copied: Cy" in card(game, "Bo")


def test_an_invention_is_given_once_and_used_once():
    game = table("wolf", "inventor")
    gift = night(game, Bo="/invent see Cy").text("Cy")
    assert "/gift see PLAYER" in gift and "Bo" not in gift
    game.next()
    assert "used that up" in refusal(game, "Bo", "/invent see Di")
    dawn = night(game, Bo="/invent block Di", Cy="/see Ada")
    assert dawn.text("Cy") == "Ada reads red." and "/gift block" in dawn.text("Di")
    game.next()
    assert "no /see" in refusal(game, "Cy", "/see Ada")


def test_a_gift_is_used_beside_the_role_s_own_ability():
    game = table("wolf", "inventor", "seer")
    night(game, Bo="/invent see Cy")
    told = night(game, Cy="/see Ada\n/gift see Bo").text("Cy")
    assert "Ada reads red." in told and "Bo reads green." in told


@pytest.mark.parametrize("order", ["/block Bo", "/kill Cy"])
def test_no_gift_comes_from_a_blocked_inventor_or_to_the_dead(order):
    dawn = night(table("wolf roleblocker", "inventor"), Ada=order, Bo="/invent guard Cy")
    assert "told.gift" not in dawn.keys("Cy")


def test_a_mage_has_one_use_of_each_of_four_abilities():
    game = table("wolf", "mage")
    assert night(game, Bo="/see Ada").text("Bo") == "Ada reads red."
    night(game, Ada="/kill Ivy", Bo="/guard Ivy")
    assert game.dead == []
    night(game, Bo="/kill Hal")
    night(game, Ada="/kill Ivy", Bo="/block Ada")
    assert game.dead == ["Hal"] and card(game, "Bo").count("Uses left: 0") == 4


def test_a_mage_s_second_order_replaces_the_first_and_says_so():
    game = table("wolf", "mage")
    assert "replaces /kill Hal" in game.pm("Bo", "/kill Hal\n/see Ada").text("Bo")
    assert (game.next().text("Bo"), game.dead) == ("Ada reads red.", [])


@pytest.mark.parametrize("element", ["track", "watch", "guard", "block", None])
def test_an_elemental_keeps_the_choice_of_night_0_and_tracks_by_default(element):
    game = table("wolf", "elemental", start="")
    dawn = night(game, Bo=f"/element {element}") if element else game.next()
    assert f"/{element or 'track'} PLAYER" in dawn.text("Bo")
    assert "no /element" in refusal(game, "Bo", "/element guard")
    for _ in range(2):
        night(game, Ada=f"/kill {game.alive[-1]}", Bo=f"/{element or 'track'} Cy")
