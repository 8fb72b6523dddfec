"""`forumhost export`, and that people's words stay text in it and on every page."""

import csv
import json

import pytest
from lxml import html

from forumhost.store.rows import PostRow, VoteRow
from forumhost.text import Bold
from tests.cli.desk import forumhost
from tests.console.visitor import GAME, Visitor

TAG, FORMULA, BBCODE = '<x-bad a="1">Eve', "=SUM(A1;B1)", "[u]Zed"


def export(venue, *more, game="spring"):
    folder = venue.path.parent / "out"
    return forumhost("export", game, "-c", venue.path, "-o", folder, *more), folder


def sheet(folder):
    with (folder / "spring-votes.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_finished_game_is_written_three_ways(game):
    game.vote("Elm", "Fern")
    for _ in range(2):
        game.pm("Host", "/rollback day 1 confirm")
    game.pm("Alder", "a private word")
    for voter in ("Cedar", "Dahlia", "Elm", "Fern"):
        game.vote(voter, "Alder")
    game.pm("Host", "/modkill Birch")

    result, folder = export(game.venue)

    assert result.exit_code == 0, result.output
    whole = json.loads((folder / "spring.json").read_bytes())
    assert whole["outcome"]["teams"] == ["town"]
    assert whole["seats"][0] == {
        "name": "Alder",
        "accounts": ["Alder"],
        "replaced": [],
        "role": "goon",
        "team": "mafia",
        "alive": False,
        "died": "day 1",
        "won": False,
    }
    authors = [post["author"] for post in whole["posts"] if post["author"] != "Bot"]
    assert authors == ["Elm", "Cedar", "Dahlia", "Elm", "Fern"]
    assert [(row["voter"], row["target"], row["undone"]) for row in sheet(folder)] == [
        ("Elm", "Fern", "True"),
        *((voter, "Alder", "False") for voter in ("Cedar", "Dahlia", "Elm", "Fern")),
    ]
    page = html.fromstring((folder / "spring.html").read_bytes())
    assert "mafia roleblocker" in page.text_content() and page.xpath("//svg//path")
    assert page.xpath("//script | //@src | //link[not(starts-with(@href, 'data:'))]") == []
    assert not any("a private word" in file.read_text("utf-8") for file in folder.iterdir())


def test_mistakes_are_named_and_nothing_is_overwritten(game):
    venue = game.venue
    result, folder = export(venue)
    assert (result.exit_code, "not over yet" in result.output, folder.exists()) == (2, True, False)
    assert "did you mean 'spring'" in export(venue, game="sprng")[0].output

    game.pm("Host", "/declare draw")
    folder.mkdir()
    (folder / "spring.html").write_text("mine")
    assert "--force" in export(venue)[0].output
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]
    assert export(venue, "--force")[0].exit_code == 0


@pytest.fixture
def unruly(venue):
    game = venue.open(players=[TAG, FORMULA, BBCODE, "Ada", "Ada2"], title=TAG, hosts=["Host"])
    game.pm("Host", f"/setvote {FORMULA} {TAG}")
    game.vote(TAG, FORMULA)
    game.vote(BBCODE, TAG)
    game.post(TAG, Bold("Vote: <x-bad>q"), "<x-bad> [b]hi[/b]")
    # As a forum's own HTML and links would be stored.
    raw = "<x-bad onclick='a()'>raw</x-bad>"
    post = game.store.first(PostRow, "where author = ? order by id", TAG)
    game.store.update(post, html=raw, url="javascript:a()")
    game.store.update(game.store.first(VoteRow, "where number order by id"), url="javascript:a()")
    return game


def assert_inert(source):
    tree = html.fromstring(source)
    assert tree.xpath("//x-bad | //u | //@onclick | //@a | //a[starts-with(@href, 'java')]") == []
    assert TAG in tree.text_content()


def test_names_and_posts_stay_text_on_every_page(unruly):
    host = Visitor(unruly.venue, quote_posts=True).log_in("Host")
    assert_inert(host.command("say", TAG).source)
    assert unruly.bot_posts()[-1].endswith(TAG)
    for tab in ("", "/seats?roles", "/seats/0", "/secrets", "/commands", "/outbox?private"):
        assert_inert(host.get(GAME + tab).source)
    for page in (host.get("/"), *map(host.watch, ("", "?post=4", "/players", "/players/0"))):
        assert_inert(page.source)
    assert "<x-bad> [b]hi[/b]" in host.watch("/players/0").text


def test_names_stay_text_in_an_export(unruly):
    unruly.pm("Host", "/declare draw")
    _, folder = export(unruly.venue)
    assert_inert((folder / "spring.html").read_bytes())
    assert [(row["voter"], row["target"]) for row in sheet(folder)][:2] == [
        (f"'{FORMULA}", TAG),
        (TAG, f"'{FORMULA}"),
    ]
    assert json.loads((folder / "spring.json").read_bytes())["seats"][1]["name"] == FORMULA
