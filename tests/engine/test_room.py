"""The engine carries odd rules without knowing them."""

import pytest

from forumhost.play import Table
from tests.engine.oddity import ODDITY

CAST = {"Ada": "mayor", "Bo": "plain", "Cy": "plain", "Di": "plain", "Eve": "plain"}


@pytest.fixture
def night():
    return Table(ODDITY, CAST, start="night 1")


def test_one_player_gives_several_orders_and_a_target_need_not_be_a_seat(night):
    night.pm("Ada", "/pray moon\n/vanish")
    night.pm("Ada", "/pray sun")
    dawn = night.next()
    assert night.game.data.idols == {"sun": 1}
    assert "Ada died in the night" in dawn.text("thread")


def test_a_shown_death_looks_true_to_everyone(night):
    night.pm("Bo", "/vanish")
    night.next()
    night.next()
    assert "Bo" in night.alive
    assert "Bo is dead" in night.post("Cy", "**Vote: Bo**").text("Cy")
    assert "With 4 voting" in night.pm("Cy", "/count").text("Cy")


def test_stages_share_a_day_and_ballots_run_side_by_side():
    table = Table(ODDITY, CAST)
    table.post("Ada", "/back sun\n/back moon")
    table.post("Bo", "Well then. **I back moon**")
    closing = table.next().text("thread")
    assert "moon: 2" in closing and "sun: 1" in closing
    assert (table.phase, table.game.phase.stage) == ("day 1", "trial")


def test_a_hidden_weight_hammers_but_is_never_shown():
    table = Table(ODDITY, CAST)
    table.next()
    table.post("Ada", "**Vote: Eve**")
    dusk = table.post("Bo", "**Vote: Eve**")
    assert table.dead == ["Eve"]
    assert "Eve (2): Ada, Bo" in dusk.text("thread")


def test_seats_and_chats_can_be_added_in_play(night):
    night.pm("Bo", "/pray moon")
    night.pm("Cy", "/pray moon")
    dawn = night.next()
    assert "Golem" in night.alive
    assert "Members: Ada, Golem" in dawn.text("Ada")
    assert "Coven" not in dawn.text("Bo") + dawn.text("thread")


def test_rules_see_every_post():
    table = Table(ODDITY, CAST)
    table.post("Di", "three plain words")
    assert table.game.data.words == {3: 3}


def test_a_night_stops_for_its_decisions_and_survives_being_saved(night):
    night.pm("Ada", "/pray sun\n/ask Bo")
    night.pm("Cy", "/ask Di")
    asked = night.next()
    assert "Is Bo evil?" in asked.text("Host") and "Is Di evil?" in asked.text("Host")
    assert not asked.to("Ada") and not asked.to("thread") and night.game.data.idols == {}

    night.game.restore(night.game.save())
    assert not night.pm("Host", "/decide 1 1").to("Ada")
    dawn = night.pm("Host", "/decide 2 no")
    assert "Bo: yes" in dawn.text("Ada") and "Di: no" in dawn.text("Cy")
    assert night.game.data.idols == {"sun": 1} and night.phase == "day 2"


def test_an_unanswered_decision_is_recalled_and_then_takes_its_suggestion(night):
    night.pm("Ada", "/ask Bo")
    night.next()
    assert "decision.reminder" in night.wait(7 * 3600).keys("Host")
    assert "Bo: no" in night.wait(5 * 3600).text("Ada")


def test_a_decision_by_day_holds_up_the_dusk_but_no_other_decision():
    table = Table(ODDITY, CAST, options={"day": "1h"})
    table.pm("Ada", "/consult")
    table.pm("Bo", "/consult")
    assert "ravens" in table.pm("Host", "/decide 2 ravens").text("Bo")
    table.next()
    assert table.game.phase.stage == "motions"
    table.pm("Host", "/decide 1")
    assert table.game.phase.stage == "trial"


def test_a_hidden_action_shifts_no_other_draw():
    def omen(*extra):
        table = Table(ODDITY, CAST, start="night 1", seed=3)
        for name in ("Cy", *extra):
            table.pm(name, "/ask Eve")
        table.next()
        return table.next().text("Cy")

    assert "Eve: no, 0." in omen()
    assert omen() == omen("Ada", "Bo")


def test_every_living_seat_gets_exactly_one_pm_at_dawn(night):
    night.pm("Ada", "/pray sun")
    dawn = night.next()
    assert [len(dawn.to(name)) for name in CAST] == [1] * 5


def test_three_days_and_nights_without_a_death_are_a_draw():
    table = Table(ODDITY, CAST)
    for _ in range(8):
        table.next()
    assert (table.phase, table.over) == ("night 3", False)
    assert "end.stalemate" in table.next().keys("thread")
    assert table.winners == []
