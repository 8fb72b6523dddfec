"""Opening, adopting and changing games, several at a time."""

from forumhost.daemon import upkeep
from forumhost.forum import Refused
from forumhost.variants.manual.rules import Manual
from tests.daemon.venue import FIVE


def test_a_substitute_is_looked_up_on_the_forum(over_http):
    game = over_http.open()
    game.pm("Host", "/replace Alder with Nobody")
    assert "no member named" in game.pms("Host")[-1]
    over_http.cast["Sage"]
    game.pm("Host", "/replace Alder with sage")
    game.vote("Sage", "Elm")
    assert game.game.seats[0].name == "Sage" and len(game.game.state.ballot.votes) == 1


def test_commands_from_before_the_game_and_in_the_bot_s_own_posts_never_run(venue):
    thread = venue.new_thread()
    venue.cast["Host"].post(thread.place, "/start the game")
    venue.clock.sleep(60)
    game = venue.open(thread=thread.url, start=False)
    game.pm("Host", "/say /start the game")
    assert str(game.game.phase) == "pregame"


def test_counts_only_adopts_day_3_of_a_6000_post_thread_reading_only_day_3(make_venue):
    venue = make_venue("discourse")
    thread = venue.new_thread()
    for name in (*FIVE, "Sage"):
        venue.cast[name]
    topic, site = venue.board.topic(thread.place), venue.board.site
    today = ["**Vote: Birch**", "**Vote: Sage**", "**Vote: Ceder**", "/count"]
    for number in range(2, 6001):
        text = today[number % 4] if number > 5900 else "**Vote: Dahlia**"
        site.add_post(topic, site.named(FIVE[number % 4]), text)
    venue.clock.sleep(60)
    venue.board.requests.clear()

    game = venue.open(
        thread=thread.url,
        start=False,
        counts_only=True,
        dead=["Elm"],
        replaced={"Sage": "Birch"},
        adopt={"phase": "day 3", "from_post": 5901},
    )

    assert venue.store.scalar("select min(number) from posts") == 5901
    assert len([request for request in venue.board.requests if request.startswith("GET /t/")]) < 15
    [preview] = game.pms("Host")
    assert "Birch (2): Birch, Alder" in preview and "Cedar (1): Cedar" in preview
    assert "With 4 voting" in preview
    assert topic.posts[-1].number == 6000 and not any(game.pms(name) for name in FIVE)


def test_one_game_s_fault_holds_that_game_alone_and_loses_nothing(venue, monkeypatch):
    def break_on_a_word(self, game, seat, said):
        assert "gremlin" not in said.body.lines

    monkeypatch.setattr(Manual, "on_post", break_on_a_word)
    spring, autumn = venue.open("spring"), venue.open("autumn")
    spring.post("Alder", "gremlin")
    for game in (spring, autumn):
        game.vote("Birch", "Elm")
    assert any("held by a fault" in pm for pm in spring.pms("Host"))
    assert [len(game.game.state.ballot.votes) for game in (spring, autumn)] == [0, 1]
    spring.pm("Host", "/resume the game")
    assert spring.row.fault
    spring.pm("Host", "/resume skipping it")
    assert not spring.row.fault and len(spring.game.state.ballot.votes) == 1


def test_a_state_of_an_unknown_version_holds_only_its_game_and_is_left_as_it_is(venue):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    future = spring.row.state.replace(b'"version":1', b'"version":99', 1)
    venue.store.update(spring.row, state=future)
    venue.restart()
    spring.vote("Birch", "Elm")
    autumn.vote("Birch", "Elm")
    assert "99" in spring.row.fault and spring.row.state == future
    assert len(autumn.game.state.ballot.votes) == 1


def test_safe_changes_to_the_config_apply_in_play_and_others_are_refused_by_name(venue):
    game = venue.open()
    venue.cast["Sage"]
    venue.edit(night="1h", hosts=["Host", "Sage"], tie="all")
    assert "'tie' cannot change" in str(venue.worker.mistakes["spring"])
    assert (game.game.options.night, game.game.options.tie) == ("1h", "nobody")
    game.pm("Sage", "/modkill Dahlia")
    assert game.dead == ["Dahlia"]


def test_a_hydra_s_heads_share_one_seat(venue):
    for head in ("Sage", "Rowan"):
        venue.cast[head]
    game = venue.open(
        players=["Alder", "Birch", "Cedar", "Twins"], hydras={"Twins": ["Sage", "Rowan"]}
    )
    game.vote("Sage", "Alder")
    game.vote("Rowan", "Birch")
    game.vote("Alder", "Rowan")
    assert [(vote.voter, vote.target) for vote in game.game.state.ballot.votes] == [(3, 1), (0, 3)]


def test_a_game_with_an_unknown_player_is_named_and_the_others_open(venue):
    venue.games["typo"] = {
        "variant": "manual",
        "category": "games",
        "hosts": ["Host"],
        "players": ["Alder", "Brich"],
    }
    game = venue.open()
    assert "games.typo: players: the forum has no member named 'Brich'" in str(
        venue.worker.mistakes["typo"]
    )
    assert game.deadline


def forbid_lookups(venue):
    def refuse(name):
        raise Refused("You are not authorised to view profiles.")

    venue.worker.forum.find_user = refuse


def test_a_lookup_that_the_forum_refuses_stops_only_the_command_that_needed_it(venue):
    game = venue.open()
    forbid_lookups(venue)
    game.pm("Host", "/replace Alder with Sage")
    game.vote("Birch", "Elm")
    assert len(game.game.state.ballot.votes) == 1
    assert "not authorised" in "".join(game.pms("Host"))


def test_a_lookup_that_the_forum_refuses_stops_only_the_edit_that_needed_it(venue):
    game = venue.open()
    forbid_lookups(venue)
    venue.edit(hosts=["Host", "Sage"])
    game.vote("Birch", "Elm")
    assert len(game.game.state.ballot.votes) == 1
    assert "not authorised" in str(venue.worker.mistakes["spring"])


def test_a_lookup_that_the_forum_refuses_stops_only_the_request_that_needed_it(venue):
    venue.open_lobby()
    keys = f'variant = "manual"\nthread = "{venue.new_thread().url}"\nsignups = 5'
    forbid_lookups(venue)
    assert "not authorised" in venue.request("Host", "/host spring, please", keys)


def test_a_fault_in_one_game_s_upkeep_holds_that_game_alone(venue, monkeypatch):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    tend = upkeep.tend
    monkeypatch.setattr(
        upkeep,
        "tend",
        lambda site, hosted: 1 / 0 if hosted.name == "spring" else tend(site, hosted),
    )
    autumn.vote("Birch", "Elm")
    autumn.settle()
    assert "ZeroDivisionError" in spring.row.fault and not autumn.row.fault
    assert "held by a fault" in spring.pms("Host")[-1]


def test_a_new_game_under_a_finished_one_s_name_is_refused_by_name(venue):
    game = venue.open()
    game.pm("Host", "/declare draw")
    venue.edit()
    assert not venue.worker.mistakes
    venue.edit(players=FIVE[:4])
    assert "is over" in str(venue.worker.mistakes["spring"])


def test_a_game_whose_forum_has_a_new_name_in_the_config_is_refused_by_name(venue):
    game = venue.open()
    venue.store.update(game.row, forum="old")
    venue.restart()
    game.settle()
    assert "[forums.old]" in str(venue.worker.mistakes["spring"])


def test_a_game_is_retired_only_once_its_last_post_is_kept(over_http):
    game = over_http.open()
    game.pm("Host", "/declare draw")
    assert game.row.retired and over_http.store.has_post("spring", game.posts()[-1].id)


def test_skipping_loses_no_message_when_a_deadline_is_at_fault(venue, monkeypatch):
    game = venue.open(night_talk=True)
    with monkeypatch.context() as broken:
        broken.setattr(Manual, "end", None)
        game.sleep_until(game.deadline + 60)
        game.pm("Alder", "/away 3 days")
        game.pm("Host", "/resume skipping it")
        assert game.row.fault
    game.pm("Host", "/resume the game")
    assert game.game.seats[0].activity.away_until
