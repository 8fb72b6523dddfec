"""Votes, and how talismans change hands."""

import pytest

from tests.variants.talismans.zodiac import BYSTANDERS, Zodiac


def test_the_day_runs_to_its_deadline_and_the_most_votes_hangs():
    table = Zodiac(start="day 1")
    for name in BYSTANDERS:
        table.post(name, "**Vote: Max**")
    assert table.dead == []
    assert "Max was eliminated. They were: mafia." in table.next().text("thread")


def test_a_tie_hangs_nobody():
    table = Zodiac(start="day 1")
    table.vote(Una="Max", Max="Una")
    assert table.dead == []


@pytest.mark.parametrize(
    ("role", "night", "shown", "dead"),
    [
        ("", {"Bo": "/pig Ada"}, 0, ["Vic"]),
        ("dog", {"Bo": "/pig Ada"}, 0, []),
        ("", {"Bo": "/tiger Ada"}, 1, ["Una"]),
        ("", {"Bo": "/tiger Ada\n/pig Ada"}, 0, []),
        ("dog", {"Bo": "/tiger Ada\n/pig Ada"}, 0, ["Una"]),
    ],
    ids=["burned", "burned dog", "marked", "burned and marked", "burned and marked dog"],
)
def test_weights_and_what_the_count_shows_of_them(role, night, shown, dead):
    table = Zodiac(Ada=role, Bo="pig, tiger")
    assert "Tiger" not in table.night(**night).text("thread")
    table.post("Ada", "**Vote: Una**")
    assert f"Una ({shown})" in table.pm("Wes", "/count").text("Wes")
    table.vote(Wes="Vic")
    assert table.dead == dead


def test_two_wagons_that_each_pass_half_are_a_tie():
    table = Zodiac(alone=True, Ada="tiger", Bo="", Cy="", Di="", Max="mafia")
    table.night(Ada="/tiger Bo")
    dusk = table.vote(Ada="Max", Bo="Max", Cy="Ada", Di="Ada", Max="Ada")
    assert table.dead == [] and "day.weights" in dusk.keys("thread")


def test_the_mark_lasts_one_day_and_stops_one_hanging_of_each_player():
    table = Zodiac(Ada="tiger", Bo="")
    table.night(Ada="/tiger Bo", Max="/kill Zed")
    assert "the rope breaks" in table.vote(Una="Bo").text("thread")
    table.night(Ada="/tiger Vic", Max="/kill Yul")
    table.vote(Una="Vic", Wes="Vic", Bo="Xan")
    table.night(Ada="/tiger Bo")
    table.vote(Una="Bo")
    assert table.dead == ["Bo", "Yul", "Zed"]


def test_a_reprieved_holder_still_has_the_tiger_to_use():
    table = Zodiac(Ada="tiger")
    table.night(Ada="/tiger Ada")
    table.vote(Una="Ada")
    assert "brief.marked" in table.night(Ada="/tiger Una").keys("Una")


def test_loot_is_dealt_round_the_voters_in_the_order_of_their_standing_votes():
    table = Zodiac(start="day 1", Ada="dog, pig, tiger")
    table.order(Wes="/refuse the loot")
    for name, text in [
        ("Una", "Ada"),
        ("Ada", "Ada"),
        ("Wes", "Ada"),
        ("Vic", "Ada"),
        ("Una", "Oz"),
    ]:
        table.post(name, f"**Vote: {text}**")
    dusk = table.vote(Una="Ada", Xan="Oz")
    assert [len(table.holds(name)) for name in ("Vic", "Una", "Wes", "Xan")] == [2, 1, 0, 0]
    assert "After dusk you may send" in dusk.text("Vic") and "Dog" not in dusk.text("thread")


def test_the_loot_is_shuffled():
    def first_share(seed):
        table = Zodiac(start="day 1", seed=seed, Ada="dog, pig")
        table.vote(Una="Ada", Vic="Ada")
        return table.holds("Una").pop()

    assert set(map(first_share, range(8))) == {"dog", "pig"}


def test_loot_that_all_refuse_leaves_the_game():
    table = Zodiac(start="day 1", Ada="dog")
    table.order(Una="/refuse")
    table.vote(Una="Ada")
    assert table.place_of("dog") == "out of the game"


def test_loot_goes_to_the_first_successful_killer():
    table = Zodiac(Ada="dragon", Bo="tiger")
    dawn = table.night(Max="/kill Bo", Ada="/dragon Bo")
    assert "From Bo you take the Tiger" in dawn.text("Ada") and table.holds("Max") == set()


def test_loot_whose_heir_is_dead_leaves_the_game():
    table = Zodiac(Ada="dragon", Bo="tiger")
    table.night(Ada="/dragon Bo", Max="/kill Ada")
    assert table.holds("Max") == {"dragon"} and table.place_of("tiger") == "out of the game"


def test_a_theft_is_once_for_each_holder_and_a_lone_talisman_goes_at_once():
    table = Zodiac(Ada="monkey", Bo="dog", Cy="pig")
    dawn = table.night(Ada="/monkey steal Bo")
    assert "A thief has taken the Dog" in dawn.text("Bo") and "Ada" not in dawn.text("Bo")
    table.dusk()
    assert "once a game" in table.refusal("Ada", "/monkey steal Cy")
    table.night(Max="/shot Ada dog monkey")
    table.night(Max="/monkey steal Cy")
    assert table.holds("Max") == {"dog", "pig", "monkey"}


def robbed(seed=0):
    table = Zodiac(seed=seed, Ada="monkey", Bo="dog, pig")
    assert "brief.robbed" in table.night(Ada="/monkey steal Bo").keys("Bo")
    return table


@pytest.mark.parametrize("given", ["dog", "pig"])
def test_the_robbed_choose_by_dusk_before_anyone_hangs(given):
    table = robbed()
    assert "Choose from: dog, pig" in table.refusal("Bo", "/give tiger")
    table.order(Bo=f"/give {given}")
    table.vote(Una="Bo")
    assert table.holds("Ada") == {"monkey", given} and table.holds("Una") == {"dog", "pig"} - {
        given
    }


def test_the_robbed_who_do_not_choose_lose_one_at_random():
    def kept(seed):
        table = robbed(seed)
        table.dusk()
        [talisman] = table.holds("Bo")
        return talisman

    assert set(map(kept, range(8))) == {"dog", "pig"}


def test_a_theft_comes_before_the_killers_loot():
    table = Zodiac(Ada="monkey", Bo="tiger, pig")
    table.night(Ada="/monkey steal Bo", Max="/kill Bo")
    assert (len(table.holds("Ada")), len(table.holds("Max"))) == (2, 1)


def test_a_theft_survives_the_removal_of_either_party():
    table = robbed()
    table.pm("Host", "/modkill Bo")
    assert "theft.void" in table.next().keys("Ada")
    table = robbed()
    table.order(Bo="/give dog")
    table.pm("Host", "/modkill Ada")
    table.dusk()
    assert table.place_of("dog") == "out of the game"


def test_nobody_can_give_a_talisman_away():
    assert "You have no /give" in Zodiac(start="day 1", Ada="dog").refusal("Ada", "/give dog")


def test_one_who_refuses_a_talisman_is_told_that_they_refuse_all_and_can_undo_it():
    table = Zodiac(start="day 1", Ada="dog")
    assert "take no talisman" in table.pm("Una", "/refuse the pig").text("Una")
    table.pm("Una", "/cancel refuse")
    table.vote(Una="Ada")
    assert table.holds("Una") == {"dog"}
