"""Each PM reaches its game, or its sender is told that it did not."""

from tests.daemon.venue import CARDS, CAST, TOWN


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


def test_a_game_that_is_out_of_the_config_still_counts_as_its_players_own(venue):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    table = venue.games.pop("spring")
    venue.edit("autumn")
    venue.cast["Alder"].pm("A quick word", "/pass for today")
    venue.cast["Birch"].pm("A quick word", "/game spring", "/pass for today")
    autumn.settle()
    venue.games["spring"] = table
    venue.edit()
    assert (spring.game.state.passed, autumn.game.state.passed) == ([1], [])
    assert "/game spring" in "".join(spring.pms("Alder"))


def test_an_order_in_the_role_pm_needs_no_slash(over_http):
    game = over_http.open(variant="mafia", cast=TOWN, reminders=[])
    game.pm("Host", "/start the day")
    game.pm("Host", "/end the day")
    game.pm("Alder", "investigate Birch")
    assert [order.targets for order in game.game.state.orders] == [[1]]


def test_an_order_on_the_line_that_names_the_game_is_run(venue):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    venue.cast["Alder"].pm("A quick word", "/game autumn /pass for today")
    spring.settle()
    assert (spring.game.state.passed, autumn.game.state.passed) == ([], [0])


def test_a_pm_that_names_two_games_is_run_in_neither(venue):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    venue.cast["Alder"].pm("Both", "/game spring", "/role please", "/game autumn", "/pass today")
    spring.settle()
    assert spring.game.state.passed == autumn.game.state.passed == []
    assert "nothing was done" in spring.pms("Alder")[-1]


def test_a_backup_s_pm_reaches_the_game_that_they_wait_for(venue):
    game = venue.open()
    game.post("Sage", "/backup, if you need one")
    assert game.game.state.crowd.backups
    venue.cast["Sage"].pm("Sorry", "/out, I have no time")
    game.settle()
    assert game.game.state.crowd.backups == []


def test_an_order_in_a_finished_game_s_chat_is_answered_and_talk_there_is_not(venue):
    spring = venue.open("spring", setup=CARDS, cast=CAST)
    spring.pm("Host", "/declare draw")
    autumn = venue.open("autumn")
    heard = autumn.pms("Alder")
    venue.cast["Alder"].pm("[spring] Wolves chat", "Good game, all.")
    autumn.settle()
    assert autumn.pms("Alder") == heard
    venue.cast["Alder"].pm("[spring] Wolves chat", "/pass for today")
    autumn.settle()
    assert "/game autumn" in autumn.pms("Alder")[-1]


def test_an_order_sent_to_a_game_that_its_sender_has_left_is_answered(venue):
    spring, autumn = venue.open("spring"), venue.open("autumn")
    venue.cast["Sage"]
    spring.pm("Host", "/replace Alder with Sage")
    spring.pm("Alder", "pass for today")
    assert "/game autumn" in autumn.pms("Alder")[-1]


def test_a_refusal_is_not_replaced_by_the_receipt_for_the_next_command(venue):
    game = venue.open()
    game.actors["Host"].pm(game.subject, "/tell Zebedee You were blocked.")
    game.pm("Host", "/tell Birch You saw nobody.")
    assert "Zebedee" in game.pms("Host")[-1] and "Birch" in game.pms("Host")[-1]


def test_a_word_to_the_host_from_one_who_hosts_elsewhere_swallows_no_order(venue):
    venue.open_lobby()
    venue.open("spring", hosts=["Alder"], players=["Host", "Birch", "Cedar"], start=False)
    autumn = venue.open("autumn")
    autumn.pm("Alder", "/host, is a pass final?", "/pass for today")
    assert autumn.game.state.passed == [0]
