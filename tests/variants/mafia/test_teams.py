"""The shared kill, the ways to win, and the options."""

from itertools import permutations

import pytest

from tests.variants.mafia.playing import card, night, refusal, table, vote

GOON = "mafia goon"
TRIAD = {"teams": {"triad": "mafia"}}


@pytest.mark.parametrize(
    ("orders", "carrier", "target"),
    [
        (["/kill Eve", "/kill Fay", "/kill Fay"], "Bo", "Fay"),
        (["/kill Gus", "/kill Eve", "/kill Fay"], "Bo", "Eve"),
        (["/kill Eve", "/kill Eve by Cy", "/kill Fay by Ada"], "Cy", "Eve"),
    ],
)
def test_the_team_s_kill_does_not_depend_on_whose_pm_came_first(orders, carrier, target):
    for arrival in permutations(zip(["Ada", "Bo", "Cy"], orders, strict=True)):
        game = table(GOON, GOON, GOON, "town watcher", seats=9)
        for name, order in arrival:
            assert not game.pm(name, order).to("Di")
        latest = game.since().text("Ada").rpartition("stands as: ")[2]
        assert latest.startswith(f"{carrier} kills {target}")
        assert night(game, Di=f"/watch {target}").text("Di").endswith(f"visited by: {carrier}.")
        assert game.dead == [target]


@pytest.mark.parametrize("order", ["/kill Di", "/kill Eve"])
def test_an_order_that_changes_nothing_is_answered_to_its_sender_alone(order):
    game = table("mafia goon", "mafia goon")
    assert "Ada kills Di" in game.pm("Ada", "/kill Di").text("Bo")
    told = game.pm("Bo", order)
    assert "Ada kills Di" in told.text("Bo") and told.to("Ada") == []


def test_the_team_is_told_when_its_order_lapses():
    game = table(GOON, GOON)
    game.pm("Ada", "/kill Di")
    game.pm("Bo", "/kill Eve")
    assert "Bo kills Eve" in game.pm("Ada", "/cancel").text("Bo")
    assert "no kill ordered" in game.pm("Host", "/modkill Eve").text("Bo")


def test_a_modkilled_carrier_leaves_the_kill_to_whoever_ordered_it():
    game = table(GOON, GOON)
    game.pm("Ada", "/kill Di by Bo")
    game.pm("Host", "/modkill Bo")
    night(game)
    assert game.dead == ["Bo", "Di"]


def test_the_kill_cannot_fall_on_the_team():
    assert "your own team" in refusal(table(GOON, GOON), "Ada", "/kill Bo")


def test_talk_in_the_chat_is_no_order():
    game = table(GOON, GOON)
    assert "kill Di or Eve?" in game.pm("Ada", "kill Di or Eve?", chat="mafia").text("Bo")
    night(game)
    assert game.dead == []


def test_each_mafia_has_its_own_chat_and_kill():
    game = table(GOON, GOON, "triad goon", "triad goon", setup=TRIAD)
    assert not game.pm("Ada", "/chat Shall we?").to("Cy")
    night(game, Ada="/kill Cy", Cy="/kill Eve")
    assert game.dead == ["Cy", "Eve"]


# The cast, whose last player is eliminated, and the winners.
ENDINGS = {
    "town": (["town", "town", GOON], ["Ada", "Bo"]),
    "town waits for the killer": (["town", "town", "serial killer", GOON], None),
    "town waits for the cult": (["town", "town", "cult leader", GOON], None),
    "mafia at parity": ([GOON, "town", "town"], ["Ada"]),
    "dead mafia win too": ([GOON, GOON, "town", GOON], ["Ada", "Bo", "Di"]),
    "mafia below parity": ([GOON, "town", "town", "town"], None),
    "a traitor counts": ([GOON, "mafia traitor", "town", "town", "town"], ["Ada", "Bo"]),
    "mafia wait for a rival": ([GOON, GOON, "triad goon", "town"], None),
    "mafia wait for the killer": ([GOON, GOON, "serial killer", "town"], None),
    "cult at parity": (["cult leader", "cultist", "town", "town", GOON], ["Ada", "Bo"]),
    "killer with one other": (["serial killer", GOON, "town"], ["Ada"]),
    "a dead killer loses": (["serial killer", "town", "serial killer"], ["Ada"]),
    "two killers play on": (["serial killer", "serial killer", "town"], None),
    "a jester ends nothing": ([GOON, "town", "town", "jester"], None),
    "an eliminated jester": ([GOON, "town", "jester"], ["Ada", "Cy"]),
    "a living jester": (["town", "jester", GOON], ["Ada"]),
    "a living survivor": (["town", "survivor", GOON], ["Ada", "Bo"]),
    "a dead survivor": ([GOON, "town", "survivor"], ["Ada"]),
}


@pytest.mark.parametrize(("roles", "winners"), ENDINGS.values(), ids=ENDINGS)
def test_who_wins(roles, winners):
    game = table(*roles, seats=0, start="day 1", setup=TRIAD)
    vote(game, game.alive[-1])
    assert (game.winners if game.over else None) == winners


def test_a_jester_killed_at_night_loses():
    game = table(GOON, "jester", seats=3)
    night(game, Ada="/kill Bo")
    assert game.winners == ["Ada"]


def test_everyone_dying_is_a_draw():
    game = table(GOON, "serial killer", "town vigilante", seats=3)
    night(game, Ada="/kill Bo", Bo="/kill Cy", Cy="/kill Ada")
    assert game.over and game.game.state.outcome.teams == []


def test_a_stalemate_is_a_draw_that_a_jester_and_a_survivor_still_win():
    game = table(GOON, "jester", "survivor", start="day 1")
    vote(game, "Bo")
    while not game.over:
        game.next()
    assert "end.stalemate" in game.since().keys("thread") and game.winners == ["Bo", "Cy"]


def test_a_game_starts_by_day_or_with_night_0():
    assert table(GOON, start="").phase == "day 1"
    game = table(GOON, start="", night_start=True)
    assert game.phase == "night 0"
    night(game, Ada="/kill Bo")
    assert (game.phase, game.dead) == ("day 1", ["Bo"])


def test_a_compulsory_kill_is_drawn_from_outside_the_team():
    for seed in range(10):
        game = table(GOON, GOON, "mafia traitor", seed=seed, compulsory_kill=True)
        assert "drawn at random" in card(game, "Ada")
        assert "told.kill_drawn" in night(game).keys("Bo")
        assert [game.seat(name).team for name in game.dead] == ["town"]


@pytest.mark.parametrize("daytalk", [True, False])
def test_daytalk(daytalk):
    game = table(GOON, GOON, start="day 1", daytalk=daytalk)
    assert bool(game.pm("Ada", "/chat Vote with me").to("Bo")) == daytalk


@pytest.mark.parametrize(
    ("flips", "shown"),
    [("role", " They were: town cop."), ("team", " They were: town."), ("nothing", "")],
)
def test_a_death_shows_only_the_configured_flip(flips, shown):
    game = table(GOON, "town cop", start="day 1", flips=flips)
    game.post("Bo", "I am the doctor.")
    assert f"Bo was eliminated.{shown}\n" in vote(game, "Bo").text("thread")


def test_a_day_of_nominations():
    game = table(GOON, GOON, seats=6, start="day 1", voting="nominations")
    game.next()
    game.post("Cy", "/nominate Ada")
    for name in game.alive:
        game.post(name, "/vote Ada yes")
    while game.phase == "day 1":
        game.next()
    assert game.dead == ["Ada"]


def test_a_role_changed_in_play_moves_its_seat_between_chats_and_drops_its_orders():
    game = table(GOON, GOON, "town vigilante")
    game.pm("Cy", "/kill Ada")
    for name, role in (("Bo", "town cop"), ("Cy", "mafia goon")):
        game.game.variant.assign(game.game, game.seat(name), role)
    night(game)
    said = game.pm("Ada", "/chat Welcome aboard")
    assert game.dead == [] and said.to("Cy") and not said.to("Bo")


def test_a_revived_jester_has_not_won():
    game = table(GOON, "jester", seats=4, start="day 1")
    vote(game, "Bo")
    game.pm("Host", "/revive Bo")
    night(game, Ada="/kill Bo")
    vote(game, "Ada")
    assert game.winners == ["Cy", "Di"]


def test_a_question_in_the_chat_is_talk_and_not_an_order():
    game = table("mafia goon", "town vanilla", "town vanilla", "mafia goon")
    told = game.pm("Ada", "kill Bo or Cy?", chat="mafia")
    assert "kill Bo or Cy?" in told.text("Di")
    game.next()
    assert game.dead == []
