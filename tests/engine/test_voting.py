import pytest

from forumhost.play import Table

FIVE = ["Ada", "Bo", "Cy", "Di", "Bramble"]


def day(players=FIVE, start="day 1", **options):
    return Table("manual", players, start=start, options={"wait_for_host": False} | options)


def vote(table, **votes):
    for voter, target in votes.items():
        told = table.post(voter, f"**Vote: {target}**")
    return told


def count(table):
    return table.pm("Host", "/count").text("Host")


def test_a_majority_ends_the_day_at_its_post():
    table = day()
    vote(table, Ada="Di", Bo="Di")
    assert table.phase == "day 1"
    vote(table, Cy="Di")
    assert (table.phase, table.dead) == ("night 1", ["Di"])
    assert "vote.late" in table.post("Cy", "**Unvote**").keys("Cy")


def test_voters_are_listed_in_the_order_of_their_standing_votes():
    table = day()
    vote(table, Ada="Di", Bo="Di")
    table.post("Ada", "**Unvote**")
    table.post("Ada", "/vote Di because he lied")
    assert "Di (2): Bo, Ada" in count(table)


def test_a_quoted_vote_is_not_the_quoter_s():
    table = day()
    table.post("Bo", "> **Vote: Di**\n\nWhy?")
    assert "Di (" not in count(table)


def test_an_unclear_vote_names_the_candidates_and_leaves_the_earlier_vote():
    table = day(["Annabel", "Annika", "Bo"])
    vote(table, Bo="Annika")
    assert "Annabel, Annika" in vote(table, Bo="Ann").text("Bo")
    assert "Annika (1): Bo" in count(table)


@pytest.mark.parametrize(
    ("options", "dead"),
    [({}, ["Di"]), ({"voting": "plurality"}, ["Di"]), ({"voting": "majority"}, [])],
)
def test_at_the_deadline_a_plurality_decides_unless_a_majority_is_needed(options, dead):
    table = day(**options)
    vote(table, Ada="Di")
    table.next()
    assert table.dead == dead


@pytest.mark.parametrize("options", [{"voting": "plurality"}, {"majority_from_day": 2}])
def test_a_majority_need_not_end_the_day(options):
    table = day(**options)
    vote(table, Ada="Di", Bo="Di", Cy="Di")
    assert table.phase == "day 1"


@pytest.mark.parametrize(
    ("tie", "dead"), [("nobody", []), ("all", ["Cy", "Di"]), ("first", ["Cy"])]
)
def test_ties(tie, dead):
    table = day(tie=tie)
    vote(table, Ada="Di", Bo="Cy", Di="Cy", Cy="Di")
    table.next()
    assert table.dead == dead


def test_a_random_tie_can_fall_on_either():
    fallen = set()
    for seed in range(12):
        table = Table("manual", FIVE, seed=seed, options={"wait_for_host": False, "tie": "random"})
        vote(table, Ada="Di", Bo="Cy")
        table.next()
        fallen.add(tuple(table.dead))
    assert fallen == {("Cy",), ("Di",)}


def test_a_run_off_is_between_the_tied_and_happens_once():
    table = day(tie="runoff")
    vote(table, Ada="Di", Bo="Cy")
    table.next()
    assert table.phase == "day 1"
    assert "vote.not_in_runoff" in vote(table, Ada="Bo").keys("Ada")
    vote(table, Ada="Cy", Bo="Di")
    table.next()
    assert (table.phase, table.dead) == ("night 1", [])


def test_a_majority_for_no_elimination_ends_the_day():
    table = day(FIVE[:4], no_elimination_at_half=True)
    vote(table, Ada="no lynch", Bo="sleep")
    assert (table.phase, table.dead) == ("night 1", [])


@pytest.mark.parametrize(
    ("options", "target", "why"),
    [
        ({"no_elimination": [2]}, "no elim", "vote.must_eliminate"),
        ({"self_votes": False}, "Ada", "vote.not_self"),
    ],
)
def test_a_vote_that_the_day_forbids_is_refused_with_the_reason(options, target, why):
    table = day(**options)
    assert why in vote(table, Ada=target).keys("Ada")
    assert table.game.state.ballot.votes == []


def test_votes_lock_in_the_endgame():
    table = day(lock_votes_at=5)
    vote(table, Ada="Di")
    assert "vote.locked" in vote(table, Ada="Bo").keys("Ada")
    assert "Di (1): Ada" in count(table)


def test_a_hidden_weight_counts_but_is_not_shown():
    table = day(weights={"Ada": 2})
    assert "Di (2): Ada, Bo" in vote(table, Ada="Di", Bo="Di").text("thread")
    assert table.dead == ["Di"]


def test_a_host_s_own_verb_votes():
    table = day(vote_verbs=["accuse"])
    table.post("Ada", "**Accuse: Di**")
    assert "Di (1): Ada" in count(table)


def test_a_death_by_day_clears_only_votes_by_and_on_the_dead_and_moves_the_threshold():
    table = day([*FIVE, "Eve"])
    vote(table, Ada="Di", Di="Bo", Cy="Bo")
    told = table.pm("Host", "/modkill Di")
    assert "vote.cleared" in told.keys("Ada") and not told.to("Cy")
    assert "Bo (1): Cy" in count(table) and "majority is 3" in count(table)
    assert "Di is dead" in vote(table, Ada="Di").text("Ada")
    assert "vote.no_vote" in vote(table, Di="Bo").keys("Di")


def test_a_lowered_threshold_can_hammer():
    table = day([*FIVE, "Eve"])
    vote(table, Ada="Di", Bo="Di", Cy="Di")
    table.pm("Host", "/modkill Eve")
    assert table.dead == ["Di", "Eve"]


def test_nine_requests_with_no_vote_between_them_get_one_count():
    table = day()
    vote(table, Ada="Di")
    assert sum(len(table.post("Bo", "/count please").to("thread")) for _ in range(9)) == 1


def test_counts_come_by_time_and_by_posts_but_only_after_a_change():
    table = day(count_every="6h", count_every_posts=3)
    assert not table.wait(7 * 3600).to("thread")
    vote(table, Ada="Di")
    assert "Di (1): Ada" in table.wait(6 * 3600).text("thread")
    vote(table, Bo="Di")
    assert not table.post("Cy", "Hmm.").to("thread")
    assert "as of post 4" in table.post("Cy", "Hmm again.").text("thread")


def test_the_thread_is_reminded_of_the_deadline():
    table = day(day="10h", reminders=["2h", "30m"])
    assert table.wait(10 * 3600 - 1).keys("thread").count("phase.reminder") == 2


class TestAHammerOnAGuess:
    @pytest.fixture
    def held(self):
        table = day()
        told = vote(table, Ada="Bramble", Bo="Bramble", Cy="Brambel")
        assert "Cy typed “Brambel”, which I read as Bramble" in told.text("thread")
        return table

    def test_stands_after_fifteen_minutes(self, held):
        held.wait(14 * 60)
        assert held.dead == []
        held.wait(60)
        assert held.dead == ["Bramble"]

    def test_waits_for_the_host_once_its_voter_objects(self, held):
        assert "hold.not_yours" in held.post("Bramble", "/object").keys("Bramble")
        held.post("Cy", "/object to that reading")
        held.wait(100 * 3600)
        assert held.dead == []
        held.pm("Host", "/uphold")
        assert held.dead == ["Bramble"]

    def test_gives_the_day_its_time_back_if_the_host_rules_against_it(self, held):
        held.post("Cy", "/object")
        held.wait(3600)
        held.pm("Host", "/setvote Cy Bo")
        assert held.game.state.timer.deadline == held.time + 48 * 3600
        vote(held, Di="Bramble")
        assert held.dead == ["Bramble"]

    def test_needs_no_wait_once_a_count_has_shown_it(self):
        table = day()
        vote(table, Cy="Brambel")
        assert "Brambel" in table.post("Ada", "/count").text("thread")
        vote(table, Ada="Bramble", Bo="Bramble")
        assert table.dead == ["Bramble"]

    def test_is_held_at_the_deadline_too(self):
        table = day(reminders=[], count_every="")
        vote(table, Cy="Brambel")
        table.next()
        assert table.dead == []
        table.pm("Host", "/void Cy")
        assert (table.phase, table.dead) == ("night 1", [])
