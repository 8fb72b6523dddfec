from random import Random

import pytest

from forumhost.engine import steps
from forumhost.engine.events import Citation, Said
from forumhost.play import bots
from forumhost.reading import Body

HOUR = 3600


def count(table):
    return table.pm("Host", "/count").text("Host")


def vote(table, accused, yes="", no=""):
    for answer, names in (("yes", yes), ("no", no)):
        for name in names.split():
            table.post(name, f"/vote {accused} {answer}")


def dusk(table):
    while table.phase == "day 1":
        told = table.next()
    return told


@pytest.fixture
def trial(square):
    """Bo stands accused, so the order is Cy, Di, Eve, Fay, Ada, Bo."""
    table = square()
    table.post("Ada", "/nominate Bo he lied twice")
    return table


def test_the_day_has_three_stages(square):
    table = square(nominating=False)
    assert "nominate.too_soon" in table.post("Ada", "/nominate Bo").keys("Ada")
    assert "Nominations are open" in table.wait(12 * HOUR).text("thread")
    table.post("Ada", "**I nominate Bo**")
    assert "Day 1, final votes" in table.wait(24 * HOUR).text("thread")
    assert "nominate.too_late" in table.post("Cy", "/nominate Di").keys("Cy")
    table.wait(12 * HOUR - 1)
    assert table.phase == "day 1"
    table.wait(1)
    assert (table.phase, table.dead) == ("night 1", [])


def test_each_nominates_once_and_is_nominated_once_and_the_dead_never_nominate(square):
    table = square(dead=["Fay"])
    table.post("Ada", "/nominate Bo")
    assert "nominate.used" in table.post("Ada", "/nominate Cy").keys("Ada")
    assert "nominate.again" in table.post("Cy", "/nominate Bo").keys("Cy")
    assert "nominate.dead" in table.post("Fay", "/nominate Cy").keys("Fay")
    assert "nominate.doubtful" in table.post("Di", "/nominate Cy or Eve").keys("Di")


def test_an_early_vote_can_change_until_the_seats_before_it_lock(trial):
    vote(trial, "Bo", yes="Di Bo")
    assert "Cy | no vote | to vote next\nDi | yes | cast" in count(trial)
    assert "Bo | yes | cast" in count(trial)
    vote(trial, "Bo", no="Di Cy")
    assert "Cy | no | locked\nDi | no | locked\nEve | no vote | to vote next" in count(trial)
    assert "vote.locked" in trial.post("Di", "/vote Bo yes").keys("Di")


def test_a_vote_can_be_locked_ahead_of_its_turn_or_withdrawn(trial):
    trial.post("Eve", "/vote Bo yes\n/lock Bo")
    assert "vote.locked" in trial.post("Eve", "/unvote Bo").keys("Eve")
    trial.post("Fay", "/vote Bo yes")
    assert not trial.post("Fay", "/unvote Bo").to("Fay")
    assert "Eve | yes | locked\nFay | no vote" in count(trial)
    assert "lock.nothing" in trial.post("Fay", "/lock Bo").keys("Fay")


@pytest.mark.parametrize(
    ("threshold", "yes", "dead"),
    [
        ("half", "Ada Di", []),
        ("half", "Ada Di Eve", ["Bo"]),
        ("more than half", "Ada Di Eve", []),
        ("more than half", "Ada Di Eve Fay", ["Bo"]),
    ],
)
def test_at_dusk_cast_votes_lock_and_missing_ones_pardon(square, threshold, yes, dead):
    table = square(threshold=threshold)
    table.post("Ada", "/nominate Bo")
    vote(table, "Bo", yes)
    dusk(table)
    assert table.dead == dead


@pytest.mark.parametrize(("second", "dead"), [("Di Eve Fay", []), ("Di Eve Fay Ada", ["Cy"])])
def test_the_most_votes_dies_and_a_tie_spares_both(trial, second, dead):
    trial.post("Bo", "/nominate Cy")
    vote(trial, "Bo", "Cy Di Eve")
    assert "About to die: Bo" in count(trial)
    vote(trial, "Cy", second)
    assert ("About to die: Cy" if dead else "nobody is about to die: Bo, Cy") in count(trial)
    dusk(trial)
    assert trial.dead == dead


def test_the_day_ends_early_only_in_its_last_stage(trial):
    vote(trial, "Bo", "Cy Di Eve Fay Ada Bo")
    assert trial.dead == []
    trial.post("Cy", "/nominate Di")
    trial.next()
    vote(trial, "Di", no="Ada Bo Cy Di Eve")
    assert trial.phase == "day 1"
    vote(trial, "Di", no="Fay")
    assert (trial.phase, trial.dead) == ("night 1", ["Bo"])


def test_a_vote_by_pm_shows_nothing_until_its_turn(trial):
    trial.post("Di", "/vote Bo no")
    before = count(trial), trial.game.state.counts.revision
    assert not trial.pm("Di", "/vote Bo yes").to("thread")
    assert (count(trial), trial.game.state.counts.revision) == before
    trial.post("Cy", "/vote Bo no")
    assert "Di | yes | locked" in count(trial)


@pytest.mark.parametrize(("eve", "result"), [("yes", "yes"), ("no", "no")])
def test_a_conditional_vote_counts_the_yeses_locked_before_it(trial, eve, result):
    trial.post("Ada", "/vote Bo yes\n/lock Bo")
    trial.post("Fay", "/vote Bo yes if 3")
    assert "Fay | yes if 3 | cast" in count(trial)
    assert "lock.conditional" in trial.post("Fay", "/lock Bo").keys("Fay")
    assert "vote.impossible" in trial.post("Di", "/vote Bo yes if 2").keys("Di")
    vote(trial, "Bo", "Cy Di")
    trial.post("Eve", f"/vote Bo {eve}")
    assert f"Fay | {result} | locked" in count(trial)


def test_a_ghost_token_is_spent_when_a_yes_locks(square):
    table = square(dead=["Di"])
    table.post("Ada", "/nominate Bo")
    table.post("Bo", "/nominate Ada")
    vote(table, "Bo", "Di")
    vote(table, "Ada", "Di")
    assert count(table).count("Di (ghost) | yes | cast") == 2
    vote(table, "Bo", no="Cy")
    assert "Di (ghost, token spent) | yes | locked, with the token" in count(table)
    assert "Di (ghost, token spent) | no | cast" in count(table)
    dusk(table)
    table.next()
    table.next()
    table.post("Ada", "/nominate Cy")
    assert "vote.no_token" in table.post("Di", "/vote Cy yes").keys("Di")
    assert "skipped\nEve | no vote | to vote next" in count(table)


def test_an_exile_is_free_for_the_dead_needs_most_of_all_players_and_comes_once_a_day(square):
    table = square(nominating=False, dead=["Ada", "Bo"], travellers=["Eve", "Fay"])
    table.pm("Host", "/token Ada spent")
    assert "exile.resident" in table.post("Ada", "/exile Cy").keys("Ada")
    table.post("Ada", "/exile Fay")
    vote(table, "Fay", "Ada Bo Cy")
    assert "Fay" in table.alive
    vote(table, "Fay", "Di")
    assert "Fay" in table.dead and table.game.state.square.spent == [0]
    assert "exile.once" in table.post("Cy", "/exile Eve").keys("Cy")
    table.next()
    assert "nominate.traveller" in table.post("Cy", "/nominate Eve").keys("Cy")
    table.post("Cy", "/nominate Di")
    vote(table, "Di", "Cy Eve")
    dusk(table)
    assert table.alive == ["Cy", "Eve"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**Vote: Bo**", "yes"),
        ("[vote]Bo[/vote]", "yes"),
        ("[vote]Bo[/vote] no", "no"),
        ("/vote Bo because he lied", "yes"),
        ("**Vote: Bo** no", "no"),
        ("**Vote: Bo - no**", "no"),
        ("**I vote no on Bo**", "no"),
        ("/vote yes on @bo", "yes"),
        ("/vote Bo: not guilty", "no"),
        ("/vote Bo yes, and here is why", "yes"),
        ("**/vote Bo Yes if 1**", "yes if 1"),
    ],
)
def test_votes_as_players_type_them(trial, text, shown):
    assert "not counted" not in trial.post("Di", text).text("Di")
    assert f"Di | {shown} | cast" in count(trial)


@pytest.mark.parametrize(
    "text",
    [
        "**Vote: Cy**",
        "**Vote: Zebedee**",
        "**Unvote**",
        "[vote]Bo[vote] I say no",
        "/vote yes",
        "/vote Bo yes if he claims",
        "/vote Bo no if 1",
        "/vote Bo or Cy",
    ],
)
def test_a_vote_that_cannot_count_earns_a_notice(trial, text):
    assert {"vote.not_counted", "command.refused"} & {*trial.post("Di", text).keys("Di")}
    assert "Di | no vote" in count(trial)


def test_a_slash_vote_does_not_hide_a_bold_one(trial):
    trial.post("Bo", "/nominate Ada")
    assert not trial.post("Di", "/vote Bo no\n\n**Vote: Ada yes**").to("Di")
    assert "Di | no | cast" in count(trial) and "Di | yes | cast" in count(trial)


def test_the_thread_is_reminded_who_holds_a_vote_up(square):
    table = square(reminders=["2h"])
    table.post("Ada", "/nominate Bo")
    table.post("Bo", "/defend I never did")
    vote(table, "Bo", "Cy")
    reminder = table.wait(22 * HOUR).text("thread")
    assert "Waiting for: Di (on Bo)" in reminder
    assert "accusation in post 1, defence in post 2" in reminder


def test_each_stage_s_reminder_says_what_its_deadline_ends(square):
    table = square(nominating=False, reminders=["2h"])
    assert "Only the discussion ends" in table.next().text("thread")
    table.post("Ada", "/nominate Bo")
    assert "Nominations close then" in table.next().text("thread")
    assert "missing ones pardon" in table.next().text("thread")


def test_a_host_overrules_a_locked_vote_and_the_token_comes_back(square):
    table = square(dead=["Cy"])
    table.pm("Host", "/nominate Bo by Ada")
    vote(table, "Bo", "Cy")
    table.pm("Host", "/void Cy Bo")
    assert "Cy (ghost) | no vote | to vote next" in count(table)
    table.pm("Host", "/setvote Cy Bo no")
    assert "Cy (ghost) | no | locked" in count(table)
    assert "command.unknown" in table.post("Di", "/setvote Cy Bo yes").keys("Di")


def test_a_nominee_s_death_withdraws_the_vote(square):
    table = square(dead=["Cy"])
    table.post("Ada", "/nominate Bo")
    vote(table, "Bo", "Cy")
    assert "nominate.withdrawn" in table.pm("Host", "/modkill Bo").keys("thread")
    assert table.game.state.square.spent == []
    assert "nominate.made" in table.post("Ada", "/nominate Di").keys("thread")


def test_bylaws_change_who_nominates_and_what_it_takes(square):
    table = square(dead=["Cy"])
    table.pm("Host", "/bylaw votes needed 1\n/bylaw dead nominate yes\n/bylaw nominations each 2")
    table.pm("Host", "/bylaw dead vote freely yes")
    table.post("Cy", "/nominate Ada\n/nominate Bo\n/vote Bo yes")
    dusk(table)
    assert table.dead == ["Bo", "Cy"] and table.game.state.square.spent == []


def test_the_history_gets_a_secret_vote_only_when_it_locks(trial):
    def records(name, text, post=None):
        said = Said(trial.time, trial.user(name), Body((text,)), post)
        return [(r.voter, r.target, r.number) for r in steps.apply(trial.game, said).votes]

    assert records("Di", "/vote Bo yes") == []
    assert records("Cy", "/vote Bo no", Citation(9, 9)) == [
        ("Cy", "Bo: no", 9),
        ("Di", "Bo: yes", 0),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_bots_play_legal_moves_and_the_state_survives_saving(square, seed):
    table, rng = square(travellers=["Fay"], wait_for_host=True), Random(seed)
    while not table.over:
        bots.play_phase(table, rng)
        saved = table.game.save()
        table.game.restore(saved)
        assert table.game.save() == saved
    assert not any("command.refused" in table.since().keys(seat.name) for seat in table.game.seats)
