"""Topics, sequels and the inbox on Discourse."""

import pytest

from forumhost.forum import RateLimited, Refused
from tests.adapters.members import Member, words
from tests.standins.discourse_site import MODERATOR, WHISPER


@pytest.fixture
def bot(join):
    return join("Bot")


@pytest.fixture
def thread(discourse, bot):
    discourse.add_user("Ada")
    return bot.start(discourse.category)


def requests_during(board, action):
    before = len(board.requests)
    return action(), len(board.requests) - before


def poll(member, cursors):
    """Reads as the daemon does, and returns the new posts."""
    found = []
    for thread in list(member.changed(cursors)):
        posts, cursors[thread] = member.read_all(thread, cursors[thread])
        found += posts
    return [words(post) for post in found]


def test_ten_thousand_posts_take_at_most_sixty_requests_on_a_user_key(discourse, join):
    bot = join("Bot", sign_in="user_key")
    thread = bot.start(discourse.category)
    for _ in range(9998):
        discourse.write(thread, "Bot", "Talk")
    (posts, _), cost = requests_during(discourse, lambda: bot.read_all(thread))
    assert [post.number for post in posts] == list(range(1, 10_000))
    assert cost <= 60
    found, cost = requests_during(
        discourse, lambda: bot.reread(thread, [p.id for p in posts[:600]])
    )
    assert (len(found), cost) == (600, 2)


@pytest.mark.parametrize("games", [1, 2, 30])
@pytest.mark.parametrize("admin", [False, True])
def test_an_idle_poll_costs_two_requests(discourse, join, games, admin):
    bot, mod = join("Bot", admin=admin), join("Mod", moderator=True)
    cursors = {mod.start(discourse.category): "" for _ in range(games)}
    first = next(iter(cursors))
    mod.set_locked(first, True)
    mod.tell([bot], "An old message.")
    discourse.clock.sleep(90)
    poll(bot, cursors)
    _, inbox = bot.read_pms()
    found, cost = requests_during(discourse, lambda: (poll(bot, cursors), bot.read_pms(inbox)))
    assert (found, cost) == (([], ([], inbox)), 2)


def test_more_games_than_one_list_holds_and_unlisted_ones_are_watched(discourse, bot, join):
    mod = join("Mod", moderator=True)
    cursors = {mod.start(discourse.category): "" for _ in range(35)}
    poll(bot, cursors)
    assert bot.changed(cursors) == set()
    unlisted, *_ = cursors
    discourse.topic(unlisted).listed = False
    for thread in cursors:
        discourse.write(thread, "Mod", "New")
    assert poll(bot, cursors) == ["New"] * 35


@pytest.mark.parametrize("staff", [False, True])
def test_only_what_members_see_is_a_post(discourse, join, staff):
    bot, _ = join("Bot", moderator=staff), discourse.add_user("Ada")
    thread = bot.start(discourse.category)
    kinds = [{"type": WHISPER}, {"hidden": True}, {"user_deleted": True}, {"deleted": True}]
    unseen = [discourse.write(thread, "Ada", "Vote: Bo", **kind) for kind in kinds * 6]
    discourse.site.add_notice(discourse.topic(thread), discourse.site.system, "pinned.enabled")
    coloured = discourse.write(thread, "Ada", "In staff colours", type=MODERATOR)
    posts, _ = bot.read_all(thread)
    assert [post.number for post in posts] == [1, 27]
    assert bot.reread(thread, [post.id for post in [*unseen, coloured]]).keys() == {coloured.id}


def test_a_hidden_post_is_read_once_when_it_comes_back(discourse, bot, thread):
    cursors = {thread: "", bot.start(discourse.category): ""}
    vote, spam = (discourse.write(thread, "Ada", text, hidden=True) for text in ("Vote", "Spam"))
    discourse.write(thread, "Ada", "Later")
    assert poll(bot, cursors).count("Vote") == 0
    poll(bot, cursors)
    assert bot.changed(cursors) == set()

    vote.hidden = False
    discourse.clock.sleep(600)
    assert poll(bot, cursors) == ["Vote"]
    spam.deleted = True
    discourse.clock.sleep(600)
    assert poll(bot, cursors) == []
    discourse.clock.sleep(600)
    assert bot.changed(cursors) == set()


def test_a_hidden_post_is_remembered_over_a_sequel_and_a_restart(discourse, bot, thread):
    discourse.site.full_at["topic"] = 2
    vote, cursors = discourse.write(thread, "Ada", "Vote", hidden=True), {thread: ""}
    discourse.clock.sleep(5)
    assert "Continuing" in poll(bot, cursors)[-1]
    vote.hidden = False
    assert poll(Member(discourse.connect("Bot"), discourse.clock), cursors) == ["Vote"]


@pytest.mark.parametrize("new", [1, 5, 9])
def test_numbers_used_again_after_a_split_hide_no_post(discourse, bot, thread, new):
    for _ in range(9):
        discourse.write(thread, "Ada", "Off topic")
    _, cursor = bot.read_all(thread)
    del discourse.topic(thread).posts[5:]
    votes = [discourse.write(thread, "Ada", "Vote: Bo") for _ in range(new)]
    posts, cursor = bot.read_all(thread, cursor)
    assert [post.id for post in posts] == [vote.id for vote in votes]
    assert bot.read_all(thread, cursor)[0] == []


def test_reading_can_start_beside_a_gap(discourse, bot, thread):
    for _ in range(40):
        discourse.write(thread, "Ada", "Talk")
    del discourse.topic(thread).posts[9:29]
    for start in ("29", "30"):
        posts, _ = bot.read_all(thread, bot.cursor_before(thread, start))
        assert [post.number for post in posts] == list(range(30, 42))
    assert bot.read_all(thread, bot.cursor_before(thread, "1"))[0][0].number == 1


def test_a_late_start_reads_nothing_earlier(discourse, bot, thread):
    for _ in range(2000):
        discourse.write(thread, "Ada", "Talk")
    (posts, _), cost = requests_during(
        discourse, lambda: bot.read_all(thread, bot.cursor_before(thread, "1990"))
    )
    assert (len(posts), cost) == (12, 2)


@pytest.mark.parametrize("in_notice", [True, False])
def test_a_full_topic_is_followed_into_its_sequels(discourse, join, in_notice):
    discourse.site.full_at["topic"] = 4
    discourse.site.links_sequels_in_notice = in_notice
    bot, _ = join("Bot", moderator=True), discourse.add_user("Ada")
    thread, other = bot.start(discourse.category), bot.start(discourse.category)
    cursors = {thread: "", other: bot.read_all(other)[1]}
    old = [discourse.write(thread, "Ada", f"Old {n}") for n in range(3)]
    assert poll(bot, cursors)[1:] == ["Old 0", "Old 1", "Old 2"]
    with pytest.raises(RateLimited, match="sequel"):
        bot.forum.post(thread, bot.draft("Too soon"))

    discourse.clock.sleep(5)
    restarted = Member(discourse.connect("Bot"), discourse.clock)
    since, drafts = bot.now(), [bot.draft(f"New {n}") for n in range(4)]
    sent = [restarted.post(thread, draft) for draft in drafts]
    assert {s.place for s in sent} == {thread}
    assert len({bot.thread_at(s.url) for s in sent} - {thread}) == 2
    assert [text for text in poll(bot, cursors) if "ontinu" not in text] == [
        f"New {n}" for n in range(4)
    ]
    assert bot.find_post(thread, drafts[0].mark, since).id == sent[0].id
    ids = {old[0].id, sent[0].id, sent[3].id}
    discourse.clock.sleep(60)
    assert discourse.connect("Bot").reread(thread, ids).keys() == ids
    assert bot.read_all(thread, bot.cursor_before(thread, sent[3].url))[0][0].id == sent[3].id

    assert not bot.describe(thread).locked
    bot.set_locked(thread, True)
    assert discourse.topic(bot.thread_at(sent[3].url)).closed


def test_a_player_cannot_forge_a_sequel(discourse, bot, thread):
    elsewhere = bot.start(discourse.category)
    link = f"Continue discussion at [Part 2]({discourse.url}/t/part-2/{elsewhere})."
    discourse.write(thread, "Ada", link, type=MODERATOR)
    assert len(bot.read_all(thread)[0]) == 2
    assert bot.thread_at(bot.say(thread, "Still here").url) == thread
    with pytest.raises(Refused, match="not in this thread"):
        bot.cursor_before(thread, f"{discourse.url}/t/{elsewhere}/1")


def test_a_pm_or_another_forums_topic_is_no_thread(bot, thread, join):
    pm = bot.tell([join("Bo")], "Your role")
    for url in (pm.url, f"https://elsewhere.example/t/game/{thread}"):
        with pytest.raises(Refused):
            bot.thread_at(url)


@pytest.mark.parametrize("admin", [False, True])
def test_the_inbox_holds_all_of_ones_own_pms_and_no_others(discourse, join, admin):
    bot, ada, bo = join("Bot", admin=admin), join("Ada", moderator=True), join("Bo")
    private = ada.tell([bo], "Between us").place
    chats = [ada.tell([bot], "Opening").place for _ in range(32)]
    for n in range(30):
        discourse.write(chats[0], "Ada", f"Order {n}")
    discourse.write(chats[0], "system", "Welcome to the forum")
    messages, _ = bot.read_pms()
    assert [words(m) for m in messages] == ["Opening"] * 32 + [f"Order {n}" for n in range(30)]
    assert not [request for request in discourse.requests if f"/t/{private}/" in request]
    assert admin != any("private-posts" in request for request in discourse.requests)


@pytest.mark.parametrize("version", ["2.8.14", "3.2.5", "3.5.0.beta1-dev", "2026.1.0", ""])
def test_a_pm_is_read_however_much_was_posted_after_it(discourse, join, version):
    discourse.site.version = version
    bot, ada = join("Bot"), join("Ada")
    thread, chat = bot.start(discourse.category), bot.tell([ada], "Your role").place
    _, cursor = bot.read_pms()
    discourse.write(chat, "Ada", "/kill Bo")
    for _ in range(60):
        discourse.write(thread, "Ada", "Talk")
    assert [words(message) for message in bot.read_pms(cursor)[0]] == ["/kill Bo"]


@pytest.mark.parametrize("admin", [False, True])
def test_a_conversation_that_fills_is_reported_once(discourse, join, admin):
    discourse.site.full_at["pm"] = 3
    bot, ada = join("Bot", admin=admin), join("Ada")
    chat = bot.tell([ada], "Your role").place
    discourse.write(chat, "Ada", "Thanks")
    roomy = bot.read_inbox("")
    discourse.write(chat, "Ada", "The last")
    full = bot.read_inbox(roomy.cursor)
    assert [list(each.filled) for each in (roomy, full, bot.read_inbox(full.cursor))] == [
        [],
        [chat],
        [],
    ]


@pytest.mark.parametrize("admin", [False, True])
def test_a_pm_committed_after_a_later_one_is_read(discourse, join, admin):
    bot, ada = join("Bot", admin=admin), join("Ada")
    chat = bot.tell([ada], "Your role").place
    slow = discourse.write(chat, "Ada", "Slow", deleted=True)
    discourse.write(chat, "Ada", "Quick")
    messages, cursor = bot.read_pms()
    slow.deleted = False
    for wait in (5, 100, 100):
        discourse.clock.sleep(wait)
        more, cursor = bot.read_pms(cursor)
        messages += more
    assert [words(message) for message in messages] == ["Quick", "Slow"]
