"""One person who will not stop writing costs the others nothing."""

from itertools import combinations, count, cycle

import pytest

from forumhost.demo.stage import NAMES
from forumhost.engine.schedule import DAY, HOUR, MINUTE
from tests.daemon.venue import CARDS, CAST

USER_KEY_QUOTA = 2880
SPEECH = "We should think this through. " * 1000
ASKS = ["/role", "/history", "/pass", "/cancel", "/count", "/confirm", "/nonsense"]


def flood(venue, seconds, write, every):
    """Runs the daemon at its own pace. `write` goes past HTTP, so all requests are the daemon's."""
    clock, start = venue.clock, venue.clock.now()
    wake = start
    venue.board.requests.clear()
    for moment in range(0, int(seconds), every):
        write()
        while wake <= start + moment + every:
            clock.sleep(wake - clock.now())
            wake = venue.worker.step() + clock.now() + 0.5
            assert not venue.worker.failure
        clock.sleep(start + moment + every - clock.now())
    return len(venue.board.requests)


def pm_on_phpbb(board, name, subject, text):
    board.append_pm(board.member(name), [board.member("Bot")], subject, text)


def test_a_day_of_every_kind_of_flood_fits_a_user_key_and_dusk_comes_on_time(make_venue):
    venue = make_venue("discourse", sign_in="user_key")
    board = venue.board
    board.site.full_at["pm"] = 10_000
    lobby = venue.open("summer", players=[], signups=5, start=False)
    game = venue.open(setup=CARDS, cast=CAST, voting="plurality", day="23h", night="48h")
    thread, sheet, deadline = game.row.thread, lobby.row.thread, game.deadline
    own = {name: game.actors[name].inbox[0].conversation for name in CAST}
    lines = cycle(
        [
            (thread, "Alder", "**Vote: Elm**\n\n/count"),
            (sheet, "Alder", "/in"),
            (own["Alder"], "Alder", "/chat Listen to me."),
            (thread, "Alder", "**Vote: Cedar**\n\n/count"),
            (sheet, "Alder", "/out"),
            *((own[name], name, "Are you there, host?") for name in CAST),
        ]
    )
    assert flood(venue, DAY, lambda: board.write(*next(lines)), every=45) < USER_KEY_QUOTA
    dusk = next(post for post in board.topic(thread).posts[1:] if "Night 1" in post.raw)
    assert 0 <= dusk.time - deadline < 5


@pytest.mark.parametrize(
    ("subject", "texts"),
    [
        ("Re: [spring] Wolves chat", [SPEECH]),
        ("[spring]", ["/help<br>" * 25 + "<br>".join(three) for three in combinations(ASKS, 3)]),
    ],
    ids=["chat", "commands"],
)
def test_long_messages_do_not_hold_up_the_dawn(make_venue, subject, texts):
    venue = make_venue("phpbb")
    game = venue.open(setup=CARDS, cast=CAST, reminders=[])
    game.reach_deadline()
    texts = cycle(texts)
    flood(venue, 14 * MINUTE, lambda: pm_on_phpbb(venue.board, "Alder", subject, next(texts)), 15)
    asked = venue.board.now()
    for command in ("/modkill Birch", "/tell Alder You are alone.", "/end the night"):
        pm_on_phpbb(venue.board, "Host", "[spring]", command)
    game.settle()
    dawn = next(post for post in game.posts()[1:] if "Day 2" in post.html)
    assert 0 < dawn.time - asked < 5 * 17  # after a post and two PMs with news, at the board's pace


def test_a_wolf_who_floods_the_chat_is_told_so_and_drowns_out_nobody(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(setup=CARDS, cast=CAST, reminders=[])
    subject = "Re: [spring] Wolves chat"
    flood(venue, 10 * MINUTE, lambda: pm_on_phpbb(venue.board, "Alder", subject, SPEECH), 15)
    pm_on_phpbb(venue.board, "Birch", subject, "Do be quiet.")
    flood(venue, 3 * HOUR, lambda: None, every=HOUR)
    assert any("Do be quiet." in pm for pm in game.pms("Alder"))
    assert any("not passed on" in pm for pm in game.pms("Alder"))


def heap_up_pms(venue, sender):
    venue.cast[sender]
    for _ in range(14):  # the account has room for 250
        for _ in range(20):
            pm_on_phpbb(venue.board, sender, "Hello", "Is anybody there?")
            venue.clock.sleep(15)
        venue.worker.step(poll=True)


def test_a_player_s_pms_about_nothing_cannot_fill_the_inbox_and_its_folders(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(reminders=[])
    heap_up_pms(venue, "Alder")
    assert not venue.worker.failure
    game.pm("Host", "/end the day")
    assert str(game.game.phase) == "night 1"


def test_an_outsider_s_pms_are_never_deleted_so_the_games_wait_for_room(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(reminders=[])
    heap_up_pms(venue, "Stranger")
    game.sleep_until(game.deadline + HOUR)
    venue.worker.step(poll=True)
    assert "log in to it and delete some" in str(venue.worker.failure)
    assert str(game.game.phase) == "day 1"


def test_inviting_strangers_again_and_again_leaves_conversations_for_the_others(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = venue.open(setup=CARDS, cast=CAST, reminders=[])
    venue.cast["Spy"]
    for _ in range(16):
        venue.board.invite(game.actors["Alder"].inbox[-1].conversation, "Spy")
        game.pm("Alder", "/role once more")
    venue.cast["Sage"]
    game.pm("Host", "/replace Elm with Sage")
    assert any("Your role is" in pm for pm in game.pms("Sage"))


def test_a_chat_with_more_readers_than_one_pm_takes_still_goes_as_digests(make_venue):
    venue, players = make_venue("phpbb"), NAMES[:7]
    setup = {"cards": [{"name": "Mason", "count": 7, "chat": "masons"}]}
    game = venue.open(players=players, setup=setup, reminders=[])
    said = count()

    def talk():
        pm_on_phpbb(venue.board, "Alder", "Re: [spring] Masons chat", f"thought {next(said)}.")

    flood(venue, 20 * MINUTE, talk, every=60)
    flood(venue, HOUR, lambda: None, every=HOUR)
    for name in players[1:]:
        assert all(f"thought {number}." in "".join(game.pms(name)) for number in range(20))
