"""Whatever people type, it stays text."""

import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from forumhost.adapters.discourse import ADAPTER
from forumhost.text import Bold, Code, Heading, Items, Join, Link, Quote, Spoiler, Table, Time
from tests.adapters.members import AS_TYPED
from tests.standins.discourse_cooking import cook

MARKDOWN = ADAPTER.formats["markdown"]
PIECES = [
    *string.punctuation,
    *["a", "1", "é", " ", "    ", "\n", "\n\n", "\t", "@bob", ":smile:", ";)", "[b]", "[/b]"],
    *["<b>", "</details>", "<!--", "&amp;", "https://f.example/t/a/1/2", "```", "---", "1. "],
    *[
        "1) ",
        "- ",
        "# ",
        "...",
        "(c)",
        "+-",
        "_a_",
        "a.com",
        "//a",
        "<strong>",
        "</strong>",
        "\n==",
    ],
]
typed = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def linked(text):
    return Link(text, "https://f.example/t/1/2")


PLACES = {
    "paragraph": (lambda text: text, set()),
    "bold": (lambda text: Join(["", Bold(text), ""], ""), {"strong"}),
    "code": (Code, {"code"}),
    "link": (linked, {"a"}),
    "heading": (Heading, {"h3"}),
    "item": (lambda text: Items([text]), {"ul", "li"}),
    "cell": (lambda text: Table([text], []), {"table", "thead", "tr", "th"}),
    "code in a cell": (
        lambda text: Table([Code(text)], []),
        {"table", "thead", "tr", "th", "code"},
    ),
    "spoiler title": (lambda text: Spoiler(text, []), {"details", "summary"}),
    "spoiler body": (lambda text: Spoiler("", [text]), {"details", "summary"}),
    "quote": (Quote, {"blockquote"}),
}


def cooked(*blocks):
    return html.fragment_fromstring(cook(MARKDOWN.render(blocks)), create_parent="div")


@pytest.mark.parametrize("place", PLACES)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(text=typed)
def test_typed_text_shows_as_typed_and_adds_no_markup(place, text):
    build, tags = PLACES[place]
    page = cooked(build(text))
    assert {element.tag for element in page.iter()} <= {"div", "p", "br", *tags}
    assert "".join(page.text_content().translate(AS_TYPED).split()) == "".join(text.split())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(before=typed, inside=typed, after=typed, wrap=st.sampled_from([str, Bold, Code, linked]))
def test_texts_that_meet_make_no_markup_together(before, inside, after, wrap):
    page = cooked(Join([before, wrap(inside), after], ""))
    allowed = {Bold: ["strong"], Code: ["code"], linked: ["a"]}.get(wrap, [])
    assert [e.tag for e in page.iter() if e.tag not in ("div", "p", "br")] in ([], allowed)
    shown = page.text_content().translate(AS_TYPED)
    assert "".join(shown.split()) == "".join((before + inside + after).split())


def test_the_stand_in_would_notice_backslashes_alone():
    page = html.fromstring(cook(r"\@bob \:smile\: \[b\]x\[\/b\]"))
    assert page.xpath("//@class") == ["mention", "emoji", "bbcode-b"]


def test_a_mention_cannot_be_made_of_two_parts():
    assert cooked(Join(["@", "bob"], "")).xpath("//a") == []


def test_a_link_to_a_post_stays_a_link():
    url = "https://f.example/t/a/1/2"
    assert cooked(Link(url, url)).xpath("//aside | //a/@href") == [url]
    assert len(cooked(Link("x", f"{url}) ![i](y")).xpath("//a | //img")) == 1


def test_times_are_local_dates():
    assert MARKDOWN.render([Time(1_800_000_000, "Asia/Tokyo")]) == (
        '[date=2027-01-15 time=08:00:00 timezone="UTC"]'
    )


@pytest.mark.parametrize(
    ("block", "raw"),
    [
        (Bold("Vote: Bo"), "**Vote: Bo**"),
        (Code("/vote Not_Maple."), "`/vote Not_Maple.`"),
        (Join([Bold("Bo (2):"), "D'Arcy, Not_Maple"], " "), "**Bo (2):** D'Arcy, Not_Maple"),
        ('Read "Salt & Co" as 1.5 co-hosts! Why?', 'Read "Salt & Co" as 1.5 co-hosts! Why?'),
        (Join([Bold("(Bo)"), "s"], ""), "<strong>(Bo)</strong>s"),
        ("1. see evil.com", r"1\. see evil\.com"),
        (linked("/quote"), r"[\/quote](https://f.example/t/1/2)"),
        ("$1 or $2 8-) ^_^", "\\$1 or \\$2 8\u2060-) ^\u2060\\_^"),
    ],
)
def test_only_what_could_be_markup_is_escaped(block, raw):
    assert MARKDOWN.render([block]) == raw
