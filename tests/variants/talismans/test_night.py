"""Step 4, slowed orders, the limits, and each talisman's own rules."""

from itertools import permutations

import pytest

from tests.variants.talismans.zodiac import Zodiac


def outcomes(table, *actors):
    return {actor: "It worked" in table.journal(f"{actor}, ") for actor in actors}


@pytest.mark.parametrize(
    ("ada", "bo"), [("bull", "rooster"), ("bull", "monkey slow"), ("rooster", "monkey slow")]
)
def test_in_a_mutual_clash_the_earlier_letter_wins(ada, bo):
    table = Zodiac(Bo=bo.split()[0], Ada=ada)
    table.night(Ada=f"/{ada} Bo", Bo=f"/{bo} Ada")
    assert outcomes(table, "Ada", "Bo") == {"Ada": True, "Bo": False}


@pytest.mark.parametrize(
    ("ada", "wins"), [("bull", True), ("rooster", False), ("monkey slow", False)]
)
def test_lo_peis_block_comes_second_in_a_mutual_clash(ada, wins):
    table = Zodiac(Ada=ada.split()[0], Bo="rat")
    table.night(Bo="/rat lopei")
    table.night(Ada=f"/{ada} Lo Pei", Bo="/lopei immobility Ada")
    assert outcomes(table, "Ada", "Lo Pei") == {"Ada": wins, "Lo Pei": not wins}


def test_a_flight_is_aimed_at_the_summoner_and_so_goes_before_their_block():
    table = Zodiac(Bo="rat, bull")
    table.night(Bo="/rat lopei")
    table.night(Bo="/lopei flight\n/bull Max", Max="/kill Una")
    assert table.dead == ["Una"]


def test_a_chain_starts_from_whoever_nothing_is_aimed_at():
    table = Zodiac(Ada="bull", Bo="rooster", Cy="monkey")
    table.night(Cy="/monkey slow Bo", Bo="/rooster Ada", Ada="/bull Max", Max="/kill Una")
    assert outcomes(table, "Cy", "Bo", "Ada") == {"Cy": True, "Bo": False, "Ada": True}
    assert table.dead == []


def test_a_cycle_of_three_starts_from_the_bull():
    table = Zodiac(Ada="bull", Bo="rooster", Cy="monkey")
    table.night(Ada="/bull Bo", Bo="/rooster Cy", Cy="/monkey slow Ada")
    assert outcomes(table, "Ada", "Bo", "Cy") == {"Ada": True, "Bo": False, "Cy": True}


def test_an_action_that_hangs_off_a_cycle_waits_for_it():
    table = Zodiac(Ada="bull, monkey", Bo="rooster")
    table.night(Ada="/bull Max\n/monkey slow Bo", Bo="/rooster Ada", Max="/kill Una")
    assert table.dead == ["Una"]


def test_the_bull_blocks_a_rooster_who_would_isolate_themselves():
    table = Zodiac(Ada="bull", Bo="rooster")
    table.night(Ada="/bull Bo", Bo="/rooster", Max="/kill Bo")
    assert table.dead == ["Bo"]


def test_self_isolation_stops_kills_and_ones_own_orders_but_the_pig():
    table = Zodiac(Bo="rooster, dragon, pig")
    dawn = table.night(Bo="/rooster please\n/dragon Una\n/pig Vic", Max="/kill Bo")
    assert table.dead == [] and "Vic was burned" in dawn.text("thread")


@pytest.mark.parametrize("hastened", [{}, {"Fay": "/rabbit Ada"}])
def test_the_pig_ends_isolation_too_late_for_a_kill_but_in_time_for_the_tiger(hastened):
    table = Zodiac(Ada="pig", Bo="rooster", Cy="tiger", Fay="rabbit")
    dawn = table.night(Ada="/pig Bo", Bo="/rooster", Max="/kill Bo", Cy="/tiger Bo", **hastened)
    assert table.dead == [] and "brief.marked" in dawn.keys("Bo")


def test_a_hastened_kill_beats_isolation():
    table = Zodiac(Bo="rooster", Fay="rabbit")
    table.night(Bo="/rooster", Max="/kill Bo", Fay="/rabbit Max")
    assert table.dead == ["Bo"]


def test_a_hastened_snake_still_sees_the_whole_night():
    table = Zodiac(Ada="snake", Fay="rabbit")
    dawn = table.night(Ada="/snake visitors Una", Fay="/rabbit Ada", Max="/kill Una")
    assert "Una was visited by: Max." in dawn.text("Ada")


def test_the_snake_sees_no_action_on_oneself_and_none_that_was_blocked():
    table = Zodiac(Ada="snake", Bo="tiger, pig", Cy="bull")
    dawn = table.night(Ada="/snake targets Bo", Bo="/tiger Bo\n/pig Una")
    assert "Bo visited: Una." in dawn.text("Ada")
    dawn = table.night(Ada="/snake visitors Vic", Max="/kill Vic", Cy="/bull Max")
    assert "Vic was visited by: nobody." in dawn.text("Ada")


def test_the_order_of_the_pms_changes_nothing():
    orders = {"Ada": "/bull Bo", "Bo": "/rooster Ada", "Max": "/kill Bo", "Nia": "/kill Ada"}
    dawns = set()
    for senders in permutations(orders):
        table = Zodiac(Ada="bull", Bo="rooster")
        table.night(**{name: orders[name] for name in senders})
        dawns.add(table.game.save())
    assert len(dawns) == 1


def test_the_dodge_is_once_for_each_holder_and_spares_their_own_orders():
    table = Zodiac(Tom="rabbit", Ada="dragon", Bo="pig")
    table.night(Tom="/rabbit Tom", Max="/kill Tom")
    assert table.dead == [] and "It worked" in table.journal("Tom, rabbit")
    table.night(Ada="/dragon Tom")
    table.night(Max="/kill Ada")
    assert table.dead == ["Tom"] and table.holds("Ada") == {"dragon", "rabbit"}


def test_the_rabbits_holder_cannot_tell_that_they_have_dodged():
    def told(**orders):
        table = Zodiac(Tom="rabbit")
        table.night(**orders)
        table.night(Tom="/rabbit Una")
        return table.since().text("Tom")

    assert told(Max="/kill Tom") == told()


def test_the_bull_saves_each_holder_once_and_costs_them_a_night():
    table = Zodiac(Tom="bull", Ada="dragon")
    assert "brief.resting" in table.night(Max="/kill Tom").keys("Tom")
    table.dusk()
    assert "must skip this night" in table.refusal("Tom", "/bull Max")
    table.night(Max="/kill Una")
    table.night(Tom="/bull Max", Ada="/dragon Tom")
    table.night(Max="/kill Ada")
    assert table.dead == ["Tom", "Una"]


def test_the_bulls_save_stops_only_one_of_two_kills():
    table = Zodiac(Tom="bull", Ada="dragon")
    table.night(Ada="/dragon Tom", Max="/kill Tom")
    assert table.holds("Max") == {"bull"}


@pytest.mark.parametrize(("night", "dies"), [(1, False), (2, True), (3, False)])
def test_the_horse_heals_its_holder_every_other_night(night, dies):
    table = Zodiac(Tom="horse", Ada="bull")
    for victim in ["Una", "Vic"][: night - 1]:
        table.night(Max=f"/kill {victim}")
    table.night(Max="/kill Tom", Ada="/bull Tom")
    assert ("Tom" in table.dead) == dies


def test_a_heal_removes_burns_in_public():
    table = Zodiac(Ada="pig", Bo="horse")
    table.night(Ada="/pig Una")
    dawn = table.night(Bo="/horse Una")
    assert "Una's burns have healed" in dawn.text("thread")
    assert "day.burned" not in dawn.keys("thread")


def test_a_corpse_may_be_targeted():
    table = Zodiac(Ada="snake", Bo="pig")
    table.night(Max="/kill Una")
    dawn = table.night(Ada="/snake visitors Una", Bo="/pig Una")
    assert "Una was visited by: Bo." in dawn.text("Ada")
    assert "dawn.burned" not in dawn.keys("thread")


# Limits


def test_two_distinct_targets_are_the_limit():
    table = Zodiac(Ada="bull, snake, pig, rooster")
    table.order(Ada="/bull Una\n/snake targets Vic\n/pig Una\n/rooster")
    assert "at most 2 targets a night, and has these: Una, Vic" in table.refusal("Ada", "/pig Wes")
    table.order(Ada="/snake visitors Wes")


def test_the_rabbit_lifts_the_limit_and_the_tiger_raises_it_to_four_for_a_night():
    five = ["/bull Una", "/snake targets Vic", "/horse Wes", "/monkey slow Xan", "/pig Yul"]
    Zodiac(Ada="bull, snake, horse, monkey, pig, rabbit").order(Ada="\n".join(five))

    table = Zodiac(Ada="bull, snake, horse, monkey, pig", Bo="tiger")
    table.night(Bo="/tiger Ada")
    table.dusk()
    table.order(Ada="\n".join(five[:4]))
    assert "at most 4 targets" in table.refusal("Ada", five[4])
    table.night()
    table.dusk()
    table.order(Ada="/bull Vic\n/horse Una")
    assert "at most 2 targets" in table.refusal("Ada", five[4])


@pytest.mark.parametrize(
    ("role", "first", "again", "rule"),
    [
        ("bull", "/bull Una", "/bull Una", "aimed at Una last night"),
        ("snake", "/snake targets Una", "/snake visitors Una", "aimed at Una last night"),
        ("rooster", "/rooster", "/rooster Ada", "with no target last night"),
        ("dragon", "/dragon Una", "/dragon Vic", "The Dragon was used last night"),
    ],
)
def test_no_repeat_two_nights_running_even_if_the_first_was_stopped(role, first, again, rule):
    table = Zodiac(Ada=role, Eve="rat")
    table.night(Eve="/rat lopei", Max="/kill Zed")
    dawn = table.night(Ada=first, Eve="/lopei immobility Ada")
    table.dusk()
    assert rule in dawn.text("Ada") and rule in table.refusal("Ada", again)
    table.night()
    table.night(Ada=again)


def test_the_dragon_rests_even_in_new_hands():
    table = Zodiac(Ada="dragon")
    dawn = table.night(Ada="/dragon Una", Max="/kill Ada")
    table.dusk()
    assert "limit.dragon" in dawn.keys("Max")
    assert "two nights running" in table.refusal("Max", "/dragon Vic")


@pytest.mark.parametrize("order", ["/horse Ada", "/monkey steal Ada"])
def test_some_powers_are_not_for_oneself(order):
    assert "oneself" in Zodiac(Ada="horse, monkey").refusal("Ada", order)


def test_slowed_orders_run_beside_new_ones_and_count_toward_the_limit():
    table = Zodiac(Ada="dragon, pig, tiger", Eve="monkey")
    table.night(Ada="/dragon Una", Eve="/monkey slow Ada")
    table.dusk()
    table.order(Ada="/pig Vic")
    assert "has these: Una, Vic" in table.refusal("Ada", "/tiger Wes")
    assert "Vic was burned" in table.night().text("thread") and table.dead == ["Una"]
    table.dusk()
    assert "The Dragon was used last night" in table.refusal("Ada", "/dragon Wes")


def test_a_slowed_order_lapses_if_its_actor_dies():
    table = Zodiac(Ada="dragon", Eve="monkey")
    table.night(Ada="/dragon Una", Eve="/monkey slow Ada")
    table.vote(Vic="Ada")
    table.night()
    assert table.dead == ["Ada"] and "/dragon Una" in table.journal("Ada could no longer")


def test_a_blocked_order_is_lost_rather_than_slowed():
    table = Zodiac(Ada="dragon", Bo="bull", Eve="monkey")
    table.night(Ada="/dragon Una", Eve="/monkey slow Ada", Bo="/bull Ada")
    table.night()
    assert table.dead == []


def test_one_talisman_takes_one_order_and_the_receipt_says_so():
    table = Zodiac(Ada="monkey", Bo="dog")
    table.order(Ada="/monkey steal Bo")
    assert "It replaces: /monkey steal Bo" in table.pm("Ada", "/monkey slow Bo").text("Ada")
    table.night()
    assert table.holds("Bo") == {"dog"}


def test_a_mistyped_name_is_not_taken_for_self_isolation():
    assert "no name that I know" in Zodiac(Ada="rooster").refusal("Ada", "/rooster Quentin")
