"""Every way to win."""

import pytest

from tests.variants.mastermind.village import Village

CABAL = ["Kim", "Mind"]
DUEL = {"Ada": "guardian angel", "Alf": "alpha wolf", "Mo": "monster"}


def test_the_village_wins_without_its_cultist_when_no_killing_wolf_lives():
    game = Village("day 1", Ada="warlock")
    game.lynch("Wolf")
    assert game.result == ["village"]
    assert "Una" in game.winners and {"Kim", "Mind", "Ada", "Wolf"}.isdisjoint(game.winners)


def test_the_wolves_win_on_equalling_the_rest_and_she_is_not_among_the_rest():
    game = Village(
        alone=True, Ada="wolf", Bo="traitor, cultist", Cy="villager", Di="villager", Eve="villager"
    )
    game.night(Ada="/kill Cy")
    assert (game.result, game.winners) == (["wolves"], ["Ada"])


def test_the_chosen_one_dying_wins_it_ahead_of_the_village():
    game = Village("day 1", "The Chosen One", Ada="chosen one, lover", Wolf="wolf, lover")
    game.lynch("Wolf")
    assert game.dead == ["Ada", "Wolf"]
    assert game.winners == CABAL


@pytest.mark.parametrize("target", ["Ada", "Bo"])
def test_neither_the_chosen_one_nor_their_lover_can_die_before_day_1(target):
    cast = {"Ada": "chosen one, lover", "Bo": "lover", "Cy": "hunter", "Di": "fallen angel"}
    game = Village(scheme="The Chosen One", **cast)
    game.night(Wolf=f"/kill {target}", Cy=f"/kill {target}")
    assert game.dead == []
    game.night(Wolf="/kill Bo")
    assert game.winners == CABAL


def test_no_chain_of_deaths_reaches_the_chosen_one_on_night_1():
    game = Village(scheme="The Chosen One", Ada="chosen one", Bo="mad scientist", Cy="hunter")
    game.night(Wolf="/kill Bo", Cy="/kill Ada")
    assert game.dead == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("villagers", "winner"), [("Ada Bo", "mastermind"), ("Ada Bo Cy", "village")]
)
def test_turmoil_wins_if_the_game_ends_with_two_alive_or_fewer(villagers, winner):
    cast = dict.fromkeys(villagers.split(), "villager")
    game = Village("day 1", "Turmoil", alone=True, Wolf="wolf, cultist", **cast)
    game.lynch("Wolf")
    assert game.result == [winner]


def test_turmoil_wins_if_everyone_dies():
    game = Village("day 1", "Turmoil", alone=True, Ada="mad scientist", Bo="cultist", Wolf="wolf")
    game.lynch("Ada")
    assert (game.alive, game.winners) == (["Mind"], ["Bo", "Mind"])


def test_the_duel_is_won_when_an_angel_falls():
    game = Village("day 1", "Duel of the Fates", **DUEL)
    game.lynch("Wolf")
    game.night(Alf="/kill Una\n/bite Ada")
    assert game.role("Ada") == "fallen angel"
    assert game.winners == ["Mo", *CABAL]


def test_the_duel_is_won_when_the_monster_outlasts_the_game():
    game = Village("day 1", "Duel of the Fates", **DUEL, Wolf="villager")
    assert not game.over
    game.lynch("Alf")
    assert game.winners == ["Mo", *CABAL]


@pytest.mark.parametrize(("others", "wins"), [(4, True), (3, False)])
def test_the_duel_is_won_by_four_bribes_on_both_angels_even_if_one_then_dies(others, wins):
    angels = {"Ada": "guardian angel, 3 bribe", "Bo": f"guardian angel, {others} bribe"}
    game = Village("day 1", "Duel of the Fates", **DUEL | angels)
    game.do(Mind="/bribe Ada")
    game.night(Wolf="/kill Ada")
    assert game.result == (["mastermind"] if wins else None)


def test_one_bribed_angel_is_not_enough():
    game = Village(scheme="Duel of the Fates", **DUEL | {"Ada": "guardian angel, 9 bribe"})
    game.night()
    assert not game.over


def test_stalemate_is_won_by_a_day_with_no_death_from_day_2_and_after_its_event():
    game = Village(scheme="Stalemate", Ada="blessed")
    game.night(Wolf="/kill Ada")
    game.night(Wolf="/kill Ada")
    game.until("event")
    assert (game.phase, game.dead, game.over) == ("event 2", [], False)
    game.next()
    assert game.winners == CABAL


def test_stalemate_is_won_by_a_night_with_no_death():
    game = Village("day 2", "Stalemate", Ada="blessed")
    game.lynch("Una")
    game.until("night")
    assert not game.over
    game.night(Wolf="/kill Ada")
    assert game.winners == CABAL


def test_stalemate_can_count_from_another_day():
    game = Village("day 1", "Stalemate", options={"stalemate_from_day": 1})
    game.event()
    assert game.winners == CABAL


@pytest.mark.parametrize(
    ("victims", "winner"),
    [("Ada", "mastermind"), ("Bo", "mastermind"), ("Ada Bo", "village")],
    ids=["no ghost died", "the priest lives", "neither"],
)
def test_the_precipice_is_tested_only_at_the_end(victims, winner):
    game = Village("day 1", "Precipice of Darkness", Ada="priest", Bo="vengeful ghost")
    for name in victims.split():
        game.pm("Host", f"/modkill {name}")
    assert not game.over
    game.lynch("Wolf")
    assert game.result == [winner]


def test_she_loses_her_powers_with_her_cult_and_can_still_win():
    game = Village("day 1", "The Chosen One", Ada="chosen one")
    game.lynch("Kim")
    game.night()
    game.refusal("Mind", "/scare Ada")
    game.refusal("Mind", "/send Is anybody there?")
    game.lynch("Ada")
    assert game.winners == CABAL


@pytest.mark.parametrize(("fear", "winners"), [(2, []), (3, CABAL)])
def test_three_quiet_days_and_nights_are_a_draw_only_after_the_last_event(fear, winners):
    game = Village(scheme="The Chosen One", Ada=f"chosen one, {fear} fear")
    for _ in range(3):
        game.night(Wolf="/kill Ada")
    game.next()
    assert (game.phase, game.over) == ("event 3", False)
    game.next()
    assert (game.over, game.winners) == (True, winners)


def test_the_quiet_is_counted_from_the_night_after_an_events_death():
    game = Village("day 3", "Turmoil", Ada="target 3, 2 fear, 1 bribe", Bo="seer", Xan="blessed")
    for _ in range(3):
        game.night(Wolf="/kill Xan")
    assert (game.phase, len(game.dead), game.over) == ("day 6", 3, False)
    game.event()
    assert (game.over, game.winners) == (True, [])


@pytest.mark.parametrize(
    ("scheme", "cast"),
    [
        ("Precipice of Darkness", {"Ada": "priest", "Bo": "vengeful ghost"}),
        ("Duel of the Fates", DUEL),
    ],
)
def test_a_win_at_the_end_takes_a_draw_too(scheme, cast):
    game = Village(scheme=scheme, Xan="blessed", **cast)
    for _ in range(3):
        game.night(Wolf="/kill Xan")
    game.event()
    assert (game.result, game.dead) == (["mastermind"], [])


@pytest.mark.parametrize(
    ("scheme", "cast"),
    [
        ("Turmoil", {"Ada": "cultist"}),
        ("Precipice of Darkness", {"Ada": "priest, cultist", "Bo": "vengeful ghost"}),
        ("Duel of the Fates", {"Ada": "monster, cultist", "Bo": "guardian angel"}),
    ],
)
def test_a_win_at_the_end_is_taken_from_the_wolves_too(scheme, cast):
    game = Village("night 1", scheme, alone=True, **{"Bo": "villager"} | cast, Alf="alpha wolf")
    game.night(Alf="/kill Bo")
    assert game.winners == ["Ada", "Mind"]
