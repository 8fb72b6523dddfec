"""The phpBB parsers, on recordings of real boards and on small pages of our own."""

import json
import subprocess
import sys
from datetime import datetime

import pytest

from forumhost.adapters.phpbb import ADAPTER, pages, pm_pages
from forumhost.adapters.phpbb.composer import missing_right
from forumhost.adapters.phpbb.screen import Screen
from forumhost.forum import ForumError
from forumhost.posts import GUEST, User
from forumhost.text import Bold, Code, Link, Spoiler, Table

parse = ADAPTER.archive.parse
render = ADAPTER.formats["bbcode"].render


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "forums/phpbb" / f"{name}.html").read_bytes()


def saved(*boxes, link="viewtopic.php?t=1", bar="", charset="utf-8"):
    return (
        f'<html><head><meta charset="{charset}"></head><body id="phpbb">'
        f'<h2 class="topic-title"><a href="{link}">Game</a></h2><div class="pagination">{bar}</div>'
        f"{''.join(boxes)}</body></html>"
    ).encode(charset)


def box(post_id, content="Hi", by='<span class="username">Ada</span>', before=""):
    byline = f'{before}<p class="author">by <strong>{by}</strong></p>'
    return f'<div id="p{post_id}" class="post">{byline}<div class="content">{content}</div></div>'


def test_the_recorded_thread_is_read_as_it_was_posted(shared, recorded):
    typed = json.loads((shared / "forums/phpbb/posts.json").read_text())
    visible = [post for post in typed["posts"] if post["visible"]]
    posts = [post for n in (1, 2, 3) for post in parse(recorded(f"thread-page{n}"))]
    assert [(p.id, p.author.name, p.time) for p in posts] == [
        (p["id"], p["author"], datetime.fromisoformat(p["time_utc"]).timestamp()) for p in visible
    ]
    assert [post.number for post in posts] == list(range(1, 30))
    assert [post.author.id for post in posts].count(GUEST) == 1
    assert not any("signature" in post.html for post in posts)


@pytest.mark.parametrize("name", ["page2-guest", "page2-other-timezone", "by-post-id"])
def test_a_page_reads_the_same_for_any_reader(recorded, name):
    def facts(page):
        return [(p.id, p.number, p.author, p.time, p.url) for p in parse(recorded(page))]

    assert facts(f"thread-{name}") == facts("thread-page2")


@pytest.mark.parametrize(("name", "first"), [("start-past-end", 21), ("start-unaligned", 29)])
def test_numbers_come_from_the_offset_that_the_board_used(recorded, name, first):
    assert [post.number for post in parse(recorded(f"thread-{name}"))] == list(range(first, 30))


@pytest.mark.parametrize(
    ("name", "hidden"), [("thread-page2-moderator", 15), ("topic-unapproved-moderator", 40)]
)
def test_what_only_a_moderator_sees_is_left_out(recorded, name, hidden):
    rows = pages.thread_page(pages.parse(recorded(name))).rows
    assert {row.post.id for row in rows} - {post.id for post in parse(recorded(name))} == {hidden}


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("phpbb-3.0-prosilver-openoffice", 7, User(62, "Hagar Delest")),
        ("phpbb-3.1plus-prosilver-videolan", 15, User(115475, "alboy")),
    ],
)
def test_older_versions_are_read(shared, name, count, first):
    posts = parse((shared / "votes/pages" / f"{name}.html").read_bytes())
    assert [post.number for post in posts] == list(range(1, count + 1))
    assert posts[0].author == first
    assert all(post.author.id and post.author.name and post.html for post in posts)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("board-disabled", "currently unavailable"),
        ("thread-missing", "does not exist"),
        ("login-form", "login page"),
        ("thread-print-page1", "print view"),
        ("forum-list", "no posts"),
    ],
)
def test_a_page_with_no_posts_says_why(recorded, name, cause):
    with pytest.raises(ForumError, match=cause):
        parse(recorded(name))


@pytest.mark.parametrize("other", [b"", b"\0\xff", b'{"post_stream": {}}', b"<p>A blog</p>"])
def test_other_files_are_not_claimed(other):
    assert parse(other) is None


@pytest.mark.parametrize("charset", ["utf-8", "windows-1251", "koi8-r", "utf-16"])
def test_the_declared_charset_is_used(charset):
    assert parse(saved(box(1, "ночная сова"), charset=charset))[0].html == "ночная сова"


def test_mafiascum_numbers_are_the_printed_ones():
    printed = '<p class="author"><a><span class="post-number-bolded">#{}</span></a></p>'
    posts = parse(saved(*(box(70 + n, before=printed.format(n)) for n in (0, 8, 1250))))
    assert [(p.number, p.author.name) for p in posts] == [(0, "Ada"), (8, "Ada"), (1250, "Ada")]


def test_a_page_saved_newest_first_is_put_in_order():
    posts = parse(saved(box(9), box(8), box(7), bar="1,234 posts"))
    assert [(post.id, post.number) for post in posts] == [(7, 1232), (8, 1233), (9, 1234)]


def test_two_posts_that_raced_for_their_ids_are_left_in_order():
    stamp = '<p class="author"><time datetime="2027-01-02T10:00:0{}+00:00"></time></p>'
    page = saved(box(9, before=stamp.format(1)), box(8, before=stamp.format(2)), bar="50 posts")
    assert [(post.id, post.number) for post in parse(page)] == [(9, 1), (8, 2)]


@pytest.mark.parametrize(("onward", "first"), [("<a>4</a>", 5), ("", 11)])
def test_rewritten_addresses_are_numbered_by_page(onward, first):
    bar = f'12 posts <a>2</a><li class="active">3</li>{onward}'
    assert parse(saved(box(7), box(8), link="/game-t1-15.html", bar=bar))[0].number == first


def test_a_guest_of_phpbb_3_0_has_a_name():
    assert parse(saved(box(1, by="Passer-by")))[0].author == User(GUEST, "Passer-by")


def test_a_post_nested_past_the_parsers_limit_hides_no_other():
    deep = "<b>" * 8000 + "x" + "</b>" * 8000
    posts = parse(saved(box(1), box(2, deep), box(3, "Zoë")))
    assert [post.id for post in posts] == [1, 2, 3]
    assert posts[2].html == "Zoë"


def test_a_forums_list_gives_each_topics_end(recorded):
    listed = pages.topics_in(pages.parse(recorded("forum-list")))
    assert listed == {2: pages.Listed(last_post=31, total=29), 1: pages.Listed(1, 1)}


def test_folders_tell_their_size_and_what_they_hide(recorded):
    def folder(name):
        return pm_pages.folder_in(pages.parse(recorded(f"pm-inbox-{name}")))

    full = folder("full-held")
    assert (len(full.ids), full.total, full.capacity, full.next_offset) == (25, 49, 50, 25)
    assert full.has_held
    assert not folder("released").has_held
    assert folder("with-retracted").retracted == {8}
    assert (folder("empty").ids, folder("empty").total) == ([], 0)


def test_a_pm_has_a_time_only_when_it_is_exact(recorded):
    rough = pm_pages.message_in(pages.parse(recorded("pm-view-edited")), 7)
    assert (rough.author, rough.subject, rough.time) == (User(70, "Tam<3"), "Night 1", 0)
    assert rough.html == '<strong class="text-strong">Kill: moth.light</strong>'
    exact = pm_pages.message_in(pages.parse(recorded("pm-view-iso-date")), 5)
    assert exact.time // 60 == datetime.fromisoformat("2027-01-02T16:54Z").timestamp() // 60


def test_forms_keep_what_a_browser_would_send(recorded):
    form = Screen(recorded("reply-form-locked-moderator")).form("postform")
    assert form.fields["lock_topic"] == "on"
    assert (form.fields["topic_cur_post_id"], form.fields["icon"]) == ("37", "0")
    assert not form.fields.keys() & {"post", "preview", "disable_bbcode", "fileupload"}


def test_each_answer_to_a_form_is_told_apart(recorded):
    assert "so soon" in Screen(recorded("reply-flood")).form("postform").error
    assert not Screen(recorded("reply-review-intercept")).form("postform").error
    assert Screen(recorded("reply-queued-for-approval")).destination.endswith("?t=3")
    assert Screen(recorded("pm-send-ok")).destination.endswith("p=1")
    assert not Screen(recorded("reply-locked")).destination
    assert "not authorised" in missing_right(Screen(recorded("pm-compose-new-user")))


def test_bbcode_leaves_text_inert():
    assert render([Bold("[/b] 8) :D at 18:30 (8)")]) == (
        "[b][\u200b/b] 8\u200b) :\u200bD at 18:30 (8)[/b]"
    )
    assert (
        render([Link("x", "https://a.test/] [b]")]) == "[url=https://a.test/%5D%20%5Bb%5D]x[/url]"
    )
    assert render([Code("[v]Bo")]) == "[i][[u][/u]v]Bo[/i]"


def test_tables_and_spoilers_need_only_stock_tags():
    table = Table(["Player", "Votes", "Role"], [["Ada", 2, ""]])
    assert render([Spoiler("Seats", [table])]) == (
        "[b]Seats[/b]\n[list]\n[*][b]Ada[/b] · Votes: 2\n[/list]"
    )


def test_counting_does_not_import_the_client():
    script = "import sys, forumhost.adapters.phpbb; print({'bs4', 'requests'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
