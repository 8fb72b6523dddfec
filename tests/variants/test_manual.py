import pytest

from forumhost.errors import UserError
from forumhost.play import Table

PLAYERS = ["Ada", "Bo", "Cy"]
CARDS = {
    "cards": [
        {"name": "Wolf", "text": "Howl.", "count": 2, "chat": "wolves"},
        {"name": "Lamb", "text": "Bleat."},
    ]
}


def hammer(table):
    table.post("Ada", "**Vote: Cy**")
    return table.post("Bo", "**Vote: Cy**")


def test_a_day_ends_with_its_count_and_waits_for_the_host_s_flip():
    table = Table("manual", PLAYERS)
    assert "Cy (2): Ada, Bo" in hammer(table).text("thread")
    table.wait(500 * 3600)
    assert (table.phase, table.dead, table.game.state.locked) == ("day 1", [], True)
    assert (
        table.pm("Host", "/flip Cy Town Cop").text("thread")
        == "Cy was eliminated. They were: Town Cop."
    )
    table.pm("Host", "/next")
    assert (table.phase, table.dead) == ("night 1", ["Cy"])


def test_the_night_s_pms_reach_the_host_as_one_list():
    table = Table("manual", PLAYERS, start="night 1")
    assert table.pm("Ada", "I track Bo").keys("Ada") == ["pm_kept"]
    assert not table.pm("Bo", "/poison Cy").to("Host")
    dusk = table.next()
    assert len(dusk.to("Host")) == 1
    assert "Ada: I track Bo\n\nBo: /poison Cy" in dusk.text("Host")


def test_results_wait_for_dawn_and_everyone_gets_one_pm():
    table = Table("manual", PLAYERS, start="night 1")
    table.next()
    assert not table.pm("Host", "/tell Ada Bo went nowhere.").to("Ada")
    dawn = table.pm("Host", "/next")
    assert dawn.text("Ada") == "From the host: Bo went nowhere."
    assert [len(dawn.to(name)) for name in PLAYERS] == [1, 1, 1]


def test_cards_are_dealt_and_their_chats_opened():
    table = Table("manual", PLAYERS, options={"setup": CARDS})
    assert sorted(seat.role for seat in table.game.seats) == ["lamb", "wolf", "wolf"]
    for seat in table.game.seats:
        told = table.since().text(seat.name)
        assert ("Howl." in told) == ("Wolves chat" in told) == (seat.role == "wolf")
    assert "wolf" not in table.since().text("thread").lower()


def test_too_few_cards_are_refused():
    with pytest.raises(UserError, match="3 cards for 4 players"):
        Table("manual", 4, options={"setup": CARDS})


def test_counts_only_never_locks_kills_or_changes_phase():
    table = Table("manual", PLAYERS, options={"counts_only": True, "wait_for_host": False})
    table.wait(500 * 3600)
    assert "verdict.majority" in hammer(table).keys("Host")
    table.wait(500 * 3600)
    assert (table.phase, table.dead, table.game.state.locked) == ("day 1", [], False)
    assert not table.since().to("Cy")


def test_nominations_wait_for_the_host_and_a_death_shows_no_card():
    options = {"voting": "nominations", "setup": CARDS, "opens_at_night": True}
    table = Table("manual", PLAYERS, options=options)
    assert table.phase == "night 0"
    for _ in range(3):
        table.next()
    table.post("Ada", "/nominate Cy\n/vote Cy yes")
    table.post("Bo", "/vote Cy yes")
    table.next()
    assert "verdict.executed" in table.next().keys("Host")
    assert (table.phase, table.dead) == ("day 1", [])
    death = table.pm("Host", "/modkill Cy")
    assert death.text("thread") == "Cy was eliminated."
    assert "ghost token" in death.text("Cy")


def test_an_exile_waits_for_the_host_too():
    table = Table("manual", PLAYERS, options={"voting": "nominations", "travellers": ["Cy"]})
    table.post("Ada", "/exile Cy\n/vote Cy yes")
    assert "exile_yours" in table.post("Bo", "/vote Cy yes").keys("Host")
    assert table.dead == []


def test_a_hidden_weight_decides_an_execution_and_the_table_does_not_show_it():
    options = {"voting": "nominations", "weights": {"Ada": 2}, "wait_for_host": False}
    table = Table("manual", PLAYERS, options=options)
    table.next()
    table.post("Ada", "/nominate Cy\n/vote Cy yes")
    table.next()
    assert "1 locked yes of 2 needed" in table.next().text("thread")
    assert table.dead == ["Cy"]


def test_what_the_host_tells_a_player_during_the_night_goes_at_once():
    table = Table("manual", PLAYERS, options={"voting": "nominations", "opens_at_night": True})
    assert "Your Minion is Bo." in table.pm("Host", "/tell Ada Your Minion is Bo.").text("Ada")
