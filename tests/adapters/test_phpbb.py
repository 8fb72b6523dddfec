"""What is particular to phpBB, on the stand-in. The contract suite has the rest."""

import random
from contextlib import closing

import pytest

from forumhost.adapters.phpbb.archive import PhpbbArchive
from forumhost.forum import LoginFailed, Queued, RateLimited, Refused, Unavailable
from tests.adapters.members import Member, words
from tests.standins.phpbb import PhpbbBoard
from tests.standins.phpbb_pms import INBOX, box
from tests.standins.phpbb_topics import Topic
from tests.standins.server import PASSWORD


@pytest.fixture
def board(tmp_path):
    with closing(PhpbbBoard(tmp_path)) as board:
        for name in ("Bot", "Ada", "Bo"):
            board.add_user(name)
        board.add_user("Mod", moderator=True)
        yield board


def join(board, name):
    return Member(board.connect(name), board.clock)


@pytest.fixture
def bot(board):
    return join(board, "Bot")


@pytest.fixture
def thread(board):
    return add_thread(board)


def add_thread(board):
    topic = Topic(len(board.topics) + 1, int(board.category), "Game")
    board.topics[topic.id] = topic
    fill(board, topic.id, 1)
    return str(topic.id)


def fill(board, thread, count, state="public"):
    topic = board.topics[int(thread)]
    posts = [board.append_post(topic, board.member("Ada"), "Hi") for _ in range(count)]
    for post in posts:
        post.state = state
    return [post.id for post in posts]


def deliver(board, count):
    """From one sender in one second, which is the worst case for the inbox's sort."""
    ada, bot = board.member("Ada"), board.member("Bot")
    return [board.append_pm(ada, [bot], "Night", "/pass") for _ in range(count)]


def ids(items):
    return [item.id for item in items]


def before_next_post(board, action):
    def once(request):
        if request.method == "POST":
            board.fault = lambda request: None
            action()

    board.fault = once


def test_a_wrong_password_is_tried_once_even_over_restarts(board):
    (board.folder / "password").write_text("mistyped")
    session = ""
    for _ in range(4):
        forum = board.connect("Bot", session)
        with pytest.raises(LoginFailed, match="incorrect password"):
            forum.log_in()
        session = forum.session()
        board.clock.sleep(3600)
    assert board.member("Bot").failed_logins == 1
    assert "mistyped" not in session
    (board.folder / "password").write_text(PASSWORD)
    assert forum.log_in().name == "Bot"


def test_a_lockout_by_others_stops_only_fresh_logins(board, bot):
    board.member("Bot").failed_logins = 3
    board.expire_logins()
    assert board.connect("Bot", bot.session()).log_in() == bot.user
    with pytest.raises(LoginFailed, match="CAPTCHA"):
        board.connect("Bot").log_in()


def test_the_guest_view_is_noticed(board, thread):
    mod = join(board, "Mod")
    board.expire_logins(autologin_too=True)
    assert mod.describe(thread).can_lock


def test_cookies_that_the_board_has_renamed_are_dropped(board, bot):
    sent = deliver(board, 1)
    stale = board.connect("Bot", bot.session().replace("phpbb3_test", "phpbb3_old"))
    assert ids(stale.read_inbox("").messages) == ids(sent)


def test_a_session_is_not_lent_to_another_account(board, bot):
    assert board.connect("Ada", bot.session()).log_in().name == "Ada"


def test_a_disabled_board_is_an_outage_and_not_a_refusal(board, bot, thread):
    board.disabled = True
    for call in (bot.log_in, lambda: bot.say(thread, "Hi"), bot.read_pms):
        with pytest.raises(Unavailable, match="currently unavailable"):
            call()


def test_posts_and_pms_wait_for_one_flood_timer_and_edits_do_not(board, bot, thread):
    sent = bot.forum.post(thread, bot.draft("One"))
    start = board.now()
    bot.forum.edit(sent.id, bot.draft("Two"))
    assert board.now() - start < 2
    bot.forum.send_pm([bot.find_user("Ada")], bot.draft("Three"))
    assert 15 <= board.now() - start < 16


def test_a_flood_refusal_is_recognised_in_any_language(board, bot, thread):
    bot.say(thread, "One")
    restarted = board.connect("Bot", bot.session())
    with pytest.raises(RateLimited, match="warte") as refusal:
        restarted.post(thread, bot.draft("Two"))
    assert not refusal.value.everything
    board.clock.sleep(refusal.value.wait)
    restarted.post(thread, bot.draft("Two"))
    assert len(board.posts) == 3


def test_a_reply_passes_the_review_screen_once(board, bot, thread):
    before_next_post(board, lambda: fill(board, thread, 1))
    bot.say(thread, "Count")
    assert [words(post) for post in bot.read_all(thread)[0]] == ["Hi", "Hi", "Count"]


def test_an_earlier_try_that_lands_late_is_not_repeated(board, bot, thread):
    draft = bot.draft("Dawn")
    first = board.posts[bot.post(thread, draft).id]
    first.state = "deleted"
    before_next_post(board, lambda: board.approve_post(first.id))
    assert bot.post(thread, draft).id == first.id == len(board.posts)


@pytest.mark.parametrize("locked", [True, False])
def test_a_moderators_reply_keeps_a_lock_changed_while_it_waited(board, thread, locked):
    mod, topic, sleep = join(board, "Mod"), board.topics[int(thread)], board.clock.sleep
    topic.locked = not locked

    def toggle(seconds):
        topic.locked = locked if seconds > 0 else topic.locked
        sleep(seconds)

    board.clock.sleep = toggle
    mod.edit(mod.say(thread, "Night").id, mod.draft("Night 1"))
    assert topic.locked == locked


def test_an_ignored_confirmation_is_not_taken_for_a_lock(board, thread):
    mod = join(board, "Mod")
    before_next_post(board, lambda: setattr(board.member("Mod"), "confirm_key", "newer"))
    with pytest.raises(Unavailable):
        mod.set_locked(thread, True)


def test_a_new_account_is_queued_and_check_says_so(board, bot, thread):
    board.member("Bot").newly_registered = True
    since, draft = bot.now(), bot.draft("Hello")
    for call in (
        lambda: bot.post(thread, draft),
        lambda: bot.find_post(thread, draft.mark, since),
        lambda: bot.open_thread(board.category, draft),
    ):
        with pytest.raises(Queued):
            call()
    with pytest.raises(Refused, match="not yet authorised"):
        bot.tell([bot], "Hello")
    [fatal] = [finding for finding in bot.check() if finding.fatal]
    assert "Newly Registered" in fatal.ask_admin


@pytest.mark.parametrize("reader", ["Bot", "Mod"])
@pytest.mark.parametrize("later", [2, 45])
def test_a_post_approved_late_is_read_once(board, thread, reader, later):
    member = join(board, reader)
    [late] = fill(board, thread, 1, "unapproved")
    fill(board, thread, later)
    posts, cursor = member.read_all(thread)
    assert late not in ids(posts)
    board.approve_post(late)
    assert thread in member.changed({thread: cursor})
    posts, cursor = member.read_all(thread, cursor)
    assert ids(posts) == [late]
    assert not member.changed({thread: cursor})


def test_an_approval_is_noticed_when_a_deletion_cancels_its_shift(board, bot, thread):
    *_, gone = fill(board, thread, 20)
    [late] = fill(board, thread, 1, "unapproved")
    fill(board, thread, 2)
    _, cursor = bot.read_all(thread)
    board.delete_post(gone)
    board.approve_post(late)
    assert ids(bot.read_all(thread, cursor)[0]) == [late]


@pytest.mark.parametrize(("reader", "size"), [("Bot", 10), ("Bot", 4), ("Mod", 25)])
def test_every_public_post_is_read_once_whatever_moderators_do(board, thread, reader, size):
    board.posts_per_page = size
    member, chance = join(board, reader), random.Random(size)
    read, cursor, queue, expected = [], "", [], {1}
    for _ in range(30):
        fill(board, thread, chance.choice([0, 1, 3, 12]))
        queue += fill(board, thread, chance.randrange(2), "unapproved")
        public = [post.id for post in board.posts.values() if post.state == "public"]
        if queue and chance.random() < 0.5:
            board.approve_post(queue.pop())
        else:
            for post in chance.sample(public[1:], min(len(public) - 1, chance.choice([0, 1, 11]))):
                board.delete_post(post)
        expected |= {post.id for post in board.posts.values() if post.state == "public"}
        if member.changed({thread: cursor}):
            posts, cursor = member.read_all(thread, cursor)
            read += ids(posts)
        assert sorted(read) == sorted(expected)


def test_a_thread_whose_count_is_wrong_is_still_read_whole(board, bot, thread):
    [own] = fill(board, thread, 1, "unapproved")
    board.posts[own].author = board.member("Bot")
    expected = [1, *fill(board, thread, 37)]
    page = bot.read_thread(thread, "")
    assert (ids(page.posts), page.more) == (expected, False)


def test_joining_a_long_thread_late_reads_only_its_end(board, bot, thread):
    wanted = fill(board, thread, 6000)[-251:]
    before = bot.requests_made
    posts, cursor = bot.read_all(thread, bot.cursor_before(thread, "5751"))
    assert ids(posts) == wanted
    assert bot.requests_made - before < 35
    assert len(cursor) < 1200


def test_an_idle_poll_of_a_whole_forum_is_two_requests(board, bot):
    threads = [add_thread(board) for _ in range(25)]
    deliver(board, 30)
    cursors = {thread: bot.read_all(thread)[1] for thread in threads}
    inbox = bot.read_pms()[1]
    before = bot.requests_made
    assert (bot.changed(cursors), bot.read_pms(inbox)[0]) == (set(), [])
    assert bot.requests_made - before == 2


def test_threads_past_the_lists_first_page_or_moved_away_are_watched(board, bot):
    threads = [add_thread(board) for _ in range(30)]
    cursors = {thread: bot.read_all(thread)[1] for thread in threads[:3]}
    board.topics[1].forum = 3
    assert bot.changed(cursors) == {"1"}


@pytest.mark.parametrize("count", [27, 49, 70])
def test_pms_of_one_second_are_each_read_once(board, bot, count):
    sent = deliver(board, count)
    assert sorted(ids(bot.read_pms()[0])) == ids(sent)


def test_held_pms_are_released_and_others_mail_is_moved_not_deleted(board, bot):
    chatter, orders = deliver(board, 45), deliver(board, 4)
    _, cursor = bot.read_pms()
    bot.discard(ids(orders))
    held = deliver(board, 10)
    assert ids(bot.read_pms(cursor)[0]) == ids(held)
    mail = board.member("Bot").pms
    assert (mail[INBOX], mail[1]) == (held, chatter)


def test_nothing_is_moved_while_deleting_makes_enough_room(board, bot):
    chatter, orders = deliver(board, 20), deliver(board, 4)
    _, cursor = bot.read_pms()
    bot.discard(ids(orders))
    held = deliver(board, 30)
    restarted = Member(board.connect("Bot", bot.session()), board.clock)
    assert ids(restarted.read_pms(cursor)[0]) == ids(held)
    assert box(board.member("Bot"), INBOX) == chatter + held


def test_full_folders_are_reported_and_nothing_is_lost(board, bot):
    member = board.member("Bot")
    for n in range(1, 5):
        member.folder_names[n] = f"Mine {n}"
    chatter = deliver(board, 50)
    _, cursor = bot.read_pms()
    deliver(board, 1)
    with pytest.raises(Unavailable, match="delete some"):
        bot.read_pms(cursor)
    assert box(member, INBOX) == chatter


def test_discarded_pms_are_deleted_in_batches(board, bot):
    chatter, *orders = deliver(board, 16)
    bot.read_pms()
    before = bot.requests_made
    bot.discard(ids(orders[:-1]))
    assert bot.requests_made == before
    bot.discard(ids(orders[-1:]))
    assert box(board.member("Bot"), INBOX) == [chatter]


def test_an_edited_pm_is_dated_by_its_edit_and_a_retracted_one_is_skipped(board, bot):
    edited, retracted, plain = deliver(board, 3)
    edited.edited, retracted.retracted = edited.time + 95, True
    messages, _ = bot.read_pms()
    assert [(m.id, m.time) for m in messages] == [
        (plain.id, plain.time),
        (edited.id, edited.edited),
    ]


def test_a_pm_that_fails_to_open_is_not_counted_as_read(board, bot):
    deliver(board, 1)

    def take_it_away(request):
        if "p" in request.args:
            box(board.member("Bot"), INBOX).clear()

    board.fault = take_it_away
    with pytest.raises(Unavailable, match="could not be found"):
        bot.read_pms()


def test_pms_read_just_before_a_crash_are_read_again(board, bot):
    _, cursor = bot.read_pms()
    sent = deliver(board, 2)
    assert ids(bot.read_pms(cursor)[0]) == ids(bot.read_pms(cursor)[0]) == ids(sent)


def test_a_pm_to_someone_who_takes_none_reaches_nobody(board, bot):
    board.member("Bo").accepts_pms = False
    with pytest.raises(Refused, match="disabled"):
        bot.send_pm([bot.find_user("Ada"), bot.find_user("Bo")], bot.draft("Wolves"))
    assert not board.pms


def test_a_sent_pm_is_found_until_the_sentbox_drops_it(board, bot):
    ada, since, draft = join(board, "Ada"), bot.now(), bot.draft("Cop")
    sent = bot.send_pm([ada.user], draft)
    ada.read_pms()
    assert bot.find_pm("", draft.mark, since) == sent
    for _ in range(50):
        board.clock.sleep(15)
        board.append_pm(board.member("Bot"), [board.member("Bo")], "Later", "Hi")
    join(board, "Bo").read_pms()
    with pytest.raises(Refused, match="nothing is proved"):
        bot.find_pm("", draft.mark, since)


@pytest.mark.parametrize(
    ("first", "last", "numbers", "requests"),
    [
        ("", "", range(1, 96), 10),
        ("41", "60", range(41, 61), 2),
        ("{url}viewtopic.php?p=47#p47", "{url}viewtopic.php?t=1#p52", range(47, 53), 3),
        ("91", "999", range(91, 96), 1),
    ],
)
def test_the_archive_fetches_only_between_its_bounds(board, thread, first, last, numbers, requests):
    fill(board, thread, 94)
    bounds = (bound.format(url=f"{board.url}/") for bound in (first, last))
    batches = list(PhpbbArchive(board.clock).read(f"{board.url}/viewtopic.php?t=1", *bounds))
    assert [post.number for posts, _ in batches for post in posts] == list(numbers)
    assert {total for _, total in batches} == {len(numbers)}
    assert len(board.requests) == requests


@pytest.mark.parametrize(
    ("query", "first", "cause"),
    [("t=9", "", "does not exist"), ("t=1", "5", "ends at 1"), ("t=1", "dawn", "no post")],
)
def test_the_archive_refuses_what_is_not_there(board, thread, query, first, cause):
    with pytest.raises(Refused, match=cause):
        list(PhpbbArchive(board.clock).read(f"{board.url}/viewtopic.php?{query}", first, ""))
