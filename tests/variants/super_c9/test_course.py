"""Night 0, the days, the flips and the wins."""

import re
from pathlib import Path

import pytest

from forumhost.play.rehearsal import rehearse
from forumhost.play.simulation import Summary, play, seeds
from forumhost.variants.super_c9.roles import ROLES, Extra
from tests.variants.super_c9 import samples
from tests.variants.super_c9.playing import card, night, refusal, table, vote

PAGE = Path(__file__).parents[3] / "docs" / "variants" / "super-c9.md"
KILLER = "serial killer"


@pytest.mark.parametrize("night_talk", [False, True])
def test_the_phases_and_when_the_thread_is_open(night_talk):
    game, seen = table("wolf", start="", night_talk=night_talk), []
    for _ in range(4):
        seen.append((game.phase, not game.game.state.locked))
        game.next()
    assert seen == [("night 0", True), ("day 0", True), ("night 1", night_talk), ("day 1", True)]


@pytest.mark.parametrize(("name", "order"), [("Ada", "/kill"), ("Bo", "/see"), ("Cy", "/kill")])
def test_no_night_ability_is_used_on_night_0_or_by_day(name, order):
    game = table("wolf", "seer", KILLER, start="")
    assert "on Night 0" in refusal(game, name, f"{order} Ivy")
    game.next()
    assert "once night has fallen" in refusal(game, name, f"{order} Ivy")
    assert game.dead == []


def test_night_0_runs_its_length_and_the_hosts_learn_who_has_not_confirmed():
    game = table("wolf", start="", seats=4, early_dawn=True)
    for name in ("Ada", "Bo", "Di"):
        game.pm(name, "/confirm my role")
    assert game.phase == "night 0"
    assert "have not confirmed: Cy." in game.next().text("Host")


@pytest.mark.parametrize(("target", "dead"), [("Ivy", ["Ivy"]), ("Abstain", [])])
def test_a_majority_ends_the_day_at_once(target, dead):
    game = table("wolf", start="day 0")
    vote(game, target, "Ada", "Bo", "Cy", "Di")
    assert game.phase == "day 0"
    vote(game, target, "Eve")
    assert (game.phase, game.dead) == ("night 1", dead)


@pytest.mark.parametrize(("second", "dead"), [("Ivy", ["Ivy"]), ("Hal", [])])
def test_at_the_deadline_a_sole_leader_is_lynched_and_a_tie_spares_all(second, dead):
    game = table("wolf", start="day 1")
    vote(game, "Ivy", "Ada")
    vote(game, second, "Bo")
    game.next()
    assert game.dead == dead


CARDFLIPS = {
    "green": "one-shot seer, one-shot guardian, saint, one-shot roleblocker, one-shot vigilante,"
    " one-shot backup, inventor, vanilla human",
    "blue": "seer, tracker, guardian, watcher, kamikaze, vigilante, bodyguard, mason, roleblocker,"
    " wizard, morph, universal backup, mage, elemental, medium",
    "purple": "impartial, serial killer",
    "red": "wolf, wolf seer, wolf roleblocker, wolf lancer, master wolf, alpha wolf, brutal wolf",
}
COLOURS = {role: colour for colour, roles in CARDFLIPS.items() for role in roles.split(", ")}


@pytest.mark.parametrize("role", ROLES)
def test_a_death_shows_only_its_colour(role):
    told = table("wolf", role).pm("Host", "/modkill Bo").text("thread")
    assert told.endswith(f"They were: {COLOURS[role]}.") and role not in told


def test_the_cards_say_which_roles_are_house_rules():
    marked = {role for role in ROLES if "role is a house rule" in card(table(role, "wolf"), "Ada")}
    assert marked == {
        *("bodyguard", "kamikaze", "saint", "alpha wolf", "wolf lancer", "morph", "inventor"),
        *("mage", "elemental", "impartial"),
    }


def test_a_lynched_brutal_wolf_takes_the_player_last_named():
    game = table("wolf", "brutal wolf", KILLER)
    night(game, Bo="/brutal Ivy")
    game.pm("Bo", "/brutal Cy")
    vote(game, "Bo")
    assert game.dead == ["Bo", "Cy"]


def test_a_brutal_wolf_who_is_killed_at_night_or_named_nobody_dies_alone():
    game = table("wolf", "brutal wolf", "brutal wolf", "vigilante")
    night(game, Bo="/brutal Ivy", Di="/kill Bo")
    vote(game, "Cy")
    assert game.dead == ["Bo", "Cy"]


@pytest.mark.parametrize(("lynched", "dead"), [("Hal", ["Hal", "Ivy"]), ("Ivy", ["Ivy"])])
def test_the_mark_kills_in_secret_at_the_end_of_day_0(lynched, dead):
    game = table("alpha wolf, d0 mark", "wolf", start="")
    dawn = night(game, Bo="/mark Ivy")
    assert "The Mark is on Ivy" in dawn.text("Ada")
    assert "Mark" not in dawn.text("thread") + dawn.text("Ivy") and game.dead == []
    vote(game, lynched)
    assert game.dead == dead
    assert "no /mark" in refusal(game, "Ada", "/mark Cy")


def test_a_pack_without_the_mark_cannot_place_one():
    assert "no /mark" in refusal(table("alpha wolf", "wolf", start=""), "Ada", "/mark Ivy")


@pytest.mark.parametrize(
    ("roles", "winners"),
    [
        (["wolf", "seer", "seer"], ["Bo", "Cy"]),
        (["wolf", KILLER, "seer", "seer"], []),
        ([KILLER, "wolf", "seer", "seer"], []),
        (["seer", "wolf", "seer"], ["Bo"]),
        (["wolf", "wolf", "seer", "seer"], []),
        (["seer", "wolf", "wolf", "wolf", KILLER], []),
        ([KILLER, "wolf", "wolf", "seer", "seer"], ["Bo", "Cy"]),
        (["seer", KILLER, "seer"], ["Bo"]),
        (["seer", KILLER, "wolf"], ["Bo"]),
    ],
)
def test_who_wins_when_the_first_is_lynched(roles, winners):
    game = table(*roles, seats=len(roles), start="day 1")
    vote(game, "Ada", "Bo")
    game.next()
    assert (game.dead, game.winners, game.over) == (["Ada"], winners, bool(winners))


def test_everyone_dying_is_a_draw():
    game = table("wolf", "vigilante", "vigilante", seats=3)
    night(game, Ada="/kill Bo", Bo="/kill Cy", Cy="/kill Ada")
    assert game.over and game.winners == []


def test_a_role_changed_in_play_joins_its_chat_and_drops_its_orders():
    game = table("wolf", "vigilante")
    game.pm("Bo", "/kill Ada")
    game.pm("Host", "/setrole Bo wolf")
    assert game.pm("Ada", "/chat Welcome to the pack").to("Bo")
    game.next()
    assert game.dead == []


def test_a_host_sets_the_uses_that_are_left():
    game = table("wolf lancer", "one-shot seer", KILLER, "guardian")
    night(game, Bo="/see Ada")
    game.next()
    game.pm("Ada", "/lance Ivy")
    game.pm("Host", "/shots Bo 1 see\n/shots Ada 0 lance\n/shots Cy 3 omnibane")
    assert "3 of these" in card(game, "Cy")
    assert (night(game, Bo="/see Cy").text("Bo"), game.dead) == ("Cy reads purple.", [])
    assert "uses can be set for: guard" in refusal(game, "Host", "/shots Di 1 omnibane")


def test_the_dead_hear_no_spoilers_since_a_medium_may_ask_them():
    game = table("wolf", dead_chat=True)
    assert night(game, Ada="/kill Ivy").keys("Ivy") == ["death.farewell"]


def test_bot_games_end_and_each_side_can_win():
    run = Summary(play("super-c9", samples.OPTIONS, 15, seed) for seed in seeds(1, 60))
    assert run.stuck == [] and all(run.wins[team] for team in ("town", "wolves", "killer"))


def test_the_docs_name_every_role_and_extra():
    page = PAGE.read_text(encoding="utf-8").lower()
    names = [name.removeprefix("one-shot ") for name in (*ROLES, *Extra)]
    assert [name for name in names if name not in page] == []


def test_the_rehearsal_in_the_docs_does_what_they_say(tmp_path):
    source = re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    (path := tmp_path / "night.toml").write_text(source, encoding="utf-8")
    assert rehearse(path)[0].dead == ["Eve"]
