"""Opening, adopting and changing games, several at a time."""

from forumhost.variants.manual.rules import Manual
from tests.daemon.venue import FIVE


def test_a_pm_that_fits_two_games_gets_a_question(over_http):
    spring, autumn = over_http.open("spring"), over_http.open("autumn")
    alder = over_http.cast["Alder"]
    alder.pm("A quick word", "/pass for today")
    spring.settle()
    assert "/game spring" in spring.pms("Alder")[-1] and "/game autumn" in spring.pms("Alder")[-1]
    assert spring.game.state.passed == autumn.game.state.passed == []
    alder.pm("A quick word", "/game autumn", "/pass for today")
    spring.settle()
    assert (spring.game.state.passed, autumn.game.state.passed) == ([], [0])


def test_a_pm_about_no_game_is_left_alone(venue):
    game = venue.open()
    discarded = []
    venue.worker.forum.discard = discarded.extend
    venue.cast["Stranger"].pm("Hello", "/help, are you a robot?")
    venue.cast["Alder"].pm("Hello", "Nice avatar.")
    game.settle()
    assert discarded == [] and game.pms("Stranger") == []
    game.pm("Alder", "/role please")
    assert len(discarded) == 1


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
    venue.games["spring"] |= {"night": "1h", "hosts": ["Host", "Sage"], "tie": "all"}
    venue.worker.reconfigure(venue.write_config().games_on("main"))
    game.settle()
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


def test_an_order_sent_as_a_reply_about_a_finished_game_is_not_dropped_in_silence(over_http):
    spring = over_http.open("spring")
    spring.pm("Host", "/declare draw")
    autumn = over_http.open("autumn")
    assert spring.row.retired
    spring.pm("Alder", "/pass for today")
    assert "/game autumn" in autumn.pms("Alder")[-1] and autumn.game.state.passed == []


def test_a_game_that_is_out_of_the_config_for_a_while_loses_no_pm(over_http):
    game = over_http.open()
    table = over_http.games.pop("spring")
    over_http.restart()
    over_http.cast["Alder"].pm("[spring] The spring game of Mafia", "/pass for today")
    over_http.clock.sleep(60)
    over_http.worker.step(poll=True)
    over_http.games["spring"] = table
    over_http.restart()
    game.settle()
    assert game.game.state.passed == [0]
