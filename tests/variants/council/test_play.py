"""Visits, votes, the end of the game, and what hosts may do along the way."""

from itertools import permutations
from random import Random

import msgspec
import pytest

from forumhost.errors import UserError
from forumhost.play import Table, bots
from tests.variants.council.scene import CAST, STREETS, dead, hang, night, scene


@pytest.fixture
def table():
    return scene()


@pytest.fixture
def day():
    return scene("day 1")


def test_the_game_opens_with_a_night_that_ends_when_all_have_visited_or_passed():
    table = Table("council", ["Ada", "Bo"])
    table.pm("Ada", "/visit seer dark")
    assert table.phase == "night 1"
    dawn = table.pm("Bo", "/pass tonight")
    assert table.phase == "day 1" and "the seer counts" in dawn.text("Ada")


def test_a_night_also_ends_at_its_deadline_with_one_pm_each(table):
    table.pm("Ada", "/visit seer dark")
    dawn = table.next()
    assert table.phase == "day 1" and [len(dawn.to(name)) for name in CAST] == [1] * 4


@pytest.mark.parametrize("early", [True, False])
def test_the_opening_post_promises_an_early_dawn_only_where_there_is_one(early):
    opening = scene(early_dawn=early).since().text("thread")
    assert ("once the whole council has chosen" in opening) == early


def test_a_later_visit_replaces_an_earlier_one(table):
    table.pm("Ada", "/visit hunter Edith")
    table.pm("Ada", "/visit seer dark")
    assert "the seer counts" in table.next().text("Ada") and dead(table) == []


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("/visit the Seer about the DARK houses, please", "seer dark"),
        ("visit seer: light", "seer light"),
        ("/visit oracle three chimneys", "oracle 3 chimneys"),
        ("/visit oracle 2", "oracle 2 chimneys"),
        ("/visit detective second street", "detective 2nd street"),
        ("/visit detective street 3", "detective 3rd street"),
        ("/visit augur 2nd", "augur 2nd street"),
        ("/visit augur gray", "augur grey"),
        ("/visit angel agnes", "guardian angel Agnes"),
        ("/visit hunter Edi because she howls", "hunter Edith"),
        ("/visit mystic @bo", "mystic Bo"),
        ("/visit the hunter to kill Edith", "hunter Edith"),
        ("/visit hunter Edith because Agnes is the seer", "hunter Edith"),
        ("/visit guardian angel protect Agnes", "guardian angel Agnes"),
        ("/visit priest and bless Agnes", "priest Agnes"),
        ("/visit mystic on Bo", "mystic Bo"),
        ("/visit seer (dark)", "seer dark"),
        ("/visit oracle for houses with 2 chimneys", "oracle 2 chimneys"),
    ],
)
def test_a_visit_is_read_as_people_type_it(table, typed, understood):
    assert table.pm("Ada", typed).text("Ada") == f"Understood: /visit {understood}"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("/visit", "You can visit: seer, oracle"),
        ("/visit Agnes", "You can visit: seer, oracle"),
        ("/visit seer", "light, dark, 2 chimneys, 3 chimneys"),
        ("/visit seer dark 3 chimneys", "exactly one"),
        ("/visit seer light grey", "exactly one"),
        ("/visit seer dark or light", "in doubt"),
        ("/visit augur 2 chimneys", "1st street"),
        ("/visit hunter", "name a living resident"),
        ("/visit hunter Eidth", "It could mean: Edith"),
        ("/visit hunter Edith or Oswin", "both Edith and Oswin"),
        ("/visit hunter Edith, Oswin", "both Edith and Oswin"),
        ("/visit hunter Edith, no wait, oswin", "both Edith and Oswin"),
        ("/visit hunter protect Edith", "not accepted"),
    ],
)
def test_an_unclear_visit_is_refused_with_advice(table, typed, advice):
    assert advice in table.pm("Ada", typed).text("Ada")
    assert not table.game.state.orders


def test_the_dead_and_the_absent_can_be_neither_visited_nor_named(day):
    hang(day, "Agnes")
    assert "The seer is dead" in day.pm("Ada", "/visit seer dark").text("Ada")
    assert "Agnes is dead" in day.pm("Ada", "/visit priest Agnes").text("Ada")
    assert "refuse.role" in day.pm("Zed", "/visit hag seer").keys("Zed")
    assert "has no augur" in Table("council", 1).pm("P1", "/visit augur grey").text("P1")


def test_a_visit_counts_neither_in_the_thread_nor_by_day(table, day):
    assert "by PM" in table.post("Ada", "/visit seer dark, I think").text("Ada")
    assert "no /visit" in day.pm("Ada", "/visit seer dark").text("Ada")


def test_of_differing_requests_one_is_drawn_and_all_visitors_hear_it():
    drawn = set()
    for seed in range(10):
        dawn = night(scene(seed=seed), Ada="seer dark", Bo="seer light")
        report = dawn.text("Ada").splitlines()[-1]
        assert report == dawn.text("Bo").splitlines()[-1]
        shade = report.split()[1]
        assert f"theirs: seer {shade}" in dawn.text("Bo" if shade == "dark" else "Ada")
        drawn.add(shade)
    assert drawn == {"dark", "light"}


def test_the_order_of_pms_changes_nothing():
    visits = {"Ada": "hunter Edith", "Bo": "hunter Bruno", "Cy": "angel Agnes", "Zed": "wolf Agnes"}
    states = set()
    for order in permutations(visits):
        table = scene()
        for name in order:
            table.pm(name, f"/visit {visits[name]}")
        states.add(table.game.save())
    assert len(states) == 1


def test_night_deaths_are_told_in_order_of_address_whoever_killed_them():
    one = night(scene(), Ada="hunter Fergus", Zed="wolf Sybil")
    other = night(scene(), Ada="hunter Sybil", Zed="wolf Fergus")
    assert one.text("thread") == other.text("thread")


def test_notes_hold_the_askers_own_answers_and_no_others(table):
    assert "no answers yet" in table.pm("Ada", "/notes please").text("Ada")
    night(table, Ada="seer dark", Bo="oracle light")
    hang(table, "Sybil")
    night(table, Ada="mystic Bo")
    header, first, second = table.pm("Ada", "/notes please").text("Ada").splitlines()
    assert header == "Night | Visited | Answer"
    assert first.startswith("1 | seer | ") and "4 wolf-aligned" in first
    assert second.startswith("2 | mystic | ")
    assert "The wolves: Edith, Oswin." in table.pm("Zed", "/notes please").text("Zed")


def test_only_the_betrayer_is_told_the_wolves(table):
    assert "The wolves: Edith, Oswin." in table.since().text("Zed")
    assert "Edith" not in table.since().text("Ada")


def test_the_opening_post_and_each_day_show_the_village(table):
    opening = table.since().text("thread")
    assert "Street | House | Colour | Chimneys | Resident" in opening and "Moonmoon" in opening
    assert "1st street | 5 | indigo (dark) | 3 | Edith\n" in opening
    morning = night(table, Zed="wolf Agnes").text("thread")
    assert "1st street | 1 | beige (light) | 2 | † Agnes (seer, night 1)\n" in morning
    assert "3rd street | 7 | indigo (dark) | 2 | Sybil\n" in morning
    assert "The council: Ada, Bo, Cy, Zed" in morning


def test_a_majority_hangs_at_once_and_reveals_the_role(day):
    day.post("Ada", "**Vote: Edith**")
    day.post("Bo", "/vote edith, she howls")
    assert day.phase == "day 1"
    dusk = day.post("Cy", "**Vote: Edith**")
    assert "is hanged. Their role: wolf" in dusk.text("thread")
    assert (day.phase, day.alive) == ("night 2", list(CAST))


def test_a_sole_leader_hangs_at_the_deadline(day):
    day.post("Ada", "**Vote: Agnes**")  # the first resident, and the first seat
    day.next()
    assert dead(day) == ["Agnes"]


@pytest.mark.parametrize("votes", [{}, {"Ada": "Edith", "Bo": "Oswin"}])
def test_with_no_votes_or_a_tie_the_mob_hangs_any_non_wolf(votes):
    village = [
        [{"name": name, "role": "wolf"} for name in ("Edith", "Oswin")],
        [{"name": "Nigel", "role": "fool"}, {"name": "Sybil", "role": "cultist"}],
    ]
    endings = set()
    for seed in range(12):
        table = scene("day 1", seed, village=village)
        for voter, name in votes.items():
            table.post(voter, f"**Vote: {name}**")
        table.next()
        endings.add((*dead(table), table.over))
    assert endings == {("Nigel", True), ("Sybil", False)}


def test_the_mob_hangs_nobody_where_only_wolves_are_left():
    table = scene("day 1", village=[["wolf"]])
    table.next()
    assert (dead(table), table.phase) == ([], "night 2")


@pytest.mark.parametrize(
    ("typed", "why"),
    [("no lynch", "Someone hangs every day"), ("Zed", "no name"), ("Agnes", "Agnes is dead")],
)
def test_a_vote_must_be_for_a_living_resident(table, typed, why):
    night(table, Zed="wolf Agnes")
    assert why in table.post("Ada", f"**Vote: {typed}**").text("Ada")
    assert not table.game.state.ballot.votes


def test_a_misspelt_vote_waits_and_can_be_withdrawn_with_no_host():
    table = scene("day 1", cast={"Ada": "councillor"})
    table.game.state.hosts = []
    assert "hold.begun" in table.post("Ada", "**Vote: Nigle**").keys("thread")
    table.post("Ada", "/object to that reading")
    hang(table, "Edith")
    assert dead(table) == ["Edith"]


def test_the_council_wins_on_hanging_the_last_wolf_even_on_the_last_day():
    table = scene("night 6")
    night(table, Ada="hunter Edith")
    hang(table, "Oswin")
    assert table.winners == ["Ada", "Bo", "Cy"]
    assert table.game.state.outcome.teams == ["council"]


def test_the_council_wins_by_night_however_the_wolves_die(table):
    night(table, Ada="vigilante Edith", Zed="wolf Oswin")
    assert (table.phase, table.winners) == ("night 1", ["Ada", "Bo", "Cy"])


@pytest.mark.parametrize(("role", "winners"), [("betrayer", ["Zed"]), ("councillor", [])])
def test_the_council_loses_when_the_last_day_ends(role, winners):
    table = scene("day 2", cast={**CAST, "Zed": role}, days=2)
    assert "end.too_late" in hang(table, "Edith").keys("thread")
    assert (table.winners, table.game.state.outcome.teams) == (winners, ["wolves"])


def test_the_last_post_shows_every_role_and_why_each_visit_worked_or_failed():
    table = scene(days=2)
    night(table, Ada="hunter Edith", Bo="priest Edith", Zed="hag seer")
    hang(table, "Sybil")
    night(table, Ada="seer dark", Bo="priest Agnes")
    last = hang(table, "Fergus").text("thread")
    assert all(f"{name} ({role}" in last for street in STREETS for name, role, *_ in street)
    assert "Zed | betrayer" in last and "Zed sent /visit hag seer" in last
    assert "Edith (wolf) was blessed, and so survived Jasper (hunter)" in last
    assert "Agnes (seer) was silenced" in last and "Mabel (priest) had used their power" in last


def test_hosts_see_the_hidden_state(table):
    night(table, Ada="priest Agnes", Zed="hag seer")
    status = table.pm("Host", "/status").text("Host")
    assert "Agnes (seer, blessed)" in status and "Power spent: priest" in status
    assert "Silenced on night 2: seer" in status


def test_a_modkill_reveals_nothing_and_the_game_goes_on(table):
    table.pm("Ada", "/visit mystic Zed")
    table.pm("Zed", "/visit wolf Agnes")
    assert table.pm("Host", "/modkill Zed").text("thread") == "Zed was removed by the host."
    assert "Zed, who visited nobody" in table.next().text("Ada")
    table.pm("Host", "/revive Zed")
    assert "With 4 voting" in table.pm("Ada", "/count").text("Ada") and dead(table) == []


def test_votes_for_a_resident_outlast_a_player_of_the_same_name():
    table = scene("day 1", cast={**CAST, "Edith": "councillor"})
    table.post("Ada", "**Vote: Edith**")
    table.pm("Host", "/modkill Edith")
    table.next()
    assert dead(table) == ["Edith"]


def test_a_game_with_every_player_removed_still_ends():
    table = Table("council", 1)
    table.pm("Host", "/modkill P1")
    assert bots.play_out(table, Random(0))


def test_a_substitute_takes_over_the_notes_and_the_mystics_gaze(table):
    night(table, Zed="seer dark")
    hang(table, "Sybil")
    table.pm("Ada", "/visit mystic Zed")
    assert "The wolves: Edith, Oswin" in table.pm("Host", "/replace Zed with Eve").text("Eve")
    assert "1 | seer" in table.pm("Eve", "/notes please").text("Eve")
    table.pm("Eve", "/visit seer dark")
    assert "Eve to a house painted beige" in table.next().text("Ada")


def test_a_visit_lapses_if_a_change_of_role_forbids_it(table):
    table.pm("Zed", "/visit wolf Agnes")
    table.game.variant.assign(table.game, table.seat("Zed"), "councillor")
    assert "only a betrayer" in table.next().text("Zed") and dead(table) == []


def test_a_rehearsal_takes_a_cast_of_any_size_but_no_day_past_the_last():
    crowd = {f"P{n}": "betrayer" if n < 2 else "councillor" for n in range(9)}
    table = Table("council", crowd, start="day 3")
    assert len(table.game.data.characters) == 28 and bots.play_out(table, Random(0))
    with pytest.raises(UserError, match="ends with day 6"):
        scene("day 7")


def test_a_game_restored_at_every_step_runs_the_same_course():
    def transcript(restoring):
        table, rng = Table("council", 6, seed=5, options={"betrayer_chance": 1}), Random(5)
        while not table.over:
            bots.play_phase(table, rng)
            if restoring:
                village = msgspec.json.encode(table.game.data)
                table.game.restore(table.game.save())
                assert msgspec.json.encode(table.game.data) == village
        return [table.since().render(message) for message in table.messages]

    assert transcript(restoring=True) == transcript(restoring=False)
