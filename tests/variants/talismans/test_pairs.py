"""Every power against every talisman that can affect it.

Ada uses the power, on Tom if it takes a target. Eve interferes.
"""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.variants.talismans.zodiac import Zodiac


class Case(NamedTuple):
    talisman: str
    order: str
    worked: Callable  # of the table and the dawn
    probe: tuple = ()  # another's order that shows the effect, if the dawn would not
    npc: str = ""
    tom: str = "town"

    @property
    def actor(self):
        return {"": "Ada", "lopei": "Lo Pei", "moose": "Super Moose"}[self.npc]


def said(who, words):
    return lambda table, dawn: words in dawn.text(who)


def tom_died(table, dawn):
    return "Tom" in table.dead


def tom_lived(table, dawn):
    return "Tom" in table.alive


def tom_was_stopped(table, dawn):
    return "Una" in table.alive


def tom_was_robbed(table, dawn):
    return bool({"theft.gained", "theft.awaited"} & set(dawn.keys("Ada")))


TOM_KILLS, KILL_TOM = ("Tom", "/kill Una"), ("Max", "/kill Tom")
CASES = [
    Case("rooster", "/rooster Tom", tom_was_stopped, TOM_KILLS, tom="mafia"),
    Case("bull", "/bull Tom", tom_was_stopped, TOM_KILLS, tom="mafia"),
    Case("snake", "/snake targets Tom", said("Ada", "Tom visited:")),
    Case("snake", "/snake visitors Tom", said("Ada", "Tom was visited by:")),
    Case("sheep", "/sheep", lambda table, dawn: "Ada" in table.shown_dead),
    Case("dragon", "/dragon Tom", tom_died),
    Case("rat", "/rat lopei", said("thread", "Lo Pei has come to life")),
    Case("rat", "/rat moose", said("thread", "Super Moose has come to life")),
    Case("horse", "/horse Tom", tom_lived, KILL_TOM),
    Case("pig", "/pig Tom", said("thread", "Tom was burned")),
    Case("monkey", "/monkey slow Tom", tom_was_stopped, TOM_KILLS, tom="mafia"),
    Case("monkey", "/monkey steal Tom", tom_was_robbed, tom="town dog"),
    Case("tiger", "/tiger Tom", said("Tom", "You bear the Tiger's mark")),
    Case("rat", "/lopei energy Tom", tom_died, npc="lopei"),
    Case("rat", "/lopei immobility Tom", tom_was_stopped, TOM_KILLS, "lopei", "mafia"),
    Case("rat", "/moose Tom", tom_lived, KILL_TOM, "moose"),
    Case("", "/kill Tom", tom_died),
    Case("", "/search dog", said("Ada", "Your search found the Dog")),
]


def against(*talismans, only=lambda case: True):
    """The cases that another player can meet with these talismans."""
    cases = [case for case in CASES if case.talisman not in talismans and only(case)]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.order)


def has_target(case):
    return case.order.endswith("Tom")


def seated(case, tom="", **roles):
    table = Zodiac(
        Ada=case.talisman or "mafia", Tom=f"{case.tom} {tom}".removeprefix("town"), **roles
    )
    if case.npc:
        table.night(Ada=f"/rat {case.npc}")
    return table


def works(table, case, **others):
    dawn = table.night(Ada=case.order, **dict([case.probe] if case.probe else []), **others)
    return case.worked(table, dawn)


@against()
def test_it_works_when_nothing_interferes(case):
    assert works(seated(case), case)


@against("bull")
def test_the_bull_blocks_it(case):
    assert not works(seated(case, Eve="bull"), case, Eve=f"/bull {case.actor}")


@against("rooster")
def test_isolating_its_actor_stops_all_but_the_pig(case):
    table = seated(case, Eve="rooster")
    assert works(table, case, Eve=f"/rooster {case.actor}") == (case.talisman == "pig")


@against("rooster", only=lambda case: has_target(case) and not case.probe)
def test_isolating_its_target_stops_all_but_the_pig(case):
    table = seated(case, Eve="rooster")
    assert works(table, case, Eve="/rooster Tom") == (case.talisman == "pig")


@against("rooster", only=lambda case: case.probe)
def test_isolating_its_target_stops_it_unless_it_comes_earlier_in_step_4(case):
    table = seated(case, Eve="rooster")
    works(table, case, Eve="/rooster Tom")
    line = table.journal(f"{case.actor}, {case.order[1:].removesuffix(' Tom')}")
    assert ("Tom was isolated" in line) != (case.order in ("/bull Tom", "/lopei immobility Tom"))


@against("rooster", "pig", only=lambda case: not case.npc)
def test_the_pig_frees_its_actor_only_for_steps_11_and_12(case):
    table = seated(case, Eve="rooster", Fay="pig")
    is_late = case.order.startswith(("/rat", "/tiger", "/monkey steal", "/search", "/snake"))
    assert works(table, case, Eve="/rooster Ada", Fay="/pig Ada") == is_late


@against("monkey")
def test_the_monkey_puts_it_off_for_one_night(case):
    table = seated(case, Eve="monkey")
    dawn = table.night(Ada=case.order, Eve=f"/monkey slow {case.actor}")
    assert case.probe or not case.worked(table, dawn)
    assert f"until tonight, when they count toward the limit on targets: {case.order}" in (
        dawn.text("Ada")
    )
    assert case.worked(table, table.night(**dict([case.probe] if case.probe else [])))


@pytest.mark.parametrize(
    ("case", "stop"),
    [
        pytest.param(case, stop, id=f"{case.order} against {stop}")
        for case in CASES
        for stop in ("/bull", "/rooster", "/monkey slow")
        if stop.split()[0] != f"/{case.talisman}"
    ],
)
def test_the_rabbit_runs_all_but_theft_ahead_of_step_4(case, stop):
    table = seated(case, Eve=stop[1:].split()[0], Fay="rabbit")
    orders = {"Eve": f"{stop} {case.actor}", "Fay": f"/rabbit {case.actor}"}
    assert works(table, case, **orders) == ("steal" not in case.order)


@against(only=has_target)
def test_the_rabbits_holder_dodges_it(case):
    table = seated(case, tom="rabbit")
    assert not works(table, case)
    assert "dodge" not in table.since().text("Tom")


@against("rat")
def test_lo_pei_blocks_it(case):
    table = seated(case, Eve="rat")
    table.night(Eve="/rat lopei")
    assert not works(table, case, Eve="/lopei immobility Ada")


@against("rat", only=lambda case: has_target(case) and not case.probe)
def test_lo_peis_flight_keeps_all_but_the_pig_from_his_summoner(case):
    table = seated(case, tom="rat")
    table.night(Tom="/rat lopei")
    assert works(table, case, Tom="/lopei flight") == (case.talisman == "pig")


@against("dragon")
def test_being_killed_does_not_cancel_it(case):
    table = seated(case, Eve="dragon", Fay="rabbit")
    works(table, case, Eve=f"/dragon {case.actor}", Fay="/rabbit Eve")
    assert "It failed" not in table.journal(f"{case.actor}, ")


@against(only=lambda case: case.talisman and not case.npc)
def test_the_extra_shot_cancels_it(case):
    table = seated(case)
    works(table, case, Oz=f"/shot Ada {case.talisman}")
    assert "had died by the extra shot" in table.journal("Ada, ")


@against("snake", only=lambda case: has_target(case) and case.talisman != "rooster")
def test_the_snake_sees_it_from_either_end(case):
    table = seated(case, Eve="snake")
    dawn = table.night(Ada=case.order, Eve="/snake visitors Tom")
    assert f"Tom was visited by: {case.actor}." in dawn.text("Eve")

    table = seated(case, Eve="snake")
    dawn = table.night(Ada=case.order, Eve=f"/snake targets {case.actor}")
    assert f"{case.actor} visited: Tom." in dawn.text("Eve")


@against("sheep")
def test_a_projection_learns_of_it(case):
    table = seated(case, Eve="sheep")
    dawn = table.night(Ada=case.order, Eve=f"/sheep\n/astral learn {case.actor}")
    assert f"Their {case.order.removesuffix(' dog')} worked." in dawn.text("Eve")


@against("monkey", only=lambda case: case.talisman not in ("", "rat"))
def test_once_stolen_it_works_for_the_thief_alone(case):
    table = seated(case._replace(talisman="monkey"), Eve=case.talisman)
    table.night(Ada="/monkey steal Eve")
    table.dusk()
    assert "You have no /" in table.refusal("Eve", case.order)
    assert works(table, case)


@pytest.mark.parametrize(
    ("talisman", "order", "hastens"),
    [
        ("bull", "/bull Ada", True),
        ("rooster", "/rooster Ada", True),
        ("monkey", "/monkey slow Ada", True),
        ("monkey", "/monkey steal Ada", True),
        ("mafia", "/shot Ada rabbit", False),
    ],
)
def test_only_the_extra_shot_is_in_time_to_stop_the_rabbit(talisman, order, hastens):
    table = Zodiac(Ada="rabbit", Bo="dragon", Tom="horse", Eve=talisman, Fay="tiger")
    table.night(Fay="/tiger Ada")  # spends the dodge
    table.night(Ada="/rabbit Bo", Bo="/dragon Una", Tom="/horse Una", Eve=order)
    assert ("Una" in table.dead) == hastens


# Every kill against every defence. The Pig kills only the burned, so Tom is burned first.

KILLS = {
    "dragon": ("dragon", "/pass", "/dragon Tom"),
    "mafia": ("mafia", "/pass", "/kill Tom"),
    "lo pei": ("rat", "/rat lopei", "/lopei energy Tom"),
    "second burn": ("pig", "/pig Tom", "/pig Tom"),
}
DEFENCES = {
    "none": ("", "", "", "It killed Tom"),
    "dog": ("dog", "", "", "Tom held the Dog"),
    "bull": ("bull", "", "", "the Bull saved Tom"),
    "horse": ("", "horse", "/horse Tom", "the Horse had healed Tom"),
    "own horse": ("horse", "", "", "the Horse had healed Tom"),
    "moose": ("", "rat", "/moose Tom", "Super Moose shrugged off"),
}


@pytest.mark.parametrize("hastened", [False, True], ids=["plain", "hastened"])
@pytest.mark.parametrize(
    ("kill", "defence"), [(k, d) for k in KILLS for d in DEFENCES if (k, d) != ("lo pei", "moose")]
)
def test_each_kill_meets_each_defence(kill, defence, hastened):
    killer, preparation, strike = KILLS[kill]
    tom, eve, protection, why = DEFENCES[defence]
    table = Zodiac(Ada=killer, Tom=tom, Eve=eve, Fay="rabbit")
    table.pm("Ada", preparation)
    table.night(**{"Eve": "/rat moose"} if eve == "rat" else {})
    table.night()
    actor = "Lo Pei" if kill == "lo pei" else "Ada"
    orders = {"Eve": protection, "Fay": f"/rabbit {actor}" * hastened}
    table.night(Ada=strike, **{name: text for name, text in orders.items() if text})

    if hastened and defence in ("horse", "own horse", "moose"):
        why = "It killed Tom"
    elif kill == "second burn" and "horse" in defence:
        why = "It burned Tom"
    assert why in table.journal(f"{actor}, ")
    assert ("Tom" in table.dead) == (why == "It killed Tom")


@pytest.mark.parametrize("talisman", ["dog", "bull", "horse", "rabbit", "rooster", "rat"])
def test_nothing_stops_the_extra_shot(talisman):
    table = Zodiac(Tom=talisman)
    if talisman == "rat":
        table.night(Tom="/rat moose")
    defence = {"rooster": {"Tom": "/rooster"}, "rat": {"Tom": "/moose Tom"}}.get(talisman, {})
    table.night(Max=f"/shot Tom {talisman.replace('rat', 'none')}", **defence)
    assert table.dead == ["Tom"]


def test_defences_are_met_in_order_and_only_the_first_is_spent():
    table = Zodiac(Tom="rabbit, bull, rooster", Fay="rat", Gus="horse", Ada="dragon")
    table.night(Max="/kill Tom", Tom="/rooster", Fay="/rat moose")
    assert "isolated" in table.journal("Max, kill")
    table.night(Ada="/dragon Tom")
    assert "dodged" in table.journal("Ada, dragon")
    table.night(Max="/kill Tom", Fay="/moose Tom", Gus="/horse Tom")
    assert "Super Moose had stepped in" in table.journal("Max, kill")
    assert "passive.bull" in table.pm("Tom", "/role").keys("Tom")


def test_the_dog_comes_before_a_heal_and_a_heal_before_the_bull():
    table = Zodiac(Tom="dog, bull", Ann="horse", Ada="dragon")
    table.night(Ann="/horse Tom", Max="/kill Tom", Ada="/dragon Una")
    assert "held the Dog" in table.journal("Max, kill")
    table = Zodiac(Tom="bull", Ann="horse", Ada="dragon")
    dawn = table.night(Ann="/horse Tom", Max="/kill Tom", Ada="/dragon Tom")
    assert table.dead == [] and "passive.bull" in dawn.keys("Tom")
