import json
from contextlib import closing

import pytest

from tests.cli.desk import forumhost
from tests.standins.discourse import DiscourseBoard
from tests.standins.phpbb import PhpbbBoard
from tests.standins.phpbb_topics import Topic

FIVE = "--players=Ada,Bo,Cy,Di,Eve"


def run(*arguments):
    return forumhost("count", *arguments)


def count(*arguments):
    result = run(*arguments, "--format=json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def vote(target):
    return f'<p><span class="vote">VOTE: {target}</span></p>'


def block(tag, *lines):
    return f'<div class="{tag}"><p>{"<br>".join(lines)}</p></div>'


@pytest.fixture
def save(tmp_path):
    """Saves (author, html) pairs as a page of a Discourse topic. None is a deleted post."""

    def save(*posts, start=1):
        entries = [
            {
                "id": 100 + number,
                "topic_id": 7,
                "post_number": number,
                "created_at": "2026-01-01T00:00:00Z",
                "user_id": sum(post[0].encode()),
                "username": post[0],
                "cooked": post[1],
            }
            for number, post in enumerate(posts, start)
            if post
        ]
        path = tmp_path / f"from-{start}.json"
        path.write_text(json.dumps({"post_stream": {"posts": entries}}))
        return path

    return save


@pytest.mark.parametrize("pages", [["1", "2", "3"], ["3", "2-guest", "1", "2-moderator", "1"]])
def test_the_recorded_thread_in_any_order(shared, pages):
    folder = shared / "forums/phpbb"
    players = json.loads((folder / "posts.json").read_text())["players"]
    found = count(*(folder / f"thread-page{n}.html" for n in pages), "--players", ",".join(players))
    assert found["votes"] == {
        "Alder Finch": "Alder",
        "xX_Bramble_Xx": "Zoë Ångström",
        "Wren": "ночная сова",
        "Zoë Ångström": "[Kestrel]",
        "moth.light": "Tam<3",
        "[Kestrel]": "Alder",
        "Tam<3": "Wren",
        "Alder": "No elimination",
        "Salt & Vinegar": "Zoë Ångström",
        "D'Arcy Quill": "Alder Finch",
    }
    assert (found["posts"], found["majority"], found["unclear"]) == (29, None, [])
    assert list(found["outsiders"]) == ["Passer By"]


def test_text_shows_wagons_guesses_and_what_was_not_counted(save):
    page = save(
        ("Host", vote("Ada")),
        ("Ada", vote("Brambel")),
        ("Bo", vote("Ann\x1b[2J")),
        None,
        ("Annika", vote("Bramble")),
        ("Guest", vote("Bo")),
    )
    result = run(page, "--players", "Ada, Bo, Annabel, Annika, @Bramble")
    assert "\x1b" not in result.stdout
    assert result.stdout.startswith(
        "Vote count, posts 1 to 6\n\nBramble (2): Ada, Annika\n\n"
        'Not voting (3): Bo, Annabel, Bramble\n\nRead "Brambel" from Ada as Bramble.\n\n'
        'With 5 alive, a majority is 3.\n\nNot counted: "Ann'
    )
    assert result.stdout.endswith("Not counted: the vote in post 6, as Guest is not a player.\n")


@pytest.mark.parametrize(
    ("style", "line"),
    [("bbcode", "[b]Bo (1):[/b] [url="), ("markdown", "[Ada](/t/7/2)")],
)
def test_formats_for_pasting_link_to_each_vote(save, style, line):
    assert line in run(save(("Host", "Go"), ("Ada", vote("Bo"))), FIVE, "--format", style).stdout


def test_players_taken_from_who_posts_reach_no_majority(save):
    found = count(save(("Host", vote("Bo")), ("Ada", vote("Bo")), ("Bo", vote("Bo"))))
    assert (found["votes"], found["majority"]) == ({"Ada": "Bo", "Bo": "Bo"}, None)
    assert found["players"] == ["Ada", "Bo"]


def test_a_player_who_opened_the_thread_is_not_its_host(save):
    page = save(("Ada", vote("Bo")), ("Ada", "[reset][/reset]"))
    assert count(page, FIVE)["votes"] == {"Ada": "Bo"}


def test_substitutes_nicknames_and_the_dead(save):
    page = save(("Host", "Go"), ("Ada", vote("Bo")), ("Bo", vote("Queen")), ("Cy", vote("Di")))
    options = ["--replace=Bo=Fay", "--replace=Fay=Gus", "--alias=Queen=Eve", "--dead=Di"]
    found = count(page, FIVE, *options)
    assert found["votes"] == {"Ada": "Gus", "Gus": "Eve"}
    assert [(vote["number"], vote["reason"]) for vote in found["unclear"]] == [(4, "dead")]


@pytest.mark.parametrize(
    "alive",
    [
        lambda *names: block("alive", *(f"<a class='mention'>@{name}</a>" for name in names)),
        lambda *names: f"Dawn.<br>[alive]<br>{'<br>'.join(names)}<br>[/alive]",
    ],
    ids=["rendered", "literal"],
)
def test_each_day_has_its_own_players_and_threshold(save, alive):
    page = save(
        ("Host", alive("Ada", "Bo", "Cy", "Di", "Eve")),
        ("Ada", vote("Di")),
        ("Bo", vote("Di")),
        ("Cy", vote("Di") + alive("Cy")),
        ("Host", alive("Ada", "Bo", "Cy")),
        ("Ada", vote("Di")),
        ("Bo", vote("Cy")),
        ("Ada", f"<blockquote>{vote('Bo')}</blockquote>{vote('Cy')}"),
    )
    assert count(page, "--to=3")["majority"] is None
    assert count(page, "--to=https://forum.example/t/game/7/4")["majority"] == "Di"
    for day_two in (count(page), count(page, "--from=6")):
        assert (day_two["players"], day_two["majority"]) == (["Ada", "Bo", "Cy"], "Cy")
        assert [vote["reason"] for vote in day_two["unclear"]] == ["dead"]


def test_the_hosts_own_count_replaces_the_votes_and_a_reset_clears_them(save):
    wagons = ["<strong>Cy (1):</strong> Ada", "<strong>Not Voting (3):</strong> Bo, Cy, Di"]
    page = save(
        ("Host", "Post [alive] and [/alive] around the names."),
        ("Bo", vote("Ada")),
        ("Host", block("votecount", *wagons)),
        ("Di", vote("Cy")),
        ("Host", '<span class="vote">RESET</span>'),
    )
    assert count(page, "--to=2")["players_from"] == "posters"
    assert count(page, "--to=4")["votes"] == {"Ada": "Cy", "Di": "Cy"}
    assert count(page)["not_voting"] == ["Ada", "Bo", "Cy", "Di"]


def test_a_block_from_an_unknown_host_is_pointed_out(save):
    page = save(("Host", block("alive", "Ada", "Bo")), ("Ada", vote("Bo")), start=40)
    assert "If Host is the host, count with --host" in run(page).stdout
    assert count(page, "--host=host")["players"] == ["Ada", "Bo"]


def test_no_majority_is_declared_across_a_missing_page(save):
    first = save(("Host", "Go"), *[None] * 15, ("Ada", vote("Di")), ("Bo", vote("Di")))
    found = count(first, save(("Cy", vote("Di")), start=41), FIVE)
    assert (found["missing"], found["majority"]) == ([[19, 40]], None)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--from=9", "hold posts 1 to 2"),
        ("--from=first", "--from takes a post's number"),
        ("--to=https://forum.example/t/7/99", "do not hold"),
        ("--replace=Bo", "OLD=NEW"),
        ("--replace=Boo=Fay", "unknown player 'Boo'"),
        ("--alias=Queen=Evee", "did you mean 'Eve'"),
        ("--format=bbcod", "did you mean 'bbcode'"),
        ("nowhere.html", "cannot read nowhere.html"),
    ],
)
def test_a_mistake_exits_with_one_plain_message(save, option, message):
    result = run(save(("Host", "Go"), ("Ada", vote("Bo"))), FIVE, option)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("content", [b"", b"[]", b"<html><p>Just a moment</p>", b"\xff\x00\x89"])
def test_a_page_that_cannot_be_read_is_not_an_empty_count(tmp_path, content):
    (tmp_path / "page.html").write_bytes(content)
    result = run(tmp_path / "page.html")
    assert result.exit_code == 2
    assert "page.html has no posts that can be read" in result.stderr


@pytest.fixture
def board(tmp_path):
    """A 6,000-post thread on loopback, in which three votes hammer Di at posts 4,011 to 4,013."""
    board = PhpbbBoard(tmp_path)
    host, *players = (board.members[board.add_user(n).id] for n in ("Host", "Ada", "Bo", "Cy"))
    topic = board.topics[1] = Topic(1, 2, "A long game")
    for number in range(1, 6001):
        if 4011 <= number <= 4013:
            board.append_post(topic, players[number - 4011], "<b>Vote: Di</b>")
        else:
            board.append_post(topic, host if number == 1 else players[0], "Thinking.")
    yield board
    board.close()


def test_a_live_thread_is_read_only_between_the_bounds(board):
    found = count(f"{board.url}/viewtopic.php?t=1", FIVE, "--from=4001", "--to=4030")
    assert (found["posts"], found["majority"], found["majority_post"]) == (30, "Di", 4013)
    assert len(board.requests) == 3


def test_a_thread_that_cannot_be_reached_is_named(board):
    for path, message in [("viewtopic.php?t=2", "cannot read"), ("index.php", "not the address")]:
        result = run(f"{board.url}/{path}")
        assert result.exit_code == 2
        assert message in result.stderr


def test_a_live_discourse_topic_finds_its_host_from_a_later_post(tmp_path):
    with closing(DiscourseBoard(tmp_path)) as board:
        for name in ("Host", "Ada", "Bo", "Cy"):
            board.add_user(name)
        topic = board.site.add_topic(board.site.named("Host"), "A game of three")
        day_two = [
            ("Host", "[alive]\n@Ada\n@Bo\n@Cy\n[/alive]"),
            ("Ada", "**Vote: Cy**"),
            ("Cy", "> **Vote: Cy**\n\n[v]Ada[/v]"),
            ("Bo", "/vote @Cy because of that"),
        ]
        for name, raw in [("Host", "Welcome"), *[("Bo", "[v]Ada[/v]")] * 59, *day_two]:
            board.write(topic.id, name, raw)
        found = count(f"{board.url}/t/a-game/{topic.id}", "--from=61")
    assert found["votes"] == {"Ada": "Cy", "Cy": "Ada", "Bo": "Cy"}
    assert (found["posts"], found["players_from"], found["majority"]) == (4, "host", "Cy")


def test_a_hosts_block_in_a_post_past_the_limits_is_reported(save):
    page = save(("Host", block("alive", "Ada", "Bo") + vote("Bo") * 201), ("Ada", "Hello"))
    assert [(each["number"], each["reason"]) for each in count(page)["unclear"]] == [
        (1, "too_large")
    ]
