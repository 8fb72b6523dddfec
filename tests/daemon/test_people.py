"""People come, go and change their names while letters wait for them."""

import pytest

from tests.daemon.venue import CARDS, CAST, FIVE

HOUR = 3600


def leave_a_digest_waiting(game, sender, subject, words):
    """On phpBB, talk after the day's first is gathered for some minutes."""
    for text in ("A first word.", words):
        game.actors[sender].pm(subject, text)
        game.settle()


@pytest.fixture
def wolves(make_venue):
    return make_venue("phpbb").open(setup=CARDS, cast=CAST, reminders=[], dead_chat=True)


def test_a_waiting_digest_does_not_reach_a_player_who_was_replaced(wolves):
    wolves.actors["Sage"]
    leave_a_digest_waiting(wolves, "Alder", "Re: [spring] Wolves chat", "Cedar is next.")
    assert "Cedar is next." not in "".join(wolves.pms("Birch"))
    wolves.pm("Host", "/replace Birch with Sage")
    wolves.wait(2 * HOUR)
    assert "Cedar is next." in "".join(wolves.pms("Host"))
    assert "Cedar is next." not in "".join(wolves.pms("Birch"))


def test_a_revived_player_gets_no_waiting_talk_of_the_dead(wolves):
    wolves.pm("Host", "/modkill Birch", "/modkill Cedar")
    leave_a_digest_waiting(wolves, "Birch", wolves.subject, "/chat Alder is my partner.")
    leave_a_digest_waiting(wolves, "Birch", wolves.subject, "/chat It is Alder, truly.")
    wolves.pm("Host", "/revive Cedar")
    wolves.wait(2 * HOUR)
    assert "truly" in "".join(wolves.pms("Host")) and "truly" not in "".join(wolves.pms("Cedar"))


def test_a_role_that_is_held_up_does_not_go_to_a_player_who_was_replaced(make_venue):
    venue = make_venue("discourse", moderator=False)
    venue.use_up_new_pms(15)  # which leaves the host and four players
    game = venue.open(setup=CARDS, cast=CAST)
    venue.cast["Sage"]
    game.pm("Host", "/replace Elm with Sage")
    assert not game.deadline
    game.wait(25 * HOUR)
    assert game.deadline and "Lamb" in "".join(game.pms("Sage")).title()
    assert "Lamb" not in "".join(game.pms("Elm")).title()


def test_letters_that_wait_for_the_hosts_go_to_the_new_ones(wolves):
    wolves.actors["Sage"]
    leave_a_digest_waiting(wolves, "Cedar", wolves.subject, "May I claim lamb?")
    wolves.venue.edit(hosts=["Sage"])
    wolves.wait(2 * HOUR)
    assert "May I claim" in "".join(wolves.pms("Sage"))
    assert "May I claim" not in "".join(wolves.pms("Host"))


def test_a_change_of_hosts_changes_who_can_read_the_chats(make_venue):
    venue = make_venue("discourse")
    game = venue.open(setup=CARDS, cast=CAST)
    venue.cast["Sage"]
    venue.edit(hosts=["Sage"])
    den = next(pm.conversation for pm in game.actors["Alder"].inbox if "chat" in pm.subject)
    assert {m.name for m in venue.board.topic(den).readers} == {"Bot", "Alder", "Birch", "Sage"}


def test_a_new_host_is_sent_the_decision_that_the_game_waits_for(venue):
    game = venue.open(approve_results=True)
    game.vote("Alder", "Elm")
    game.pm("Host", "/end the day")
    venue.cast["Sage"]
    venue.edit(hosts=["Sage"])
    assert "/approve" in "".join(game.pms("Sage"))


def test_a_renamed_host_stays_a_host_and_whoever_takes_the_name_does_not(make_venue):
    venue = make_venue("discourse")
    game = venue.open()
    host = venue.cast["Host"].user
    venue.board.site.named("Host").name = "Hostess"
    venue.board.add_user("Host")
    sage = venue.cast["Sage"].user
    venue.edit(hosts=["Host", "Sage"])
    assert [each.id for each in game.game.state.hosts] == [host.id, sage.id]


def test_a_renamed_player_keeps_their_seat_when_another_is_added(make_venue):
    venue = make_venue("discourse")
    game = venue.open(start=False)
    venue.board.site.named("Alder").name = "Elder"
    venue.cast["Sage"]
    venue.edit(players=[*FIVE, "Sage"])
    assert len(game.game.seats) == 6 and game.game.seat_of(venue.cast["Alder"].user)


def test_a_chat_is_told_when_the_bot_cannot_shut_a_dead_member_out(make_venue):
    venue = make_venue("discourse", moderator=False, trust_level=1)
    game = venue.open(setup=CARDS, cast=CAST)
    game.pm("Host", "/modkill Birch")
    assert "Write to me here from now on" in "".join(game.pms("Alder"))


def test_a_co_host_who_takes_no_pms_costs_the_others_none(over_http):
    over_http.cast["Sage"]
    if over_http.board.kind == "phpbb":
        over_http.board.member("Sage").accepts_pms = False
    else:
        over_http.board.site.named("Bot").moderator = False
        over_http.board.site.named("Sage").takes_pms = False
    game = over_http.open(setup=CARDS, cast=CAST, hosts=["Host", "Sage"])
    game.pm("Cedar", "May I claim lamb?")
    game.pm("Alder", "/chat Cedar is next.")
    game.wait(2 * HOUR)
    assert "".join(game.pms("Host")).count("May I claim") == 1
    assert "".join(game.pms("Birch")).count("Cedar is next.") == 1
