"""Discourse's limits and refusals, and the three ways to sign in."""

import pytest
from werkzeug.wrappers import Response

from forumhost import settings
from forumhost.adapters.discourse import ADAPTER
from forumhost.errors import UserError
from forumhost.forum import (
    Doubt,
    LoginFailed,
    Queued,
    RateLimited,
    Refused,
    TooManyInARow,
    Unavailable,
)
from forumhost.posts import GUEST
from tests.adapters.members import Member, words
from tests.standins.discourse import USER_KEY_LIMITS
from tests.standins.server import PASSWORD

every_sign_in = pytest.mark.parametrize("sign_in", ["password", "user_key", "admin_key"])


@pytest.fixture
def ada(join):
    return join("Ada")


@pytest.fixture
def thread(discourse, ada):
    return ada.start(discourse.category)


@every_sign_in
def test_each_way_of_signing_in_writes_and_keeps_its_pace(discourse, join, thread, sign_in):
    bot = join("Bot", sign_in=sign_in)
    sent = bot.say(thread, "Hello")
    for _ in range(70):
        assert bot.forum.reread(thread, [sent.id])[sent.id].author == bot.user
    assert bot.limits.requests_per_day == (2880 if sign_in == "user_key" else None)


@every_sign_in
def test_bad_credentials_fail_the_login_and_are_not_shown(discourse, join, thread, sign_in):
    bot = join("Bot", sign_in=sign_in)
    discourse.keys.clear()
    discourse.expire_logins()
    (discourse.folder / "password").write_text("hunter2")
    with pytest.raises(LoginFailed) as failure:
        bot.read_thread(thread, "")
    assert "hunter2" not in str(failure.value)
    assert discourse.requests.count("POST /session.json") <= 3


def test_another_members_user_key_is_noticed(discourse):
    discourse.add_user("Ada", sign_in="user_key")
    account = settings.load(ADAPTER.account, discourse.account("Ada") | {"username": "Bot"}, "")
    with pytest.raises(LoginFailed, match="belongs to Ada"):
        ADAPTER.connect(account, discourse.clock, "").log_in()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "exactly one"),
        ({"password": {"env": "A"}, "user_key": {"env": "B"}}, "exactly one"),
        ({"password": {"env": "A"}, "url": "forum.example.org"}, "https://"),
    ],
)
def test_a_wrong_account_table_is_explained(keys, message):
    table = {"kind": "discourse", "url": "https://forum.example.org", "username": "Bot"}
    with pytest.raises(UserError, match=message):
        settings.load(ADAPTER.account, table | keys, "host.toml")


def test_a_rotated_cookie_lasts_over_restarts(discourse, ada, thread):
    for _ in range(4):
        discourse.clock.sleep(700)
        ada.say(thread, "Still me")
        ada = Member(discourse.connect("Ada", ada.session()), discourse.clock)
    assert discourse.requests.count("POST /session.json") == 1
    assert PASSWORD not in ada.session()


def test_a_stale_csrf_token_is_renewed_without_a_login(discourse, ada, thread):
    discourse.sessions.clear()
    ada.say(thread, "Once")
    assert len(ada.read_all(thread)[0]) == 2
    assert discourse.requests.count("POST /session.json") == 1


def test_the_daily_limit_on_new_pms_stops_nothing_else(join, ada):
    bot = join("Bot")
    chats = [bot.tell([ada], "Your role") for _ in range(bot.limits.new_conversations_per_day)]
    with pytest.raises(RateLimited) as limit:
        bot.tell([ada], "One too many")
    assert (limit.value.everything, limit.value.wait > 80_000) == (False, True)
    bot.tell([ada], "A reply", conversation=chats[0].place)


@pytest.mark.parametrize("limit", [USER_KEY_LIMITS[0], ("ip_10_secs_limit", 50, 10)])
def test_a_limit_on_the_key_or_address_stops_everything(discourse, join, ada, limit):
    bot = join("Bot", sign_in="user_key")
    chat = bot.tell([ada], "Your role").place
    discourse.clock.sleep(100)
    [(_, key)] = discourse.keys
    for _ in range(limit[1]):
        discourse.site.spend(key if "key" in limit[0] else discourse.site.named("Bot"), limit)
    with pytest.raises(RateLimited) as raised:
        bot.forum.send_pm([], bot.draft("A reply"), chat)
    assert (raised.value.everything, raised.value.wait) == (True, limit[2])


def test_the_limit_on_logins_stops_everything(discourse):
    discourse.add_user("Bot")
    for _ in range(6):
        discourse.connect("Bot").log_in()
        discourse.clock.sleep(1)  # or the limit on the address would come first
    with pytest.raises(RateLimited) as limit:
        discourse.connect("Bot").log_in()
    assert limit.value.everything


@pytest.mark.parametrize(("trust_level", "edits"), [(1, 30), (2, 45)])
def test_the_stated_limits_are_the_forums(discourse, join, trust_level, edits):
    discourse.site.settings |= {"max_post_length": 5000, "min_post_length": 100}
    bot = join("Bot", trust_level=trust_level)
    assert (bot.limits.max_characters, bot.limits.edits_per_day) == (4900, edits)
    thread = bot.start(discourse.category)
    for _ in range(3):
        sent = bot.forum.post(thread, bot.draft("Short"))
        discourse.clock.sleep(bot.limits.seconds_between_writes)
    for n in range(edits):
        bot.forum.edit(sent.id, bot.draft(n))
    with pytest.raises(RateLimited):
        bot.edit(sent.id, bot.draft("One too many"))


@every_sign_in
def test_a_fourth_reply_in_a_row_waits_for_someone_else(join, ada, thread, sign_in):
    bot = join("Bot", sign_in=sign_in)
    sent = [bot.say(thread, "Count") for _ in range(3)]
    draft = bot.draft("Dawn")
    with pytest.raises(TooManyInARow):
        bot.post(thread, draft)
    bot.edit(sent[-1].id, bot.draft("Count and dawn"))
    ada.say(thread, "Morning")
    bot.post(thread, draft)


def test_slow_mode_is_a_wait(discourse, ada, thread):
    discourse.topic(thread).slow_mode_seconds = 900
    with pytest.raises(RateLimited) as limit:
        ada.say(thread, "Again")
    discourse.clock.sleep(limit.value.wait)
    ada.say(thread, "Again")
    assert (limit.value.everything, round(limit.value.wait, -1)) == (False, 900)


def test_a_queued_post_is_never_called_unsent(discourse, join, thread):
    bot = join("Bot", needs_approval=True)
    since, draft = bot.now(), bot.draft("Day 1")
    with pytest.raises(Queued):
        bot.post(thread, draft)
    with pytest.raises(Refused, match="approval"):
        bot.find_post(thread, draft.mark, since)


def test_a_post_still_being_saved_is_found(discourse, ada, thread):
    since, draft = ada.now(), ada.draft("Slow")
    slow = discourse.site.posts[ada.post(thread, draft).id]
    slow.deleted = True

    def commit_after_20_seconds(_request):
        slow.deleted = discourse.now() < since + 20

    discourse.fault = commit_after_20_seconds
    assert ada.find_post(thread, draft.mark, since).id == slow.id


def test_a_mark_is_found_under_many_later_posts(discourse, ada, thread):
    since, draft = ada.now(), ada.draft("Buried")
    sent = ada.post(thread, draft)
    for _ in range(70):
        discourse.write(thread, "Ada", "Talk")
    assert ada.find_post(thread, draft.mark, since).id == sent.id


def test_a_page_that_is_not_discourses_settles_nothing(discourse, ada, thread):
    chat = ada.tell([ada], "Note to self").place
    for status, error in [(200, Doubt), (403, Unavailable)]:
        discourse.respond = lambda _, status=status: Response("<h1>Just a moment</h1>", status)
        with pytest.raises(error):
            ada.tell([], "Hello", conversation=chat)
        with pytest.raises(Unavailable):
            ada.read_thread(thread, "")


@pytest.mark.parametrize(
    "subject", ["", "C9", "aaaaaaaaaaaaaaaaaaaa", "🐺 and 🐺 :a: :b:", "é" * 300]
)
def test_any_subject_makes_a_title_even_twice(discourse, ada, subject):
    threads = [ada.open_thread(discourse.category, ada.draft("Hi", subject=subject)) for _ in "12"]
    ada.send_pm([ada.user], ada.draft("Hi", subject=subject))
    assert all(ada.describe(t.place).title.startswith(subject[:2]) for t in threads)


@pytest.mark.parametrize("staff", [False, True])
def test_a_full_conversation_is_refused(discourse, join, ada, staff):
    bot = join("Bot", moderator=staff)
    chat = bot.tell([ada], "Your role").place
    for _ in range(498):
        discourse.write(chat, "Ada", "Chatter")
    bot.tell([ada], "The 500th", conversation=chat)
    with pytest.raises(Refused):
        bot.tell([ada], "Your result", conversation=chat)


def test_strangers_and_groups_show_among_the_readers(discourse, join, ada):
    bot, eve = join("Bot"), discourse.add_user("Eve")
    chat = bot.tell([ada], "Your role").place
    discourse.invite(chat, "Eve")
    discourse.topic(chat).groups.append("everyone")
    assert bot.readers(chat) == {ada.user.id, eve.id, GUEST}
    bot.set_readers(chat, [ada.user])
    assert bot.readers(chat) == {ada.user.id}
    discourse.topic(chat).readers = None
    with pytest.raises(Refused, match="public"):
        bot.readers(chat)


def test_an_account_that_cannot_remove_readers_invites_nobody(discourse, join, ada):
    bot, eve = join("Bot", trust_level=1), discourse.add_user("Eve")
    chat = bot.tell([ada], "Your role").place
    with pytest.raises(Refused, match="trust level 2"):
        bot.set_readers(chat, [eve])
    assert bot.readers(chat) == {ada.user.id}


def test_a_pm_follows_a_renamed_player_and_not_their_old_name(discourse, join, ada):
    bot = join("Bot")
    discourse.site.named("Ada").name = "Adelaide"
    namesake = join("Ada")
    bot.tell([ada], "Your role")
    assert [words(message) for message in ada.read_pms()[0]] == ["Your role"]
    assert namesake.read_pms()[0] == []


def test_a_member_who_takes_no_pms_is_a_refusal(join, ada):
    with pytest.raises(Refused, match="not accepting"):
        ada.tell([join("Bo", takes_pms=False)], "Your role")


def test_trust_level_0_is_fatal_and_posts_nothing_until_raised(discourse, join, thread):
    bot = join("Bot", trust_level=0)
    [finding] = bot.check()
    assert finding.fatal
    assert "trust level" in finding.ask_admin
    with pytest.raises(Refused, match="trust level 0"):
        bot.say(thread, "Hello")
    discourse.site.named("Bot").trust_level = 1
    bot.say(thread, "Hello")


def test_check_warns_of_the_first_day_which_holds_back_pms_too(join, ada):
    bot = join("Bot", trust_level=1, first_day=True)
    assert [finding.ok for finding in bot.check() if "10 replies" in finding.text] == [False]
    assert not [finding for finding in ada.check() if "10 replies" in finding.text]
    chat = bot.tell([ada], "Your role").place
    for _ in range(10):
        bot.tell([ada], "A receipt", conversation=chat)
    with pytest.raises(RateLimited) as limit:
        bot.tell([ada], "Your result", conversation=chat)
    assert (limit.value.everything, limit.value.wait > 80_000) == (False, True)


def test_check_names_ignored_members_and_only_reads(discourse, join, ada):
    bot = join("Bot", ignores=[discourse.site.named("Ada")])
    discourse.requests.clear()
    assert ["Ada" in finding.text for finding in bot.check() if finding.fatal] == [True]
    assert {request.split()[0] for request in discourse.requests} == {"GET"}
