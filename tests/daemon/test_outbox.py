"""Each message arrives once, at the right readers, within the forum's limits."""

from itertools import count

import pytest

from forumhost.demo.stage import NAMES
from forumhost.forum import Draft
from tests.daemon.venue import CARDS, CAST

HOUR = 3600


def is_write(request):
    return request.method == "POST" and ("message" in request.form or request.path == "/posts.json")


@pytest.mark.parametrize("fault", ["busy", "down", "error after", "hang up", "cut off"])
def test_thirteen_role_pms_arrive_once_each_though_the_sixth_fails(over_http, fault):
    players = NAMES[:13]
    game = over_http.open(players=players, start=False, cast=dict.fromkeys(players, "villager"))
    game.actors["Host"].pm("[spring] ", "/start the game")
    writes = count(1)
    over_http.board.fault = lambda request: (
        fault if is_write(request) and next(writes) == 6 else None
    )
    game.settle()
    assert next(writes) > 14
    assert [sum("Your role is" in pm for pm in game.pms(name)) for name in players] == [1] * 13


def test_a_post_in_doubt_is_found_by_the_next_daemon_and_not_repeated(over_http):
    game = over_http.open()
    game.actors["Host"].pm("[spring] ", "/say A storm rolls in.")
    over_http.board.fault = lambda request: "hang up" if is_write(request) else None
    over_http.clock.sleep(30)
    over_http.worker.step(poll=True)
    assert over_http.worker.failure
    over_http.board.fault = lambda request: None
    over_http.restart()
    game.settle()
    assert sum("A storm rolls in." in post for post in game.bot_posts()) == 1


def test_a_forum_that_is_down_is_retried_ever_more_slowly_and_nothing_is_lost(over_http):
    game = over_http.open()
    game.vote("Alder", "Elm", settle=False)
    over_http.board.fault = lambda request: "down"
    waits = []
    for _ in range(9):
        waits.append(over_http.worker.step(poll=True))
        over_http.clock.sleep(waits[-1])
    assert waits == [5, 10, 20, 40, 80, 160, 320, 600, 600]
    over_http.board.fault = lambda request: None
    over_http.board.expire_logins()
    game.settle()
    assert len(game.game.state.ballot.votes) == 1


def test_a_limit_on_replies_in_a_row_never_blocks_a_phase(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = venue.open(thread=venue.new_thread().url, reminders=[])
    for _ in range(4):
        game.reach_deadline()
    assert str(game.game.phase) == "day 3" and game.deadline
    assert len(game.bot_posts()) == 3 and "Day 3" in game.bot_posts()[-1]


def test_eighty_chat_messages_go_as_digests_and_the_dawn_still_arrives(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(setup=CARDS, cast=CAST, wait_for_host=True, reminders=[])
    for command in ("/end the day", "/next phase"):
        game.pm("Host", command)
    for number in range(80):
        game.actors["Alder"].pm("Re: [spring] Wolves chat", f"thought <{number}>")
        venue.clock.sleep(15 * 60)
        if number % 2:
            game.settle()
    game.reach_deadline()
    game.pm("Host", "/tell Birch The moon is full.", "/next phase")
    pms = game.pms("Birch")
    assert len(pms) < 30 and "The moon is full." in pms[-1]
    assert all(f"thought <{number}>" in "".join(pms) for number in range(80))
    assert not any("thought" in pm for name in ("Alder", "Cedar") for pm in game.pms(name))


def test_a_dead_wolf_is_cut_off_from_the_chat(over_http):
    game = over_http.open(setup=CARDS, cast=CAST)
    game.pm("Host", "/modkill Birch")
    game.pm("Alder", "/chat All alone now.")
    assert "All alone now." in "".join(game.pms("Host"))
    assert "All alone now." not in "".join(game.pms("Birch"))


def test_no_more_secrets_go_to_a_conversation_that_a_stranger_has_joined(make_venue):
    venue = make_venue("discourse")
    game = venue.open(setup=CARDS, cast=CAST)
    spy = venue.cast["Spy"]
    venue.board.invite(game.actors["Cedar"].inbox[-1].conversation, "Spy")
    game.pm("Host", "/tell Cedar Alder is a wolf.")
    assert "Alder is a wolf." in game.pms("Cedar")[-2] and "from outside" in game.pms("Cedar")[-1]
    assert not any("wolf" in pm.html for pm in spy.inbox)
    assert any("from outside" in pm for pm in game.pms("Host"))


def test_a_dead_wolf_who_is_invited_back_hears_no_more(make_venue):
    venue = make_venue("discourse")
    game = venue.open(setup=CARDS, cast=CAST)
    den = next(pm.conversation for pm in game.actors["Alder"].inbox if "chat" in pm.subject)
    game.pm("Host", "/modkill Birch")
    venue.board.invite(den, "Birch")
    game.pm("Alder", "/chat Cedar is next.")
    assert "Cedar is next." in "".join(game.pms("Host"))
    assert "Cedar is next." not in "".join(game.pms("Birch"))


def test_a_chat_is_relayed_at_once_if_the_forum_allows_no_new_conversation(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = venue.open(setup=CARDS, cast=CAST, start=False)
    venue.use_up_new_pms(14)
    game.pm("Host", "/start the game")
    assert "has no conversation of its own" in game.pms("Birch")[-1]


def test_the_hosts_hear_of_a_role_pm_that_is_made_public(make_venue):
    venue = make_venue("discourse")
    game = venue.open(setup=CARDS, cast=CAST)
    topic = venue.board.topic(game.actors["Cedar"].inbox[-1].conversation)
    topic.readers, site = None, venue.board.site
    site.private_posts = [post for post in site.private_posts if post.topic.private]
    game.pm("Host", "/tell Cedar Alder is a wolf.")
    assert not any("wolf" in post.raw for post in topic.posts)
    assert "Alder is a wolf." in "".join(game.pms("Cedar"))
    assert any("made public" in pm for pm in game.pms("Host"))


def test_an_undeliverable_pm_goes_to_the_hosts_and_holds_nothing_up(venue):
    game = venue.open(setup=CARDS, cast=CAST, start=False)
    forum = venue.worker.forum._database
    forum.execute("pragma foreign_keys = off")
    forum.execute("delete from members where user = ?", [venue.cast["Elm"].user.id])
    forum.execute("delete from users where name = 'Elm'")
    game.pm("Host", "/start the game")
    assert game.deadline
    assert any("to Elm was not delivered" in pm and "lamb" in pm for pm in game.pms("Host"))


def test_a_long_message_is_split_and_arrives_whole(make_venue):
    venue = make_venue("discourse")
    game = venue.open(flavour={"start": " ".join(f"word{number}." for number in range(9000))})
    whole = "".join(game.bot_posts())
    assert len(game.bot_posts()) > 3 and whole.count("word") >= 9000 and "word8999." in whole


def test_a_flood_of_pms_neither_spends_the_quota_nor_delays_the_dusk(venue):
    game = venue.open(day="2h", reminders=[])
    for _ in range(400):
        game.pm("Alder", "/help please")
        venue.clock.sleep(16)
    assert len(game.pms("Alder")) < 45
    deadline = game.deadline
    game.sleep_until(deadline)
    venue.worker.step()
    assert "Night 1" in game.posts()[-1].html and game.posts()[-1].time == deadline


def test_the_status_post_is_kept_current(over_http):
    game = over_http.open()
    game.vote("Alder", "Elm")
    over_http.clock.sleep(HOUR)
    game.settle()
    assert "Elm (1): Alder" in game.bot_posts()[0]


def test_hosts_are_told_of_a_deleted_vote_which_still_counts(over_http):
    game = over_http.open()
    first = game.vote("Alder", "Elm")
    over_http.board.delete_post(first.id)
    game.vote("Birch", "Elm")
    over_http.clock.sleep(HOUR)
    game.settle()
    assert len(game.game.state.ballot.votes) == 2
    assert sum("has been deleted" in pm for pm in game.pms("Host")) == 1


def test_hosts_are_told_of_an_edited_vote_which_counts_as_first_read(venue):
    game = venue.open()
    sent = game.vote("Alder", "Elm")
    venue.cast["Alder"].forum.edit(sent.id, Draft("<b>Vote: Birch</b>", "edited"))
    venue.clock.sleep(HOUR)
    game.settle()
    assert "edited a vote" in game.pms("Host")[-1]
    assert "Elm (1): Alder" in game.bot_posts()[0]
