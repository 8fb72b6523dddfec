"""The ways to win that belong to no character, The Bomb and the other Fabled."""

import pytest

from tests.variants.new_world_chaos.town import Town

HOUR = 3600


def test_good_wins_when_the_demon_dies_though_minions_live():
    town = Town(Ada="good president", Bo="evil interpol")
    town.execute("Zed")
    assert town.winners == ["Ada", "Una", "Vic", "Wes"]


def test_evil_wins_at_two_alive_counting_neither_travellers_nor_the_ambassador():
    town = Town(Ada="ambassador", Bo="good president")
    town.execute("Yul")
    town.night(Zed="/kill Vic")
    assert not town.over
    town.execute("Wes")
    assert (town.alive, town.winning_team) == (["Ada", "Bo", "Una", "Zed"], "evil")


def test_good_wins_if_the_demon_s_death_leaves_two_alive():
    town = Town()
    town.send("Host", "/modkill Vic\n/modkill Wes")
    town.execute("Zed")
    assert town.winning_team == "good"


@pytest.mark.parametrize(("answer", "winner"), [("yes", "evil"), ("no", None)])
def test_the_storyteller_may_call_it_for_evil_once_only_evil_lives(answer, winner):
    town = Town(Ada="chairman")
    town.send("Host", "/modkill Una\n/modkill Vic\n/modkill Wes", {"Only Evil": answer})
    assert town.winning_team == winner
    town.night()
    assert len(town.asked) == 1


def test_an_execution_takes_more_than_half_and_reveals_nothing():
    town = Town(Ada="jurist")
    town.nominate("Ada", voters=["Una", "Vic", "Wes"])
    town.night()
    assert town.dead == []
    town.nominate("Ada", voters=["Una", "Vic", "Wes", "Yul"])
    dusk = town.dusk().text("thread")
    assert "Ada was executed.\n" in dusk and "Jurist" not in dusk and "Good" not in dusk


# The Bomb


def bomb(town, one, other, rulings=None):
    town.speak(one, f"**I would like to drop The Bomb with @{other} @Host**")
    town.speak(one, "**I turn the key** @Host")
    assert not town.over and town.asked == []
    return town.speak(other, "/turn", rulings)


@pytest.mark.parametrize(
    ("demon", "pair", "winner"),
    [
        ("kabal", "Una Vic", "evil"),
        ("kabal", "Una Zed", "evil"),
        ("kabal", "Yul Zed", "good"),
        ("comintern", "Una Vic", "good"),
        ("comintern", "Una Zed", "good"),
        ("comintern", "Yul Zed", "good"),
    ],
)
def test_two_players_dead_or_alive_drop_the_bomb(demon, pair, winner):
    town = Town(Zed=demon)
    town.send("Host", f"/modkill {pair.split()[0]}")
    bomb(town, *pair.split())
    assert town.winning_team == winner


def test_either_can_refuse_until_both_keys_are_turned():
    town = Town()
    town.speak("Una", "/bomb Vic\n/turn")
    town.refusal("Wes", "/turn", public=True)
    town.speak("Vic", "**I do not turn the key**")
    town.refusal("Vic", "/turn", public=True)
    town.speak("Una", "/bomb Vic\n/turn")
    town.post("Vic", "/turn")
    assert "Both keys are turned" in town.refusal("Vic", "/hold", public=True)


def test_a_key_does_not_outlast_its_day():
    town = Town()
    town.speak("Una", "/bomb Vic\n/turn")
    town.night()
    town.refusal("Vic", "/turn", public=True)


def test_the_storyteller_can_stop_a_thrown_game_or_put_the_bomb_off():
    town = Town(options={"bomb_from_day": 2})
    assert "before day 2" in town.refusal("Una", "/bomb Vic", public=True)
    town.night()
    assert "does not allow" in bomb(town, "Una", "Vic", {"Both keys": "no"}).text("thread")
    assert not town.over


def test_with_no_storyteller_the_bomb_falls_at_once():
    town = Town(options={"storyteller": "auto"})
    bomb(town, "Una", "Vic")
    assert (town.winning_team, town.asked) == ("evil", [])


# The optional Fabled


def fabled(name, **options):
    town = Town(Ada="jurist", options={"fabled": [name], **options})
    assert f"- {name.title()}.".lower() in town.opening.text("thread").lower()
    return town


def test_something_bad_might_happen_to_whoever_kills_a_new_player():
    town = fabled("angel", new_players=["Vic", "Wes"])
    town.night(Zed="/kill Ada")
    assert town.asked == []
    town.night({"happens to Zed": "they malfunction until dawn"}, Zed="/kill Vic")
    town.night(Zed="/kill Una")
    assert town.dead == ["Ada", "Vic"]
    town.execute("Wes", rulings={"most responsible": "Zed", "happens to Zed": "they die"})
    assert town.winning_team == "good"


def test_a_veteran_who_posts_in_the_buddhist_s_six_hours_is_reported():
    town = fabled("buddhist", veterans=["Ada"])
    town.wait(6 * HOUR - 1)
    assert not town.post("Una", "Good morning.").messages
    told = town.post("Ada", "Good morning.")
    assert "fabled.hush" in told.keys("Ada") and "fabled.veteran_spoke" in told.keys("Host")
    town.wait(1)
    assert not town.post("Ada", "Good afternoon.").messages


def test_something_bad_might_happen_to_whoever_breaks_the_librarian_s_silence():
    town = fabled("hell's librarian")
    town.send("Host", "/silence on")
    town.speak("Ada", "Ahem.", {"happens to Ada": "they die"})
    town.send("Host", "/silence off")
    town.speak("Una", "Ahem.")
    assert (town.dead, len(town.asked)) == (["Ada"], 1)


@pytest.mark.parametrize(
    ("for_ada", "for_zed", "winner"),
    [("Ada Una", "Zed", "good"), ("Ada", "Vic Zed", "evil"), ("Ada", "Zed", "good")],
)
def test_everyone_chooses_between_the_demon_and_its_rival(for_ada, for_zed, winner):
    town = fabled("fiddler")
    town.send("Host", "/fiddle")
    dawn = town.night(Zed="/challenge Ada\n/kill Vic")
    assert "team of Ada or of Zed" in dawn.text("thread")
    for contestant, backers in (("Ada", for_ada), ("Zed", for_zed)):
        for name in backers.split():
            town.send(name, f"/back {contestant}")
    town.next()
    assert town.winning_team == winner


def test_a_fiddler_taken_out_of_play_stops_playing():
    town = fabled("fiddler")
    town.send("Host", "/fiddle\n/fabled fiddler off")
    town.night()
    assert town.phase == "day 2"


def test_the_storyteller_is_reminded_of_the_fiasco_until_it_is_admitted():
    town = fabled("deus ex fiasco")
    assert "note.fiasco" in town.send("Host", "/grimoire").keys("Host")
    assert "> I miscounted." in town.send("Host", "/fiasco I miscounted.").text("thread")
    assert "note.fiasco" not in town.send("Host", "/grimoire").keys("Host")
    town.refusal("Host", "/fiasco Again.")
