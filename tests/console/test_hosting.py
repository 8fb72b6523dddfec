"""What the hosts' pages show, and what their forms do."""

from forumhost.engine import host_commands
from forumhost.store.rows import Letter
from tests.console.visitor import GAME, Visitor


def test_the_live_count(game, host):
    for voter, target in (("Alder", "Elm"), ("Cedar", "Fern"), ("Birch", "Elm")):
        game.vote(voter, target)
    page = host.get(GAME)
    assert page.wagons == {"Elm": ["Alder", "Birch"], "Fern": ["Cedar"]}
    assert "Not voting (4): Dahlia, Elm, Fern, Gorse" in page.text
    assert "With 7 voting, a majority is 4" in page.text


def test_roles_and_orders_are_hidden_until_asked_for(game, host):
    host.command("status")
    host.command("end")
    game.pm("Cedar", "/jail Elm tonight")

    for path in ("/", *(GAME + tab for tab in ("", "/seats", "/commands", "/outbox"))):
        source = host.get(path).source.lower()
        assert not any(word in source for word in ("goon", "/jail", "not confirmed")), path
    assert "Cedar town jailkeeper" in host.get(f"{GAME}/seats?roles").text
    orders = host.get(f"{GAME}/secrets").texts("//table[@class='orders']//td")
    assert orders[:4] == ["2 missing", "Alder, Birch", "Cedar", "/jail Elm"]


def test_each_command_that_the_engine_offers_has_a_form(game, host):
    offered = {command.name for command in host_commands.available(game.game)} - {"help"}
    buttons = host.get(f"{GAME}/commands").texts("//details//button")
    assert {"rollback", "prod", "setvote"} <= offered
    assert sorted(buttons) == sorted(f"Send /{name}" for name in offered)


def test_forms_of_every_shape_reach_the_engine(game, host):
    deadline, _ = game.deadline, game.actors["Newt"]
    assert host.command("extend", "2h").reply == "Understood: /extend 2h"
    assert game.deadline == deadline + 2 * 3600

    host.command("setvote", "Alder", "Elm")
    host.command("replace", "Elm", "Newt")
    host.command("say", "Two\r\nlines")
    assert host.get(GAME).wagons == {"Newt": ["Alder"]}
    assert game.bot_posts()[-1].endswith("Two\nlines")

    assert "Nothing has changed yet" in host.command("rollback", "day 1").reply
    host.command("rollback", "day 1", "confirm")
    assert host.get(GAME).wagons == {}

    host.command("winners", ["Cedar", "Fern"])
    assert game.game.state.outcome.winners == [2, 5]
    assert "takes no more commands" in host.get(f"{GAME}/commands").text


def test_a_refusal_is_shown_in_the_engines_words(host):
    assert "/extend was not accepted" in host.command("extend", "a while").reply


def test_commands_that_wait_together_each_get_their_own_reply(host):
    for length in ("1h", "soon", "3h"):
        page = host.command("extend", length, settle=False)
    assert page.text.count("Waiting for its turn") == 3
    host.venue.settle()
    host.venue.settle()

    links = host.get(f"{GAME}/commands").tree.xpath("//*[@id='recent']//@href")
    third, second, first = (host.get(f"{GAME}/commands{link}").reply for link in links)
    assert (first, third) == ("Understood: /extend 1h", "Understood: /extend 3h")
    assert "not accepted" in second


def test_a_waiting_command_can_be_withdrawn(game, host):
    form = host.command("modkill", "Elm", settle=False).form("Withdraw")
    page = host.submit(form, input=form.xpath(".//button/@value")[0])
    assert (page.reply, game.dead) == ("Withdrawn.", [])


def test_a_form_sent_twice_runs_once(game, host):
    deadline, form = game.deadline, host.get(f"{GAME}/commands").form("Send /extend")
    for _ in range(2):
        host.submit(form, part0="1h")
    assert game.deadline == deadline + 3600
    host.command("extend", "1h")
    assert game.deadline == deadline + 7200


def test_a_page_from_the_day_cannot_end_the_night(game, host):
    page = host.get(f"{GAME}/commands")
    game.reach_deadline()

    refusal = host.submit(page.form("End now"))

    assert refusal.status == 409 and "moved on to Night 1" in refusal.text
    assert game.game.phase.title == "Night 1"
    assert "A long speech" in host.submit(page.form("Send /say"), part0="A long speech").text


def test_text_in_a_form_is_never_run_as_a_command(game, host):
    assert host.command("say", "They wrote:\n /modkill Elm").status == 409
    assert game.dead == []


def test_a_note_that_would_reach_the_wrong_player_is_refused(venue):
    game = venue.open(players=["Ada", "Ada May", "Bo"])
    page = Visitor(venue).log_in("Host").command("tell", "Ada", "May I say, you are the cop")
    assert "you are the cop" not in "".join(game.pms("Ada May"))
    assert "naming Ada May" in page.text


def test_an_unclear_vote_is_settled_with_a_click(venue):
    game = venue.open(players=["Ada", "Sam One", "Sam Two", "Bo", "Cy"])
    host = Visitor(venue).log_in("Host")
    game.vote("Ada", "Sam")
    game.vote("Bo", "Sam")
    assert "2 unclear votes" in host.get("/").text

    host.submit(host.get(GAME).tree.xpath("//form[button='Clear their vote']")[1])
    page = host.submit(host.get(GAME).form("Count for Sam Two"))

    assert page.wagons == {"Sam Two": ["Ada"]}
    assert "was not counted" not in page.text


def test_the_outbox_shows_trouble_and_hides_private_mail_until_asked(game, host):
    role_pm = game.store.first(Letter, "where kind = 'role' order by id")
    game.store.update(role_pm, state="failed", note="the inbox is full")
    game.store.update(game.store.account("main"), trouble="the forum answers 502")

    assert "1 not delivered" in host.get("/").text
    page = host.get(f"{GAME}/outbox")
    assert "the inbox is full" in page.text and "the forum answers 502" in page.text
    assert "goon" not in page.source
    assert "goon" in host.get(f"{GAME}/outbox?private").source


def test_a_game_held_by_a_fault_is_resumed_from_its_page(game, host):
    game.store.update(game.row, fault="KeyError: 7")
    game.venue.restart()
    page = host.get(GAME)
    assert "KeyError: 7" in page.text

    assert "held by a fault" not in host.submit(page.form("Try again")).text
    assert host.command("extend", "1h").reply == "Understood: /extend 1h"


def test_a_game_that_cannot_be_loaded_spoils_no_other_page(game, host):
    game.venue.open("autumn")
    game.store.update(game.row, state=b'{"version": 99}')
    assert host.get("/").texts("//*[@class='tile']//h2") == ["Day 1", "Cannot be loaded"]
    assert (host.get(GAME).status, host.watch().status) == (503, 503)


def test_a_game_that_is_taking_sign_ups(venue):
    game = venue.open(variant="mafia", players=[], signups=9, start=False)
    host = Visitor(venue).log_in("Host")
    assert "Nobody has signed up" in host.get(GAME).text
    game.post("Ada", "/in for this one")
    for tab in ("", "/seats?roles", "/seats/0"):
        assert "Ada" in host.get(GAME + tab).text
    assert {host.get(GAME + tab).status for tab in ("/secrets", "/outbox")} == {200}
    host.command("call off")
    assert "Game over" in host.watch().text
