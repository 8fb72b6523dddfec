"""Whole games under SIGKILL and a failing forum. benchmarks/faults.py is the long version."""

import sys
from functools import cache

import pytest

from tests.faults import flaws
from tests.faults.trial import Plan, play_in_calm, play_in_storm

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")

PLANS = [
    Plan("discourse", "mafia", 9, seed=1, by_pm=True, keys={"setup": "newd3"}),
    Plan("phpbb", "mafia", 7, seed=2, moderator=True, keys={"dead_chat": True}),
]


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.kind)
def test_nothing_is_lost_repeated_leaked_or_decided_otherwise(plan):
    script, calm = play_in_calm(plan)
    storm = play_in_storm(plan, script, plan.seed)
    assert calm.results["outcome"] and storm.kills.total() >= 10 and len(storm.mishaps) >= 5
    assert storm.differences_from(calm) == {}


@cache
def small_game():
    plan = Plan("phpbb", "mafia", 5, seed=3)
    return plan, *play_in_calm(plan)


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [
        (flaws.resend_in_doubt, "twice"),
        (flaws.trust_in_doubt, "lost"),
        (flaws.retry_to_the_wrong_reader, "leaked"),
        (flaws.skip_a_post_on_starting, "results"),
    ],
)
def test_a_flawed_daemon_is_found_out(flaw, finding):
    plan, script, calm = small_game()
    # Any one storm may spare the flaw.
    storms = (play_in_storm(plan, script, seed, flaw) for seed in range(6))
    assert any(finding in storm.differences_from(calm) for storm in storms)
