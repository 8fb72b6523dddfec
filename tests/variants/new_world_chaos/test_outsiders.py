"""Each Outsider, healthy and malfunctioning."""

import pytest

from tests.variants.new_world_chaos.town import Town


def holder(town):
    rows = town.send("Host", "/grimoire").text("Host").split("\n")
    return [row.split()[0] for row in rows if "holds the Drunk token" in row]


def test_the_libertine_thinks_they_are_a_townsfolk_whose_ability_malfunctions():
    town = Town(Ada="libertine as jurist", Bo="jurist")
    assert town.opening.text("Ada") == town.opening.text("Bo")
    assert town.night({"for Yul": "Truther"}, Ada="/check Yul").text("Ada") == "Yul is the Truther."
    assert holder(town) == ["Ada"]


def test_the_libertine_s_card_is_of_a_townsfolk_that_is_not_in_play():
    for seed in range(10):
        card = Town(seed=seed, Ada="libertine", Bo="jurist").opening.text("Ada").split("\n")[0]
        assert "(Townsfolk)" in card and "Jurist" not in card and "Diplomat" not in card


def test_the_token_moves_to_one_whom_its_holder_whispered_and_the_libertine_finds_out():
    town = Town(Ada="libertine as jurist")
    town.whisper("Ada", "Una", "Zed")
    dusk = town.dusk({"Who takes it": "Zed"})
    assert town.options_for("Who takes it") == ["Una", "Zed"]
    assert "You are the Libertine (Outsider)" in dusk.text("Ada")
    assert dusk.keys("Zed") == ["whisper.dusk", "whisper.pair"]
    town.refusal("Ada", "/check Yul")
    town.night(Zed="/kill Una")
    assert town.dead == []
    town.whisper("Zed", "Vic")
    town.night(Zed="/kill Una")
    assert (town.dead, holder(town)) == (["Una"], ["Vic"])


def test_the_token_s_holder_also_registers_as_the_drunk():
    town = Town(Ada="libertine", Bo="truther")
    town.whisper("Ada", "Una")
    assert "the Drunk: Una." in town.night(Bo="/expose Drunk", Zed="/kill Bo").text("Bo")


def test_the_token_passes_the_ambassador_by_and_goes_when_the_libertine_dies():
    town = Town(Ada="libertine", Bo="ambassador")
    town.whisper("Ada", "Bo", "Zed")
    town.night()
    assert holder(town) == ["Zed"]
    town.execute("Ada")
    town.night(Zed="/kill Una")
    assert (holder(town), town.dead) == ([], ["Ada", "Una"])


def test_a_malfunctioning_libertine_s_token_stays_where_it_is():
    town = Town(Ada="libertine")
    town.send("Host", "/malfunction Ada always")
    town.whisper("Ada", "Una")
    assert town.dusk().keys("Ada") == ["whisper.dusk", "whisper.pair"]
    assert holder(town) == ["Ada"]


# The Activist


def test_someone_dies_each_night_but_the_first_unless_a_player_is_mad_about_the_activist():
    town = Town("night 1", Ada="activist")
    town.night()
    town.speak("Yul", "/claim Activist")
    town.night()
    assert town.dead == []
    town.night({"who dies": "Vic"})
    assert town.dead == ["Vic"]
    town.night({"being the Activist?": "yes"})
    assert town.dead == ["Vic"]


def test_the_activist_kills_while_dead_and_only_the_living_can_stop_it():
    town = Town(Ada="activist")
    town.speak("Ada", "/claim Activist")
    town.execute("Ada")
    town.night()
    assert town.dead == ["Ada"]  # she was alive when she spoke
    town.speak("Ada", "/claim Activist")
    town.night({"who dies": "Vic"})
    assert town.dead == ["Ada", "Vic"]


def test_a_malfunctioning_activist_kills_nobody():
    town = Town(Ada="drunk activist")
    town.night()
    assert (town.asked, town.dead) == ([], [])


def test_dawn_shows_the_dead_in_seat_order_whatever_killed_them():
    town = Town(Ada="activist")
    dawn = town.night({"who dies": "Una"}, Zed="/kill Wes").text("thread")
    una, wes = dawn.split("\n\n")[:2]
    assert una.startswith("Una") and wes == una.replace("Una", "Wes")


# The MAD-Man


@pytest.mark.parametrize(
    ("ada", "executed", "winner"),
    [
        ("mad-man", "Vic", "evil"),
        ("evil mad-man", "Vic", "good"),
        ("mad-man", "Wes", None),
        ("drunk mad-man", "Vic", None),
    ],
)
def test_executing_the_football_s_holder_defeats_a_healthy_mad_man_s_team(ada, executed, winner):
    town = Town("night 1", Ada=ada)
    town.night(Ada="/football Vic")
    town.execute(executed)
    assert town.winning_team == winner


def test_a_dead_mad_man_still_hands_it_over_and_still_loses():
    town = Town("night 1", Ada="mad-man")
    town.night(Ada="/football Vic")
    town.execute("Ada")
    town.night(Ada="/football Wes")
    town.execute("Vic")
    assert not town.over
    town.night()
    town.execute("Wes")
    assert town.winning_team == "evil"


def test_the_football_goes_to_another_living_resident_even_with_no_choice():
    town = Town("night 1", Ada="mad-man", Bo="president")
    town.send("Host", "/modkill Wes")
    for barred in ("Ada", "Bo", "Wes"):
        town.refusal("Ada", f"/football {barred}")
    town.night()
    rows = town.send("Host", "/grimoire").text("Host").split("\n")
    assert [row[:3] for row in rows if "football" in row] in (["Una"], ["Vic"], ["Yul"], ["Zed"])


def test_good_wins_if_the_demon_is_executed_with_the_football():
    town = Town("night 1", Ada="mad-man")
    town.night(Ada="/football Zed")
    town.execute("Zed")
    assert town.winning_team == "good"


# The Sympathizer


def sympathy(ada="sympathizer"):
    """Bo is the only Townsfolk, and so the Defector."""
    return Town(alone=True, Ada=ada, Bo="jurist", Cy="mad-man", Una="chairman", Zed="seclorum")


def test_a_townsfolk_is_evil_unawares_and_the_demon_knows_them():
    town = sympathy()
    assert town.character("Bo") == "evil jurist"
    assert "You are the Jurist (Townsfolk), and you are Good" in town.opening.text("Bo")
    assert "Bo is the Defector" in town.opening.text("Zed")
    assert "Bo" not in town.opening.text("Una") + town.opening.text("Ada").replace("Bomb", "")


def test_the_sympathizer_has_their_ability_and_they_register_as_the_defector():
    dawn = sympathy().night(Ada="/check Bo", Bo="/check Una")
    assert (dawn.text("Ada"), dawn.text("Bo")) == ("Bo is the Defector.", "Una is the Chairman.")


def test_the_defector_stays_evil_after_the_sympathizer_s_death_but_registers_truly():
    town = sympathy()
    town.whisper("Zed", "Bo")
    assert "Bo is the Jurist." in town.execute("Ada").text("Zed")
    town.send("Host", "/modkill Cy\n/modkill Una")
    assert town.winners == ["Bo", "Una", "Zed"]


def test_a_sympathizer_who_malfunctions_from_the_start_turns_nobody():
    town = sympathy("drunk sympathizer")
    assert town.character("Bo") == "good jurist"
    assert "Defector" not in town.opening.text("Zed")


def test_a_sympathizer_who_malfunctions_later_learns_anything():
    town = sympathy()
    town.send("Host", "/malfunction Ada until dawn")
    dawn = town.night({"for Una": "Truther"}, Ada="/check Una")
    assert dawn.text("Ada") == "Una is the Truther."
