"""Each role, played through players' own commands in the village of scene.py."""

import pytest

from tests.variants.council.scene import dead, hang, night, scene


@pytest.fixture
def table():
    return scene()


@pytest.mark.parametrize(
    ("visit", "totals"),
    [
        ("seer dark", "3 village-aligned, 2 neutral, 4 wolf-aligned"),
        ("seer light", "7 village-aligned, 1 neutral, 2 wolf-aligned"),
        ("seer 2 chimneys", "5 village-aligned, 2 neutral, 3 wolf-aligned"),
        ("oracle 3 chimneys", "1 investigative, 3 killer, 4 manipulative, 1 none"),
        ("oracle light", "5 investigative, 1 killer, 3 manipulative, 1 none"),
        ("detective 2nd street", "3 investigative, 2 killer, 1 manipulative, 0 none"),
        ("detective indigo", "0 investigative, 3 killer, 1 manipulative, 1 none"),
        ("augur indigo", "1 village-aligned, 1 neutral, 3 wolf-aligned"),
        ("augur 1st street", "3 village-aligned, 2 neutral, 1 wolf-aligned"),
        ("augur 3rd street", "1 village-aligned, 1 neutral, 5 wolf-aligned"),
    ],
)
def test_a_count_goes_to_its_visitor_alone(table, visit, totals):
    dawn = night(table, Ada=visit)
    assert totals in dawn.text("Ada")
    assert "counts" not in dawn.text("thread") + dawn.text("Bo") + dawn.text("Zed")


@pytest.mark.parametrize(
    "visit",
    ["seer indigo", "oracle 2nd street", "detective dark", "augur 3 chimneys", "augur 4th street"],
)
def test_each_counter_takes_only_its_own_kind_of_trait(table, visit):
    assert "refuse.trait" in table.pm("Ada", f"/visit {visit}").keys("Ada")


def test_counts_come_before_the_nights_deaths_and_leave_out_the_dead(table):
    dawn = night(table, Ada="augur 3rd street", Bo="hunter Oswin")
    assert "5 wolf-aligned" in dawn.text("Ada")
    hang(table, "Sybil")
    assert "3 wolf-aligned" in night(table, Ada="augur 3rd street").text("Ada")


def test_a_role_answers_on_the_night_that_it_dies(table):
    dawn = night(table, Ada="seer dark", Bo="hunter Edith", Zed="wolf Jasper")
    assert dead(table) == ["Edith", "Jasper"]
    assert "4 wolf-aligned" in dawn.text("Ada")


def test_the_mystic_gives_the_colour_of_the_house_visited(table):
    assert "Bo to a house painted grey" in night(table, Ada="mystic Bo", Bo="augur grey").text(
        "Ada"
    )


def test_the_mystic_says_nobody_of_a_player_who_stayed_in(table):
    assert "Bo, who visited nobody" in night(table, Ada="mystic Bo").text("Ada")


def test_the_mystic_follows_only_another_player(table):
    assert "only other players" in table.pm("Ada", "/visit mystic Ada").text("Ada")
    assert "Bo, Cy, Zed" in table.pm("Ada", "/visit mystic Agnes").text("Ada")


def test_the_mystic_sees_the_house_of_one_living_wolf_drawn_at_random():
    def colour(seed, hanged):
        table = scene("day 1", seed)
        hang(table, hanged)
        return night(table, Ada="mystic Zed", Zed="wolf Nigel").text("Ada").split()[-1]

    assert {colour(seed, "Sybil") for seed in range(12)} == {"indigo.", "grey."}
    assert {colour(seed, "Edith") for seed in range(12)} == {"grey."}


def test_the_hunter_kills_once_and_then_gives_no_answer(table):
    assert "Edith, who is dead" in night(table, Ada="hunter Edith").text("Ada")
    hang(table, "Sybil")
    assert "no answer" in night(table, Ada="hunter Oswin").text("Ada")
    assert dead(table) == ["Edith", "Sybil"]


def test_a_shot_that_is_stopped_still_spends_the_hunter(table):
    dawn = night(table, Ada="hunter Edith", Zed="guardian angel Edith")
    assert "Edith, but something kept them safe" in dawn.text("Ada")
    hang(table, "Sybil")
    assert "no answer" in night(table, Bo="hunter Edith").text("Bo")


@pytest.mark.parametrize("role", ["hunter", "vigilante"])
def test_the_betrayer_cannot_visit_the_villages_killers(table, role):
    assert "will not see a betrayer" in table.pm("Zed", f"/visit {role} Agnes").text("Zed")
    assert not table.game.state.orders


@pytest.mark.parametrize(
    ("target", "deaths"),
    [
        ("Edith", ["Edith"]),
        ("Sybil", ["Sybil"]),
        ("Fergus", ["Fergus", "Kester"]),
        ("Nigel", ["Kester", "Nigel"]),
        ("Kester", ["Kester"]),
    ],
)
def test_the_vigilante_dies_too_unless_the_victim_is_wolf_aligned(table, target, deaths):
    night(table, Ada=f"vigilante {target}")
    assert dead(table) == deaths


def test_the_vigilante_can_kill_every_night(table):
    night(table, Ada="vigilante Edith")
    hang(table, "Fergus")
    night(table, Ada="vigilante Sybil")
    assert dead(table) == ["Edith", "Fergus", "Sybil"]


@pytest.mark.parametrize(("guarded", "deaths"), [("Fergus", []), ("Kester", ["Fergus"])])
def test_guarding_the_victim_or_the_vigilante_spares_the_vigilante(table, guarded, deaths):
    night(table, Ada="vigilante Fergus", Bo=f"guardian angel {guarded}")
    assert dead(table) == deaths


def test_the_angel_stops_a_kill_and_names_the_attacker_but_not_the_role():
    table = scene("day 1")
    hang(table, "Edith")
    dawn = night(table, Ada="guardian angel Agnes", Cy="seer dark", Zed="wolf Agnes")
    assert "saved them from Oswin." in dawn.text("Ada") and "wolf" not in dawn.text("Ada")
    assert "Oswin" not in dawn.text("Zed") + dawn.text("Bo")
    assert "nobody dies" in dawn.text("thread")


def test_the_angels_guard_lasts_one_night(table):
    assert "no attack came" in night(table, Ada="guardian angel Agnes").text("Ada")
    hang(table, "Sybil")
    night(table, Zed="wolf Agnes")
    assert "Agnes" in dead(table)


def test_the_angel_never_guards_one_resident_two_nights_running(table):
    night(table, Ada="guardian angel Agnes")
    hang(table, "Sybil")
    assert "refuse.repeat" in table.pm("Ada", "/visit guardian angel Agnes").keys("Ada")
    # Bo was not told of last night's guard, so a refusal would tell him.
    dawn = night(table, Bo="guardian angel Agnes", Zed="wolf Agnes")
    assert "two nights running" in dawn.text("Bo") and "Agnes" in dead(table)


def test_the_angel_guards_the_same_resident_again_after_a_night_off(table):
    night(table, Ada="guardian angel Agnes")
    hang(table, "Sybil")
    night(table)
    hang(table, "Fergus")
    night(table, Ada="guardian angel Agnes", Zed="wolf Agnes")
    assert "Agnes" not in dead(table)


def test_the_priests_one_blessing_holds_every_night_but_not_on_the_gallows(table):
    night(table, Ada="priest Greta", Zed="wolf Greta")
    hang(table, "Mabel")
    night(table, Ada="hunter Greta")
    assert dead(table) == ["Mabel"]
    hang(table, "Greta")
    assert dead(table) == ["Greta", "Mabel"]


def test_a_spent_priest_gives_no_answer(table):
    night(table, Ada="priest Greta")
    hang(table, "Sybil")
    assert "no answer" in night(table, Bo="priest Agnes", Zed="wolf Agnes").text("Bo")
    assert "Agnes" in dead(table)


@pytest.mark.parametrize("role", ["villager", "cultist", "fool", "mad scientist"])
@pytest.mark.parametrize("player", ["Ada", "Zed"])
def test_roles_with_no_power_take_no_visitors(table, player, role):
    assert "takes no visitors" in table.pm(player, f"/visit {role}").text(player)


def test_one_explosion_sets_off_another_at_night(table):
    dawn = night(table, Zed="wolf Bruno")
    assert dead(table) == ["Agnes", "Bruno", "Clover", "Duncan"]
    assert "Duncan, of house 4 in 1st street, dies as Clover's house" in dawn.text("thread")


def test_a_hanged_scientist_explodes_and_no_blessing_helps_by_day(table):
    night(table, Ada="priest Agnes", Bo="guardian angel Duncan")
    hang(table, "Clover")
    assert dead(table) == ["Agnes", "Bruno", "Clover", "Duncan"]


def test_guarding_and_blessing_stop_an_explosion_at_night(table):
    dawn = night(table, Ada="priest Agnes", Bo="guardian angel Clover", Zed="wolf Bruno")
    assert dead(table) == ["Bruno"]
    assert "saved them from Bruno" in dawn.text("Bo")


def test_an_explosion_neither_wraps_nor_crosses_a_street_nor_jumps_an_empty_house():
    streets = [["mad scientist", "seer", "wolf"], ["villager", "oracle", "mad scientist"], ["fool"]]
    table = scene("day 1", village=streets)
    first, seer, _, _, oracle, second, _ = (c.name for c in table.game.data.characters)
    hang(table, seer)
    night(table, Zed=f"wolf {first}")
    hang(table, second)
    assert dead(table) == [first, seer, oracle, second]


def test_hanging_the_fool_loses_at_once():
    table = scene("day 1")
    assert "end.fool" in hang(table, "Nigel").keys("thread")
    assert table.winners == ["Zed"]


def test_a_fool_who_dies_otherwise_ends_nothing():
    table = scene("day 1", village=[["fool", "mad scientist", "hunter"], ["fool", "wolf"]])
    blasted, scientist, _, bitten, _ = (c.name for c in table.game.data.characters)
    hang(table, scientist)
    night(table, Zed=f"wolf {bitten}")
    assert {blasted, bitten} <= set(dead(table)) and not table.over


def test_the_wolf_kills_and_the_council_has_no_fewer_days(table):
    dawn = night(table, Zed="wolf Agnes")
    assert "found dead at dawn. Their role: seer" in dawn.text("thread")
    assert "day 1 of 6" in dawn.text("thread")


@pytest.mark.parametrize("visit", ["wolf Agnes", "warlock Agnes", "sorcerer", "hag seer"])
def test_only_the_betrayer_visits_the_wolves_side(table, visit):
    assert "only a betrayer" in table.pm("Ada", f"/visit {visit}").text("Ada")
    assert "Understood" in table.pm("Zed", f"/visit {visit}").text("Zed")


def test_the_warlocks_mark_fools_the_seer_and_oracle_from_that_night_on(table):
    dawn = night(table, Ada="seer light", Zed="warlock Fergus")
    assert "6 village-aligned, 1 neutral, 3 wolf-aligned" in dawn.text("Ada")
    hang(table, "Percy")
    dawn = night(table, Ada="oracle light")
    assert "5 investigative, 2 killer, 3 manipulative, 0 none" in dawn.text("Ada")


def test_the_mark_fools_nobody_else(table):
    visits = {"Ada": "augur beige", "Bo": "detective beige", "Cy": "vigilante Fergus"}
    dawn = night(table, Zed="warlock Fergus", **visits)
    assert "4 village-aligned, 0 neutral, 1 wolf-aligned" in dawn.text("Ada")
    assert "3 investigative, 0 killer, 1 manipulative, 1 none" in dawn.text("Bo")
    assert dead(table) == ["Fergus", "Kester"] and "role: villager" in dawn.text("thread")


def test_the_sorcerer_tells_each_visit_but_no_request_or_result(table):
    told = night(table, Ada="seer dark", Bo="priest Agnes", Zed="sorcerer").text("Zed")
    assert "Ada visited the seer; Bo visited the priest; Cy visited nobody." in told
    assert "dark" not in told and "Agnes" not in told


def test_the_hag_silences_a_role_for_the_following_night_only(table):
    assert "counts" in night(table, Ada="seer dark", Zed="hag seer").text("Ada")
    hang(table, "Rufus")
    dawn = night(table, Ada="seer dark", Bo="mystic Ada")
    assert "no answer" in dawn.text("Ada") and "painted beige" in dawn.text("Bo")
    hang(table, "Sybil")
    assert "counts" in night(table, Ada="seer dark").text("Ada")


def test_the_hag_never_silences_one_role_two_nights_running(table):
    night(table, Zed="hag seer")
    hang(table, "Sybil")
    assert "refuse.repeat" in table.pm("Zed", "/visit hag seer").keys("Zed")
    assert "Understood" in table.pm("Zed", "/visit hag oracle").text("Zed")


def test_a_silenced_hunter_keeps_the_shot(table):
    night(table, Zed="hag the hunter")
    hang(table, "Sybil")
    assert "no answer" in night(table, Ada="hunter Edith").text("Ada")
    hang(table, "Fergus")
    night(table, Ada="hunter Edith")
    assert "Edith" in dead(table)
