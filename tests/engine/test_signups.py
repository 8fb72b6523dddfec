import pytest
from msgspec.structs import replace

from forumhost.engine import summaries
from forumhost.markup import plain
from forumhost.play import Table

SEVEN = ["Ada", "Bo", "Cy", "Diana", "Eve", "Flo", "Gus"]
HOUR = 3600


def sign_ups(seats=7, variant="mafia", **options):
    return Table(variant, [], start=None, options={"signups": seats, **options})


def join(table, names):
    for name in names:
        table.post(name, "/in, gladly")


def seated(table):
    return [seat.name for seat in table.game.seats]


def sheet(table):
    return plain(*summaries.state_of_play(table.game))


@pytest.fixture
def dealt():
    table = sign_ups()
    join(table, SEVEN)
    table.post("Hal", "/backup")
    table.pm("Host", "/start")
    return table


def test_the_list_shows_players_backups_and_spectators():
    table = sign_ups(3, "manual")
    assert "start.greeting" in table.post("Ada", "/in").keys("Ada")
    table.post("Bo", "/in as a backup")
    table.post("Cy", "/in to spectate")
    table.post("Diana", "> /in\n\nI wish that I had the time.")
    assert "(1 of 3):\n\n1. Ada\n2. (free)\n3. (free)" in sheet(table)
    assert "Backups: Bo" in sheet(table) and "Spectators: Cy" in sheet(table)


def test_a_backup_who_takes_a_seat_leaves_the_backups():
    table = sign_ups()
    table.post("Ada", "/backup")
    table.post("Ada", "/in after all")
    assert seated(table) == ["Ada"] and table.game.state.crowd.backups == []


def test_whoever_found_the_game_full_gets_the_next_free_seat():
    table = sign_ups(2, "manual")
    table.post("Eve", "/backup")
    join(table, ["Ada", "Bo"])
    assert "signup.full" in table.post("Cy", "/in").keys("Cy")
    told = table.post("Ada", "/out, sorry")
    assert seated(table) == ["Bo", "Cy"] and [seat.id for seat in table.game.seats] == [0, 1]
    assert "start.greeting" in told.keys("Cy")


def test_in_a_circle_players_choose_their_seats():
    table = sign_ups(4, "manual", voting="nominations")
    table.post("Ada", "/in")
    table.post("Bo", "/in seat 1")
    table.post("Cy", "/in 4 as a traveller")
    assert "These are: 2, 3." in table.post("Diana", "/in #4").text("Diana")
    assert "1. Bo\n2. Ada\n3. (free)\n4. Cy (Traveller)" in sheet(table)
    table.post("Diana", "/in")
    assert seated(table) == ["Bo", "Ada", "Diana", "Cy"]
    table.post("Cy", "/out")
    assert table.game.options.travellers == ()


@pytest.mark.parametrize(
    ("who", "command", "reason"),
    [
        ("Ada", "/in", "signup.seated"),
        ("Bo", "/out", "crowd.not_listed"),
        ("Bo", "/start", "command.not_yours"),
        ("Ada", "/start", "command.not_now"),
        ("Host", "/in", "command.unknown"),
        ("Host", "/remove Bo", "crowd.cannot_remove"),
        ("Host", "/start", "command.refused"),
    ],
)
def test_a_senseless_command_is_refused_in_private_and_changes_nothing(who, command, reason):
    table = sign_ups()
    table.post("Ada", "/in")
    before = sheet(table)
    told = table.post(who, command)
    assert reason in told.keys(who) and not told.to("thread") and sheet(table) == before


def test_a_full_game_waits_for_its_host_unless_it_starts_itself():
    waits, starts = sign_ups(), sign_ups(autostart=True)
    for table in (waits, starts):
        join(table, SEVEN)
    assert "signup.ready" in waits.since().keys("Host")
    assert not any(seat.role for seat in waits.game.seats)
    assert all(seat.role for seat in starts.game.seats)


def test_the_host_can_start_short_remove_a_player_or_call_it_off():
    table = sign_ups(9)
    join(table, [*SEVEN, "Hal"])
    table.pm("Host", "/remove Hal")
    table.pm("Host", "/start")
    assert seated(table) == SEVEN and table.game.state.confirming
    assert "command.not_yours" in table.post("Hal", "/in").keys("Hal")
    other = sign_ups()
    other.pm("Host", "/call off")
    assert other.over


def test_day_1_opens_when_the_last_player_confirms(dealt):
    for name in SEVEN[:-1]:
        dealt.pm(name, "/confirm")
    assert dealt.phase == "pregame" and "Not confirmed: Gus" in sheet(dealt)
    dealt.post("Gus", "/confirm")
    assert dealt.phase == "day 1"


def test_the_hosts_are_told_who_has_not_confirmed_and_can_wait_or_replace(dealt):
    for name in set(SEVEN) - {"Cy"}:
        dealt.pm(name, "/confirm")
    assert "not confirmed: Cy." in dealt.wait(48 * HOUR).text("Host")
    assert dealt.wait(100 * HOUR).messages == [] and dealt.phase == "pregame"
    role = dealt.seat("Cy").role
    assert role in dealt.pm("Host", "/replace Cy").text("Hal")
    dealt.pm("Hal", "/confirm")
    assert dealt.phase == "day 1"


def test_the_host_can_open_without_them_even_after_a_pause(dealt):
    dealt.pm("Host", "/pause")
    dealt.pm("Host", "/resume")
    assert "confirm.overdue" in dealt.wait(48 * HOUR).keys("Host")
    dealt.pm("Host", "/start without them")
    assert dealt.phase == "day 1"


@pytest.mark.parametrize(
    "post", ["/in, 3 days of travelling ahead", "/in\n\nSeat 3 looks lucky, as a traveller says"]
)
def test_talk_after_in_chooses_no_seat(post):
    table = sign_ups(4, "manual", voting="nominations")
    table.post("Ada", post)
    assert "1. Ada\n" in sheet(table)


def test_a_later_wish_changes_only_what_it_names():
    table = sign_ups(4, "manual", voting="nominations")
    table.post("Ada", "/in as a traveller")
    assert "You have seat 3" in table.post("Ada", "/in seat 3").text("Ada")
    assert "3. Ada (Traveller)" in sheet(table)
    table.post("Ada", "/in as a resident")
    assert "3. Ada\n" in sheet(table)


def test_a_backup_who_finds_the_game_full_is_next_for_a_seat_that_the_host_adds():
    table = sign_ups(2, "manual")
    table.post("Cy", "/backup")
    join(table, ["Ada", "Bo", "Cy"])
    table.game.state.options = replace(table.game.options, signups=3)
    table.post("Diana", "/in")
    assert seated(table) == ["Ada", "Bo", "Cy"]


def test_one_who_was_replaced_before_the_deal_takes_their_name_to_a_new_seat():
    table = sign_ups()
    table.post("Ada", "/in")
    table.pm("Host", "/replace Ada with Bo")
    table.post("Ada", "/in")
    assert [seat.names for seat in table.game.seats] == [("Bo",), ("Ada",)]


def test_nobody_is_asked_to_confirm_a_role_that_was_not_sent():
    table = sign_ups(2, "manual", autostart=True)
    join(table, ["Ada", "Bo"])
    assert table.phase == "day 1"


def test_the_wait_for_the_first_post_does_not_show_how_many_chats_there_are(dealt):
    audiences = [message.audience for message in dealt.messages]
    assert audiences.index("chat") > audiences.index("thread")
