"""Saved and public topics, and the answers recorded from real forums."""

import json
from datetime import UTC, datetime

import msgspec
import pytest
from werkzeug.wrappers import Response

from forumhost.adapters.discourse import ADAPTER, wire
from forumhost.adapters.discourse.archive import DiscourseArchive
from forumhost.adapters.discourse.links import parse_link
from forumhost.forum import LoginFailed, RateLimited, Refused, TooManyInARow
from forumhost.posts import GUEST, User

ENTRY = {
    "id": 7,
    "topic_id": 3,
    "post_number": 2,
    "user_id": 5,
    "username": "Zoë",
    "created_at": "2026-01-01T00:00:00.000Z",
    "cooked": "<p>Hi</p>",
}


@pytest.fixture
def recorded(shared):
    folder = shared / "forums/discourse/recorded"
    return lambda name: json.loads((folder / f"{name}.json").read_bytes())


def parse(saved):
    return ADAPTER.archive.parse(json.dumps(saved).encode())


def test_a_topic_saved_in_2013(shared):
    posts = ADAPTER.archive.parse(
        (shared / "votes/pages/discourse-2013-topic-try.json").read_bytes()
    )
    assert [(post.id, post.number) for post in posts] == [(83, 1), (84, 2), (86, 3), (226, 14)]
    assert posts[0].time == datetime(2013, 2, 4, 20, 26, 26, 278000, UTC).timestamp()


def test_topics_recorded_from_2016_to_2026(recorded):
    assert [post.number for post in parse(recorded("topic_20_of_22_posts_2016"))] == [*range(1, 21)]
    assert parse(recorded("topic_posts_2020"))[0].html == "<p>Some text.</p>"
    assert parse(recorded("topic_with_headers_2020")["body"])[0].id == 48629
    polled = parse(recorded("topic_posts_after_number_2026")["body"])
    assert [(post.author, post.url) for post in polled] == [
        (User(4, "user2"), "/t/35/3"),
        (User(1, "admin"), "/t/35/4"),
        (User(2, "user0"), "/t/35/5"),
    ]


def test_of_the_recorded_posts_only_the_deleted_one_is_left_out(recorded):
    entries = recorded("posts_raw_and_cooked")
    left_out = [entry["shows"] for entry in entries if not parse(entry["post"])]
    assert left_out == ["deleted by its author"]


def test_recorded_topics_and_lists_fit_our_shapes(recorded):
    old = msgspec.convert(recorded("topic_20_of_22_posts_2016"), wire.Topic)
    assert (old.details.created_by.id, old.category_id, old.closed) == (2544, 111, False)
    assert msgspec.convert(recorded("topic_with_headers_2020")["body"], wire.Topic).id == 17275
    rows = msgspec.convert(recorded("pm_inbox_2026")["body"], wire.Listing).topic_list.topics
    assert [(row.id, row.highest_post_number) for row in rows] == [(43, 1), (42, 2)]


def replay(board, path, recording):
    respond = board.respond
    answer = (json.dumps(recording["body"]), recording["status"], recording.get("headers"))
    board.respond = lambda request: Response(*answer) if request.path == path else respond(request)


def test_a_recorded_new_pm(discourse, join, recorded):
    bot = join("Bot")
    replay(discourse, "/posts.json", recorded("pm_create_2026"))
    sent = bot.tell([bot], "Your role")
    assert (sent.id, sent.place, sent.url) == (53, "45", f"{discourse.url}/t/45/1")


@pytest.mark.parametrize(
    ("index", "error", "facts"),
    [
        (0, RateLimited, {"wait": 90, "everything": False}),
        (1, RateLimited, {"wait": 86399, "everything": False}),
        (2, RateLimited, {"wait": 60, "everything": True}),
        (3, LoginFailed, {}),
        (4, TooManyInARow, {}),
        (5, Refused, {}),
        (6, Refused, {}),
    ],
)
def test_recorded_refusals(discourse, join, recorded, index, error, facts):
    bot = join("Bot")
    thread = bot.start(discourse.category)
    recording = recorded("errors_2026")[index]
    discourse.expire_logins()
    replay(discourse, "/session.json" if index in (2, 3) else "/posts.json", recording)
    with pytest.raises(error) as raised:
        bot.forum.post(thread, bot.draft("Hello"))
    assert (raised.type, vars(raised.value)) == (error, facts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "saved", [{"post_stream": {"posts": [ENTRY]}}, {"posts": [ENTRY]}, [ENTRY], ENTRY]
)
def test_each_shape_of_saved_json(saved, encoding):
    [post] = ADAPTER.archive.parse(json.dumps(saved, ensure_ascii=False).encode(encoding))
    assert (post.id, post.number, post.author, post.html) == (7, 2, User(5, "Zoë"), "<p>Hi</p>")


def test_a_deleted_members_post_is_a_guests():
    assert parse(ENTRY | {"user_id": None, "username": None})[0].author.id == GUEST


@pytest.mark.parametrize(
    "saved", [b"", b"<html>", b"\xff", b"{}", b"3", b'{"posts": [{}]}', b'{"post_stream": {"po']
)
def test_other_files_are_not_taken_for_topics(saved):
    assert ADAPTER.archive.parse(saved) is None


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("https://f.example/t/mafia-9/12", ("https://f.example", 12, 1)),
        ("https://f.example/t/12/34", ("https://f.example", 12, 34)),
        ("https://f.example/t/2026-game/12/34?u=ada#x", ("https://f.example", 12, 34)),
        ("https://f.example/forum/t/-/12.json", ("https://f.example/forum", 12, 1)),
        (" /t/game/12/last ", ("", 12, 1)),
        ("https://f.example/viewtopic.php?t=12", None),
        ("https://f.example/c/games/4", None),
    ],
)
def test_links(url, parts):
    assert parse_link(url) == parts
    assert ADAPTER.archive.recognises(url) == bool(parts and parts[0])


def test_a_link_locates_its_post_and_no_namesake():
    posts = parse([ENTRY, ENTRY | {"id": 8, "topic_id": 13}])
    assert ADAPTER.archive.locate("https://f.example/t/game/13/2", posts).id == 8
    assert ADAPTER.archive.locate("https://f.example/t/game/3/22", posts) is None


@pytest.fixture
def public(discourse, join):
    thread = join("Ada").start(discourse.category)
    for _ in range(999):
        discourse.write(thread, "Ada", "Talk")
    discourse.requests.clear()
    return f"{discourse.url}/t/game/{thread}"


def read(board, url, first="", last=""):
    batches = list(DiscourseArchive(board.clock).read(url, first, last))
    posts = [post for batch, _ in batches for post in batch]
    assert batches[-1][1] == len(posts)
    return posts


def test_only_the_posts_between_the_bounds_are_fetched(discourse, public):
    posts = read(discourse, public, "500", f"{public}/560")
    assert [post.number for post in posts] == list(range(500, 561))
    assert len(discourse.requests) == 3
    assert discourse.requests[-1].count("post_ids") < 61


def test_the_anonymous_cache_hides_no_new_post(discourse, public):
    assert len(read(discourse, public, "999")) == 2
    discourse.write(public.split("/")[-1], "Ada", "Vote: Bo")
    assert len(read(discourse, public, "999")) == 3


def test_a_count_runs_on_into_the_sequel(discourse, public):
    discourse.site.full_at["topic"] = 1001
    discourse.write(public.split("/")[-1], "Ada", "The last")
    discourse.clock.sleep(5)
    posts = read(discourse, public, "1000")
    assert [post.number for post in posts] == [1000, 1001, 1]
    assert read(discourse, public, "1000", posts[-1].url) == posts
    with pytest.raises(Refused, match="not in this topic"):
        read(discourse, public, "1000", f"{discourse.url}/t/other/9/5")


def test_a_short_rate_limit_is_waited_out(discourse, public):
    discourse.fault = lambda _: "busy" if len(discourse.requests) == 4 else None
    assert len(read(discourse, public)) == 1000
