import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forumhost.reading import Body, Entry, Roster, TooLarge, find_votes, read_body


def test_lines_are_the_authors_own_visible_words():
    body = read_body(
        "<p>Hi&nbsp;all <img class='emoji' alt=':wolf:'><img alt='a caption'><br>\n"
        "/pro\u200btect   Bo</p><blockquote>/kill Cy</blockquote>"
        "<ul><li>one <s>two</s></li><li><kbd>/pass for tonight</kbd></li></ul>"
        '<span style="color:white">/kill Di</span>'
    )
    assert body.lines == ("Hi all :wolf:", "/protect Bo", "one", "/pass for tonight")


def test_a_preview_reads_as_the_link_that_was_typed():
    html = '/adopt <a class="inline-onebox" href="https://example.org/t/7">Their title</a>'
    assert read_body(html).lines == ("/adopt https://example.org/t/7",)


def test_bold_phrases_join_across_tags_but_not_across_lines():
    html = "<b>Kill</b><strong>: <i>Bo</i><br>Cy</strong> no <b> </b>"
    assert read_body(html).bold == ("Kill: Bo", "Cy")


@pytest.mark.parametrize(
    "html",
    [
        "<pre><code>a = 1\n  b &lt; 2</code></pre>",
        '<div class="codebox"><p>Code:</p><pre><code>a = 1\n  b &lt; 2</code></pre></div>',
        '<dl class="codebox"><dt>Code</dt><dd><code>a = 1<br>&nbsp; b &lt; 2</code></dd></dl>',
    ],
)
def test_code_blocks_keep_their_whitespace(html):
    assert read_body(html) == Body(code=("a = 1\n  b < 2",))
    assert read_body(f"<blockquote>{html}</blockquote>") == Body()


@pytest.mark.parametrize("read", [find_votes, read_body])
@pytest.mark.parametrize(
    "html",
    ["x" * 1_000_001, "<blockquote>" * 5000 + "<b>Vote: Bo</b>", "[v]Bo[/v]" * 201],
    ids=["long", "deep", "many votes"],
)
def test_a_post_past_the_limits_is_refused(read, html):
    with pytest.raises(TooLarge):
        read(html)


def test_a_vote_at_the_greatest_depth_is_read():
    assert [vote.typed for vote in find_votes("<i>" * 199 + "<b>Vote: Bo")] == ["Bo"]


PIECES = (
    "<b>|</b>|<br>|<p>|<s>|</s>|<code>|<pre>|<span class='vote'>|</span>|<blockquote>|</body>|"
    "<frameset>|<head>|<div class='alive'>|[v]|[/v]|[b]|[/b]|[|]|**|~~|##|/|:|,| |vote|Vote|un|"
    "Unvote|Bo|Ada|or|İ|ß|\x00|\r|\ud800|&#1;|&|<"
)
SOUP = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=25).map("".join)
ROSTER = Roster([Entry(1, ("Ada",)), Entry(2, ("Bo", "…")), Entry(3, ("Adam",), False)], 0)


@given(SOUP)
@settings(derandomize=True, max_examples=400, deadline=None, database=None)
def test_any_html_reads_as_tidy_lines_and_valid_matches(html):
    body = read_body(html)
    assert all(line and line == " ".join(line.split()) for line in body.lines + body.bold)
    assert tuple(find_votes(html)) == body.votes
    for vote in body.votes:
        assert vote.typed or vote.kind == "unvote"
        assert ROSTER.read(vote).key in (None, 0, 1, 2, 3)
