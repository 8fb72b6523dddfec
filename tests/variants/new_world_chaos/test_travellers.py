"""Each Traveller, healthy and malfunctioning, and how Travellers come and go."""

from collections import Counter

import pytest

from forumhost.engine import tasks
from forumhost.errors import UserError
from forumhost.play import Table
from tests.variants.new_world_chaos.town import Town


def test_a_traveller_s_character_is_public_and_only_an_evil_one_learns_the_demon():
    opening = Town(Ada="evil president", Bo="good interpol").opening
    assert "Ada travels with the town as the President" in opening.text("thread")
    assert "The Demon is Zed" in opening.text("Ada") and "Zed" not in opening.text("Bo")
    assert "Ada" not in opening.text("Zed") + opening.text("Yul")


def test_with_the_comintern_in_play_an_evil_traveller_is_told_only_that():
    told = Town(Ada="evil president", Yul="comintern", Zed="comintern").opening.text("Ada")
    assert "The Demon in play is the Comintern" in told and "Zed" not in told and "Yul" not in told


def test_one_traveller_in_three_is_evil():
    casts = (Town(seed=seed, Ada="president", Bo="interpol", Cy="spymaster") for seed in range(100))
    teams = Counter(seat.team for town in casts for seat in town.game.seats[:3])
    assert 75 <= teams["evil"] <= 125  # three standard deviations


def test_an_exile_is_no_execution():
    town = Town(Ada="good interpol")
    town.refusal("Yul", "/nominate Ada", public=True)
    town.exile("Ada")
    town.execute("Vic")
    assert town.dead == ["Ada", "Vic"]


def late_table(residents=9):
    options = {"travellers": ["Kit"], "storyteller": "auto"}
    return Table("new-world-chaos", residents, start="day 1", options=options)


def test_a_listed_traveller_joins_leaves_and_cannot_come_back_or_be_replaced():
    table = late_table()
    assert "not listed" in table.pm("Host", "/join President Lee").text("Host")
    joined = table.pm("Host", "/join evil President Kit")
    assert "Kit travels with the town as the President" in joined.text("thread")
    assert "you are Evil" in joined.text("Kit") and "Evil" not in joined.text("thread")
    assert "never replaced" in table.pm("Host", "/replace Kit with Lee").text("Host")
    assert "Kit has left the game" in table.pm("Kit", "/leave game").text("thread")
    assert "had a part" in table.pm("Host", "/join Interpol Kit").text("Host")
    table.next()
    table.post("P1", "/nominate P9")
    assert "Kit" not in table.pm("P1", "/count").text("P1")


def test_travellers_need_nine_residents():
    assert "need 9 residents" in late_table(8).pm("Host", "/join President Kit").text("Host")
    with pytest.raises(UserError, match="need 9 residents"):
        Table("new-world-chaos", 9, options={"travellers": ["P9"]})


@pytest.mark.parametrize(
    ("ada", "veto", "voters", "exiled"),
    [
        ("president", False, "Una Vic Wes Yul", True),
        ("president", True, "Una Vic Wes Yul", False),  # Townsfolk and Minions
        ("president", True, "Una Vic Yul Zed", True),  # and the Demon
        ("president", True, "Ada Una Yul Zed", True),  # Travellers, Minions and the Demon
        ("drunk president", True, "Una Vic Wes Yul", True),
    ],
)
def test_the_president_s_veto_holds_unless_three_types_voted_for_exile(ada, veto, voters, exiled):
    town = Town(Ada=ada)
    if veto:
        assert not town.send("Ada", "/veto").to("thread")
    told = town.exile("Ada", voters.split())
    assert town.dead == ["Ada"] * exiled and "veto" not in told.text("thread")


def test_the_celebrity_s_fan_acts_twice_until_dusk():
    town = Town(Ada="celebrity")
    assert "act twice" in town.dusk({"mad about everything": "Zed"}).text("Zed")
    town.night(Zed="/kill Una\n/kill again Ada")
    assert town.dead == ["Ada", "Una"]
    town.dusk()
    town.send("Zed", "/kill Vic")
    assert "again" not in town.send("Zed", "/help").text("Zed")


def test_the_celebrity_s_fan_uses_a_day_ability_twice():
    town = Town(Ada="celebrity", Bo="eavesdropper")
    town.dusk({"mad about everything": "Bo"})
    town.night()
    town.whisper("Bo", "Una")
    town.send("Bo", "/visit")
    town.send("Bo", "/visit")
    town.refusal("Bo", "/visit")


def test_a_malfunctioning_celebrity_has_no_fan():
    town = Town(Ada="drunk celebrity")
    town.night()
    assert town.asked == []


@pytest.mark.parametrize(
    ("ada", "question"), [("interpol", "What true thing"), ("drunk interpol", "need not be true")]
)
def test_those_whom_interpol_whispered_may_ask_about_its_executed_nominee(ada, question):
    town = Town(Ada=ada)
    town.whisper("Ada", "Vic", "Wes")
    town.execute("Yul", by="Ada")
    town.night()
    told = town.send("Vic", "/visit", {question: "They wore a cross."})
    assert "About Yul: They wore a cross." in told.text("Vic")
    town.refusal("Vic", "/visit")
    town.refusal("Una", "/visit")
    town.night()
    town.refusal("Wes", "/visit")


@pytest.mark.parametrize(("accuser", "order"), [("Una", "/pass"), ("Ada", "/kill Ada")])
def test_there_is_no_visit_after_another_s_nomination_or_interpol_s_death(accuser, order):
    town = Town(Ada="interpol")
    town.whisper("Ada", "Vic")
    town.execute("Yul", by=accuser)
    town.night(Zed=order)
    town.refusal("Vic", "/visit")


def ratified(ada):
    town = Town(Ada=ada)
    for name in town.alive:
        town.refusal("Ada", "/bylaw votes needed 1")
        town.speak(name, "**I ratify**")
    return town


def test_once_all_the_living_ratify_the_united_nations_it_changes_the_rules():
    town = ratified("united nations")
    town.speak("Ada", "/bylaw votes needed 1")
    assert "Speak in verse" in town.speak("Ada", "/decree Speak in verse").text("Host")
    town.nominate("Vic", voters=["Una"])
    town.dusk()
    assert town.dead == ["Vic"]


def test_the_united_nations_cannot_stop_its_own_exile_and_its_rules_end_with_it():
    town = ratified("united nations")
    town.speak("Ada", "/bylaw votes needed 1")
    town.speak("Vic", "/exile Ada")
    town.refusal("Ada", "/dismiss Ada")
    town.vote("Ada", ["Una", "Vic", "Wes"])
    assert town.dead == []
    town.vote("Ada", ["Yul"])
    town.nominate("Vic", voters=["Una"])
    town.dusk()
    assert town.dead == ["Ada"]


def test_a_malfunctioning_united_nations_gains_nothing():
    ratified("drunk united nations").refusal("Ada", "/bylaw votes needed 1")


def recruited(ada="spymaster", agrees=True):
    town = Town(Ada=ada, Bo="black ops")
    town.send("Ada", "/recruit Bo")
    town.refusal("Ada", "/recruit Una")
    town.refusal("Una", "/agree")
    if agrees:
        town.send("Bo", "/agree")
    return town


def test_the_spymaster_learns_a_willing_player_s_character_which_changes_before_anyone_acts():
    town = recruited()
    dusk = town.dusk({"become": "Jurist"})
    assert dusk.text("Ada") == "Bo is the Black Ops." and "You are the Jurist" in dusk.text("Bo")
    assert town.night(Bo="/check Zed").text("Bo") == "Zed is the Kabal."


def test_dawn_waits_for_a_recruit_who_passed_before_their_character_changed():
    town = recruited()
    town.next()
    town.next()
    for name in town.alive:
        town.pm(name, "/pass")
    town.pm("Host", f"/decide {tasks.open_decisions(town.game)[0].number} Jurist")
    assert "Zed is the Kabal." in town.send("Bo", "/check Zed").text("Bo")


def test_an_unwilling_player_is_left_alone():
    town = recruited(agrees=False)
    assert not town.dusk().to("Ada") and town.character("Bo") == "good black ops"


def test_a_malfunctioning_spymaster_learns_anything_and_changes_nobody():
    town = recruited("drunk spymaster")
    assert town.dusk({"for Bo": "Kabal"}).text("Ada") == "Bo is the Kabal."
    assert town.character("Bo") == "good black ops"
