import pytest

from forumhost.play import Table
from tests.engine.oddity import ODDITY

PLAYERS = ["Ada", "Bo", "Alder", "Alder Finch", "Salt & Vinegar", "Annabel", "Annika"]


TWO_GOONS = dict.fromkeys(["Ada", "Cy", "Eve"], "town vanilla") | dict.fromkeys(
    ["Bo", "Di"], "mafia goon"
)


@pytest.fixture
def night():
    return Table(ODDITY, PLAYERS, start="night 1")


def standing(table):
    return [order.text for order in table.game.state.orders]


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("/ask Bo", "/ask Bo"),
        ("Hi\nask Bo", "/ask Bo"),
        ("/ASK: @bo.", "/ask Bo"),
        ("`/ask Bo`", "/ask Bo"),
        ("**/ask Bo** because he lied", "/ask Bo"),
        ("/ask Alder", "/ask Alder"),
        ("/ask alder finch tonight", "/ask Alder Finch"),
        ("/swap Salt & Vinegar Alder Finch", "/swap Salt & Vinegar Alder Finch"),
        ("/swap Alder, Bo", "/swap Alder Bo"),
        ("/swap Bo and Alder", "/swap Bo Alder"),
    ],
)
def test_an_order_gets_a_receipt_that_repeats_it(night, typed, understood):
    assert night.pm("Ada", typed).text("Ada") == f"Understood: {understood}"
    assert standing(night) == [understood]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("/ask Ann", "Annabel, Annika"),
        ("/ask Alder Fnch", "Alder Finch"),
        ("/ask Anabel", "not sure"),
        ("/ask Zed", "no name that I know"),
        ("/ask Ada", "Not yourself"),
        ("/ask", "/ask PLAYER"),
        ("/ask Bo or Alder", "in doubt"),
        ("/pray stars", "sun, moon"),
        ("/kill Bo", "no /kill"),
        ("ask Bo?", "no order"),
        ("pass the salt", "no order"),
        ("> /ask Alder", "no order"),
    ],
)
def test_a_bad_order_is_refused_with_its_reason_and_the_earlier_one_stands(night, typed, why):
    night.pm("Ada", "/ask Bo")
    told = night.pm("Ada", typed)
    assert why in told.text("Ada")
    assert not told.to("thread")
    assert standing(night) == ["/ask Bo"]


def test_the_last_valid_order_for_an_ability_wins(night):
    night.pm("Ada", "/ask Bo\n/pray sun")
    night.pm("Ada", "/ask Alder")
    assert standing(night) == ["/ask Alder", "/pray sun"]


def test_cancel_withdraws_one_order_and_pass_all(night):
    night.pm("Ada", "/ask Bo\n/pray sun\n/vanish")
    night.pm("Ada", "/cancel ask")
    assert standing(night) == ["/pray sun", "/vanish"]
    assert "order.cancel_which" in night.pm("Ada", "/cancel pary").keys("Ada")
    assert "order.passed" in night.pm("Ada", "/pass for tonight").keys("Ada")
    assert standing(night) == []


def test_role_shows_the_card_and_the_standing_orders(night):
    night.pm("Ada", "/ask Bo")
    reply = night.pm("Ada", "/role please").text("Ada")
    assert "You are plain." in reply and "/ask Bo" in reply


def test_help_is_private_even_when_asked_in_the_thread(night):
    told = night.post("Ada", "/help")
    assert "/pray sun|moon" in told.text("Ada") and not told.to("thread")


def test_an_order_posted_in_the_thread_is_not_taken(night):
    assert "command.by_pm" in night.post("Ada", "/ask Bo").keys("Ada")
    assert standing(night) == []


def test_in_a_chat_an_order_needs_its_slash_and_talk_is_relayed(night):
    night.game.open_chat("pair", "Pair", [night.seat("Ada"), night.seat("Bo")])
    told = night.pm("Ada", "ask Bo or Alder", chat="pair")
    assert standing(night) == []
    assert "ask Bo or Alder" in told.text("Bo") and not told.to("Alder")
    told = night.pm("Ada", "/ask Alder", chat="pair")
    assert standing(night) == ["/ask Alder"] and not told.to("Bo")
    assert "first line\n> ask Bo" in night.pm("Ada", "/chat first line\nask Bo").text("Bo")
    assert standing(night) == ["/ask Alder"]


def test_a_night_runs_its_length_unless_set_to_end_early():
    for early, phase in ((False, "night 1"), (True, "day 2")):
        table = Table(ODDITY, 3, start="night 1", options={"early_dawn": early})
        for name in table.alive:
            table.pm(name, "/pass")
        assert table.phase == phase


def test_a_message_with_too_many_commands_runs_none(night):
    assert "command.too_many" in night.pm("Ada", "/ask Bo\n" * 31).keys("Ada")
    assert standing(night) == []


@pytest.mark.parametrize(
    "order", ["/kill Ada and Cy", "/kill Ada, no wait, Cy", "/kill Ada Cy", "/kill Ada's neighbour"]
)
def test_an_order_that_names_a_second_player_is_refused(order):
    table = Table("mafia", TWO_GOONS, start="night 1")
    assert "command.refused" in table.pm("Bo", order).keys("Bo") and not table.game.state.orders


@pytest.mark.parametrize("carrier", ["by Di", "(by Di)", "by: Di", "please, by Di"])
def test_the_carrier_of_a_kill_is_read_however_it_is_set_off(carrier):
    table = Table("mafia", TWO_GOONS, start="night 1")
    assert "/kill Ada by Di" in table.pm("Bo", f"/kill Ada {carrier}").text("Bo")


def test_a_second_thought_stops_a_command_that_kills_at_once():
    table = Table("mafia", TWO_GOONS | {"Ada": "town day vigilante"}, start="day 1")
    assert "command.refused" in table.pm("Ada", "/shoot Cy, no wait, Bo").keys("Ada")
    assert table.dead == []
