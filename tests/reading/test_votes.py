import pytest

from forumhost.reading import Certainty, Entry, Roster, find_votes, read_body

PLAYERS = ["Ada", "Bo", "Cy", "Will", "Count Ivo", "RiverOtter42", "[Kestrel]", "张三"]
ROSTER = Roster([Entry(name, (name,)) for name in PLAYERS], no_elimination="nobody")
UNVOTE, NOTICE = "(unvote)", "(notice)"


def outcomes(html, verbs=()):
    """What a counter would do with each vote in the post."""
    intents = find_votes(html, verbs)
    assert tuple(intents) == read_body(html, verbs).votes
    found = []
    for intent in intents:
        if intent.kind != "vote":
            found.append(UNVOTE if intent.kind == "unvote" else NOTICE)
        elif (match := ROSTER.read(intent)).certainty is not Certainty.IGNORED:
            found.append(match.key or NOTICE)
    return found


@pytest.mark.parametrize(
    "html",
    [
        # Rendered by phpBB, MafiaScum and Discourse.
        '<strong class="text-strong">Vote: Bo</strong>',
        '<span style="font-weight: bold">vote bo</span>',
        '<div style="display:inline;font-weight:bold">VOTE:Bo</div>',
        '<span class="noboldsig">Vote; Bo</span>',
        '<span class="bbvote" title="Vote">VOTE: Bo</span>',
        '<p><span class="bbcode-b">Vote - Bo</span></p>',
        '<p><span class="vote">VOTE: <a class="mention" href="/u/bo">@Bo</a></span></p>',
        '<span class="vote">VOTE: **Bo**</span>',
        "<h2>Vote Bo</h2>",
        # Left as text.
        "[vote]Bo[/vote]",
        "I am sure now [V]Bo[/V] and that is that",
        "[vote=Bo]",
        "[b]Vote: Bo[/b] with BBCode off",
        "f*** it, **vote Bo**",
        "&lt;b&gt;Vote: Bo&lt;/b&gt;",
        # Commands.
        "##vote Bo",
        "Fine then ##Vote @Bo.",
        "/vote Bo because he lied",
        "That settles it. /vote Bo",
        "<p>Hello</p><p>!vote Bo</p>",
        "/v Bo",
        # Bold in the wrong place.
        "<b>Vote:</b> Bo",
        "<b>Vote</b> Bo",
        "Vote: <b>Bo</b>",
        "<b>Vo</b><b>te: B</b>o",
        "<b>Vote:</b> <b><i>Bo</i></b>",
        "<b>Vote:<br>\nBo</b>",
        "<b>Vote<br>Bo</b>",
        '<span class="bbvote">VOTE: <br>Bo</span>',
        "[vote]<br>Bo<br>[/vote]",
        "<b>Vote: Bo<br>because I forgot to close the tag</b>",
        # Broken tags.
        "[vote]Bo[vote]",
        "[v]Bo[v] and more words",
        "[vote]Bo",
        "[vote|Bo[/vote]",
        "vote]Bo[/vote]",
        "vote: Bo[/b]",
        "[/vote]Bo[/vote]",
        "[bVote: Bo[/b]",
        '<span class="bbvote">VOTE: Bo[/quote]</span>',
        '<span class="bbvote">VOTE: Bo[/unvote]</span>',
        '<span class="bbvote">VOTE: Bo<span class="bbvote">VOTE: </span></span>',
        '<span class="bbvote">VOTE: Vote: Bo</span>',
        # Other words around it.
        "<b>I vote for Bo</b>",
        "<b>Fingers crossed, vote Bo.</b>",
        "<b>Confirm vote: Bo</b>",
        "<b>randomvote: Bo</b>",
        "<b>Vtoe: Bo</b>",
        "<b>Vooote: Bo</b>",
        "<b>V0te: Bo</b>",
        "<b>Vote: Bo, his vote is awful</b>",
        "<b>Vote: Bo</b> and vote Cy tomorrow",
        "<b>Vote: <s>Ada</s> Bo</b>",
        "<b>Vo&#8203;te:&nbsp;Bo</b>",
        "<b>Vote：Bo</b>",
        "<blockquote><b>Vote: Ada</b></blockquote><b>Vote: Bo</b>",
    ],
)
def test_each_spelling_of_a_vote_counts(html):
    assert outcomes(html) == ["Bo"]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("[unvote][/unvote] [vote]Cy[/vote]", [UNVOTE, "Cy"]),
        ("[uv]Ada[/uv][v]Cy[/v]", [UNVOTE, "Cy"]),
        ("[unv][/unv]", [UNVOTE]),
        ("/unvote for the time being", [UNVOTE]),
        ("<b>VOTE: unvote</b>", [UNVOTE]),
        ("<b>Un-vote</b>", [UNVOTE]),
        ("<b>Uvote</b>", [UNVOTE]),
        ("[/unvote][/unvote]", [UNVOTE]),
        ("[unvote]<br>[/unvote]", [UNVOTE]),
        ("<b>unvotevote Cy</b>", [UNVOTE, "Cy"]),
        ("<b>Vote:<br>No lynch</b>", ["nobody"]),
        ("[v]Ada[/v][/quote]<br>[v]Cy[/v]", [NOTICE, "Cy"]),
        ("<b>Unvote, vote: Cy</b>", [UNVOTE, "Cy"]),
        ("<b>Unvote Ada vote Cy</b>", [UNVOTE, "Cy"]),
        ("<b>Unvote</b><b>Vote: Cy</b>", [UNVOTE, "Cy"]),
        ("<b>Unvote, I don't want to vote Cy</b>", [UNVOTE]),
        ("<b>Unvote until the vote count is fixed</b>", [UNVOTE]),
        ('<span class="vote">UNVOTE Ada</span> <span class="vote">VOTE: Cy</span>', [UNVOTE, "Cy"]),
        ("<b>Vote: Ada</b><b>Vote: Cy</b>", ["Ada", "Cy"]),
        ("<b>Vote Otter</b>", ["RiverOtter42"]),
        ("[v][Kestrel][/v]", ["[Kestrel]"]),
        ("<b>Vote Will</b>", ["Will"]),
        ("<b>Vote Count Ivo</b>", ["Count Ivo"]),
        ("<b>Vote: 张三</b>", ["张三"]),
        ("<b>Vote: No lynch today please</b>", ["nobody"]),
    ],
)
def test_votes_and_unvotes_come_in_the_posts_order(html, expected):
    assert outcomes(html) == expected


@pytest.mark.parametrize(
    "wrapper",
    [
        "<blockquote><div><cite>Ada wrote:</cite>{}</div></blockquote>",
        '<aside class="quote"><blockquote><p>{}</p></blockquote></aside>',
        '<aside class="onebox">{}</aside>',
        '<a class="inline-onebox" href="https://example.org/vote">{}</a>',
        "<pre><code>{}</code></pre>",
        '<dl class="codebox"><dd><code>{}</code></dd></dl>',
        "<code>{}</code>",
        "<kbd>{}</kbd>",
        "<details><summary>More</summary>{}</details>",
        '<span class="spoiler">{}</span>',
        '<div class="quotecontent"><div>{}</div></div>',
        '<div style="display: inline; color:#000000 !important; background:#000000">{}</div>',
        "<s>{}</s>",
        "<s><p>{}</p></s>",
        "<del>{}</del>",
        '<span class="bbcode-s">{}</span>',
        '<div style="display:inline-flex;text-decoration:line-through">{}</div>',
        '<div class="signature">{}</div>',
        '<div class="poll">{}</div>',
        '<span style="font-size:1%;line-height:116%">{}</span>',
        '<span style="color:transparent">{}</span>',
        '<span style="display: none">{}</span>',
        "<!-- {} -->",
        "[spoiler]{}[/spoiler]",
        "[quote=Ada]{}[/quote]",
        "~~{}~~",
    ],
)
@pytest.mark.parametrize("vote", ["<b>Vote: Bo</b>", "[v]Bo[/v]", "##vote Bo"])
def test_a_vote_that_is_hidden_struck_or_quoted_is_no_vote(wrapper, vote):
    assert outcomes(wrapper.format(vote)) == []
    assert outcomes(wrapper.format(vote) + "<br><b>Vote: Cy</b>") == ["Cy"]


@pytest.mark.parametrize(
    "html",
    [
        "Vote: Bo",
        "vote Bo",
        "unvote",
        "Bo[/vote]",
        "[vote][/vote]",
        "<b>Vote:</b>",
        "<b>Vote Xyzzy</b>",
        "<b>Vote: Bo or Cy</b>",
        "<b>Changing my vote to Bo</b>",
        "<b>Withdraw my vote</b>",
        "<b>I will vote Bo</b>",
        "<b>FoS Cy vote Bo</b>",
        "<b>VoteBo</b>",
        "##voteBo",
        "<b>Hammer: Bo</b>",
        "<b>No lynch</b>",
        "[/unvote]",
        "[vote]<br>Bo is the one to watch",
        '[quote="Cy"]<b>Vote: Bo</b>',
        "<b>Vote: Bo</b>[/quote] is a poor vote",
        "if he lies I will /vote Bo",
        '<b>Vote:</b> <span class="spoiler">Bo</span>',
        '<span style="color:#FFFFFF"><b>Vote: Bo</b></span>',
    ],
)
def test_an_attempt_that_is_not_counted_earns_a_notice(html):
    assert outcomes(html) == [NOTICE]


@pytest.mark.parametrize(
    "html",
    [
        "I might vote: Bo later, but I <b>really</b> do not know.",
        "Vote Bo with me and we win this game today.",
        "Vote stays.",
        'He just said "vote: Bo" and left.',
        "use the [vote] tags please",
        "[V/LA] until Monday",
        "vote/unvote as you like at https://example.org/vote",
        "/votecount",
        "<b>Vote count</b>",
        "<b>Vote Count 1.1</b>",
        "<b>Vote will stay</b>",
        "<b>Vote on Bo is now serious</b>",
        "<b>@Mod: can we have a vote count?</b>",
        "<b>Intent to vote: Bo</b>",
        "<b>Do not vote Bo</b>",
        "<b>Fakevote: Bo</b>",
        "<b>Someone unvote, please!</b>",
        "<b>Not voting: Bo</b>",
        "<b>Note: Bo</b>",
        "<b>VoteCount</b>",
        "<b>No lynch (2): Ada, Cy</b>",
        "<b>Happy to lynch: Bo</b>",
        "Lynch: Bo",
        "my a/v setup, and /v/la",
    ],
)
def test_talk_about_votes_is_passed_over(html):
    assert outcomes(html) == []


def test_a_host_can_add_verbs():
    verbs = ("yeet", "point at", "голос")
    assert outcomes("<b>Yeet: Bo</b>") == []
    assert outcomes("<b>Unyeet, yeet: Bo</b>", verbs) == [UNVOTE, "Bo"]
    assert outcomes("/point  at Cy", verbs) == ["Cy"]
    assert outcomes("[голос]Ada[/голос] [v]Bo[/v]", verbs) == ["Ada", "Bo"]
    assert outcomes("I would yeet Bo", verbs) == []


def test_every_vote_up_to_the_limit_is_read():
    assert outcomes("<b>Vote: Bo</b><br>" + "Vote: Ada<br>" * 199) == ["Bo", *[NOTICE] * 199]


def test_quoted_votes_and_talk_do_not_use_up_the_limit():
    html = "<blockquote>[v]Ada[/v]</blockquote>I might vote: Cy<br>" * 300
    assert outcomes(html + "[v]Bo[/v]") == ["Bo"]
