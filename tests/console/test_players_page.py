"""The public record: past counts, the chart, and that no secret shows."""

import copy
from random import Random

import pytest

from forumhost import plugins
from forumhost.console import counts, players
from forumhost.console.record import Record
from forumhost.demo.stage import NAMES
from forumhost.engine import steps
from forumhost.store.rows import Letter, PostRow
from forumhost.text import Bold
from tests.console.visitor import GAME, Visitor


def vote(game, voter, target):
    game.wait(60)
    game.vote(voter, target)
    return game.game.state.last_post


def hammer(game, target):
    for seat in game.game.shown_living:
        if game.game.phase.kind == "day":
            last = vote(game, seat.name, target)
    return last


def test_a_day_1_post_is_counted_with_day_1s_players_on_day_3(game, stranger):
    first, second = vote(game, "Gorse", "Fern"), vote(game, "Fern", "Alder")
    last = hammer(game, "Gorse")
    game.reach_deadline()
    hammer(game, "Birch")
    game.pm("Host", "/replace Dahlia with " + game.actors["Newt"].user.name)
    game.reach_deadline()
    assert game.game.phase.title == "Day 3"

    page = stranger.watch(f"?post={first}")
    assert page.wagons == {"Fern": ["Gorse"]}
    assert "Not voting (6): Alder, Birch, Cedar, Dahlia, Elm, Fern" in page.text
    assert "With 7 voting, a majority is 4" in page.text
    assert stranger.watch(f"?post={second}").wagons == {"Fern": ["Gorse"], "Alder": ["Fern"]}
    page = stranger.watch(f"?post={last}")
    assert page.wagons["Gorse"] == ["Alder", "Birch", "Cedar", "Dahlia"]
    assert "With 7 voting" in page.text
    assert "With 5 voting, a majority is 3" in stranger.watch().text


def test_a_death_a_revival_and_a_substitute_count_from_when_they_happen(game, stranger):
    numbers = [vote(game, "Elm", "Fern")]
    newt = game.actors["Newt"].user.name
    for command in ("/modkill Elm", "/modkill Gorse", "/revive Elm", f"/replace Fern with {newt}"):
        game.wait(60)
        game.pm("Host", command)
        numbers.append(vote(game, "Alder", "Birch"))
    game.reach_deadline()

    pages = [stranger.watch(f"?post={number}") for number in numbers]
    assert [page.texts("//*[contains(@class, 'threshold')]") for page in pages] == [
        [f"With {voting} voting, a majority is {needed}."]
        for voting, needed in ((7, 4), (6, 4), (5, 3), (6, 4), (6, 4))
    ]
    assert [page.wagons for page in pages[:2]] == [{"Fern": ["Elm"]}, {"Birch": ["Alder"]}]
    assert "Dahlia, Elm, Fern" in pages[3].text and "Dahlia, Elm, Newt" in pages[4].text


def test_numbers_that_start_again_in_a_sequel_thread(game, stranger):
    first, second = vote(game, "Alder", "Elm"), vote(game, "Birch", "Elm")
    for table in ("posts", "votes"):
        game.store.sqlite.execute(
            f"update {table} set number = ? where number = ?", (first, second)
        )

    later, earlier = stranger.watch().tree.xpath("//td[@class='end']/a/@href")
    assert stranger.get(earlier).wagons == {"Elm": ["Alder"]}
    assert stranger.get(later).wagons == {"Elm": ["Alder", "Birch"]}


def test_a_rollback_keeps_the_undone_day_apart(game, stranger):
    undone = vote(game, "Alder", "Elm")
    for _ in range(2):
        game.pm("Host", "/rollback day 1 confirm")
    vote(game, "Birch", "Fern")

    assert stranger.watch().texts("//*[@class='chips']/a") == ["Day 1 (undone)", "Day 1"]
    assert stranger.watch().wagons == {"Fern": ["Birch"]}
    assert len(stranger.watch().texts("//table[@class='history']/tbody/tr")) == 1
    assert stranger.watch(f"?post={undone}").wagons == {"Elm": ["Alder"]}


def test_the_chart_and_the_history_follow_each_vote(game, stranger):
    moves = (("Alder", "Elm"), ("Birch", "Elm"), ("Alder", "Fern"))
    numbers = [vote(game, *move) for move in moves]
    record = Record(game.store, game.row)
    chart = players.day_of(record, record.days[0]).chart

    def height(y):
        return min(chart.levels, key=lambda votes: abs(chart.levels[votes] - y))

    lines = {line.target: [height(dot.y) for dot in line.dots] for line in chart.lines}
    assert (lines, chart.needed) == ({"Elm": [1, 2, 1], "Fern": [1]}, 4)
    links = stranger.watch().tree.xpath("//td[@class='number']/a/@href")
    assert links == [f"/t/1#p{number}" for number in reversed(numbers)]


def test_nominations_are_counted_by_raised_hands_and_a_vote_by_pm_stays_secret(venue):
    game = venue.open(voting="nominations")
    stranger = Visitor(venue)
    game.reach_deadline()
    game.post("Alder", "/nominate Birch")
    game.post("Cedar", "/vote Birch yes")
    early, before = game.game.state.last_post, stranger.watch().texts("//*[@id='day']")
    game.pm("Alder", "/vote Birch yes")
    assert stranger.watch().texts("//*[@id='day']") == before
    game.post("Dahlia", "/vote Birch no")
    game.post("Elm", "/vote Birch yes")

    page = stranger.watch(f"?post={early}")
    assert page.wagons == {"Birch": ["Cedar"]}
    assert "With 5 alive, an execution takes 3" in page.text
    late = stranger.watch(f"?post={game.game.state.last_post}")
    assert late.wagons == {"Birch": ["Cedar", "Elm", "Alder"]}


def test_an_adopted_games_first_day_has_its_counts(venue):
    thread = venue.new_thread()
    for voter, target in (("Alder", "Birch"), ("Alder", "Cedar")):
        venue.clock.sleep(60)
        venue.cast[voter].post(thread.place, Bold(f"Vote: {target}"))
    venue.open(thread=thread.url, adopt={"phase": "day 2", "from_post": 1}, start=False)
    stranger = Visitor(venue)
    assert stranger.watch("?post=2").wagons == {"Birch": ["Alder"]}
    assert stranger.watch().wagons == {"Cedar": ["Alder"]}


def test_no_death_shows_before_the_thread_has_it(game, stranger):
    game.reach_deadline()
    game.pm("Alder", "/kill Fern tonight")
    game.reach_deadline()
    dawn = game.store.first(Letter, "where kind = 'announcement' order by id desc")
    assert "Fern died" in stranger.watch("/players").text

    game.store.update(dawn, state="waiting")

    for rest in ("", "/players", "/players/5", "?post=999"):
        text = stranger.watch(rest).text
        assert "7 of 7 alive" in text and "died" not in text and "Day 2" not in text


def test_a_posts_words_are_kept_from_players_until_the_game_is_over(game, host):
    game.post("Alder", "oops, wrong tab")  # which its author may delete, after it has been read
    page = host.watch("/players/0")
    assert "1 post" in page.text and "wrong tab" not in page.source
    assert "wrong tab" in host.get(f"{GAME}/seats/0").text
    assert "wrong tab" in Visitor(game.venue, quote_posts=True).watch("/players/0").text
    host.command("declare draw")
    assert "wrong tab" in host.watch("/players/0").text


def test_a_seats_posts_come_in_pages_and_include_its_former_player(game, stranger, monkeypatch):
    monkeypatch.setattr(players, "POSTS_A_PAGE", 2)
    first = vote(game, "Alder", "Elm")
    game.pm("Host", "/replace Alder with " + game.actors["Newt"].user.name)
    second, third = vote(game, "Newt", "Fern"), vote(game, "Newt", "Gorse")
    shown = [stranger.watch(f"/players/0?page={n}").texts("//article//strong") for n in (1, 99)]
    assert shown == [[f"#{first}", f"#{second}"], [f"#{third}"]]


def test_wrong_addresses(game, stranger):
    game.venue.open("autumn")
    autumns_key = players.path(game.store, "autumn").rpartition("/")[2]
    for path in (f"/watch/spring/{autumns_key}", "/watch/spring/é", "/watch/none/x"):
        assert stranger.get(path).status == 404
    asked = ("/players/7", "?post=x", "?post=" + "9" * 30, "?post=0", "?day=99&page=-1")
    assert [stranger.watch(rest).status for rest in asked] == [404, 400, 400, 200, 200]


def shown(visitor, game):
    latest = game.store.first(PostRow, "order by id desc").number
    asked = ("", "/players", "/players/1", f"?post={latest}")
    pages = [visitor.watch(rest) for rest in asked]
    assert {page.status for page in pages} == {200}
    return [page.source for page in pages]


def twins_differ(visitor, game, rng):
    """Changes the secrets in the stored state and the latest snapshot. None if there are none."""
    real, changed = shown(visitor, game), False
    rows = [game.row, game.store.snapshots(game.name)[-1]]
    saved = [row.state for row in rows]
    for row in rows:
        twin = steps.load_game(row.state)
        changed |= twin.variant.twins(twin, twin.seats[1], copy.copy(rng))
        twin.state.orders, twin.state.passed, twin.state.journal = [], [], []
        for seat in twin.seats:
            seat.history, seat.confirmed = [], not seat.confirmed
        game.store.update(row, state=twin.save())
    other = shown(visitor, game)
    for row, state in zip(rows, saved, strict=True):
        game.store.update(row, state=state)
    return real != other if changed else None


def in_play(venue, name):
    """Yields at each of a bot game's first phases, when the bots have half done."""
    variant = plugins.variant(name)
    game = venue.open(
        variant=name, players=NAMES[: variant.default_players(variant.options())], reminders=[]
    )
    while len(game.game.state.phases_begun) < 4 and not game.game.state.outcome:
        serial, state = game.game.state.timer.serial, game.game
        if rule := counts.live(state) and state.variant.voting(state):
            for _, move in zip(range(2), rule.bot_moves(state, game.rng, "decisive"), strict=False):
                game.post(move.seat.name, move.text)
        if state.state.phases_begun:
            yield game
        if game.game.state.timer.serial == serial:
            game.take_turn()


@pytest.mark.parametrize("name", plugins.variant_names())
def test_twin_states_give_the_same_players_page(venue, name):
    verdicts = [twins_differ(Visitor(venue), game, Random(1)) for game in in_play(venue, name)]
    assert False in verdicts and True not in verdicts
    host = Visitor(venue).log_in("Host")
    for tab in ("", "/seats?roles", "/secrets", "/commands", "/outbox"):
        assert host.get(GAME + tab).status == 200


@pytest.mark.parametrize("name", plugins.variant_names())
def test_a_count_rebuilt_from_the_record_is_the_engines_own(venue, name):
    compared = 0
    for game in in_play(venue, name):
        record, live = Record(game.store, game.row), counts.live(game.game)
        if live and live.wagons:
            assert record.replay(record.chapters[-1]).count() == live
            compared += 1
    assert compared or game.game.options.voting == "nominations"


def test_a_planted_leak_is_caught(game, stranger, monkeypatch):
    def leaky(state):
        return counts.Count(idle=[seat.role for seat in state.seats])

    monkeypatch.setattr(counts, "live", leaky)
    assert twins_differ(stranger, game, Random(1))
