"""The priority tree, and each role that kills, protects, blocks or investigates."""

import re

import pytest

from tests.variants.super_c9.playing import NAMES, card, night, refusal, table, vote

KILLER = "serial killer"

# A ruling and who dies under it; then the role and order of Ada, Bo, Cy and so on.
NIGHTS = """
three kinds of kill: Gus Hal Ivy
    wolf /kill Ivy; vigilante /kill Gus; serial killer /kill Hal
a killer who is killed still kills: Bo Ivy
    wolf /kill Bo; vigilante /kill Ivy
a guardian stops a kill: nobody
    wolf /kill Ivy; guardian /guard Ivy
a guardian stops only one: Ivy
    wolf /kill Ivy; guardian /guard Ivy; vigilante /kill Ivy
a wizard stops only one: Ivy
    wolf /kill Ivy; wizard /jail Ivy; vigilante /kill Ivy
each stops one: nobody
    wolf /kill Ivy; guardian /guard Ivy; wizard /jail Ivy; vigilante /kill Ivy
a guardian who is killed still guards: Bo
    wolf /kill Bo; guardian /guard Ivy; vigilante /kill Ivy
a wizard blocks: nobody
    wolf /kill Ivy; wizard /jail Ada
a roleblocker blocks: nobody
    wolf /kill Ivy; roleblocker /block Ada
only the carrier can be blocked: Ivy
    wolf /kill Ivy by Cy; roleblocker /block Ada; wolf
a blocked guardian: Ivy
    wolf /kill Ivy; wolf roleblocker /block Cy; guardian /guard Ivy
a wizard blocks before a wolf: Ivy
    wolf roleblocker /block Cy; wizard /jail Ada; vigilante /kill Ivy
a wolf is too late for a wizard's block: nobody
    wolf roleblocker /block Bo; wizard /jail Cy; vigilante /kill Ivy
but in time for their protection: Ivy
    wolf roleblocker /block Bo; wizard /jail Ivy; vigilante /kill Ivy
a wolf blocks before a human: Ivy
    wolf roleblocker /block Bo; roleblocker /block Cy; vigilante /kill Ivy
a human is too late for a wolf's block: nobody
    wolf roleblocker /block Cy; roleblocker /block Ada; vigilante /kill Ivy
a bodyguard dies and kills: Ada Bo
    wolf /kill Ivy; bodyguard /guard Ivy
a guardian comes before a bodyguard: nobody
    wolf /kill Ivy; bodyguard /guard Ivy; guardian /guard Ivy
a bodyguard meets the wolves before a human: Bo Cy Ivy
    vigilante /kill Ivy; bodyguard /guard Ivy; wolf /kill Ivy
a bodyguard comes before a bane: Ada Bo
    wolf /kill Cy; bodyguard /guard Cy; serial killer
a kamikaze takes the carrier: Bo Cy
    wolf /kill Cy by Bo; wolf; kamikaze
a kamikaze meets a human before the killer: Bo Cy
    serial killer /kill Cy; vigilante /kill Cy; kamikaze
a guarded kamikaze kills nobody: nobody
    wolf /kill Bo; kamikaze; guardian /guard Bo
an omnibane stops a kamikaze: Bo
    serial killer /kill Bo; kamikaze
an omnibane stops one kill: nobody
    wolf /kill Bo; serial killer
and not two: Bo
    wolf /kill Bo; serial killer; vigilante /kill Bo
a second omnibane stops a second: nobody
    wolf /kill Bo; serial killer, omnibane; vigilante /kill Bo
a lance passes all protection: Bo
    wolf lancer /lance Bo; serial killer; guardian /guard Bo; bodyguard /guard Bo
a lance can be blocked: nobody
    wolf lancer /lance Ivy; roleblocker /block Ada
a lancer's plain kill: nobody
    wolf lancer /kill Ivy; guardian /guard Ivy
a lance is the pack's one kill: Hal
    wolf /kill Hal; wolf /kill Hal; wolf lancer /lance Ivy
a juggernaut passes blocks too: Ivy
    serial killer, juggernaut /lance Ivy; wizard /jail Ada; guardian /guard Ivy
a strong will passes blocks: Ivy
    serial killer, strong will /kill Ivy; wizard /jail Ada
but not protection: nobody
    serial killer, strong will /kill Ivy; guardian /guard Ivy
"""
CASES = re.findall(r"(.+): (.+)\n +(.+)", NIGHTS)


@pytest.mark.parametrize(
    ("dead", "seats"), [pytest.param(*case, id=ruling) for ruling, *case in CASES]
)
def test_who_dies(dead, seats):
    parts = [seat.partition(" /") for seat in seats.split("; ")]
    game = table(*(role for role, _, _ in parts))
    night(game, **{n: f"/{p[2]}" for n, p in zip(NAMES, parts, strict=False) if p[2]})
    assert (" ".join(game.dead) or "nobody") == dead


def test_vigilantes_shoot_in_a_random_order():
    def dead(seed):
        game = table("vigilante", "vigilante", "kamikaze", "wolf", seed=seed)
        night(game, Ada="/kill Cy", Bo="/kill Cy")
        return tuple(game.dead)

    assert {dead(seed) for seed in range(12)} == {("Ada", "Cy"), ("Bo", "Cy")}


def test_all_kills_read_the_same_and_come_in_seat_order():
    def dawn(*victims):
        orders = dict(zip(NAMES, (f"/kill {name}" for name in victims), strict=False))
        return night(table("wolf", "vigilante", KILLER), **orders).text("thread")

    assert dawn("Gus", "Hal", "Ivy") == dawn("Ivy", "Gus", "Hal")


@pytest.mark.parametrize(
    ("role", "colour", "category"),
    [
        ("vanilla human", "green", "citizen"),
        ("one-shot seer", "green", "truthseeker"),
        ("watcher", "blue", "defender"),
        ("saint", "green", "mason"),
        ("roleblocker", "blue", "enforcer"),
        ("vigilante", "blue", "killer"),
        ("kamikaze", "blue", "killer"),
        ("morph", "blue", "reserve"),
        ("inventor", "green", "alchemist"),
        ("medium", "blue", "soothsayer"),
        (KILLER, "purple", "killer"),
        (f"{KILLER}, investigation immunity", "green", "citizen"),
    ],
)
def test_what_the_two_seers_learn(role, colour, category):
    dawn = night(table("wolf seer", "seer", role), Ada="/see Cy", Bo="/see Cy")
    assert (dawn.text("Ada"), dawn.text("Bo")) == (f"Cy reads {category}.", f"Cy reads {colour}.")


@pytest.mark.parametrize(
    ("role", "colour"), [("wolf", "red"), ("master wolf", "green"), ("alpha wolf", "green")]
)
def test_how_a_wolf_reads(role, colour):
    assert night(table(role, "seer"), Bo="/see Ada").text("Bo") == f"Ada reads {colour}."


@pytest.mark.parametrize(
    ("role", "visited", "visitors"),
    [("master wolf", "Ivy", "Ada, Di"), ("alpha wolf", "nobody", "Di")],
)
def test_tracking_and_watching(role, visited, visitors):
    game = table(role, "tracker", "watcher", "seer")
    dawn = night(game, Ada="/kill Ivy", Bo="/track Ada", Cy="/watch Ivy", Di="/see Ivy")
    assert dawn.text("Bo") == f"Ada visited: {visited}."
    assert dawn.text("Cy") == f"Ivy was visited by: {visitors}."


def test_a_blocked_seer_learns_nothing_and_visits_nobody():
    game = table("wolf roleblocker", "seer", "tracker")
    dawn = night(game, Ada="/block Bo", Bo="/see Ada", Cy="/track Bo")
    assert (dawn.keys("Bo"), dawn.text("Cy")) == (["result.none"], "Bo visited: nobody.")


@pytest.mark.parametrize("orders", ["/see Hal\n/kill Ivy", "/kill Ivy\n/see Hal"])
def test_a_wolf_who_kills_uses_no_ability_and_the_pack_is_warned(orders):
    game = table("wolf seer", "wolf")
    assert "pack.clash" in game.pm("Ada", orders).keys("Bo")
    assert (game.next().keys("Ada"), game.dead) == (["told.forgone"], ["Ivy"])


@pytest.mark.parametrize(
    ("packmate", "orders"),
    [
        ("vanilla human", {"Ada": "/see Hal\n/kill Ivy"}),
        ("wolf", {"Ada": "/see Hal\n/kill Ivy by Bo"}),
        ("wolf", {"Ada": "/see Hal\n/kill Ivy", "Bo": "/kill Ivy"}),
    ],
    ids=["the last wolf", "a named carrier", "a backer with nothing to lose"],
)
def test_when_a_wolf_s_ability_and_the_kill_both_happen(packmate, orders):
    game = table("wolf seer", packmate)
    assert (night(game, **orders).text("Ada"), game.dead) == ("Hal reads citizen.", ["Ivy"])


@pytest.mark.parametrize(
    ("role", "order"),
    [
        ("one-shot seer", "/see Hal"),
        ("one-shot guardian", "/guard Hal"),
        ("one-shot roleblocker", "/block Hal"),
        ("one-shot vigilante", "/kill Hal"),
        ("wolf lancer", "/lance Hal"),
        (f"{KILLER}, juggernaut", "/lance Hal"),
    ],
)
def test_one_use_is_kept_if_cancelled_and_spent_even_if_blocked(role, order):
    game = table("wolf", role, "wizard")
    game.pm("Bo", order)
    game.pm("Bo", "/cancel please")
    game.next()
    night(game, Bo=order, Cy="/jail Bo")
    game.next()
    assert "used that up" in refusal(game, "Bo", order.replace("Hal", "Gus"))


def test_the_pack_hears_of_each_change_to_its_kill_and_of_nothing_else():
    game = table("wolf lancer", "wolf seer", "seer")
    assert "pack.lanced" in game.pm("Ada", "/lance Ivy").keys("Bo")
    assert game.pm("Ada", "/kill Ivy").keys("Bo") == ["shared.stands"]
    assert game.pm("Bo", "/see Hal").to("Ada") == game.pm("Cy", "/see Hal").to("Ada") == []


def test_a_juggernaut_takes_the_place_of_the_killer_s_kill():
    game = table(f"{KILLER}, juggernaut")
    night(game, Ada="/kill Hal\n/lance Ivy")
    assert game.dead == ["Ivy"]


def test_an_omnibane_is_spent_only_when_nothing_else_saves_its_holder():
    game = table("wolf", f"{KILLER}, omnibane", "guardian")
    night(game, Ada="/kill Bo", Cy="/guard Bo")
    assert card(game, "Bo").count("Omnibane") == 1 and "2 of these" in card(game, "Bo")
    assert "Omnibanes left: 1" in night(game, Ada="/kill Bo").text("Bo")
    vote(game, "Ivy")
    night(game, Ada="/kill Bo")
    assert game.dead == ["Ivy"] and "Omnibane" not in card(game, "Bo")
    night(game, Ada="/kill Bo")
    assert game.dead == ["Bo", "Ivy"]


@pytest.mark.parametrize(
    ("name", "order", "why"),
    [
        ("Cy", "/guard Cy", "yourself"),
        ("Ada", "/kill Bo", "a wolf"),
        ("Ada", "/kill Ivy by Cy", "carrier"),
        ("Ivy", "/guard Cy", "no /guard"),
    ],
)
def test_a_refusal_names_the_rule(name, order, why):
    assert why in refusal(table("wolf", "wolf", "guardian"), name, order)
