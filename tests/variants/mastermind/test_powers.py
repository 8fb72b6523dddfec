"""The mastermind's nine powers, and the players' seven."""

import pytest

from tests.variants.mastermind.village import Village

MARKED = "1 bribe, 1 fear, 1 leadership"


@pytest.mark.parametrize(
    ("power", "marks"),
    [
        ("bribe", (2, 1, 1)),
        ("bribe2", (3, 1, 1)),
        ("scare", (1, 2, 1)),
        ("calm", (1, 0, 1)),
        ("bluff", (1, 1, 1)),
    ],
)
def test_her_power_names_its_target_at_dusk_and_lands_at_dawn(power, marks):
    game = Village("day 1", Ada=MARKED)
    assert game.do(Mind=f"/{power} Ada").to("thread") == []
    assert "used her powers on: Ada." in game.until("night").text("thread")
    assert game.marks("Ada") == (1, 1, 1)
    game.night()
    assert game.marks("Ada") == marks


def test_dusk_tells_neither_the_powers_nor_their_order():
    posts = []
    for powers in ("/bribe Una\n/scare Vic", "/bluff Vic\n/deny fear Una"):
        game = Village("day 1")
        game.do(Mind=powers)
        posts.append(game.until("night").text("thread"))
    assert posts[0] == posts[1]


@pytest.mark.parametrize(
    ("power", "uses"),
    [
        ("bribe", 1),
        ("scare", 2),
        ("calm", 1),
        ("deny leadership", 1),
        ("deny fear", 1),
        ("bluff", 3),
    ],
)
def test_each_of_her_powers_has_its_uses_a_day(power, uses):
    game = Village("day 1")
    names = ["Una", "Vic", "Xan", "Yul"]
    for _ in range(2):
        for name in names[:uses]:
            game.do(Mind=f"/{power} {name}")
        game.refusal("Mind", f"/{power} {names[uses]}")
        game.night()


@pytest.mark.parametrize("power", ["bribe2", "gun"])
def test_a_once_a_game_power_shows_in_the_stats_from_dusk(power):
    game = Village("day 1")
    game.do(Mind=f"/{power} Una")
    game.refusal("Mind", f"/{power} Vic")
    assert "spent: none" in game.pm("Vic", "/stats").text("Vic")
    game.night()
    assert f"spent: {power}" in game.pm("Vic", "/stats").text("Vic")
    assert "no uses left in this game" in game.refusal("Mind", f"/{power} Vic")


def test_she_has_three_final_powers_a_day_with_its_event_on_three_players():
    game = Village("day 1")
    game.do(Mind="/bribe Una\n/scare Vic")
    assert "already the target" in game.refusal("Mind", "/scare Una")
    assert "final" in game.refusal("Mind", "/cancel bribe")
    game.refusal("Mind", "/scare Mind")
    game.until("event")
    game.do(Mind="/calm Xan")
    assert "three powers" in game.refusal("Mind", "/bluff Yul")
    game.until("night")
    game.refusal("Mind", "/bluff Yul")


def test_send_reaches_only_living_cultists_at_any_time_and_costs_nothing():
    game = Village("day 1", Ada="cultist", Bo="cultist")
    game.lynch("Bo")
    game.do(Mind="/bluff Una\n/bluff Vic\n/bluff Xan")
    for _ in ("event", "night"):
        told = game.pm("Mind", "/send Elect Ada")
        hearers = [name for name in [*game.users, "thread"] if "Elect Ada" in told.text(name)]
        assert hearers == ["Ada", "Kim"]
        game.next()


def test_the_gun_arrives_at_once_and_never_in_the_cult():
    game = Village("day 1")
    assert "cannot go to a cultist" in game.refusal("Mind", "/gun Kim")
    assert "Bullets: 2" in game.do(Mind="/gun Una").text("Una")  # 12% of 11
    game.do(Una="/shoot Vic\n/shoot Xan")
    game.refusal("Una", "/shoot Yul")


def test_her_denials_stop_additions_and_removals():
    game = Village("day 1", Ada=MARKED, Bo=MARKED)
    game.do(Mind="/deny leadership Ada\n/deny fear Bo")
    game.empower("Una", "Vic")
    game.night(Una="/elect2 Ada", Vic="/calm Bo")
    assert game.marks("Ada") == game.marks("Bo") == (1, 1, 1)


def test_a_denial_lasts_through_the_next_day_and_its_event_and_no_longer():
    angel = "guardian angel, 2 leadership"
    game = Village("day 2", Ada=MARKED, Bo=angel, Wolf="wolf, 2 fear")
    game.do(Mind="/deny fear Ada")
    game.night()
    game.do(Bo="/lead 2 Ada", Mind="/scare Ada")
    game.event(Mind="/storm Ada Una")
    assert (game.marks("Ada"), game.marks("Una")) == ((1, 1, 1), (1, 0, 0))
    game.night()
    assert game.marks("Ada") == (1, 2, 1)


def test_additions_come_before_removals_and_none_goes_below_zero():
    game = Village("day 1")
    game.do(Mind="/calm Una")
    game.empower("Xan", "Yul")
    game.night(Xan="/scare Una", Yul="/calm Vic")
    assert game.marks("Una") == game.marks("Vic") == (0, 0, 0)


def test_of_the_dead_only_a_ghost_can_be_targeted():
    game = Village("day 1", Ada="vengeful ghost")
    game.lynch("Ada")
    game.empower("Una")
    game.night(Una="/elect Ada", Ada="/kill Vic")
    game.do(Mind="/scare Ada")
    game.refusal("Mind", "/scare Vic")
    assert game.marks("Ada") == (0, 0, 1)


def test_three_random_players_are_told_in_private_and_by_default_do_nothing():
    drawn = set()
    for seed in range(20):
        game = Village(seed=seed)
        told = [name for name in game.users if "told.empowered" in game.since().keys(name)]
        assert len(told) == 3
        drawn |= {*told}
    assert drawn == {*game.alive} - {"Mind"}
    game.refusal(next(name for name in sorted(drawn) if name not in told), "/elect Una")
    assert "marks.unchanged" in game.night().keys("thread")


@pytest.mark.parametrize(
    ("power", "marks"),
    [
        ("scare", (1, 2, 1)),
        ("calm", (1, 0, 1)),
        ("elect", (1, 1, 2)),
        ("elect2", (1, 1, 3)),
        ("discredit", (1, 1, 0)),
    ],
)
def test_a_players_power_is_final_and_lands_at_dawn(power, marks):
    game = Village(Ada=MARKED)
    game.empower("Kim")
    game.do(Kim=f"/{power} Ada")
    assert "final" in game.refusal("Kim", "/elect Una")
    assert game.marks("Ada") == (1, 1, 1)
    assert "Kim" not in game.night().text("thread").split("Day 1")[0]
    assert game.marks("Ada") == marks


def test_only_a_cultist_can_discredit():
    game = Village()
    game.empower("Una")
    game.refusal("Una", "/discredit Vic")


@pytest.mark.parametrize(("mark", "power"), [("fear", "scare"), ("bribe", "bribe")])
def test_a_player_denies_her_mark(mark, power):
    game = Village("day 1")
    game.do(Mind=f"/{power} Vic")
    game.empower("Una")
    game.night(Una=f"/deny {mark} Vic")
    assert game.marks("Vic") == (0, 0, 0)


def test_two_denied_bribes_in_a_night_both_fail():
    game = Village("day 1")
    game.do(Mind="/bribe Xan\n/bribe2 Yul")
    game.empower("Una", "Vic")
    game.night(Una="/deny bribe Xan", Vic="/deny bribe Yul")
    assert (game.marks("Xan"), game.marks("Yul")) == ((1, 0, 0), (2, 0, 0))


@pytest.mark.parametrize("power", ["calm", "elect2", "deny fear"])
def test_a_capped_power_has_three_uses_and_a_clash_spends_only_the_winners(power):
    game = Village()
    for orders, fate in (("Xan Xan Yul", "fate.outdrawn"), ("Xan Yul", "fate.capped")):
        senders = dict(zip(["Una", "Vic", "Kim"], orders.split(), strict=False))
        game.empower(*senders)
        dawn = game.night(**{name: f"/{power} {target}" for name, target in senders.items()})
        assert sum(fate in dawn.keys(name) for name in senders) == 1
    game.empower("Una")
    assert "no uses left" in game.refusal("Una", f"/{power} Xan")


def test_a_clash_over_a_target_is_drawn_whoever_wrote_first():
    results = set()
    for seed in range(8):
        game = Village(seed=seed)
        game.empower("Una", "Vic")
        game.night(Una="/scare Xan", Vic="/elect Xan")
        results.add(game.marks("Xan"))
    assert results == {(0, 1, 0), (0, 0, 1)}


def test_stats_show_marks_and_teams_and_reach_the_thread_once_for_each_change():
    game = Village("day 1", Ada="monster, 2 bribe, 1 leadership", Bo="traitor")
    stats = game.post("Una", "/stats").text("thread")
    assert "village 10, wolves 2, neutral 1" in stats and "Ada | 2 | 0 | 1" in stats
    again = game.post("Vic", "/stats")
    assert (again.text("thread"), again.text("Vic")) == ("", stats)


def test_a_command_that_she_writes_out_for_her_cult_is_not_taken_for_her_own():
    game = Village("day 1")
    game.do(Mind="/bribe Una")
    assert "below your /send" in game.refusal("Mind", "/send If drawn, use:\n/scare Vic")
    told = game.pm("Mind", "/scare Xan\n/send If drawn, use /scare Vic")
    assert "use /scare Vic" in told.text("Kim")
    assert "her powers on: Una, Xan." in game.until("night").text("thread")
