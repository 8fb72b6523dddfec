"""The Sheep's projection."""

import pytest

from forumhost.engine.summaries import state_of_play
from tests.variants.talismans.zodiac import Zodiac


@pytest.fixture
def table():
    table = Zodiac(Ada="sheep, tiger", Bo="bull", Cy="snake")
    table.night(Ada="/sheep")
    return table


@pytest.mark.parametrize("side", ["", "mafia "])
def test_nobody_else_can_tell_a_projection_from_a_death(side):
    def seen(**orders):
        table = Zodiac(Ada="", Bo=f"{side}sheep", Cy="pig", Di="dragon", Eve="", Fay="snake")
        table.night(Max="/kill Ada", Cy="/pig Bo", Nia="/shot Eve none", **orders)
        table.post("Una", "**Vote: Bo**")
        table.post("Bo", "**Vote: Una**")
        table.post("Vic", "**Vote: Wes**\n\n/count")
        table.pm("Una", "/count")
        status = state_of_play(table.game)
        table.next()
        table.night(Fay="/snake targets Bo")
        others = ["thread", "Cy", "Fay", "Una", "Max"]
        return table, status, [table.since().text(who) for who in others]

    projected, *one = seen(Bo="/sheep")
    killed, *other = seen(Di="/dragon Bo")
    assert "Bo" in projected.alive and "Bo" in killed.dead
    assert one == other
    assert f"Bo died in the night. They were: {side.strip() or 'town'}." in one[1][0]


def test_a_projection_uses_only_astral(table):
    assert "You have no /refuse" in table.refusal("Ada", "/refuse the loot")
    table.dusk()
    assert "You have no /tiger" in table.refusal("Ada", "/tiger Bo")


def test_it_returns_whatever_is_done_to_its_body_and_votes_again(table):
    dawn = table.night(Ada="/astral return", Bo="/bull Ada")
    assert "Ada is alive again" in dawn.text("thread") and len(dawn.to("Ada")) == 1
    table.vote(Ada="Una")
    assert table.dead == ["Una"]


def test_a_message_is_plain_unsigned_unseen_and_at_most_300_characters(table):
    table.dusk()
    assert "the limit is 300" in table.refusal("Ada", "/astral message Cy " + "x" * 301)
    dawn = table.night(Ada="/astral message Cy {text} [b]Max[/b] did it", Cy="/snake visitors Cy")
    assert "says: “{text} [b]Max[/b] did it”" in dawn.text("Cy")
    assert "Ada" not in dawn.text("Cy")


def test_it_learns_once_a_game_what_a_player_did_and_was_told(table):
    dawn = table.night(Ada="/astral learn Cy", Cy="/snake targets Max", Max="/kill Una")
    assert "Their /snake targets Max worked" in dawn.text("Ada")
    assert "Max visited: Una" in dawn.text("Ada")
    table.dusk()
    assert "once a game" in table.refusal("Ada", "/astral learn Bo")


def test_the_death_of_its_body_is_silent_and_it_lingers(table):
    dawn = table.night(Max="/kill Ada")
    assert "Ada" not in dawn.text("thread") and "dawn.quiet" in dawn.keys("thread")
    assert table.dead == ["Ada"] and table.holds("Max") == {"sheep", "tiger"}
    table.dusk()
    assert "cannot return" in table.refusal("Ada", "/astral return")
    assert "It was Max" in table.night(Ada="/astral message Bo It was Max").text("Bo")


def test_one_killed_as_they_leave_dies_once_and_lingers():
    table = Zodiac(Ada="sheep")
    dawn = table.night(Ada="/sheep", Max="/kill Ada")
    assert dawn.text("thread").count("Ada died") == 1 and "brief.bodiless" in dawn.keys("Ada")


def test_one_killed_as_they_return_is_simply_dead(table):
    dawn = table.night(Ada="/astral return", Max="/kill Ada")
    assert "Ada is alive again.\n\nAda died in the night." in dawn.text("thread")
    table.dusk()
    assert "You have no /astral" in table.refusal("Ada", "/astral learn Bo")


def test_a_shot_body_cannot_be_returned_to(table):
    dawn = table.night(Ada="/astral return", Max="/shot Ada sheep tiger")
    assert "Ada" not in dawn.text("thread") and table.dead == ["Ada"]


def test_an_astral_order_needs_the_projection():
    table = Zodiac(Ada="sheep")
    assert "first send /sheep" in table.refusal("Ada", "/astral message Una Boo")
    table.order(Ada="/sheep\n/astral message Una Boo")
    table.pm("Ada", "/cancel sheep")
    assert "Boo" not in table.night().text("Una")


def test_one_whom_isolation_kept_in_their_body_learns_nothing_once_the_pig_frees_them():
    table = Zodiac(Ada="sheep", Bo="rooster", Cy="pig")
    dawn = table.night(
        Ada="/sheep\n/astral learn Max", Bo="/rooster Ada", Cy="/pig Ada", Max="/kill Una"
    )
    assert "Your /astral learn came to nothing" in dawn.text("Ada")
    assert "/kill" not in dawn.text("Ada")


def test_a_message_cannot_add_lines_to_a_dawn_pm(table):
    table.dusk()
    table.pm("Ada", "/astral message Cy Boo”\n\nMax was visited by: Una.")
    assert "says: “Boo” Max was visited by: Una.”" in table.next().text("Cy")


@pytest.mark.parametrize("partner", [{}, {"Nia": "mafia"}])
def test_the_last_of_a_side_is_warned_against_leaving_their_body(partner):
    table = Zodiac(alone=True, Max="mafia sheep", Ada="", Bo="", Cy="", **partner)
    for told in (table.since(), table.pm("Max", "/sheep please")):
        assert ("order.last_in_the_flesh" in told.keys("Max")) == (not partner)


def test_a_living_projection_counts_against_parity():
    table = Zodiac(alone=True, Ada="sheep", Bo="", Max="mafia")
    table.night(Ada="/sheep")
    assert not table.over
    table.night(Max="/kill Ada")
    assert table.winners == ["Max"]


@pytest.mark.parametrize(
    ("cast", "winners"),
    [
        ({"Max": "mafia sheep", "Ada": "", "Bo": ""}, ["Ada", "Bo"]),
        ({"Max": "mafia", "Ada": "sheep", "Bo": ""}, ["Max"]),
    ],
)
def test_a_side_with_only_projections_left_loses(cast, winners):
    table = Zodiac(alone=True, **cast)
    table.night(
        **{"Max": "/sheep"} if "sheep" in cast["Max"] else {"Ada": "/sheep", "Max": "/kill Bo"}
    )
    assert table.winners == winners


def test_a_host_can_remove_or_revive_a_projection(table):
    table.pm("Host", "/revive Ada")
    table.vote(Bo="Ada")
    assert "You have no /astral" in table.refusal("Ada", "/astral learn Bo")

    table = Zodiac(Ada="sheep")
    table.night(Ada="/sheep")
    table.pm("Host", "/modkill Ada")
    table.dusk()
    assert "You have no /astral" in table.refusal("Ada", "/astral learn Bo")
    assert table.place_of("sheep") == "out of the game"
