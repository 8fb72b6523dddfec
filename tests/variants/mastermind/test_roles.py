"""Every base role, and what may be added on top of one."""

from collections import Counter

import pytest

from tests.variants.mastermind.village import Village


@pytest.mark.parametrize(
    ("role", "seen"),
    [
        ("harlot", "harlot"),
        ("mad scientist", "mad scientist"),
        *((role, "wolf") for role in ("doomsayer", "cursed", "hunter, cursed", "monster")),
        *((role, "villager") for role in ("traitor", "sorcerer", "lycan", "amnesiac", "clone")),
    ],
)
def test_the_seer(role, seen):
    dawn = Village(Ada="seer", Bo=role).night(Ada="/see Bo")
    assert f"You see Bo as: {seen}." in dawn.text("Ada")


@pytest.mark.parametrize(
    ("role", "aura"), [("traitor", "red"), ("monster", "grey"), ("cursed", "blue")]
)
def test_the_augur(role, aura):
    assert f"aura is {aura}" in Village(Ada="augur", Bo=role).night(Ada="/see Bo").text("Ada")


def test_the_detective_learns_one_true_role_a_day_and_is_noticed_two_times_in_five():
    noticed = 0
    for seed in range(100):
        game = Village("day 1", seed=seed, Ada="detective", Bo="traitor")
        told = game.do(Ada="/id Bo")
        assert "true role is: traitor" in told.text("Ada") and not told.to("thread")
        noticed += "Ada is a detective" in told.text("Wolf")
    assert 28 <= noticed <= 52
    game.refusal("Ada", "/investigate Una")


def test_the_prophet_gets_a_third_of_the_living():
    game = Village(Ada="prophet", Bo="alpha wolf")
    shown = game.night(Ada="/pray alpha wolf").text("Ada").split("alpha wolf: ")[1].split(", ")
    assert len(shown) == 5 and shown[0] == "Bo"  # of 13
    assert "No other living player" in game.night(Ada="/pray seer").text("Ada")


@pytest.mark.parametrize(
    ("visited", "attacked", "dead"),
    [
        ("Una", "Ada", []),
        ("", "Ada", ["Ada"]),
        ("Wolf", "Una", ["Ada", "Una"]),
        ("Una", "Una", ["Ada", "Una"]),
        ("Bo", "Una", ["Una"]),
    ],
)
def test_the_harlot(visited, attacked, dead):
    game = Village(Ada="harlot", Bo="traitor")
    game.night(Ada=f"/visit {visited}" if visited else "/pass", Wolf=f"/kill {attacked}")
    assert game.dead == dead


def test_the_harlot_is_not_home_for_a_hunter_either():
    game = Village(Ada="harlot", Bo="hunter")
    game.night(Ada="/visit Una", Bo="/kill Ada")
    assert game.victims == []


def test_the_guardian_angel_saves_but_not_twice_running():
    game = Village(Ada="guardian angel")
    game.night(Ada="/guard Una", Wolf="/kill Una")
    assert game.dead == []
    game.until("night")
    assert "two nights running" in game.refusal("Ada", "/guard Una")
    game.night()
    game.night(Ada="/guard Una")


def test_the_hunter_kills_once():
    game = Village(Ada="hunter")
    game.night()
    game.night(Ada="/kill Una")
    game.until("night")
    game.refusal("Ada", "/kill Vic")
    assert game.victims == ["Una"]


def test_the_doctor_cures_a_lycan_and_stops_a_bite_until_the_doses_run_out():
    game = Village("day 1", Ada="doctor", Bo="lycan", Cy="alpha wolf")
    game.do(Ada="/immunise Bo\n/immunize Una\n/immunise Vic")  # 13.5% of 15
    game.refusal("Ada", "/immunise Xan")
    assert game.role("Bo") == "villager"
    game.lynch("Wolf")
    game.night(Cy="/kill Bo\n/bite Una")
    assert (game.dead, game.role("Una")) == (["Bo", "Wolf"], "villager")


def test_the_priest_blesses_once_and_the_blessed_survive_the_first_kill_each_night():
    game = Village("day 1", Ada="priest", Bo="hunter")
    game.do(Ada="/bless Una")
    game.refusal("Ada", "/bless Vic")
    game.night(Wolf="/kill Una")
    game.night(Wolf="/kill Una")
    assert game.dead == []
    game.night(Wolf="/kill Una", Bo="/kill Una")
    assert game.dead == ["Una"]


def test_the_priest_gives_up_a_vote_to_quiet_a_ghost_for_one_night():
    game = Village(Ada="priest", Bo="vengeful ghost", Cy="wolf")
    game.night(Wolf="/kill Bo")
    game.do(Ada="/vote Una")
    assert game.do(Ada="/consecrate Bo").to("thread") == []
    assert "no vote today" in game.refusal("Ada", "/vote Vic")
    game.do(**dict.fromkeys(["Cy", "Vic", "Kim", "Xan", "Yul", "Zed"], "/vote Una"))  # 7 of 13
    game.night()
    assert game.victims == ["Bo"]
    game.night(Bo="/kill Cy")
    assert game.victims == ["Bo", "Cy"]


def test_the_mad_scientist_takes_both_living_neighbours():
    game = Village(Ada="mad scientist", Bo="villager")
    game.night(Wolf="/kill Bo")
    game.lynch("Ada")
    assert game.dead == ["Ada", "Bo", "Una", "Zed"]


def test_the_lycan_joins_the_wolves_unless_guarded_and_dies_to_anyone_else():
    game = Village(Ada="lycan", Bo="guardian angel", Cy="lycan", Di="hunter")
    game.night(Wolf="/kill Ada", Bo="/guard Ada", Di="/kill Cy")
    assert (game.role("Ada"), game.dead) == ("lycan", ["Cy"])
    dawn = game.night(Wolf="/kill Ada")
    assert game.role("Ada") == "wolf" and "Members: Ada, Wolf" in dawn.text("Ada")


def test_the_amnesiac_seems_a_villager_until_night_3():
    game = Village("night 2", Ada="amnesiac")
    assert "Your role: villager" in game.card("Ada") and "amnesiac" not in game.card("Ada")
    game.night()
    assert "Your role: prophet" in game.until("night").text("Ada")
    game.do(Ada="/pray wolf")


def test_the_clone_takes_its_models_role_in_time_to_keep_the_game_going():
    game = Village(Ada="clone", Bo="clone", Cy="traitor")
    game.night(Ada="/clone Bo", Bo="/clone Wolf", Wolf="/kill Bo")
    game.lynch("Wolf")
    assert (game.role("Ada"), game.role("Cy"), game.over) == ("wolf", "traitor", False)


def test_chance_picks_a_model_for_an_idle_clone():
    assert "card.model" in Village(Ada="clone").night().keys("Ada")


def test_a_ghost_killed_by_wolves_hunts_them_and_wins_with_the_village():
    game = Village(Ada="vengeful ghost")
    game.night(Wolf="/kill Ada")
    game.until("night")
    game.refusal("Ada", "/kill Una")
    game.night()
    assert game.result == ["village"] and "Ada" in game.winners


def test_a_lynched_ghost_hunts_the_village_and_loses_with_its_win():
    game = Village("day 1", Ada="vengeful ghost")
    game.lynch("Ada")
    game.night(Ada="/kill Una")
    game.lynch("Wolf")
    assert "Una" in game.dead and "Una" in game.winners and "Ada" not in game.winners


def test_the_monster_survives_the_wolves_and_steals_the_win():
    game = Village(Ada="monster", Bo="fallen angel", Cy="hunter")
    game.night(Wolf="/kill Ada", Cy="/kill Bo")
    game.lynch("Wolf")
    assert game.winners == ["Ada"]


@pytest.mark.parametrize("survives", [True, False])
def test_the_crazed_shaman_wins_by_surviving(survives):
    game = Village("day 1", Ada="crazed shaman")
    if not survives:
        game.pm("Host", "/modkill Ada")
    game.lynch("Wolf")
    assert ("Ada" in game.winners) == survives


def test_the_wolves_share_one_compulsory_kill_by_plurality_or_else_by_chance():
    def victims(**orders):
        found = set()
        for seed in range(10):
            game = Village(seed=seed, Ada="alpha wolf", Bo="doomsayer", Cy="traitor")
            game.do(**orders)
            game.next()
            assert len(game.dead) == 1
            found |= {*game.dead}
        return found

    assert victims(Ada="/kill Una", Bo="/kill Vic", Wolf="/kill Vic") == {"Vic"}
    assert victims(Ada="/kill Una", Bo="/kill Vic") == {"Una", "Vic"}
    assert len(drawn := victims()) > 3 and drawn.isdisjoint(["Ada", "Bo", "Cy", "Wolf", "Mind"])


def test_the_traitor_does_not_kill_until_the_last_wolf_dies():
    game = Village(Ada="traitor")
    game.refusal("Ada", "/kill Una")
    game.night()
    game.lynch("Wolf")
    game.night(Ada="/kill Una")
    assert game.victims == ["Una", "Wolf"]


def test_the_alpha_bites_once_and_only_the_night_after_a_wolf_dies():
    game = Village(Ada="alpha wolf", Bo="wolf", Cy="wolf")
    game.refusal("Ada", "/bite Una")
    game.night()
    game.lynch("Bo")
    game.night()
    game.until("night")
    game.refusal("Ada", "/bite Una")
    game.night()
    game.lynch("Cy")
    game.night(Ada="/bite Una")
    assert game.role("Una") == "wolf"
    game.lynch("Una")
    game.until("night")
    game.refusal("Ada", "/bite Vic")


def test_a_turned_angel_is_fallen_and_the_kill_then_ignores_protection():
    game = Village(
        "day 1",
        Ada="alpha wolf, 5 leadership",
        Bo="guardian angel",
        Cy="guardian angel",
        Di="blessed",
    )
    game.do(Ada="/lead 5 Bo")
    assert game.role("Bo") == "fallen angel"
    game.night(Wolf="/kill Di", Cy="/guard Di")
    assert game.dead == ["Di"]


def test_the_warlocks_curse_shows_from_the_next_night():
    game = Village(Ada="warlock", Bo="seer")
    game.refusal("Ada", "/kill Una")
    assert "Una as: villager" in game.night(Ada="/curse Una", Bo="/see Una").text("Bo")
    assert "Una as: wolf" in game.night(Bo="/see Una").text("Bo")


@pytest.mark.parametrize(("role", "verb"), [("seer", "is"), ("augur", "is"), ("hunter", "is not")])
def test_the_sorcerer(role, verb):
    dawn = Village(Ada="sorcerer", Bo=role).night(Ada="/observe Bo")
    assert f"Bo {verb} a seer" in dawn.text("Ada")


def test_the_doomsayer_brings_death_sickness_or_lycanthropy():
    dooms = set()
    for seed in range(12):
        game = Village(seed=seed, Ada="doomsayer", Bo="detective")
        doom = next(key for key in game.night(Ada="/doom Bo").keys("Ada") if "doom." in key)
        dooms.add(doom)
        assert ("Bo" in game.dead) == doom.endswith("death")
        if doom.endswith("sickness"):
            game.refusal("Bo", "/vote Una")
            game.refusal("Bo", "/investigate Una")
        elif doom.endswith("lycanthropy"):
            game.night(Wolf="/kill Bo")
            assert game.role("Bo") == "wolf"
    assert len(dooms) == 3


def test_no_doom_kills_the_monster():
    dooms = []
    for seed in range(12):
        game = Village(seed=seed, Ada="doomsayer", Bo="monster")
        dooms += game.night(Ada="/doom Bo").keys("Ada")
        assert game.victims == []
    assert "vision.doom.death" in dooms


def test_the_assassin_takes_one_lover_and_grief_the_other():
    game = Village("day 1", Ada="assassin", Bo="lover", Cy="lover")
    keys = game.lynch("Ada").keys("thread")
    assert game.dead == ["Ada", "Bo", "Cy"]
    assert keys.index("death.assassin") < keys.index("death.grief")


def test_no_blessing_saves_a_lover_from_grief():
    game = Village(Ada="lover", Bo="lover, blessed")
    game.night(Wolf="/kill Ada")
    assert game.dead == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("role", "shares"),
    [
        ("wolf", {"missed": 50, "killed": 150}),
        ("traitor", {"missed": 50, "killed": 30, "wounded": 120}),
    ],
)
def test_the_gun_hits_three_times_in_four(role, shares):
    results = Counter()
    for seed in range(200):
        game = Village("day 1", seed=seed, Ada="gunner", Bo=role)
        game.do(Bo="/vote Una")
        result = next(k[5:] for k in game.do(Ada="/shoot Bo").keys("thread") if k[:5] == "shot.")
        results[result] += 1
        assert ("Bo" in game.dead) == (result == "killed")
        assert bool(game.game.state.ballot.votes) == (result == "missed")
        if result == "wounded":
            game.refusal("Bo", "/vote Una")
    assert dict(results) == pytest.approx(shares, abs=17)


def test_the_amnesiacs_true_role_is_prophet():
    told = Village("day 1", Ada="detective", Bo="amnesiac").do(Ada="/investigate Bo")
    assert "true role is: prophet" in told.text("Ada")


@pytest.mark.parametrize(("attacked", "dies"), [("Food1", False), ("Bo", True)])
def test_a_blessing_unused_at_dawn_stops_the_mad_scientist_that_day(attacked, dies):
    game = Village(Ada="mad scientist", Bo="blessed")
    game.night(Wolf=f"/kill {attacked}")
    game.lynch("Ada")
    assert ("Bo" in game.dead) == dies


def test_no_protection_saves_a_harlot_who_visits_a_wolf():
    game = Village(Ada="harlot, blessed", Bo="guardian angel")
    game.night(Ada="/visit Wolf", Bo="/guard Ada")
    assert game.victims == ["Ada"]


@pytest.mark.parametrize(
    ("start", "role", "typed", "taken"),
    [
        ("night 1", "guardian angel", "/protect Una", "/guard Una"),
        ("night 1", "shaman", "/totem Una", "/give Una"),
        ("night 1", "doomsayer", "/see Una", "/doom Una"),
        ("day 1", "doctor", "/give Una", "immunised Una"),
    ],
)
def test_a_command_answers_to_its_name_in_lykos(start, role, typed, taken):
    assert taken in Village(start, Ada=role).do(Ada=typed).text("Ada")
