"""When the forum stands in a game's way, the game finds another or its hosts are told."""

from tests.daemon.venue import TOWN, Played

HOUR = 3600


def test_the_hosts_hear_of_a_role_that_waits_behind_a_held_greeting(make_venue):
    venue = make_venue("discourse", moderator=False)
    venue.use_up_new_pms(15)
    game = venue.open(variant="mafia", cast=TOWN)
    assert not game.deadline and "to Elm is held up" in "".join(game.pms("Host"))


def test_the_hosts_hear_of_a_substitute_s_role_that_is_held_up(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = venue.open(variant="mafia", cast=TOWN)
    venue.use_up_new_pms(14)
    venue.cast["Sage"]
    game.pm("Host", "/replace Elm with Sage")
    assert not game.pms("Sage") and "to Sage is held up" in "".join(game.pms("Host"))


def test_a_status_post_that_is_one_reply_too_many_does_not_block_the_dusk(make_venue):
    venue = make_venue("discourse", moderator=False, trust_level=1)
    game = venue.open(thread=venue.new_thread().url, start=False, day="4h", night="2h")
    game.wait(19 * HOUR)  # so that the status post is too old to edit by day 2
    game.pm("Host", "/start the game")
    for _ in range(3):
        game.reach_deadline()
    assert str(game.game.phase) == "night 2" and game.deadline


def test_the_hosts_hear_of_an_ending_that_a_moderator_s_lock_holds_up(make_venue):
    venue = make_venue("phpbb", moderator=False)
    game = venue.open()
    venue.board.add_user("Warden", moderator=True)
    warden = venue.board.connect("Warden")
    warden.set_locked(game.row.thread, True)
    game.pm("Host", "/declare draw")
    assert "to the thread is held up" in "".join(game.pms("Host"))
    warden.set_locked(game.row.thread, False)
    game.wait(HOUR)
    assert game.row.retired and sum("game is over" in post for post in game.bot_posts()[1:]) == 1


def test_a_thread_that_awaits_approval_is_opened_only_once(make_venue):
    venue = make_venue("discourse", moderator=False, needs_approval=True)
    game = venue.open()
    game.wait(HOUR)
    assert len(venue.board.site.queue) == 1 and "approval" in "".join(game.pms("Host"))
    venue.board.site.named("Bot").needs_approval = False
    venue.edit(category=None, thread=venue.new_thread().url)
    game.wait(HOUR)
    assert game.deadline and "Day 1" in "".join(game.bot_posts())


def test_a_game_is_continued_in_another_thread_with_the_votes_of_both(over_http):
    game = over_http.open(reminders=[])
    game.vote("Alder", "Elm")
    game.vote("Birch", "Cedar", settle=False)
    sequel = over_http.new_thread(title="The spring game, part two")
    over_http.cast["Dahlia"].post(sequel.place, "/vote Elm, as I said")
    over_http.edit(category=None, thread=sequel.url)
    assert game.row.thread == sequel.place and len(game.game.state.ballot.votes) == 3
    game.wait(HOUR)
    game.reach_deadline()
    assert game.dead == ["Elm"] and game.is_locked() and "Night 1" in game.bot_posts()[-1]
    assert "deleted" not in "".join(game.pms("Host"))


def test_a_game_whose_thread_is_gone_goes_on_in_the_one_that_its_host_sends(make_venue):
    venue = make_venue("discourse")
    venue.open_lobby()
    first = venue.new_thread()
    keys = f'variant = "manual"\nthread = "{first.url}"\nsignups = 5'
    venue.request("Host", "/host spring, please", keys)
    del venue.board.site.topics[int(first.place)]
    foreign = venue.new_thread("Alder", "A thread that is not the host's")
    answer = venue.request("Host", "/host spring, again", f'thread = "{foreign.url}"')
    assert "one that you opened" in answer
    venue.clock.sleep(HOUR)
    second = venue.new_thread(title="The spring game, once more")
    assert "now has" in venue.request("Host", "/host spring, again", f'thread = "{second.url}"')
    game = Played(venue, "spring")
    game.post("Alder", "/in, and I can hardly wait")
    game.wait(HOUR)
    assert "1 of 5" in game.bot_posts()[-1]


def test_a_thread_that_is_out_of_sight_for_a_while_loses_nothing(make_venue):
    venue = make_venue("phpbb")
    game = venue.open(reminders=[])
    game.vote("Alder", "Elm")
    topic = venue.board.topics.pop(int(game.row.thread))
    posts, venue.board.posts = venue.board.posts, {}
    game.pm("Birch", "/pass for today")
    game.wait(HOUR)
    venue.board.topics[int(game.row.thread)], venue.board.posts = topic, posts
    game.settle()
    told = "".join(game.pms("Host"))
    assert game.game.state.passed == [1] and "cannot read" in told and "deleted" not in told
