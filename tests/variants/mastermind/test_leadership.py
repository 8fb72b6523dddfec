"""Every leadership power."""

import pytest

from tests.variants.mastermind.village import Village

MARKED = "2 bribe, 2 fear, 2 leadership"


def leader(role, start="day 1", **rest):
    return Village(start, Ada=f"{role}, 8 leadership", **rest)


def answer(game, text):
    return game.do(Ada=text).text("thread")


def test_a_power_needs_its_marks_and_the_thread_and_works_once_a_day_without_spending_them():
    game = Village("day 1", Ada="seer, 3 leadership")
    assert "needs 5 leadership marks, and you have 3" in game.refusal("Ada", "/lead 5")
    assert "in the thread" in game.pm("Ada", "/lead 3 Una").text("Ada")
    game.refusal("Una", "/lead 3 Vic")
    game.do(Ada="/lead 3 Una")
    game.refusal("Ada", "/lead 3 Vic")
    game.night()
    game.do(Ada="/lead 3 Vic")
    assert game.marks("Ada") == (0, 0, 3)


@pytest.mark.parametrize(
    ("role", "first", "second"),
    [
        ("seer", "5", "5"),
        ("sorcerer", "5", "5"),
        ("guardian angel", "5 Una", "5 Vic"),
        ("hunter", "4 Una", "4 Vic"),
        ("alpha wolf", "5 Una", "5 Vic"),
        ("priest", "5 Food1", "5 Food2"),
        ("prophet", "5 Food1", "5 Food2"),
    ],
)
def test_a_once_a_game_power_is_not_there_the_next_day(role, first, second):
    game = leader(role, "night 1")
    game.night()
    game.do(Ada=f"/lead {first}")
    game.night(Wolf="/kill Food2")
    assert "no uses left in this game" in game.refusal("Ada", f"/lead {second}")


@pytest.mark.parametrize("role", ["seer", "sorcerer"])
def test_the_seer_and_the_sorcerer_find_cultists(role):
    assert "Kim is a cultist" in answer(leader(role), "/lead 3 Kim")
    assert "Wolf is not a cultist" in answer(leader(role), "/lead 3 Wolf")


def test_the_seer_shows_the_spins_and_the_sorcerer_the_scheme():
    options = {"spins": ["new moon", "presents"]}
    assert "are: Presents, New Moon" in answer(leader("seer", options=options), "/lead 5")
    assert "scheme is Turmoil" in answer(leader("sorcerer", scheme="turmoil"), "/lead 5")


def test_the_harlot_keeps_two_players_out_of_the_draw():
    cast = dict.fromkeys(["Bo", "Cy", "Di"], "villager")
    for seed in range(5):
        game = leader("harlot", seed=seed, alone=True, Wolf="wolf", **cast)
        game.do(Ada="/lead 4 Bo")
        dusk = game.until("night")
        assert [n for n in game.alive if "told.empowered" in dusk.keys(n)] == ["Wolf", "Cy", "Di"]


@pytest.mark.parametrize("role", ["shaman", "wolf shaman"])
def test_a_shaman_hands_over_a_mark_of_a_kind_that_they_hold(role):
    moved = set()
    for seed in range(8):
        game = Village("day 1", seed=seed, Ada=f"{role}, 2 leadership, 1 fear")
        game.do(Ada="/lead 2 Una")
        moved.add((game.marks("Ada"), game.marks("Una")))
    assert moved == {((0, 0, 2), (0, 1, 0)), ((0, 1, 1), (0, 0, 1))}


@pytest.mark.parametrize(
    ("role", "number", "marks"),
    [
        ("guardian angel", 2, (2, 1, 2)),
        ("guardian angel", 5, (0, 0, 0)),
        ("doctor", 3, (1, 2, 2)),
        ("doctor, cultist", 3, (3, 3, 2)),
        ("fallen angel", 2, (2, 3, 2)),
        ("crazed shaman", 1, (2, 2, 1)),
    ],
)
def test_marks_change_at_once(role, number, marks):
    game = leader(role, Bo=MARKED)
    assert "Bo: " in answer(game, f"/lead {number} Bo")
    assert game.marks("Bo") == marks
    assert game.marks("Ada")[2] == 8 + (role == "crazed shaman")


def test_the_crazed_shaman_takes_no_mark_that_is_not_there():
    game = leader("crazed shaman")
    game.do(Ada="/lead 1 Una")
    assert game.marks("Ada") == (0, 0, 8)


def test_the_detective_learns_a_days_target():
    assert "day 4's event is Bo" in answer(leader("detective", Bo="target 4"), "/lead 3 4")
    assert "Day 1 has no event" in answer(leader("detective"), "/lead 3 1")


@pytest.mark.parametrize(("day", "reply"), [(2, "Bo is the target"), (3, "Bo is not the target")])
def test_the_augur_learns_only_of_events_to_come(day, reply):
    assert reply in answer(leader("augur", f"day {day}", Bo="target 2"), "/lead 3 Bo")


def test_the_fallen_angel_frightens_a_days_target_day_after_day():
    game = leader("fallen angel", Bo="target 4")
    game.do(Ada="/lead 5 4")
    game.night()
    game.do(Ada="/lead 5 4")
    assert game.marks("Bo") == (0, 4, 0)


@pytest.mark.parametrize("role", ["priest", "prophet"])
def test_the_dead_come_back_as_they_were(role):
    game = leader(role, "night 1", Bo="seer, cultist, 1 bribe")
    game.night(Wolf="/kill Bo")
    game.refusal("Ada", "/lead 5 Una")
    assert "You are a cultist" in game.do(Ada="/lead 5 Bo").text("Bo")
    assert (game.dead, game.role("Bo"), game.marks("Bo")) == ([], "seer", (1, 0, 0))
    game.do(Bo="/vote Una")


@pytest.mark.parametrize(("guarded", "victims"), [("Una", []), ("Vic", ["Una"])])
def test_the_hunter_kills_but_not_through_protection(guarded, victims):
    game = leader("hunter", "night 1", Bo="guardian angel")
    game.night(Bo=f"/guard {guarded}")
    game.do(Ada="/lead 4 Una")
    assert game.victims == victims


def test_the_alpha_turns_a_cultist_out_of_the_cult():
    game = leader("alpha wolf")
    assert "Kim is now a wolf" in answer(game, "/lead 5 Kim")
    assert game.role("Kim") == "wolf" and "cultist" not in game.card("Kim")


@pytest.mark.parametrize("role", ["doomsayer, cultist", "villager, immune, cultist"])
def test_the_alpha_cannot_turn_a_wolf_or_the_immune(role):
    game = leader("alpha wolf", Bo=role)
    game.do(Ada="/lead 5 Bo")
    assert role.startswith(game.role("Bo")) and "You are a cultist" in game.card("Bo")


@pytest.mark.parametrize(
    ("number", "powers"),
    [
        (4, "unmask excuse hand_over soothe treat foresee frighten usurp"),
        (8, "show_spins cleanse resurrect execute convert show_scheme"),
    ],
)
def test_the_crazed_shaman_draws_from_the_everyday_or_the_rare_powers(number, powers):
    drawn = set()
    for seed in range(40):
        game = leader("crazed shaman", seed=seed)
        keys = game.do(Ada=f"/lead {number} Una").keys("thread")
        drawn |= {key.removeprefix("lead.") for key in keys if key.startswith("lead.")}
        assert ("Una" in game.dead) == ("lead.execute" in keys)
    assert drawn == {*powers.split()}


def test_a_ghost_changes_sides_once_and_only_when_dead():
    game = leader("vengeful ghost", Bo="traitor")
    game.refusal("Ada", "/lead 4")
    game.night(Wolf="/kill Ada")
    game.do(Ada="/lead 4")
    game.night(Ada="/kill Una")
    assert game.victims == ["Ada", "Una"]
    game.refusal("Ada", "/lead 4")


@pytest.mark.parametrize("text", ["/lead 3 day 4", "/lead 3 D4", "/lead3 4"])
def test_a_day_is_read_as_people_write_it(text):
    assert "day 4's event is Bo" in answer(leader("detective", Bo="target 4"), text)


def test_a_clone_who_comes_back_after_its_model_has_died_picks_another():
    game = leader("priest", "night 1", Bo="clone", Cy="hunter")
    game.night(Bo="/clone Una", Wolf="/kill Bo", Cy="/kill Una")
    game.do(Ada="/lead 5 Bo")
    game.night(Bo="/clone Cy", Wolf="/kill Cy")
    assert game.role("Bo") == "hunter"
