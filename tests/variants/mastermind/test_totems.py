"""The three shamans and the sixteen totems."""

import pytest

from tests.variants.mastermind.village import Village

SHAMAN = "death protection silence revealing desperation impatience pacifism influence"
WOLF = "protection silence impatience pacifism lycanthropy luck retribution misdirection deceit"
CRAZED = f"{SHAMAN} {WOLF} narcolepsy exchange pestilence"
VOTERS = ["Vic", "Kim", "Wolf", "Xan", "Yul", "Zed", "Food2"]  # a majority of the 13 left


def holding(totem, role="villager", seed=0, **rest):
    """Day 1, with Bo holding the totem, between Ada and Cy."""
    game = Village(seed=seed, Ada="crazed shaman", Bo=role, **{"Cy": "villager"} | rest)
    game.give("Ada", totem, "Bo")
    return game


def second_night(game, **orders):
    """With the next totem out of the way."""
    return game.give("Ada", "influence", "Yul", **orders)


def vote(game, target, voters):
    game.do(**dict.fromkeys(voters, f"/vote {target}"))
    return game.phase != "day 1"


@pytest.mark.parametrize(
    ("role", "totems"), [("shaman", SHAMAN), ("wolf shaman", WOLF), ("crazed shaman", CRAZED)]
)
def test_each_shaman_draws_from_their_own_totems_and_the_crazed_one_is_not_told(role, totems):
    drawn = set()
    for seed in range(120):
        game = Village(seed=seed, Ada=role)
        drawn.add(totem := game.game.data.sheets[0].kit.totem)
        assert (f"totem.{totem}" in game.since().keys("Ada")) == (role != "crazed shaman")
    assert drawn == {*totems.split()}


def test_a_totem_is_shown_without_its_kind_and_never_given_twice_running():
    game = Village(Ada="shaman")
    dawn = game.give("Ada", "influence", "Una")
    assert "Found with a totem: Una." in dawn.text("thread")
    assert "influence" not in dawn.text("thread") + dawn.text("Una")
    game.until("night")
    game.refusal("Ada", "/give Una")
    assert "told.given" in game.night().keys("Ada")  # by chance


def test_death():
    assert holding("death").victims == ["Bo"]


def test_protection():
    game = Village(Ada="shaman")
    game.give("Ada", "protection", "Una", Wolf="/kill Una")
    assert game.dead == []


def test_silence_lasts_a_day_and_a_night():
    game = holding("silence", "seer, gunner, 3 leadership")
    game.refusal("Bo", "/lead 3 Una")
    game.refusal("Bo", "/shoot Una")
    game.until("night")
    game.refusal("Bo", "/see Una")
    second_night(game)
    game.do(Bo="/lead 3 Una")


def test_a_silenced_pack_does_not_kill():
    game = holding("silence", "wolf", Wolf="traitor")
    dead = game.dead
    second_night(game)
    assert game.dead == dead


def test_revealing():
    game = holding("revealing", "traitor")
    assert "Their role is: traitor" in game.lynch("Bo").text("thread")
    assert (game.victims, game.phase) == ([], "event 1")


def test_desperation():
    game = holding("desperation")
    vote(game, "Bo", VOTERS)
    assert game.dead == ["Bo", "Food1", "Food2"]


def test_impatience_votes_for_everyone_else_once():
    assert vote(holding("impatience"), "Una", VOTERS[:6])
    assert not vote(holding("impatience"), "Una", [*VOTERS[:5], "Bo"])
    assert not vote(holding("impatience"), "Bo", VOTERS[:6])


def test_pacifism_abstains_whatever_is_posted():
    assert not vote(holding("pacifism"), "Una", [*VOTERS[:6], "Bo"])
    assert vote(holding("pacifism"), "no elimination", VOTERS[:6])


def test_influence_counts_twice_in_secret():
    game = holding("influence")
    assert not vote(game, "Una", ["Bo", *VOTERS[:4]])
    assert "Una (5)" in game.pm("Cy", "/count").text("Cy")
    assert vote(game, "Una", VOTERS[4:5])


def test_narcolepsy():
    assert "no vote today" in holding("narcolepsy").refusal("Bo", "/vote Una")


def test_lycanthropy_turns_an_angel_into_a_fallen_one():
    game = holding("lycanthropy", "guardian angel")
    second_night(game, Wolf="/kill Bo")
    assert (game.victims, game.role("Bo")) == ([], "fallen angel")


def test_a_totem_wears_off():
    game = holding("lycanthropy")
    second_night(game)
    game.give("Ada", "influence", "Xan", Wolf="/kill Bo")
    assert game.victims == ["Bo"]


def test_luck():
    victims = set()
    for seed in range(6):
        second_night(game := holding("luck", seed=seed), Wolf="/kill Bo")
        victims.add(tuple(game.victims))
    assert victims == {("Ada",), ("Cy",)}


def test_misdirection_by_day_and_by_night():
    assert "Una" not in holding("misdirection", "detective").do(Bo="/id Una").text("Bo")
    game = holding("misdirection", "hunter")
    second_night(game, Bo="/kill Una")
    assert game.victims in (["Cy"], ["Vic"])


def test_retribution_strikes_tonight_but_not_at_a_lynch_or_tomorrow_night():
    game = Village(Ada="wolf shaman")
    game.give("Ada", "retribution", "Una", Wolf="/kill Una")
    assert game.dead == ["Una", "Wolf"]
    (game := holding("retribution")).lynch("Bo")
    assert game.victims == ["Bo"]
    second_night(game := holding("retribution"), Wolf="/kill Bo")
    assert game.victims == ["Bo"]


def test_retribution_drives_a_ghost_away():
    game = Village("day 1", Ada="crazed shaman", Bo="vengeful ghost")
    game.lynch("Bo")
    game.give("Ada", "retribution", "Una", Bo="/kill Una")
    game.until("night")
    game.refusal("Bo", "/kill Vic")


@pytest.mark.parametrize(
    ("holder", "other", "vision"),
    [("seer", "wolf", "Cy as: villager"), ("hunter", "seer", "Bo as: wolf")],
)
def test_deceit(holder, other, vision):
    seer, seen = ("Bo", "Cy") if holder == "seer" else ("Cy", "Bo")
    dawn = second_night(holding("deceit", holder, Cy=other), **{seer: f"/see {seen}"})
    assert vision in dawn.text(seer)


def test_exchange_swaps_roles_in_place_of_the_action():
    game = holding("exchange", "seer", Cy="wolf")
    dawn = second_night(game, Wolf="/kill Bo")
    assert (game.role("Bo"), game.role("Wolf"), game.victims) == ("wolf", "seer", [])
    assert "Members: Bo, Cy" in dawn.text("Cy") and "Cy" not in dawn.text("Wolf")


def test_pestilence_stops_one_nights_kill():
    game = holding("pestilence")
    second_night(game, Wolf="/kill Bo")
    assert "no kill tonight" in game.until("night").text("Wolf")
    game.refusal("Wolf", "/kill Una")
    game.give("Ada", "influence", "Xan")
    assert game.dead == ["Bo", "Food1"]
    second_night(game, Wolf="/kill Una")
    assert "Una" in game.dead
