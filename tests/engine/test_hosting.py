import pytest

from forumhost.play import Table

PLAYERS = ["Ada", "Bo", "Cy", "Diana", "Flo"]
HOUR = 3600


@pytest.fixture
def table():
    return Table("manual", dict.fromkeys(PLAYERS, "villager"), options={"wait_for_host": False})


def count(table):
    return table.pm("Host", "/count").text("Host")


def test_a_game_waits_for_its_host_and_greets_each_player_first():
    table = Table("manual", PLAYERS, start=None)
    assert all("start.greeting" in table.since().keys(name) for name in PLAYERS)
    table.pm("Ada", "/start")
    assert table.phase == "pregame"
    table.post("Host", "/start")
    assert table.phase == "day 1"


def test_a_co_host_can_give_a_host_s_command_and_a_player_cannot(table):
    table.game.state.hosts.append(table.user("Cohost"))
    told = table.post("Ada", "/modkill Diana")
    assert "command.unknown" in told.keys("Ada") and table.dead == []
    table.post("Cohost", "/modkill Diana")
    assert table.dead == ["Diana"]


def test_a_host_s_command_in_the_thread_is_answered_in_private(table):
    told = table.post("Host", "/status")
    assert "villager" in told.text("Host") and not told.to("thread")


def test_a_host_s_quoted_or_slashless_command_does_not_run(table):
    table.post("Host", "> /modkill Diana")
    table.pm("Host", "modkill Diana")
    assert table.dead == []


def test_modkill_needs_the_exact_name_and_revive_undoes_it(table):
    assert "param.exact" in table.pm("Host", "/modkill Dia").keys("Host")
    table.pm("Host", "/modkill diana")
    assert table.dead == ["Diana"]
    table.pm("Host", "/revive Diana")
    assert table.dead == []


def test_a_pause_stops_the_clock_and_the_votes(table):
    table.wait(40 * HOUR)
    table.pm("Host", "/pause")
    assert "vote.closed" in table.post("Ada", "**Vote: Bo**").keys("Ada")
    table.wait(100 * HOUR)
    table.pm("Host", "/resume")
    table.wait(8 * HOUR - 1)
    assert table.phase == "day 1"
    table.wait(1)
    assert table.phase == "night 1"


@pytest.mark.parametrize(
    ("command", "hours"),
    [
        ("/extend 1d 2h", 74),
        ("/extend by 90 minutes", 49.5),
        ("/deadline 5h", 5),
        ("/deadline 20:00", 8),
    ],
)
def test_the_deadline_can_be_moved(table, command, hours):
    assert "host.new_deadline" in table.pm("Host", command).keys("thread")
    assert table.game.state.timer.deadline == table.time + hours * HOUR


def test_a_substitute_takes_the_seat_its_votes_and_its_name(table):
    table.post("Ada", "**Vote: Bo**")
    table.post("Bo", "**Vote: Cy**")
    table.pm("Host", "/tell Bo The owl flies.")
    told = table.pm("Host", "/replace Bo with Eve")
    assert len(told.to("Eve")) == 1
    assert "villager" in told.text("Eve") and "The owl flies." in told.text("Eve")
    table.post("Flo", "**Vote: Bo**")
    table.post("Bo", "**Vote: Ada**")
    assert "Eve (2): Ada, Flo" in count(table) and "Cy (1): Eve" in count(table)
    assert table.pm("Bo", "/role").keys("Bo") == ["command.not_yours"]


def test_someone_who_has_held_another_seat_cannot_replace_in(table):
    table.pm("Host", "/replace Bo with Eve")
    for name in ("Bo", "Ada", "Host"):
        assert "replace.knows_too_much" in table.pm("Host", f"/replace Cy with {name}").keys("Host")


def test_votes_can_be_set_and_voided_and_nicknames_added(table):
    table.pm("Host", "/setvote Ada Diana\n/setvote Bo Diana\n/void Ada\n/nickname Flo the Baker")
    table.post("Cy", "**Vote: the Baker**")
    assert "Diana (1): Bo" in count(table) and "Flo (1): Cy" in count(table)
    assert "nickname.taken" in table.pm("Host", "/nickname Flo Ada").keys("Host")


def test_say_and_tell_carry_several_lines_to_their_own_audience(table):
    told = table.pm("Host", "/say Rain falls.\nIt is cold.\n/tell Ada Hush.")
    assert told.text("thread") == "Rain falls.\nIt is cold."
    assert told.text("Ada") == "From the host: Hush." and not told.to("Bo")


def test_the_host_can_end_the_game(table):
    assert "villager" in table.pm("Host", "/winners Ada and Bo").text("thread")
    assert (table.over, table.winners) == (True, ["Ada", "Bo"])


def test_a_role_claim_changes_no_flip():
    table = Table("manual", dict.fromkeys(PLAYERS, "villager"), options={"flips": "nothing"})
    table.post("Ada", "I am the cop.")
    assert table.pm("Host", "/modkill Ada").text("thread") == "Ada has died."
