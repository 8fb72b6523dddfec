import pytest

from forumhost.engine import proof
from forumhost.play import Table

CAST = {
    "Ada": "town cop",
    "Bo": "mafia goon",
    "Cy": "town doctor",
    **dict.fromkeys(["Diana", "Eve", "Flo", "Gus"], "town vanilla"),
}
HOUR = 3600


def game(start="night 1", **options):
    return Table("mafia", CAST, start=start, options=options)


def hammer(table, target):
    first = len(table.messages)
    for voter in ("Ada", "Bo", "Cy", "Diana"):
        table.post(voter, f"**Vote: {target}**")
    return table.since(first)


@pytest.fixture
def held_dawn():
    table = game(approve_results=True)
    table.pm("Bo", "/kill Eve")
    table.pm("Ada", "/check Bo")
    told = table.next()
    assert {user.name for message in told.messages for user in message.readers} == {"Host"}
    assert not told.to("thread") and "Eve died" in told.text("Host")
    return table


def test_a_held_dawn_goes_out_as_previewed_once_approved(held_dawn):
    told = held_dawn.pm("Host", "/approve it")
    assert held_dawn.dead == ["Eve"] and "Eve died" in told.text("thread") and told.to("Ada")


def test_a_lost_order_can_be_entered_while_the_dawn_is_held(held_dawn):
    told = held_dawn.pm("Host", "/order Cy /protect Eve")
    assert "decision.preview" in told.keys("Host") and "Eve died" not in told.text("Host")
    held_dawn.pm("Host", "/approve")
    assert held_dawn.phase == "day 2" and held_dawn.dead == []


def test_a_held_result_can_be_rewritten(held_dawn):
    assert "To Ada: Bo is town." in held_dawn.pm("Host", "/result Ada Bo is town.").text("Host")
    assert held_dawn.pm("Host", "/approve").text("Ada") == "Bo is town."


def test_a_result_that_was_sent_gets_a_correction_which_the_last_post_lists():
    table = game("day 2")
    assert "correction" in table.pm("Host", "/result Ada Bo is town.").text("Ada")
    assert "changed Ada's result" in table.pm("Host", "/declare draw").text("thread")


def test_a_held_flip_shows_nothing_and_a_voided_hammer_reopens_the_day():
    table = game("day 1", approve_results=True)
    table.wait(40 * HOUR)
    assert "vanilla" not in hammer(table, "Eve").text("thread")
    table.pm("Host", "/void Diana")
    table.wait(8 * HOUR - 1)
    assert table.dead == [] and not table.game.state.closed
    assert len(table.game.state.ballot.votes) == 3
    table.wait(1)
    assert table.game.state.closed


def test_a_changed_role_brings_a_new_card_and_its_commands():
    table = game()
    assert "doctor" in table.pm("Host", "/setrole Diana town doctor").text("Diana")
    table.pm("Diana", "/protect Eve")
    table.pm("Bo", "/kill Eve")
    table.next()
    assert table.dead == []


@pytest.mark.parametrize(
    "command",
    [
        "/setrole Ada town wizard",
        "/shots Diana 2 kill",
        "/order Diana /kill Eve",
        "/order Cy /protect Nobody",
        "/rollback day 7",
        "/approve",
    ],
)
def test_a_senseless_mend_is_refused_and_changes_nothing(command):
    table = game()
    before = table.game.save()
    told = table.pm("Host", command)
    assert {"command.refused", "command.unknown"} & set(told.keys("Host"))
    assert len(told.messages) == 1 and table.game.save() == before


def test_a_mend_is_refused_from_a_player_and_in_the_thread():
    table = game()
    table.pm("Ada", "/setrole Ada town doctor")
    assert "command.by_pm" in table.post("Host", "/setrole Ada town doctor").keys("Host")
    assert table.seat("Ada").role == "cop"


def test_a_redeal_is_announced_with_a_new_hash_and_gives_each_seat_one_new_card():
    table = Table("mafia", 9, options={"confirmation": "48h", "setup": "cop9"})
    before = [seat.role for seat in table.game.seats], proof.promise(table.game)
    table.pm("P1", "/confirm")
    told = table.pm("Host", "/redeal")
    assert {"rewind.redealt", "proof.drawn"} <= set(told.keys("thread"))
    assert [seat.role for seat in table.game.seats] != before[0]
    assert proof.promise(table.game) != before[1] and not table.seat("P1").confirmed
    for seat in table.game.seats:
        assert told.keys(seat.name).count("rewind.old_role_void") == 1
    table.pm("Host", "/start")
    assert "command.unknown" in table.pm("Host", "/redeal").keys("Host")


@pytest.fixture
def day_2():
    table = game()
    table.pm("Bo", "/kill Eve")
    table.pm("Ada", "/check Bo")
    table.result = table.next().text("Ada")
    return table


def test_a_rollback_first_lists_the_secrets_sent_even_if_it_comes_confirmed(day_2):
    told = day_2.pm("Host", "/rollback night 1 confirm")
    assert f"To Ada: {day_2.result}" in told.text("Host")
    assert "To the thread: Eve died" in told.text("Host")
    assert day_2.phase == "day 2" and len(told.messages) == 1


def test_a_rollback_undoes_the_game_but_not_who_sits_where(day_2):
    day_2.pm("Host", "/replace Cy with Hal")
    day_2.pm("Host", "/rollback night 1")
    told = day_2.pm("Host", "/rollback night 1 confirm")
    assert "back to the start of night 1" in told.text("thread")
    assert (day_2.phase, day_2.dead, day_2.game.state.orders) == ("night 1", [], [])
    assert day_2.game.state.locked and day_2.game.state.timer.deadline == day_2.time + 24 * HOUR
    day_2.pm("Hal", "/protect Flo")
    day_2.pm("Bo", "/kill Flo")
    day_2.next()
    assert (day_2.phase, day_2.dead) == ("day 2", [])
