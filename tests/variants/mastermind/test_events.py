"""The nine events, and the phase in which they fall."""

import pytest

from tests.variants.mastermind.village import Village

CHOSEN = {"scheme": "The Chosen One", "Eve": "chosen one"}
DUEL = {
    "scheme": "Duel of the Fates",
    "Gus": "guardian angel",
    "Alf": "alpha wolf",
    "Mo": "monster",
}
PRECIPICE = {"scheme": "Precipice of Darkness", "Pia": "priest", "Gil": "vengeful ghost"}


@pytest.mark.parametrize(
    ("roles", "limit"),
    [
        ("mad scientist, crazed shaman, lycan", 1),
        ("detective, doctor, augur, vengeful ghost, villager, wolf, traitor, clone, warlock", 2),
        ("seer, harlot, shaman, prophet, priest, hunter, wolf shaman, alpha wolf, sorcerer", 3),
        ("monster", 3),
        ("guardian angel, fallen angel", 4),
    ],
)
def test_an_event_needs_its_target_at_their_fear_limit(roles, limit):
    for role in roles.split(", "):
        for fear in (limit - 1, limit):
            game = Village("event 2", Ada=f"{role}, target 2, {fear} fear")
            assert ("Overwhelming Darkness" in game.next().text("thread")) == (fear == limit), role


def test_an_event_needs_its_target_alive():
    game = Village("day 2", Ada="target 2, 2 fear")
    game.lynch("Ada")
    assert "public.no_event" in game.event().keys("thread")


def test_the_event_phase_looks_the_same_and_runs_its_length_whoever_is_choosing():
    posts = []
    for target in ("Ada", "Bo"):
        cast = {"Ada": "2 fear", "Bo": "villager"}
        cast[target] += ", target 1"
        game = Village("day 1", "Turmoil", options={"early_dawn": True}, **cast)
        dusk = game.next()
        assert ("/storm" in dusk.text("Mind")) == (target == "Ada")
        game.pm("Mind", "/storm Una Vic")
        game.wait(12 * 3600 - 1)
        assert game.phase == "event 1"
        posts.append(dusk.text("thread"))
    assert posts[0] == posts[1]


@pytest.mark.parametrize(("bribes", "dead"), [(0, []), (1, ["Ada", "Cy", "Zed"])])
def test_butterfly_effect_kills_the_target_and_the_nearest_living(bribes, dead):
    game = Village(
        "day 3", "Turmoil", Ada=f"target 3, 2 fear, {bribes} bribe", Bo="seer", Cy="seer"
    )
    game.lynch("Bo")
    game.event()
    assert sorted(game.dead) == sorted(["Bo", *dead]) and not game.over


def test_butterfly_effect_with_two_bribes_wins_the_game():
    game = Village("day 3", "Turmoil", Ada="target 3, 2 fear, 2 bribe")
    game.event()
    assert (game.winners, game.dead) == (["Kim", "Mind"], [])


def test_suicide_kills_the_chosen_one_who_by_then_is_a_prophet():
    for fear, over in ((2, False), (3, True)):
        game = Village("night 3", "The Chosen One", Eve=f"chosen one, {fear} fear")
        game.night()
        game.event()
        assert game.over == over == ("Eve" in game.dead)


@pytest.mark.parametrize(("side", "victim"), [("left", "Kim"), ("right", "Food2")])
def test_murder_skips_the_dead_and_the_mastermind_and_passes_protection(side, victim):
    ring = {"Kim": "cultist", "Wolf": "wolf, 2 fear", "Mind": "mastermind", "Food1": "villager"}
    game = Village("night 2", **CHOSEN, **ring, Food2="blessed", Ada="guardian angel")
    game.night(Ada="/guard Kim")
    assert "To the left is Kim, and to the right Food2" in game.next().text("Mind")
    news = game.event(Mind=f"/murder {side}").text("thread").split("Night 3")[0]
    assert {*game.dead} == {"Food1", victim}
    assert "Murder" in news and "Wolf" not in news


@pytest.mark.parametrize(
    ("deeds", "dead"),
    [("right, right, suicide", ["Ada", "Una", "Vic"]), ("left suicide right", ["Gil", "Ada"])],
)
def test_serial_murder_is_one_deed_for_each_bribe(deeds, dead):
    game = Village("event 4", **PRECIPICE | {"Ada": "target 4, 2 fear, 3 bribe"})
    game.refusal("Mind", "/murders left")
    game.event(Mind=f"/murders {deeds}")
    assert game.dead == dead


def test_serial_murder_with_no_bribe_does_nothing():
    game = Village("event 4", **PRECIPICE, Ada="target 4, 2 fear")
    assert "Serial Murder" in game.event().text("thread")
    assert game.dead == []


def test_calm_before_the_storm_places_its_marks_at_once_on_two_players():
    game = Village("event 1", "Turmoil", Ada="target 1, 2 fear")
    game.refusal("Mind", "/storm Una Una")
    game.refusal("Ada", "/storm Una Vic")
    game.event(Mind="/storm Una Vic")
    assert (game.marks("Una"), game.marks("Vic")) == ((0, 2, 0), (1, 0, 0))


def test_chance_makes_a_choice_that_nobody_sent():
    frightened = set()
    for seed in range(6):
        game = Village("event 1", "Turmoil", seed, Ada="target 1, 2 fear")
        game.event()
        assert [sum(game.marks(name)[kind] for name in game.alive) for kind in (0, 1)] == [1, 4]
        frightened |= {name for name in game.alive if game.marks(name)[1]}
    assert len(frightened) > 2 and "Mind" not in frightened


def test_conspiracy_turns_leadership_into_bribes():
    game = Village("event 4", Ada="target 4, 2 fear", Bo="3 leadership, 1 bribe")
    game.event(Mind="/conspire Bo")
    assert game.marks("Bo") == (4, 0, 0)


def test_lucky_break_is_the_targets_choice():
    game = Village("day 2", "Turmoil", Ada="lycan, 1 fear", Bo="3 bribe")
    assert "/absolve" in game.next().text("Ada")
    game.refusal("Mind", "/absolve Bo")
    game.event(Ada="/absolve Bo")
    assert game.marks("Bo") == (1, 0, 0)


@pytest.mark.parametrize(
    ("cast", "target"),
    [
        ({"Ada": "lycan", "Bo": "crazed shaman", "Cy": "mad scientist"}, "Cy"),
        ({"Ada": "lycan", "Bo": "crazed shaman", "Cy": "mad scientist, cultist"}, "Bo"),
        ({"Ada": "lycan"}, "Ada"),
        ({}, None),
    ],
)
def test_a_target_is_the_first_role_on_its_list_and_no_cultist_has_the_lucky_break(cast, target):
    card = Village(scheme="Turmoil", **cast).card("Mind")
    assert (f"Lucky Break, with {target} as" if target else "Lucky Break is skipped") in card


def test_overwhelming_darkness_lowers_every_limit_but_not_below_one():
    game = Village("event 2", Ada="target 2, 2 fear", Bo="lycan", Wolf="wolf, 1 fear")
    game.event()
    assert "fear limit is 1" in game.card("Bo")
    game.night()
    assert "Calm Before the Storm" in game.event().text("thread")


def test_unexpected_windfall_shares_out_half():
    game = Village("event 5", **DUEL, Ada="target 5, 2 fear, 5 bribe", Bo="1 bribe")
    game.event()
    assert [game.marks(name)[0] for name in ("Ada", "Bo", "Una", "Mind")] == [2, 3, 2, 0]


def test_a_windfall_can_buy_both_angels():
    game = Village("event 5", **DUEL, Hal="guardian angel", Ada="target 5, 2 fear, 8 bribe")
    game.event()
    assert game.result == ["mastermind"]
