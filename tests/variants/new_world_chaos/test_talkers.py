"""The Townsfolk whose abilities turn on the day's talk, healthy and malfunctioning."""

import pytest

from forumhost.engine import tasks
from tests.variants.new_world_chaos.town import Town


def test_black_ops_learns_whether_they_whispered_with_the_demon_that_day():
    town = Town("night 1", Ada="black ops")
    assert "dawn.nothing" in town.night().keys("Ada")
    town.whisper("Zed", "Ada")
    assert town.night().text("Ada") == "You did whisper with the Demon."
    town.whisper("Ada", "Yul")
    town.speak("Ada", "/whisper Zed")
    town.send("Ada", "/neighbour Zed A note is no whisper")
    assert town.night().text("Ada") == "You did not whisper with the Demon."


def test_the_demon_is_still_the_demon_while_holding_the_drunk_token():
    town = Town(Ada="black ops", Zed="drunk kabal")
    town.whisper("Ada", "Zed")
    assert town.night().text("Ada") == "You did whisper with the Demon."


def test_a_malfunctioning_black_ops_is_told_either():
    town = Town(Ada="drunk black ops")
    town.whisper("Ada", "Zed")
    assert town.night({"The truth is yes": "no"}).text("Ada").startswith("You did not")
    assert town.night({"The truth is no": "yes"}).text("Ada").startswith("You did whisper")


def test_the_populist_learns_the_character_of_one_who_was_mad_about_being_it():
    town = Town(Ada="populist")
    town.speak("Ada", "/claim Populist")
    town.speak("Yul", "**I claim the Populist**")
    assert town.night().text("Ada") == "The Templar was mad about being the Populist."
    assert town.night().text("Ada") == "Nobody was mad about being the Populist."
    assert town.night({"Who was mad": "Zed"}).text("Ada").startswith("The Kabal was mad")


def test_a_malfunctioning_populist_learns_any_character():
    town = Town(Ada="drunk populist")
    town.speak("Yul", "/claim Populist")
    assert town.night({"for Yul": "Jurist"}).text("Ada").startswith("The Jurist was mad")


# The Diplomat


def broken_deal(ada="diplomat"):
    town = Town(Ada=ada, Bo="jurist")
    told = town.send("Ada", "/deal Bo Zed Neither of you nominates")
    assert all("Neither of you nominates" in told.text(name) for name in ("Bo", "Zed", "Host"))
    assert not told.to("thread")
    return town


def test_one_who_breaks_a_deal_malfunctions_until_dawn():
    town = broken_deal()
    town.dusk({"Did Zed break": "yes", "Did Bo break": "no"})
    assert town.night(Zed="/kill Una", Bo="/check Yul").text("Bo") == "Yul is the Templar."
    assert town.dead == []
    town.night(Zed="/kill Una")
    assert town.dead == ["Una"]


def test_the_malfunction_ends_with_the_diplomat_s_life():
    town = broken_deal()
    town.execute("Ada", rulings={"Did Zed break": "yes"})
    town.night(Zed="/kill Una")
    assert town.dead == ["Ada", "Una"]


@pytest.mark.parametrize("ada", ["drunk diplomat", "chairman"])
def test_a_malfunctioning_diplomat_s_deal_or_a_bluffer_s_looks_the_same_and_binds_nobody(ada):
    town = broken_deal(ada)
    assert town.since().to("Bo")[-1] == broken_deal().since().to("Bo")[-1]
    town.night(Zed="/kill Una")
    assert (town.asked, town.dead) == ([], ["Una"])


def test_a_deal_that_is_declined_is_not_judged():
    town = broken_deal()
    assert "Bo has declined" in town.send("Bo", "/decline").text("Ada")
    town.dusk()
    assert town.asked == []


def test_a_deal_is_once_a_day_between_two_residents_who_were_not_in_yesterday_s():
    town = Town(Ada="diplomat", Bo="president")
    for parties in ("Bo Una", "Ada Una", "Una Una"):
        town.refusal("Ada", f"/deal {parties} Vote alike")
    town.send("Ada", "/deal Una Vic Vote alike")
    assert "already" in town.refusal("Ada", "/deal Yul Zed Vote alike")
    town.night()
    town.refusal("Ada", "/deal Una Zed Vote alike")
    town.send("Ada", "/deal Yul Zed Vote alike")


# The Eavesdropper


def test_the_eavesdropper_visits_once_a_day_for_something_about_each_whisper():
    town = Town(Ada="eavesdropper")
    assert "whispered with nobody" in town.refusal("Ada", "/visit")
    town.whisper("Ada", "Una", "Zed")
    rulings = {"true thing is learned about Una": "They mean well.", "about Zed": "They kill."}
    heard = town.send("Ada", "/visit", rulings).text("Ada")
    assert "- They mean well." in heard and "- They kill." in heard
    assert "already" in town.refusal("Ada", "/visit")


def test_the_eavesdropper_s_facts_come_in_no_particular_order():
    orders = set()
    for seed in range(10):
        town = Town(seed=seed, Ada="eavesdropper")
        town.whisper("Ada", "Una", "Zed")
        heard = town.send("Ada", "/visit", {"about Una": "Kind.", "about Zed": "Cruel."})
        orders.add(heard.text("Ada").index("Kind.") < heard.text("Ada").index("Cruel."))
    assert orders == {True, False}


@pytest.mark.parametrize(
    ("ada", "is_true"), [("eavesdropper", True), ("drunk eavesdropper", False)]
)
def test_the_suggested_facts_are_true_unless_the_eavesdropper_malfunctions(ada, is_true):
    for seed in range(5):
        town = Town(seed=seed, Ada=ada)
        town.whisper("Ada", "Zed")  # the Kabal, who sits beside the Templar
        town.send("Ada", "/visit")
        one_of, not_a, beside = town.options_for("about Zed")
        assert ("Kabal" in one_of, "Demon" not in not_a, "Evil" in beside) == (is_true,) * 3


def test_an_answer_given_in_a_later_stage_of_the_day_still_counts():
    town = Town(Ada="eavesdropper")
    town.whisper("Ada", "Zed")
    town.wait(11 * 3600)
    town.pm("Ada", "/visit")
    town.wait(2 * 3600)
    assert "They kill." in town.pm("Host", "/decide 1 They kill.").text("Ada")
    assert tasks.open_decisions(town.game) == []
