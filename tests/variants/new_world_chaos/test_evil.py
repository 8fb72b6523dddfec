"""Each Minion and Demon, healthy and malfunctioning."""

import re

import pytest

from tests.variants.new_world_chaos.town import Town


def test_evil_learn_who_one_another_are_but_not_as_what_and_have_no_chat():
    town = Town(Ada="chairman")
    assert "The Demon is Zed. The other Minions: Yul." in town.opening.text("Ada")
    assert "Your Minions: Ada, Yul." in town.opening.text("Zed")
    assert not re.search("Kabal|Templar", town.opening.text("Ada"))
    assert not re.search("Chairman|Templar", town.opening.text("Zed"))
    assert town.game.state.chats == []


# Minions


def test_one_who_is_mad_about_denying_the_agitprop_s_statement_might_be_executed():
    town = Town("night 1", Ada="agitprop")
    dawn = town.night(Ada="/agitate Vic Wes is the Demon")
    assert "> Wes is the Demon" in dawn.text("Vic") and "Ada" not in dawn.text("Vic")
    town.execute("Yul", rulings={"Is Vic executed": "yes"})
    assert town.dead == ["Vic"]


def test_the_statement_lasts_a_day_and_leaves_the_town_s_execution_alone_if_unbroken():
    town = Town("night 1", Ada="agitprop")
    town.night(Ada="/agitate Vic Wes is the Demon")
    town.execute("Yul", rulings={"Is Vic executed": "no"})
    town.night()
    town.dusk()
    assert (town.dead, len(town.asked)) == (["Yul"], 1)


def test_a_malfunctioning_agitprop_binds_nobody():
    town = Town("night 1", Ada="drunk agitprop")
    assert "dawn.nothing" in town.night(Ada="/agitate Vic Wes is the Demon").keys("Vic")
    town.dusk()
    assert town.asked == []


@pytest.mark.parametrize(
    ("yul", "whispered", "accuser", "accused", "winner"),
    [
        ("templar", "Wes", "Yul", "Vic", "evil"),
        ("templar", "Vic", "Yul", "Vic", None),
        ("templar", "Wes", "Una", "Vic", None),
        ("templar", "Wes", "Yul", "Ada", None),
        ("drunk templar", "Wes", "Yul", "Vic", None),
    ],
)
def test_the_templar_wins_by_executing_a_good_stranger(yul, whispered, accuser, accused, winner):
    town = Town(Ada="chairman", Yul=yul)
    town.whisper("Yul", whispered)
    town.execute(accused, by=accuser)
    assert (town.dead, town.winning_team) == ([accused], winner)


def test_the_templar_s_nominee_must_be_executed_but_may_be_dead_already():
    town = Town()
    town.nominate("Vic", by="Yul", voters=["Yul", "Zed"])
    town.night(Zed="/kill Vic")
    assert not town.over
    town.execute("Vic", by="Yul")
    assert town.winning_team == "evil"


def test_the_chairman_swaps_an_outsider_with_the_demon_before_the_demon_acts():
    town = Town(Ada="chairman", Bo="mad-man")
    dawn = town.night(Ada="/swap Bo", Zed="/kill Una")
    assert (town.character("Bo"), town.character("Zed")) == ("evil kabal", "good mad-man")
    assert "You are the Kabal (Demon), and you are Evil" in dawn.text("Bo")
    assert "You are the MAD-Man (Outsider), and you are Good" in dawn.text("Zed")
    assert town.dead == []
    town.night(Bo="/kill Una", Zed="/football Vic")
    town.execute("Bo", by="Vic")
    assert town.winners == ["Una", "Vic", "Wes", "Zed"]


def test_a_demon_who_was_the_sympathizer_learns_the_defector():
    town = Town(Ada="chairman", Bo="sympathizer", Cy="defector jurist")
    dawn = town.night(Ada="/swap Bo")
    assert "Cy is the Defector" in dawn.text("Bo") and "/check PLAYER" in dawn.text("Zed")


@pytest.mark.parametrize(("ada", "target"), [("chairman", "Una"), ("drunk chairman", "Bo")])
def test_a_swap_with_no_outsider_or_by_a_malfunctioning_chairman_is_wasted(ada, target):
    town = Town("night 1", Ada=ada, Bo="mad-man")
    town.refusal("Ada", "/swap Bo")
    town.night()
    assert "dawn.nothing" in town.night(Ada=f"/swap {target}").keys("Ada")
    assert town.character("Zed") == "evil kabal"
    town.dusk()
    town.refusal("Ada", "/swap Bo")


def brainwashing(yul, rulings=None):
    """A whole cast says itself who holds the wrong card, so Cy is left to the deal."""
    roles = {"Ada": "jurist", "Bo": "black ops", "Cy": None, "Yul": yul, "Zed": "seclorum"}
    return Town("night 1", alone=True, rulings=rulings, **roles)


def test_the_brainwasher_has_a_townsfolk_dealt_the_wrong_card_whose_ability_still_works():
    town = brainwashing("brainwasher", {"Which Townsfolk": "Ada", "card does Ada": "Populist"})
    assert not {"Yul", "Zed"} & {*town.options_for("Which Townsfolk")}
    assert "You are the Populist" in town.opening.text("Ada")
    assert "You are the Black Ops" in town.opening.text("Bo")
    assert town.night(Ada="/check Zed").text("Ada") == "Zed is the Seclorum."


def test_a_malfunctioning_brainwasher_changes_no_card():
    town = brainwashing("drunk brainwasher")
    assert town.options_for("wrong card") is None
    assert "You are the Black Ops" in town.opening.text("Bo")


# Demons


@pytest.mark.parametrize("demon", ["kabal", "seclorum"])
@pytest.mark.parametrize(("mark", "dead"), [("", ["Una"]), ("drunk ", [])])
def test_a_healthy_demon_kills_each_night_but_the_first(demon, mark, dead):
    town = Town("night 1", Zed=mark + demon)
    town.refusal("Zed", "/kill Una")
    town.night()
    dawn = town.night(Zed="/kill Una")
    assert town.dead == dead
    assert "Diplomat" not in dawn.text("thread") and "dawn.nothing" in dawn.keys("Zed")


def test_seclorum_learns_the_characters_of_the_day_s_whispers_before_choosing():
    town = Town(Ada="jurist", Zed="seclorum")
    town.whisper("Zed", "Ada", "Yul")
    assert "Ada is the Jurist.\n\nYul is the Templar." in town.dusk().text("Zed")


def test_a_malfunctioning_seclorum_learns_any_characters():
    town = Town(Ada="jurist", Zed="drunk seclorum")
    town.whisper("Zed", "Ada")
    assert "Ada is the Truther." in town.dusk({"for Ada": "Truther"}).text("Zed")


@pytest.mark.parametrize(
    ("demon", "rulings", "winners"),
    [
        ("kabal", {"most responsible": "Ada"}, ["Ada", "Yul", "Zed"]),
        ("kabal", {"most responsible": "(nobody)"}, ["Yul", "Zed"]),
        ("drunk kabal", {}, ["Yul", "Zed"]),
    ],
)
def test_a_winning_kabal_takes_the_outsider_who_was_most_responsible(demon, rulings, winners):
    town = Town(Ada="activist", Zed=demon)
    town.execute("Una", by="Yul", rulings=rulings)
    assert town.winners == winners
    assert town.options_for("most responsible") == (["(nobody)", "Ada"] if rulings else None)


def test_the_kabal_converts_nobody_by_either_bomb():
    keys, football = Town(Ada="mad-man"), Town("night 1", Ada="mad-man")
    keys.speak("Ada", "/bomb Una\n/turn")
    keys.speak("Una", "/turn")
    football.night(Ada="/football Vic")
    football.execute("Vic")
    for town in (keys, football):
        assert (town.winners, town.options_for("most responsible")) == (["Yul", "Zed"], None)


def test_draconis_kills_a_character_and_a_minion_becomes_it():
    town = Town(Ada="jurist", Zed="draconis")
    assert "/kill CHARACTER" in town.opening.text("Zed")
    dawn = town.night(Zed="/kill Jurist")
    assert (town.dead, town.character("Yul")) == (["Ada"], "evil jurist")
    assert "You are the Jurist (Townsfolk), and you are Evil" in dawn.text("Yul")
    assert town.night(Yul="/check Zed").text("Yul") == "Zed is the Draconis."


def test_draconis_changes_a_minion_dead_or_alive_and_never_itself():
    town = Town(Ada="jurist", Bo="chairman", Zed="draconis")
    town.execute("Yul")
    town.night({"Which Minion": "Yul"}, Zed="/kill Jurist")
    assert town.options_for("Which Minion") == ["Bo", "Yul"]
    assert (town.dead, town.character("Yul")) == (["Ada", "Yul"], "evil jurist")


def test_a_draconis_who_names_itself_passes_to_a_minion():
    town = Town(Zed="draconis")
    town.night(Zed="/kill Draconis")
    assert (town.dead, town.character("Yul"), town.over) == (["Zed"], "evil draconis", False)


def test_if_draconis_names_no_character_in_play_a_player_dies_and_nobody_changes():
    town = Town(Zed="draconis")
    town.night({"not in play": "Vic"}, Zed="/kill Jurist")
    assert (town.dead, town.character("Yul")) == (["Vic"], "evil templar")


@pytest.mark.parametrize(
    ("demon", "named"),
    [("drunk draconis", "Jurist"), ("drunk draconis", "Truther"), ("draconis", "Ambassador")],
)
def test_draconis_does_nothing_when_malfunctioning_or_to_the_ambassador(demon, named):
    town = Town(Ada="jurist", Bo="ambassador", Zed=demon)
    town.night(Zed=f"/kill {named}")
    assert (town.dead, town.character("Yul")) == ([], "evil templar")


def comintern(start="day 1", first="comintern", **others):
    cell = {"Ada": first, "Bo": "comitern", "Cy": "comintern"}
    return Town(start, alone=True, **cell, **{"Una": "diplomat", "Vic": "diplomat"} | others)


def test_each_comintern_knows_only_the_next_in_a_ring():
    opening = comintern().opening
    known = {n: re.findall(r"(\w+) is a Comintern", opening.text(n)) for n in ("Ada", "Bo", "Cy")}
    assert known in (
        {"Ada": ["Bo"], "Bo": ["Cy"], "Cy": ["Ada"]},
        {"Ada": ["Cy"], "Cy": ["Bo"], "Bo": ["Ada"]},
    )
    assert "not in play" not in opening.text("Ada") and "Bluffs: none" in opening.text("Host")


def test_one_comintern_might_die_each_night_but_the_first():
    town = comintern("night 1")
    town.night()
    assert town.asked == []
    town.night({"might die": "(nobody)"})
    town.night({"might die": "Bo"})
    assert town.dead == ["Bo"] and len(town.asked) == 2
    assert town.options_for("might die") == ["(nobody)", "Ada", "Bo", "Cy"]


def test_the_comintern_win_only_when_all_good_players_are_dead():
    town = comintern()
    town.send("Host", "/modkill Bo\n/modkill Cy\n/modkill Una")
    assert (town.alive, town.over) == (["Ada", "Vic"], False)
    town.execute("Vic", by="Ada")
    assert town.winners == ["Ada", "Bo", "Cy"]


def test_good_must_kill_every_comintern():
    town = comintern()
    town.send("Host", "/modkill Bo\n/modkill Cy")
    assert not town.over
    town.execute("Ada")
    assert town.winners == ["Una", "Vic"]


def test_a_comintern_registers_as_a_minion_too():
    assert "You are the Comintern" in comintern(Vic="sleeper").opening.text("Vic")
    assert "Vic is a Comintern" in "".join(
        map(comintern(Vic="double agent").opening.text, ("Ada", "Bo", "Cy"))
    )


def test_a_last_comintern_who_malfunctions_kills_nobody_and_wins_as_any_demon_does():
    town = comintern(first="drunk comintern")
    town.send("Host", "/modkill Bo\n/modkill Cy")
    town.night()
    assert town.asked == []
    town.execute("Vic")
    assert town.winning_team == "evil"
