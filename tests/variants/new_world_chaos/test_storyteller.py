"""Decisions, the Grimoire and its overrides, and games with no human Storyteller."""

import re
from pathlib import Path

import pytest

from benchmarks import new_world_chaos as benchmark
from forumhost.engine import tasks
from forumhost.variants.new_world_chaos.character import Step
from tests.variants.new_world_chaos.town import Town

HOUR = 3600


@pytest.fixture
def waiting():
    """Night 2 has ended with three questions, none of which rests on another."""
    town = Town(Ada="jurist", Bo="drunk black ops", Cy="populist")
    town.dusk()
    town.send("Ada", "/check Una")
    town.send("Zed", "/kill Vic")
    town.ending = town.next()
    return town


def test_a_night_s_decisions_are_asked_together_and_its_results_wait_for_them(waiting):
    assert waiting.ending.keys("Host").count("decision.heading") == 3
    assert "Una, who is a living Good Diplomat" in waiting.ending.text("Host")
    assert len(waiting.ending.messages) == 1 and waiting.dead == []
    assert not waiting.pm("Host", "/decide 1 Kabal\n/decide 2 1").to("Ada")
    dawn = waiting.pm("Host", "/decide 3")
    assert dawn.text("Ada") == "Una is the Kabal." and "You did whisper" in dawn.text("Bo")
    assert (waiting.phase, waiting.dead) == ("day 2", ["Vic"])


def test_the_storyteller_is_reminded_and_after_twelve_hours_the_suggestions_are_taken(waiting):
    assert "decision.reminder" in waiting.wait(12 * HOUR - 1).keys("Host")
    assert waiting.phase == "night 2"
    assert "Diplomat" not in waiting.wait(1).text("Ada")
    assert waiting.phase == "day 2"


def test_an_override_has_open_questions_asked_afresh(waiting):
    assert waiting.pm("Host", "/drunk nobody").keys("Host").count("decision.heading") == 2


def test_one_reply_answers_both_halves_of_an_arbitrary_pair_unless_it_names_one_twice():
    for second, questions in (("Vic", 2), ("Una", 3)):
        town = Town(Ada="freelancer")
        town.night({"first of the two": "Una", "second of": second}, Ada="/find Jurist")
        assert len(town.asked) == questions


def test_dawn_comes_early_only_once_every_living_player_has_answered():
    town = Town("night 1", Ada="jurist")
    town.send("Ada", "/check Zed")
    for name in ("Una", "Vic", "Wes", "Yul"):
        town.send(name, "/pass")
    assert town.phase == "night 1"
    town.send("Zed", "/pass")
    assert town.phase == "day 1"


def test_an_early_dawn_follows_the_decision_that_held_it_up():
    town = Town(Ada="celebrity")
    town.next()
    town.next()
    for name in town.alive:
        town.pm(name, "/pass")
    town.pm("Host", f"/decide {tasks.open_decisions(town.game)[0].number}")
    assert town.phase == "day 2"


def test_auto_asks_nothing_and_takes_a_claim_for_madness():
    town = Town(Ada="activist", Bo="sleeper", options={"storyteller": "auto"})
    town.speak("Bo", "/claim Sleeper\n/claim Activist")
    assert "the Kabal" in town.night().text("Bo") and town.dead == []
    town.night()
    assert len(town.dead) == 1 and town.asked == []


def test_only_a_host_reads_or_changes_the_grimoire_and_only_by_pm():
    town = Town(Ada="jurist")
    for text in ("/grimoire", "/setrole Ada kabal"):
        assert "Kabal" not in town.refusal("Ada", text)
        assert not town.post("Host", text).to("thread")
    assert "Ada | Jurist | Good" in town.send("Host", "/grimoire").text("Host")


@pytest.mark.parametrize(
    ("override", "row"),
    [
        ("/setrole Yul jurist", "Yul | Jurist | Evil"),
        ("/setrole Una evil chairman", "Una | Chairman | Evil"),
        ("/setrole Una truther as jurist", "Una | Truther | Good | believes they are the Jurist"),
        ("/align Una evil", "Una | Diplomat | Evil"),
        ("/malfunction Una until dawn", "Una | Diplomat | Good | malfunctions until dawn"),
        ("/malfunction Una always", "Una | Diplomat | Good | malfunctions\n"),
        ("/drunk Una", "Una | Diplomat | Good | holds the Drunk token"),
        ("/defector Una", "Una | Diplomat | Evil | the Defector"),
        ("/football Una", "Una | Diplomat | Good | holds the football"),
        ("/encore Una", "Una | Diplomat | Good | acts twice"),
        ("/chair Bo", "Bo | United Nations | Good | runs nominations"),
        ("/mad Una Activist", "Una | Diplomat | Good | claimed Activist today"),
        ("/whispered Vic Una yes", "Whispered today: Una & Vic"),
    ],
)
def test_each_override_changes_the_grimoire_and_tells_the_thread_nothing(override, row):
    town = Town(Ada="mad-man", Bo="good united nations")
    assert not town.send("Host", override).to("thread")
    assert row in town.send("Host", "/grimoire").text("Host")


def test_a_player_is_told_of_an_override_only_if_their_card_changes():
    town = Town(Ada="jurist")
    assert not town.send("Host", "/setrole Ada libertine as jurist").to("Ada")
    told = town.send("Host", "/setrole Ada wiretap").text("Ada")
    assert told.count("You are the Wiretap") == told.count("Your wiretap is on") == 1
    assert "did you mean 'jurist'" in town.refusal("Host", "/setrole Ada truther as jurst")
    assert town.seat("Ada").role.endswith("wiretap")


def test_a_used_ability_can_be_given_back():
    town = Town(Ada="chairman", Bo="mad-man")
    town.night(Ada="/swap Una")
    town.send("Host", "/refresh Ada")
    town.night(Ada="/swap Bo")
    assert town.character("Bo") == "evil kabal"


def test_the_manual_prints_the_night_order():
    page = Path(__file__).parents[3] / "docs/variants/new-world-chaos.md"
    rows = re.findall(r"^\| \d \| ([\w-]+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    assert [row.upper().replace("-", "_") for row in rows] == [step.name for step in Step]


@pytest.mark.parametrize("residents", range(5, 13))
def test_bot_games_end(residents):
    run = benchmark.play(residents, 6)
    assert run.stuck == [] and run.wins.total() == 6
