"""The deal, the end, and whole games."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.talismans import audit, play
from forumhost.errors import UserError
from forumhost.play import Table
from forumhost.variants.talismans.powers import POWERS
from tests.variants.talismans.zodiac import Zodiac


@pytest.mark.parametrize("armed", [False, True])
def test_the_deal(armed):
    table = Table("talismans", 12, options={"mafia_talisman": armed})
    seats, data = table.game.seats, table.game.data
    held = {
        team: sorted(len(data.at(seat.id)) for seat in seats if seat.team == team)
        for team in ("town", "mafia")
    }
    assert held == {"town": [1] * 9, "mafia": [0, 0, armed]}
    assert len(audit(table.game)[0]) == 3 - armed and table.phase == "day 1"


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (11, {}, "takes 12 players"),
        (12, {"flips": "role"}, "never the talismans"),
        (12, {"voting": "majority"}, "takes plurality"),
        (12, {"setup": "c9"}, "no setups"),
        ({"Ada": "dragon"}, {}, "must start with town or mafia"),
        ({"Ada": "town dargon"}, {}, "did you mean 'dragon'"),
        ({"Ada": "town dog", "Bo": "mafia dog"}, {}, "Ada and Bo cannot both hold the dog"),
    ],
)
def test_a_hosts_mistake_is_named(players, options, message):
    with pytest.raises(UserError, match=message):
        Table("talismans", players, options=options)


def test_a_role_changed_in_play_moves_its_talismans_and_the_chat():
    table = Zodiac(Ada="dog", Bo="pig")
    table.game.variant.assign(table.game, table.seat("Ada"), "mafia pig")
    table.night(Ada="/pig Una\n/kill Vic")
    assert table.dead == ["Vic"] and table.holds("Bo") == set()
    assert "Members: Ada, Max, Nia, Oz" in table.since().text("Max")
    assert audit(table.game)[1] == {"dog"}


def test_the_town_wins_with_its_dead_and_the_last_post_explains_each_action():
    table = Zodiac(alone=True, Ada="dragon", Bo="bull", Cy="", Max="mafia")
    table.night(Bo="/bull Ada", Ada="/dragon Max", Max="/kill Cy")
    last = table.vote(Ada="Max").text("thread")
    assert table.winners == ["Ada", "Bo", "Cy"]
    assert "Ada, dragon: Max. It failed: Bo blocked them." in last


def test_everyone_dying_is_a_draw():
    table = Zodiac(alone=True, Ada="dragon", Bo="", Max="mafia rat")
    table.night(Max="/rat lopei")
    table.night(Max="/kill Ada\n/lopei energy Bo", Ada="/dragon Max")
    assert table.over and table.winners == []


def test_each_dawn_pm_says_what_is_held_and_what_may_be_done():
    table = Zodiac(Ada="dragon", Bo="bull")
    dawn = table.night(Max="/kill Ada", Bo="/bull Una")
    assert all(len(dawn.to(name)) == 1 for name in ("Ada", "Bo", "Una"))
    assert "You hold the Dragon" in dawn.text("Max") and "/dragon PLAYER" in dawn.text("Max")
    assert "/bull PLAYER: block a player. It was aimed at Una" in dawn.text("Bo")
    assert "You hold no talisman" in dawn.text("Una") and "brief.idle" in dawn.keys("Una")


def test_the_hosts_status_shows_what_is_hidden_from_the_players():
    table = Zodiac(Ada="sheep", Bo="monkey", Cy="bull, pig", Di="rat")
    table.night(Ada="/sheep", Bo="/monkey steal Cy", Di="/rat moose", Max="/kill Cy")
    status = table.pm("Host", "/status").text("Host")
    assert "Ada: a projection" in status and "Super Moose was summoned by Di" in status
    assert "Cy: resting after the Bull's save" in status and "Cy owes Bo a talisman" in status


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_each_talisman_is_always_in_exactly_one_place_and_the_game_ends(seed):
    assert play(seed).over


def test_the_audit_notices_a_talisman_left_with_the_dead():
    table = Zodiac(Ada="dog")
    table.seat("Ada").alive = False
    with pytest.raises(AssertionError, match=r"lost: \['dog'\]"):
        audit(table.game)


def test_bots_reach_every_command_and_are_never_refused():
    sent = set()
    for seed in range(40):
        receipts = [m for m in play(seed).messages if m.slot.startswith("receipt")]
        assert all(message.body[0].key == "command.understood" for message in receipts)
        sent |= {message.slot.removeprefix("receipt ") for message in receipts}
    assert sent == {*POWERS, "give", "refuse"}


@pytest.mark.parametrize(("armed", "hidden"), [(False, "three"), (True, "two")])
def test_the_opening_post_describes_the_deal_in_use(armed, hidden):
    opening = Table("talismans", 12, options={"mafia_talisman": armed}).since().text("thread")
    assert f"which {hidden} are hidden" in opening
    assert ("start with none" in opening) != armed
