"""Each Townsfolk, healthy and malfunctioning. "drunk" in a cast gives a player the Drunk token."""

import re

import pytest

from tests.variants.new_world_chaos.town import Town

SEEDS = range(8)


def pair_in(text):
    return set(re.search(r"(\w+) (?:and|or) (\w+)\.(?:\n|$)", text.split("Besjbo.)")[-1]).groups())


# The Wiretaps


@pytest.mark.parametrize(("form", "teams"), [("domestic", 1), ("foreign", 2)])
def test_a_wiretap_starts_knowing_two_allies_or_two_opponents(form, teams):
    for seed in SEEDS:
        town = Town(seed=seed, Ada=f"{form} wiretap")
        pair = pair_in(town.opening.text("Ada"))
        assert len(pair - {"Ada"}) == 2
        assert len({town.seat(name).team for name in pair}) == teams


def test_the_two_wiretaps_hold_the_same_card():
    town = Town(Ada="domestic wiretap", Bo="foreign wiretap")
    assert town.send("Ada", "/role").text("Ada") == town.send("Bo", "/role").text("Bo")


def test_a_domestic_wiretap_learns_both_characters_once_both_are_dead():
    town = Town(Ada="domestic wiretap on Bo, Cy", Bo="jurist", Cy="freelancer")
    town.execute("Bo")
    assert "dawn.nothing" in town.night().keys("Ada")
    assert town.night(Zed="/kill Cy").text("Ada") == "Bo is the Jurist.\n\nCy is the Freelancer."
    assert "dawn.nothing" in town.night().keys("Ada")


def test_a_dead_domestic_wiretap_learns_nothing():
    town = Town(Ada="domestic wiretap on Bo, Cy", Bo="jurist", Cy="freelancer")
    town.execute("Bo")
    town.night(Zed="/kill Ada")
    town.execute("Cy")
    assert not town.night().to("Ada")


def test_a_foreign_wiretap_learns_the_evil_character_on_the_night_of_their_death():
    killed, executed = (Town(Ada="foreign wiretap on Una, Yul") for _ in range(2))
    assert "two players is the Templar" in killed.night(Zed="/kill Ada").text("Ada")
    executed.execute("Ada")
    assert "two players is the Templar" in executed.night().text("Ada")
    assert not executed.night().to("Ada")


@pytest.mark.parametrize("form", ["domestic", "foreign"])
def test_a_malfunctioning_wiretap_starts_with_any_two_players(form):
    rulings = {
        "first of the two": "Zed",
        "second of the two": "Yul" if form == "foreign" else "Una",
    }
    town = Town(Ada=f"drunk {form} wiretap", rulings=rulings)
    assert pair_in(town.opening.text("Ada")) == set(rulings.values())


def test_a_malfunctioning_wiretap_learns_any_characters():
    town = Town(Ada="drunk foreign wiretap on Una, Yul")
    assert "is the Chairman" in town.night({"for Yul": "Chairman"}, Zed="/kill Ada").text("Ada")
    town = Town(Ada="drunk domestic wiretap on Una, Vic")
    town.execute("Una")
    dawn = town.night({"for Una": "Kabal", "for Vic": "Truther"}, Zed="/kill Vic")
    assert dawn.text("Ada") == "Una is the Kabal.\n\nVic is the Truther."


# Double Agent and Sleeper


def test_the_demon_sees_the_double_agent_in_place_of_a_minion_who_learns_nothing():
    opening = Town(Ada="double agent").opening
    assert "Your Minions: Ada." in opening.text("Zed")
    assert "no starting information" in opening.text("Yul")
    assert "Zed" not in opening.text("Yul") + opening.text("Ada")


def test_the_double_agent_hides_just_one_of_two_minions():
    opening = Town(Ada="double agent", Bo="chairman").opening
    hidden, seen = sorted(["Bo", "Yul"], key=lambda name: "learn.team" in opening.keys(name))
    assert f"Your Minions: Ada, {seen}." in opening.text("Zed")
    assert f"The Demon is Zed. The other Minions: {hidden}." in opening.text(seen)


def test_a_malfunctioning_double_agent_hides_nobody():
    opening = Town(Ada="drunk double agent").opening
    assert "Your Minions: Yul." in opening.text("Zed")
    assert "The Demon is Zed" in opening.text("Yul")


def test_a_double_agent_made_later_changes_no_starting_information():
    town = Town(Ada="jurist")
    town.send("Host", "/setrole Ada double agent")
    grimoire = town.send("Host", "/grimoire").text("Host")
    assert "Ada | Double Agent | Good | \n" in grimoire and "no starting" not in grimoire


@pytest.mark.parametrize("sleeper", ["sleeper", "defector sleeper"])
def test_the_sleeper_and_the_minion_are_sent_the_same_words(sleeper):
    opening = Town(Ada=sleeper).opening
    assert opening.text("Ada") == opening.text("Yul")
    assert "You are the Templar (Minion), and you are Evil" in opening.text("Ada")
    assert "Your Minions: Yul." in opening.text("Zed")


def test_the_sleeper_has_no_minion_s_ability():
    town = Town(Ada="sleeper")
    town.execute("Una", by="Ada")
    assert not town.over


def test_a_sleeper_who_is_mad_about_it_learns_the_demon_that_night():
    town = Town(Ada="sleeper")
    town.speak("Una", "/claim Sleeper")
    assert "dawn.nothing" in town.night().keys("Ada")
    town.speak("Ada", "/claim Sleeper")
    assert town.night().text("Ada") == "The Demon in play is the Kabal."
    assert "Kabal" in town.night({"being the Sleeper": "yes"}).text("Ada")


def test_a_malfunctioning_sleeper_silences_no_minion_and_learns_any_demon():
    town = Town(Ada="drunk sleeper")
    assert "The Demon is Zed" in town.opening.text("Yul")
    town.speak("Ada", "/claim Sleeper")
    assert town.night({"Which Demon": "Draconis"}).text("Ada").endswith("the Draconis.")


# Jurist, Freelancer and Blacklister


def test_the_jurist_learns_an_evil_character_from_the_first_night():
    town = Town("night 1", Ada="jurist")
    assert town.night(Ada="/check Yul").text("Ada") == "Yul is the Templar."
    assert town.asked == []


def test_living_good_players_register_falsely_to_the_jurist_and_dead_ones_truly():
    town = Town(Ada="jurist", Bo="freelancer")
    assert town.night({"false": "Kabal"}, Ada="/check Bo").text("Ada") == "Bo is the Kabal."
    assert "Freelancer" not in town.options_for("false")
    assert town.night(Ada="/check Bo", Zed="/kill Bo").text("Ada") == "Bo is the Freelancer."


def test_a_jurist_who_is_killed_first_learns_nothing():
    assert "Templar" not in Town(Ada="jurist").night(Ada="/check Yul", Zed="/kill Ada").text("Ada")


def test_a_malfunctioning_jurist_learns_anything_even_the_truth():
    town = Town(Ada="drunk jurist")
    assert town.night({"for Yul": "Truther"}, Ada="/check Yul").text("Ada") == "Yul is the Truther."
    assert "Templar" in town.options_for("for Yul")


def test_a_lie_about_a_traveller_is_not_suggested_since_their_character_is_public():
    town = Town(Ada="drunk jurist", Bo="evil president")
    assert town.night(Ada="/check Bo").text("Ada") == "Bo is the President."


def test_the_freelancer_learns_two_residents_and_one_has_the_character():
    for seed in SEEDS:
        town = Town("night 1", seed, Ada="freelancer", Bo="jurist", Cy="president", Di="interpol")
        pair = pair_in(town.night(Ada="/find Jurist").text("Ada"))
        assert "Bo" in pair and len(pair - {"Ada", "Cy", "Di"}) == 2


def test_the_freelancer_names_only_good_characters():
    assert "Truther" in Town("night 1", Ada="freelancer").refusal("Ada", "/find Kabal")


@pytest.mark.parametrize(
    ("ada", "sought"), [("freelancer", "Truther"), ("drunk freelancer", "Jurist")]
)
def test_the_freelancer_learns_any_two_if_it_is_not_in_play_or_they_malfunction(ada, sought):
    town = Town(Ada=ada, Bo="jurist")
    dawn = town.night(
        {"first of the two": "Zed", "second of the two": "Una"}, Ada=f"/find {sought}"
    )
    assert dawn.text("Ada") == f"The {sought} is Una or Zed."


@pytest.mark.parametrize(
    ("sought", "nearest"), [("Jurist", "Kabal"), ("Truther", "Templar"), ("Kabal", "Templar")]
)
def test_the_blacklister_learns_the_nearest_evil_character_round_the_circle(sought, nearest):
    town = Town(Ada="jurist", Bo="blacklister", Cy="freelancer", Di="black ops", Eve="truther")
    assert town.night(Bo=f"/blacklist {sought}").text("Bo").endswith(f"is the {nearest}.")


def test_the_storyteller_picks_between_two_that_are_equally_near():
    town = Town(Ada="jurist", Bo="chairman", Cy="blacklister")
    assert "the Chairman" in town.night({"equally near": "Bo"}, Cy="/blacklist Jurist").text("Cy")
    assert sorted(town.options_for("equally near")) == ["Bo", "Zed"]


def test_the_blacklister_starts_on_the_second_night_and_never_names_itself_or_a_traveller():
    town = Town("night 1", Ada="blacklister")
    town.refusal("Ada", "/blacklist Jurist")
    town.night()
    town.dusk()
    town.refusal("Ada", "/blacklist Blacklister")
    town.refusal("Ada", "/blacklist President")


@pytest.mark.parametrize(
    ("ada", "sought"), [("blacklister", "Truther"), ("drunk blacklister", "Jurist")]
)
def test_the_blacklister_learns_anything_if_it_is_not_in_play_or_they_malfunction(ada, sought):
    dawn = Town(Ada=ada, Bo="jurist").night({"arbitrary": "Agitprop"}, Ada=f"/blacklist {sought}")
    assert dawn.text("Ada").endswith("is the Agitprop.")


# Symbologist, Truther and Ambassador


def test_the_symbologist_is_dealt_three_abilities_of_which_one_malfunctions():
    for seed in SEEDS:
        town = Town(seed=seed, Ada="symbologist")
        assert town.opening.keys("Ada").count("card.lent") == 3
        notes = town.opening.keys("Host")
        assert (notes.count("note.borrowed"), notes.count("note.faulty")) == (2, 1)


def test_the_symbologist_uses_all_three_and_cannot_tell_which_is_faulty():
    town = Town(
        Ada="symbologist with jurist, black ops, blacklister",
        Bo="symbologist with blacklister, black ops, jurist",
    )
    assert town.opening.text("Ada") == town.opening.text("Bo")
    town.whisper("Ada", "Zed")
    dawn = town.night({"arbitrary": "Agitprop"}, Ada="/check Yul\n/blacklist Templar")
    assert dawn.text("Ada").split("\n\n") == [
        "You did whisper with the Demon.",
        "The Evil character nearest to the Templar is the Agitprop.",
        "Yul is the Templar.",
    ]


@pytest.mark.parametrize(
    ("mark", "sought", "found"),
    [
        ("", "Symbologist", "Ada"),
        ("", "Jurist", "Ada"),
        ("", "Blacklister", "nobody"),
        ("drunk ", "Jurist", "nobody"),
    ],
)
def test_the_symbologist_also_registers_as_the_abilities_that_work(mark, sought, found):
    town = Town(Ada=f"{mark}symbologist with jurist, black ops, blacklister", Bo="truther")
    assert f"{sought}: {found}." in town.night(Bo=f"/expose {sought}", Zed="/kill Bo").text("Bo")


def test_all_of_a_malfunctioning_symbologist_s_abilities_malfunction():
    town = Town(Ada="drunk symbologist with jurist, black ops, blacklister")
    assert "Yul is the Truther" in town.night({"for Yul": "Truther"}, Ada="/check Yul").text("Ada")


def test_a_truther_who_dies_at_night_learns_everyone_with_a_character():
    town = Town(Ada="truther")
    assert "dawn.nothing" in town.night(Ada="/expose Diplomat").keys("Ada")
    dawn = town.night(Ada="/expose Diplomat", Zed="/kill Ada")
    assert "the Diplomat: Una, Vic, Wes." in dawn.text("Ada")
    town.refusal("Ada", "/expose Kabal")


def test_a_truther_who_had_not_chosen_may_choose_once_on_the_next_day():
    town = Town(Ada="truther")
    assert "/expose CHARACTER" in town.night(Zed="/kill Ada").text("Ada")
    assert "the Kabal: Zed." in town.send("Ada", "/expose Kabal").text("Ada")
    town.refusal("Ada", "/expose Templar")


def test_an_executed_truther_learns_nothing():
    town = Town(Ada="truther")
    town.execute("Ada")
    town.refusal("Ada", "/expose Kabal")
    assert not town.night().to("Ada")


def test_a_malfunctioning_truther_is_shown_anyone():
    town = Town(Ada="drunk truther")
    dawn = town.night({"shown as the Kabal": "Una"}, Ada="/expose Kabal", Zed="/kill Ada")
    assert "the Kabal: Una." in dawn.text("Ada")


def test_one_good_player_starts_knowing_of_the_ambassador():
    for seed in SEEDS:
        town = Town(seed=seed, Ada="ambassador")
        told = [name for name in town.alive if "learn.ambassador" in town.opening.keys(name)]
        assert told in (["Una"], ["Vic"], ["Wes"])


def test_the_ambassador_is_immune_to_abilities_but_not_to_execution():
    town = Town(Ada="ambassador", Bo="truther")
    town.night(Zed="/kill Ada")
    assert town.dead == []
    assert "nobody" in town.night(Bo="/expose Ambassador", Zed="/kill Bo").text("Bo")
    town.execute("Ada", by="Yul")
    assert (town.dead, town.over) == (["Ada", "Bo"], False)


@pytest.mark.parametrize(("ada", "dead"), [("ambassador", ["Yul"]), ("drunk ambassador", [])])
def test_the_ambassador_is_not_counted_for_the_threshold_though_the_table_counts_them(ada, dead):
    town = Town(Ada=ada)
    town.nominate("Yul", voters=["Una", "Vic", "Wes"])
    assert "With 6 alive, an execution takes 4" in town.dusk().text("thread")
    assert town.dead == dead


def test_a_malfunctioning_ambassador_is_unannounced_and_can_be_killed():
    town = Town(Ada="drunk ambassador")
    assert not any("learn.ambassador" in town.opening.keys(name) for name in town.alive)
    town.night(Zed="/kill Ada")
    assert town.dead == ["Ada"]
