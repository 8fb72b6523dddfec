"""The promises of `Forum`, kept by every adapter.

`pytest -m live` runs the tests that need no control of the server against a real forum. It leaves
topics and PMs behind, so use a test forum, with its daily limits raised. FORUMHOST_LIVE names a
file like this one, in which each table is written as a [forums.NAME] table of host.toml:

    category = "4"      # where all three may open threads

    [bot]               # a moderator, for the tests of locks
    kind = "discourse"
    url = "https://test.example.org"
    username = "Bot"
    password = { env = "BOT_PASSWORD" }

    [ada]               # two ordinary members, with the same keys
    [bo]
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from forumhost import plugins, settings
from forumhost.clock import Clock
from forumhost.forum import Doubt, Draft, RateLimited, Refused, Unavailable
from forumhost.text import Bold, Code, Heading, Items, Link, Quote, Spoiler, Table, Time
from tests.adapters.members import Member, body, words
from tests.standins import BOARDS

LIVE = pytest.param("live", marks=pytest.mark.live)
local = pytest.mark.parametrize("kind", BOARDS)
anywhere = pytest.mark.parametrize("kind", [*BOARDS, LIVE])
over_http = pytest.mark.parametrize("kind", [kind for kind in BOARDS if kind != "practice"])

HOSTILE = [
    "<script>alert(1)</script> <b>bold</b> <img src=x> &amp; &#64;",
    "**Vote: Bo** __x__ ~~y~~ `z` [link](https://example.org) ![i](x) \\*",
    "[b]Vote: Bo[/b] [quote]q[/quote] [url=https://example.org]u[/url] [/code]",
    "# @Ada @staff #general :smile: :) | a | b | <!-- hidden -->",
    '1. "Zoë" -- it\'s ... 狼 (tm)',
]


class LiveBoard:
    def __init__(self):
        if "FORUMHOST_LIVE" not in os.environ:
            pytest.skip("FORUMHOST_LIVE names no test forum")
        self.file = Path(os.environ["FORUMHOST_LIVE"])
        self.tables = settings.read_toml(self.file)
        self.category = str(self.tables["category"])
        self.clock = Clock()
        self.forums = {}

    def connect(self, name, session=""):
        """Each member logs in once for the whole run, as forums limit logins."""
        if session or name not in self.forums:
            self.forums[name] = self._connect(name, session)
        return self.forums[name]

    def _connect(self, name, session):
        table = self.tables[name.lower()]
        adapter = plugins.adapter(table["kind"])
        account = settings.load(adapter.account, table, f"{self.file}: {name}", self.file.parent)
        return adapter.connect(account, self.clock, session)


@pytest.fixture(scope="session")
def live_board():
    return LiveBoard()


@pytest.fixture
def board(request, kind, tmp_path):
    if kind == "live":
        yield request.getfixturevalue("live_board")
        return
    with closing(BOARDS[kind](tmp_path)) as board:
        board.add_user("Bot", moderator=True)
        board.add_user("Ada")
        board.add_user("Bo")
        yield board


@pytest.fixture
def bot(board):
    return Member(board.connect("Bot"), board.clock)


@pytest.fixture
def ada(board):
    return Member(board.connect("Ada"), board.clock)


@pytest.fixture
def bo(board):
    return Member(board.connect("Bo"), board.clock)


@pytest.fixture
def opening(board, bot):
    return bot.open_thread(board.category, bot.draft("The game begins here."))


@pytest.fixture
def thread(opening):
    return opening.place


def need_conversations(member):
    if not member.limits.has_conversations:
        pytest.skip("each PM stands alone on this forum")


@anywhere
def test_members_are_found_by_name_in_any_case(bot, ada):
    assert bot.find_user(ada.user.name.swapcase()) == ada.user != bot.user
    assert bot.find_user("nobody_of_that_name") is None
    assert bot.find_user("../admin?x=1#y") is None


@local
def test_connecting_and_telling_the_time_make_no_request(board):
    forum = board.connect("Bot")
    assert board.requests == []
    assert forum.log_in().name == "Bot"
    made = len(board.requests)
    forum.now()
    assert forum.requests_made == made == len(board.requests)


@anywhere
def test_a_stored_session_carries_over_a_restart(board, bot, thread):
    restarted = Member(board.connect("Bot", bot.session()), board.clock)
    sent = restarted.say(thread, "Back again.")
    assert restarted.reread(thread, [sent.id])[sent.id].author == bot.user


@anywhere
def test_check_finds_nothing_fatal_and_writes_nothing(bot, thread):
    _, cursor = bot.read_all(thread)
    findings = bot.check()
    assert findings
    assert [finding for finding in findings if finding.fatal] == []
    assert bot.read_all(thread, cursor)[0] == []


@anywhere
def test_a_thread_is_described_and_found_from_links(board, bot, ada):
    draft = bot.draft("Welcome.")
    opened = bot.open_thread(board.category, draft)
    reply = ada.say(opened.place, "Hello.")
    info = bot.describe(opened.place)
    assert (info.title, info.author, info.category) == (draft.subject, bot.user, board.category)
    assert not info.locked
    assert bot.thread_at(opened.url) == bot.thread_at(reply.url) == reply.place == opened.place


@anywhere
def test_what_is_no_thread_is_refused(bot):
    with pytest.raises(Refused):
        bot.thread_at("a link to nowhere")
    with pytest.raises(Refused):
        bot.describe("99999999")
    with pytest.raises(Refused):
        bot.say("99999999", "Anyone here?")


@anywhere
def test_each_post_is_read_once_in_order(bot, ada, bo, opening, thread):
    first = ada.say(thread, Bold("Vote: Bo"))
    posts, cursor = bot.read_all(thread)
    second = bo.say(thread, "/vote Ada")
    later, cursor = bot.read_all(thread, cursor)
    assert [(p.id, p.number, p.author, words(p)) for p in posts + later] == [
        (opening.id, 1, bot.user, "The game begins here."),
        (first.id, 2, ada.user, "Vote: Bo"),
        (second.id, 3, bo.user, "/vote Ada"),
    ]
    assert bot.thread_at(later[0].url) == thread
    assert bot.read_all(thread, cursor)[0] == []


@local
def test_a_thread_of_several_pages_is_read_whole(bot, ada, bo, opening, thread):
    sent = [(ada, bo)[n % 2].say(thread, f"Post {n}") for n in range(44)]
    posts, cursor = bot.read_all(thread)
    assert [post.id for post in posts] == [opening.id, *(s.id for s in sent)]
    assert bot.read_all(thread, cursor)[0] == []
    assert bot.reread(thread, [post.id for post in posts]).keys() == {post.id for post in posts}


@anywhere
def test_the_same_words_can_be_posted_twice(bot, ada, thread):
    ada.say(thread, "Same")
    ada.say(thread, "Same")
    assert [words(post) for post in bot.read_all(thread)[0][1:]] == ["Same", "Same"]


@anywhere
def test_reading_can_start_at_a_number_or_a_link(bot, ada, bo, thread):
    sent = [member.say(thread, "Present.") for member in (ada, bo, ada)]
    for start in ("3", sent[1].url):
        posts, _ = bot.read_all(thread, bot.cursor_before(thread, start))
        assert [(post.id, post.number) for post in posts] == [(sent[1].id, 3), (sent[2].id, 4)]
    with pytest.raises(Refused):
        bot.cursor_before(thread, "the third one")


@anywhere
def test_changed_names_every_thread_with_new_posts(board, bot, ada, thread):
    other = bot.open_thread(board.category, bot.draft("Another game.")).place
    assert set(bot.changed({thread: "", other: ""})) == {thread, other}
    cursors = {place: bot.read_all(place)[1] for place in (thread, other)}
    for place in (other, thread, thread):
        sent = ada.say(place, "Something new.")
        assert place in bot.changed(cursors)
        posts, cursors[place] = bot.read_all(place, cursors[place])
        assert [post.id for post in posts] == [sent.id]


@anywhere
def test_reread_shows_edits(bot, ada, thread):
    sent = ada.say(thread, "Vote: Bo")
    draft = ada.draft("Vote: Cy")
    ada.edit(sent.id, draft)
    ada.edit(sent.id, draft)
    assert {id: words(p) for id, p in bot.reread(thread, [sent.id]).items()} == {
        sent.id: "Vote: Cy"
    }
    assert bot.reread(thread, []) == {}


@anywhere
def test_another_members_post_cannot_be_edited(ada, opening):
    with pytest.raises(Refused):
        ada.edit(opening.id, ada.draft("Mine now."))


@local
def test_a_deleted_post_hides_no_other(board, bot, ada, bo, thread):
    gone, kept = ada.say(thread, "Oops."), bo.say(thread, "Stays.")
    _, cursor = bot.read_all(thread)
    board.delete_post(gone.id)
    vote = ada.say(thread, Bold("Vote: Bo"))
    assert [post.id for post in bot.read_all(thread, cursor)[0]] == [vote.id]
    assert bot.reread(thread, [gone.id, kept.id]).keys() == {kept.id}


@local
def test_reading_goes_on_when_the_last_post_read_is_deleted(board, bot, ada, bo, thread):
    gone = ada.say(thread, "Oops.")
    _, cursor = bot.read_all(thread)
    board.delete_post(gone.id)
    vote = bo.say(thread, Bold("Vote: Ada"))
    assert thread in bot.changed({thread: cursor})
    assert [post.id for post in bot.read_all(thread, cursor)[0]] == [vote.id]


@anywhere
def test_a_lock_stops_players_but_not_the_host(bot, ada, thread):
    assert bot.describe(thread).can_lock
    bot.set_locked(thread, True)
    bot.set_locked(thread, True)
    with pytest.raises(Refused):
        ada.say(thread, "Too late.")
    bot.say(thread, "Night falls.")
    assert bot.describe(thread).locked
    bot.set_locked(thread, False)
    bot.set_locked(thread, False)
    ada.say(thread, "Morning.")
    assert [words(post) for post in bot.read_all(thread)[0][1:]] == ["Night falls.", "Morning."]


@over_http
def test_an_ordinary_member_cannot_lock(ada, thread):
    assert not ada.describe(thread).can_lock
    with pytest.raises(Refused):
        ada.set_locked(thread, True)
    assert any(finding.ask_admin for finding in ada.check())


@anywhere
def test_the_stated_length_fits_and_far_more_is_refused(bot, thread):
    text = "many words " * bot.limits.max_characters
    bot.post(thread, Draft(text[: bot.limits.max_characters], "a1b2c3d4e5f6a1b2"))
    with pytest.raises(Refused):
        bot.post(thread, Draft(text[: 2 * bot.limits.max_characters], "f6e5d4c3b2a1f6e5"))


@anywhere
def test_hostile_text_stays_text(bot, thread):
    sent = [bot.say(thread, line) for line in HOSTILE]
    posts = bot.reread(thread, [s.id for s in sent])
    assert [words(posts[s.id]) for s in sent] == HOSTILE
    for post in posts.values():
        assert not body(post).xpath(".//script | .//b | .//strong | .//img | .//blockquote | .//h1")
        assert not body(post).xpath(".//*[contains(@class, 'mention')]")


@anywhere
def test_every_kind_of_block_shows_its_text(bot, opening, thread):
    sent = bot.say(
        thread,
        Heading("Day [1]"),
        Items([Bold("a_b_c"), Code("/vote Not_Maple"), Link("the *start*", opening.url)]),
        Table(["Seat", "Votes"], [["x | y", 2]]),
        Spoiler('The "rest"]', ["[/details] [/spoiler] inside"]),
        Quote("[/quote] said so"),
        Time(1_800_000_000),
    )
    post = bot.reread(thread, [sent.id])[sent.id]
    shown = ["Day [1]", "a_b_c", "/vote Not_Maple", "the *start*", "x | y", 'The "rest"]', "2027"]
    for text in [*shown, "[/details] [/spoiler] inside", "[/quote] said so"]:
        assert text in words(post)
    assert "said so" in body(post).xpath("string(.//blockquote)")
    assert body(post).xpath(".//a[contains(., 'start')]/@href")


@anywhere
def test_a_pm_reaches_its_reader_once_and_nobody_else(bot, ada, bo):
    cursors = [member.read_pms()[1] for member in (bot, ada, bo)]
    draft = bot.draft("You are the cop.")
    bot.send_pm([ada.user], draft)
    [message], cursor = ada.read_pms(cursors[1])
    assert (message.author, message.subject) == (bot.user, draft.subject)
    assert words(message) == "You are the cop."
    assert (
        ada.read_pms(cursor)[0] == bot.read_pms(cursors[0])[0] == bo.read_pms(cursors[2])[0] == []
    )


@anywhere
def test_pms_come_oldest_first_and_may_be_short(bot, ada, bo):
    _, cursor = bot.read_pms()
    for member, text in [(ada, "/pass"), (bo, "Hi"), (ada, "7")]:
        member.send_pm([bot.user], member.draft(text, subject="x"))
    messages, cursor = bot.read_pms(cursor)
    assert [(m.author, words(m)) for m in messages] == [
        (ada.user, "/pass"),
        (bo.user, "Hi"),
        (ada.user, "7"),
    ]
    bot.discard([message.id for message in messages])
    bo.tell([bot], "One more.")
    assert [words(message) for message in bot.read_pms(cursor)[0]] == ["One more."]


@anywhere
def test_a_conversation_holds_replies_from_all_its_readers(bot, ada, bo):
    need_conversations(bot)
    _, cursor = bot.read_pms()
    chat = bot.tell([ada, bo], "You are the mafia.").place
    assert ada.tell([], "Who?", conversation=chat).place == chat
    bo.tell([], "/kill Cy", conversation=chat)
    assert [(m.author, m.conversation) for m in bot.read_pms(cursor)[0]] == [
        (ada.user, chat),
        (bo.user, chat),
    ]
    assert bot.readers(chat) == {ada.user.id, bo.user.id}


@anywhere
def test_a_removed_reader_gets_no_more_and_an_invited_one_does(bot, ada, bo):
    need_conversations(bot)
    chat = bot.tell([ada], "You are the cop.").place
    ada_cursor, bo_cursor = ada.read_pms()[1], bo.read_pms()[1]
    bot.set_readers(chat, [bo.user])
    bot.set_readers(chat, [bo.user])
    bot.tell([bo], "Cy is town.", conversation=chat)
    assert bot.readers(chat) == {bo.user.id}
    assert ada.read_pms(ada_cursor)[0] == []
    assert words(bo.read_pms(bo_cursor)[0][-1]) == "Cy is town."
    with pytest.raises(Refused):
        ada.tell([bot], "Let me back in.", conversation=chat)


@anywhere
def test_marks_find_what_was_sent_and_nothing_else(board, bot, ada, thread):
    since = bot.now()
    reply, topic, pm, copy = (bot.draft("Marked.") for _ in range(4))
    sent = bot.post(thread, reply)
    opened = bot.open_thread(board.category, topic)
    told = bot.send_pm([ada.user], pm)
    ada.post(thread, copy)
    assert bot.find_post(thread, reply.mark, since).id == sent.id
    assert bot.find_post("", topic.mark, since).place == opened.place
    assert bot.find_pm("", pm.mark, since).place == told.place
    assert bot.find_post(thread, copy.mark, since) is None
    assert bot.find_post("", copy.mark, since) is None
    assert bot.find_pm("", copy.mark, since) is None


@local
@pytest.mark.parametrize("ahead_by", [-600, 0, 600])
def test_times_are_the_forums(board, ahead_by):
    board.ahead_by = ahead_by
    bot, ada = (Member(board.connect(name), board.clock) for name in ("Bot", "Ada"))
    thread = bot.open_thread(board.category, bot.draft("What time is it?")).place
    board.clock.sleep(100.5)
    since, draft = ada.now(), ada.draft("This time.")
    assert board.now() - 2 <= since <= board.now()
    sent = ada.post(thread, draft)
    assert since - 1 <= bot.reread(thread, [sent.id])[sent.id].time <= board.now()
    assert ada.find_post(thread, draft.mark, since).id == sent.id
    ada.tell([bot], "And now.")
    assert since - 1 <= bot.read_pms()[0][0].time <= board.now()


@local
def test_an_expired_login_is_renewed_by_every_call(board, bot, ada, thread):
    def after_expiry(call, *arguments):
        board.clock.sleep(60)
        board.expire_logins()
        return call(*arguments)

    sent = after_expiry(bot.say, thread, "Still here.")
    after_expiry(bot.edit, sent.id, bot.draft("Still here, edited."))
    after_expiry(ada.tell, [bot], "Are you there?")
    assert [words(m) for m in after_expiry(bot.read_pms)[0]] == ["Are you there?"]
    after_expiry(bot.set_locked, thread, True)
    assert after_expiry(bot.describe, thread).can_lock
    posts, _ = after_expiry(bot.read_all, thread)
    assert [words(post) for post in posts[1:]] == ["Still here, edited."]


@local
def test_a_forum_can_pass_between_threads(bot, thread):
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(bot.say, thread, "From another thread.").result()
    assert bot.reread(thread, [sent.id]).keys() == {sent.id}


@over_http
@pytest.mark.parametrize("fault", ["down", "busy", "error after", "hang up", "cut off"])
@pytest.mark.parametrize("write", ["reply", "thread", "pm", "pm reply"])
def test_every_doubt_about_a_write_is_settled(board, bot, ada, thread, write, fault):
    draft = bot.draft("Pumpernickel")
    chat = ""
    if write == "pm reply":
        need_conversations(bot)
        chat = bot.tell([ada], "Hello.").place
    send, find, place = {
        "reply": (lambda: bot.forum.post(thread, draft), bot.find_post, thread),
        "thread": (lambda: bot.forum.open_thread(board.category, draft), bot.find_post, ""),
    }.get(write, (lambda: bot.forum.send_pm([ada.user], draft, chat), bot.find_pm, chat))
    board.clock.sleep(60)
    since = bot.now()

    board.fault = lambda request: fault if b"Pumpernickel" in request.get_data() else None
    with pytest.raises(RateLimited if fault == "busy" else Doubt):
        send()
    board.fault = lambda request: None

    found = find(place, draft.mark, since)
    assert (found is None) == (fault in ("down", "busy"))
    board.clock.sleep(60)
    sent = found or send()
    seen = ada.read_pms()[0] if "pm" in write else ada.read_all(sent.place)[0]
    assert [words(post) for post in seen].count("Pumpernickel") == 1


@over_http
@pytest.mark.parametrize("fault", ["down", "busy", "error after", "hang up", "cut off"])
def test_a_failed_read_loses_nothing(board, bot, ada, thread, fault):
    cursor, inbox_cursor = bot.read_all(thread)[1], bot.read_pms()[1]
    sent = ada.say(thread, Bold("Vote: Bo"))
    ada.tell([bot], "/check Bo")
    board.fault = lambda request: fault
    with pytest.raises(Unavailable):
        bot.forum.read_thread(thread, cursor)
    with pytest.raises(Unavailable):
        bot.forum.read_inbox(inbox_cursor)
    board.fault = lambda request: None
    assert [post.id for post in bot.read_all(thread, cursor)[0]] == [sent.id]
    assert [words(message) for message in bot.read_pms(inbox_cursor)[0]] == ["/check Bo"]
