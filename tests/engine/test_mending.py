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


def roll_back(table, phase):
    offer = table.pm("Host", f"/rollback to {phase}")
    return offer, table.pm("Host", f"/rollback {phase} confirm")


def test_two_roles_can_be_swapped_without_ending_the_game():
    table = game()
    told = table.pm("Host", "/setrole Bo town vanilla, please")
    assert "decision.preview" in told.keys("Host") and not told.to("thread")
    table.pm("Host", "/setrole Eve mafia goon")
    table.wait(23 * HOUR)
    assert not table.over


def test_a_changed_role_that_does_end_the_game_waits_for_approval():
    table = game()
    table.pm("Host", "/setrole Bo town vanilla")
    table.pm("Ada", "/check Bo")
    assert not table.over
    table.pm("Host", "/approve")
    assert table.over


def test_modkills_in_one_message_are_judged_together():
    table = Table("mafia", dict(list(CAST.items())[:3]))
    table.pm("Host", "/modkill Ada\n/modkill Bo")
    assert table.winners == ["Ada", "Cy"]


def test_a_changed_role_keeps_an_order_that_it_can_give_and_reports_one_that_it_cannot():
    table = game()
    table.pm("Ada", "/check Bo")
    table.pm("Cy", "/protect Eve")
    told = table.pm("Host", "/setrole Ada town 1-shot cop\n/setrole Cy town cop")
    assert [order.text for order in table.game.state.orders] == ["/check Bo"]
    assert all("mend.order_dropped" in told.keys(who) for who in ("Cy", "Host"))


def test_whoever_loses_a_talisman_to_a_mend_gets_a_new_card():
    cast = {"Ada": "town dog", "Bo": "mafia", "Cy": "town pig", "Di": "town rat"}
    told = Table("talismans", cast).pm("Host", "/setrole Cy town pig, dog")
    assert "You hold no talisman" in told.text("Ada") and not told.to("Di")


def test_a_flip_is_corrected_in_public_only_if_it_has_changed():
    table = game("day 1", flips="team")
    hammer(table, "Eve")
    epitaph = table.seat("Eve").epitaph
    assert not table.pm("Host", "/setrole Eve town cop").to("thread")
    assert table.seat("Eve").epitaph == epitaph
    assert "They were: mafia" in table.pm("Host", "/setrole Eve mafia goon").text("thread")


def test_a_changed_card_moves_its_holder_between_chats():
    cards = [{"name": "wolf", "count": 2, "chat": "wolves"}, {"name": "villager"}]
    cast = {"Ada": "wolf", "Bo": "wolf", "Cy": "villager"}
    table = Table("manual", cast, options={"setup": {"cards": cards}})
    table.pm("Host", "/setrole Bo villager\n/setrole Cy wolf")
    told = table.pm("Ada", "/chat Tonight we dine")
    assert told.to("Cy") and not told.to("Bo")


def test_a_day_that_reopens_drops_the_vote_of_one_who_died_meanwhile():
    table = game("day 1", approve_results=True)
    hammer(table, "Eve")
    table.pm("Host", "/modkill Cy")
    table.pm("Host", "/void Diana")
    table.post("Flo", "**Vote: Eve**")
    assert len(table.game.state.ballot.votes) == 3 and not table.game.state.closed


def test_a_vote_on_a_nomination_can_be_mended_while_the_execution_is_held():
    table = game("day 1", approve_results=True, voting="nominations")
    table.next()
    table.post("Ada", "/nominate Eve")
    for voter in ("Ada", "Bo", "Cy", "Diana"):
        table.post(voter, "/vote Eve yes")
    table.next()
    assert "Eve was eliminated" in table.next().text("Host")
    assert "Eve was eliminated" not in table.pm("Host", "/void Diana Eve").text("Host")
    table.pm("Host", "/approve")
    assert (table.phase, table.dead) == ("night 1", [])


def test_a_pause_does_not_use_up_the_wait_for_approval(held_dawn):
    held_dawn.pm("Host", "/pause")
    held_dawn.wait(100 * HOUR)
    held_dawn.pm("Host", "/resume")
    held_dawn.wait(12 * HOUR - 1)
    assert held_dawn.dead == []
    held_dawn.wait(1)
    assert held_dawn.dead == ["Eve"]


@pytest.mark.parametrize("late", ["/end the day", "/end day 1", "/end night 2", "/end game"])
def test_a_host_who_means_to_end_something_else_does_not_end_the_night(late):
    table = game()
    assert "host.other_phase" in table.pm("Host", late).keys("Host") and table.phase == "night 1"
    table.pm("Host", "/end the night")
    assert table.phase == "day 2"


def test_a_rollback_keeps_a_pause(day_2):
    day_2.pm("Host", "/pause")
    roll_back(day_2, "night 1")
    day_2.wait(100 * HOUR)
    day_2.pm("Host", "/resume")
    assert day_2.phase == "night 1" and day_2.game.state.timer.deadline == day_2.time + 24 * HOUR


def test_a_rollback_tells_each_seat_and_shows_a_card_that_it_takes_back(day_2):
    day_2.pm("Host", "/setrole Diana town doctor")
    _, told = roll_back(day_2, "night 1")
    assert all(told.keys(name).count("rewind.again") == 1 for name in CAST)
    assert [name for name in CAST if "rewind.card" in told.keys(name)] == ["Diana"]


def test_the_last_post_lists_a_rollback_that_a_later_one_went_past(day_2):
    roll_back(day_2, "day 2")
    roll_back(day_2, "night 1")
    assert day_2.pm("Host", "/declare draw").keys("thread").count("rewind.notice") == 2


def test_a_rollback_warns_of_an_undone_flip_and_of_the_dead_s_chat_and_then_shuts_it():
    table = game("day 1", dead_chat=True)
    table.pm("Host", "/modkill Cy\n/modkill Eve")
    assert "crowd.heard" in table.pm("Host", "/revive Cy").keys("Host")
    offer, told = roll_back(table, "day 1")
    assert "To the thread: Cy was removed" in offer.text("Host")
    assert "may know secrets: Eve." in offer.text("Host")
    assert [[user.name for user in m.readers] for m in told.messages if m.chat] == [["Host"]]


def test_a_traveller_whose_seat_is_undone_may_join_again_but_not_stand_in():
    options = {"travellers": ["Zed", "Yan"], "storyteller": "auto"}
    table = Table("new-world-chaos", 9, start="day 1", options=options)
    table.pm("Host", "/spoiled Yan\n/join Celebrity Yan\n/join evil President Zed")
    assert table.alive[9:] == ["Zed"]
    assert "replace.unseated" in roll_back(table, "day 1")[1].keys("Zed")
    assert not table.pm("Host", "/replace P1 with Zed").to("Zed")
    table.pm("Host", "/join President Zed")
    assert table.alive[9:] == ["Zed"]


@pytest.mark.parametrize(
    "table",
    [lambda: game(), lambda: Table("mafia", 9, start="night 3")],
    ids=["the cast is fixed", "adopted in a later night"],
)
def test_a_redeal_that_cannot_help_is_refused(table):
    table = table()
    before = table.game.save()
    assert len(table.pm("Host", "/redeal").messages) == 1 and table.game.save() == before


def test_a_host_who_mends_a_vote_in_a_pause_can_see_the_count():
    table = game("day 1")
    table.pm("Host", "/pause\n/setvote Ada Eve")
    assert table.pm("Host", "/status").text("Host").count("Eve (1): Ada") == 1
