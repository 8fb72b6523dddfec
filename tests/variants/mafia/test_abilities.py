"""Each ability, played through its command."""

import pytest

from tests.variants.mafia.playing import card, night, refusal, table, vote

GOON = "mafia goon"

# The roles of Ada, Bo and Cy; their orders; who dies.
NIGHTS = {
    "kill": ([GOON], ["/kill Di"], ["Di"]),
    "vigilante": ([GOON, "town vigilante"], ["/kill Bo", "/kill Di"], ["Bo", "Di"]),
    "a mafioso's own kill": (["mafia vigilante"], ["/kill Di\n/slay Eve"], ["Di", "Eve"]),
    "protect": ([GOON, "town doctor"], ["/kill Di", "/protect Di"], []),
    "protect from two": (
        [GOON, "town doctor", "serial killer"],
        ["/kill Di", "/protect Di", "/kill Di"],
        [],
    ),
    "block": ([GOON, "town roleblocker"], ["/kill Di", "/block Ada"], []),
    "block the doctor and kill": (
        ["mafia roleblocker", "town doctor"],
        ["/kill Di\n/block Bo", "/protect Di"],
        ["Di"],
    ),
    "jail the killer": ([GOON, "town jailkeeper"], ["/kill Di", "/jail Ada"], []),
    "jail the victim": ([GOON, "town jailkeeper"], ["/kill Di", "/jail Di"], []),
    "roleblocker beats jailkeeper": (
        ["mafia roleblocker", "town jailkeeper"],
        ["/kill Di\n/block Bo", "/jail Ada"],
        ["Di"],
    ),
    "redirect": ([GOON, "town redirector"], ["/kill Di", "/redirect Ada to Eve"], ["Eve"]),
    "swap": ([GOON, "town bus driver"], ["/kill Di", "/swap Di with Eve"], ["Eve"]),
    "hide from a kill": ([GOON, "town hider"], ["/kill Bo", "/hide Di"], []),
    "hide behind the victim": ([GOON, "town hider"], ["/kill Di", "/hide behind Di"], ["Bo", "Di"]),
    "hiding beats a block": (
        ["mafia roleblocker", "town hider"],
        ["/kill Bo\n/block Bo", "/hide Di"],
        [],
    ),
    "commute": (["mafia strongman", "town commuter"], ["/kill Bo", "/commute please"], []),
    "bodyguard": ([GOON, "town bodyguard"], ["/kill Di", "/guard Di"], ["Bo"]),
    "a protected bodyguard": (
        [GOON, "town bodyguard", "town doctor"],
        ["/kill Di", "/guard Di", "/protect Bo"],
        ["Bo"],
    ),
}


@pytest.mark.parametrize(("roles", "orders", "dead"), NIGHTS.values(), ids=NIGHTS)
def test_who_dies(roles, orders, dead):
    game = table(*roles)
    night(game, **dict(zip(game.alive, orders, strict=False)))
    assert game.dead == dead


@pytest.mark.parametrize(
    ("role", "order", "result"),
    [
        ("town cop", "/check Ada", "Ada reads as mafia."),
        ("town cop", "/check Cy", "Cy reads as town."),
        ("town rolecop", "/inspect Cy", "Cy's role is doctor."),
        ("town rolecop", "/check Ada", "Ada's role is vanilla."),
        ("town tracker", "/track Ada", "Ada visited: Di."),
        ("town tracker", "/track Eve", "Eve visited: nobody."),
        ("town watcher", "/watch Di", "Di was visited by: Ada, Cy."),
        ("town motion detector", "/detect Di", "There was motion around Di."),
        ("town motion detector", "/detect Eve", "There was no motion around Eve."),
    ],
)
def test_investigations(role, order, result):
    dawn = night(table(GOON, role, "town doctor"), Ada="/kill Di", Bo=order, Cy="/protect Di")
    assert dawn.text("Bo") == result
    assert dawn.keys("Ada") == dawn.keys("Cy") == dawn.keys("Di") == ["dawn.nothing"]


def test_a_jailed_cop_survives_and_learns_nothing():
    game = table(GOON, "town cop", "town jailkeeper")
    dawn = night(game, Ada="/kill Bo", Bo="/check Ada", Cy="/jail Bo")
    assert (game.dead, dawn.text("Bo")) == ([], "Your check gave no result.")


def test_a_cop_who_dies_gets_no_result():
    dawn = night(table(GOON, "town cop"), Ada="/kill Bo", Bo="/check Ada")
    assert dawn.keys("Bo") == ["death.farewell"]


@pytest.mark.parametrize(("doctor", "dead"), [({}, ["Di"]), ({"Bo": "/protect Di"}, [])])
def test_poison_kills_a_night_later_unless_cured(doctor, dead):
    game = table("mafia poisoner", "town doctor")
    assert "poisoned" in night(game, Ada="/poison Di", Bo="/protect Di").text("Di")
    assert game.dead == [] and "Di is poisoned" in game.pm("Host", "/status").text("Host")
    night(game, **doctor)
    assert game.dead == dead
    night(game)
    assert game.dead == dead


def test_a_recruit_changes_team_keeps_their_role_and_joins_the_chat():
    game = table("cult leader", "town doctor", "town cop")
    dawn = night(game, Ada="/recruit Bo", Cy="/check Bo")
    assert "recruited" in dawn.text("Bo") and "Members: Ada, Bo" in dawn.text("Bo")
    assert dawn.text("Cy") == "Bo reads as cult."
    assert "cult doctor" in card(game, "Bo") and "/protect" in card(game, "Bo")


@pytest.mark.parametrize("role", [GOON, "jester", "town mason", "town innocent child"])
def test_who_cannot_be_recruited(role):
    game = table("cult leader", role)
    assert night(game, Ada="/recruit Bo").keys("Bo") == ["dawn.nothing"]
    assert game.seat("Bo").team != "cult"


def test_the_dying_are_not_recruited():
    dawn = night(table("cult leader", GOON), Ada="/recruit Di", Bo="/kill Di")
    assert "They were: town vanilla" in dawn.text("thread")


def test_one_who_is_dying_of_poison_is_not_recruited():
    game = table("cult leader", "mafia poisoner")
    night(game, Bo="/poison Di")
    assert "They were: town vanilla" in night(game, Ada="/recruit Di").text("thread")


def test_the_lover_of_the_dying_is_not_recruited():
    game = table("cult leader", GOON, "town lover", "town lover")
    night(game, Ada="/recruit Di", Bo="/kill Cy")
    assert (game.dead, game.seat("Di").team) == (["Cy", "Di"], "town")


def test_a_vigilante_recruited_to_the_mafia_has_both_kills():
    game = table("mafia recruiter", "town vigilante")
    assert "/slay PLAYER" in night(game, Ada="/recruit Bo").text("Bo")
    night(game, Bo="/kill Di\n/slay Eve")
    assert game.dead == ["Di", "Eve"]


def test_an_item_grants_one_use():
    game = table(GOON, "town arms dealer")
    told = night(game, Bo="/give Cy").text("Cy")
    assert "By night, /use gun PLAYER" in told and "Bo" not in told
    night(game, Cy="/use gun Di")
    assert game.dead == ["Di"]
    game.next()
    assert "no uses of it left" in refusal(game, "Cy", "/use gun Eve")


def test_a_vest_stops_one_kill_from_the_next_night():
    game = table(GOON, "town armourer")
    night(game, Bo="/give Cy")
    night(game, Ada="/kill Cy")
    assert game.dead == []
    night(game, Ada="/kill Cy")
    assert game.dead == ["Cy"]


def test_an_item_may_do_nothing():
    game = table(GOON, "town fruit vendor")
    assert "fruit. It does nothing" in night(game, Bo="/give Cy").text("Cy")
    assert "fruit" in card(game, "Cy")


def test_a_neighbourhood_grows_each_night():
    game = table(GOON, "town neighbouriser")
    night(game, Bo="/neighbourise Cy")
    assert "Members: Ada, Bo, Cy" in night(game, Bo="/neighbourise Ada").text("Cy")
    said = game.pm("Cy", "/chat I trust you both")
    assert "I trust you" in said.text("Ada") and not said.to("Di")


def test_a_friendly_neighbour_is_confirmed_to_the_target_alone():
    dawn = night(table(GOON, "town friendly neighbour"), Bo="/reveal Cy")
    assert dawn.text("Cy") == "You learn for certain that Bo is town."
    assert dawn.keys("Bo") == ["dawn.nothing"]


def test_the_silenced_lose_one_day_s_voice_and_vote():
    game = table("mafia silencer")
    dawn = night(game, Ada="/silence Cy").text("thread")
    assert "Cy is silenced" in dawn and "With 7 voting, a majority is 4" in dawn
    told = vote(game, "Ada", "Cy")
    assert "vote.no_vote" in told.keys("Cy") and "Cy is silenced, but" in told.text("Host")
    assert "With 8 voting" in night(game).text("thread")


def test_a_stolen_vote_moves_in_secret_for_one_day():
    game = table("mafia vote thief", GOON)
    night(game, Ada="/steal Cy")
    vote(game, "Hal", "Cy", "Bo", "Di", "Eve", "Fay")
    assert game.dead == []
    game.post("Fay", "**Unvote**")
    assert "Hal (5)" in vote(game, "Hal", "Ada").text("thread") and game.dead == ["Hal"]
    night(game)
    vote(game, "Gus", "Ada", "Bo", "Di")
    assert game.dead == ["Hal"]


def test_a_day_kill_clears_only_its_victim_s_votes_and_moves_the_threshold():
    game = table(GOON, "town day vigilante", "town bulletproof", start="day 1")
    vote(game, "Cy", "Di")
    vote(game, "Ada", "Cy", "Eve")
    shot = game.pm("Bo", "/shoot Cy")
    assert game.dead == ["Cy"] and "Bo" not in shot.text("thread")
    assert "vote.cleared" in shot.keys("Di")
    count = game.pm("Di", "/count").text("Di")
    assert "Ada (1): Eve" in count and "a majority is 4" in count
    assert "today already" in refusal(game, "Bo", "/shoot Ada")


def test_a_day_kill_can_win_at_once():
    game = table(GOON, "town day vigilante", start="day 1")
    game.post("Bo", "/shoot Ada, for the town")
    assert game.over and "Bo" in game.winners


DOWSE = {"use": "ask the host", "command": "dowse", "targets": 2, "text": "Compare two players."}
DOWSER = {"roles": {"dowser": {"abilities": [DOWSE]}}}


def test_the_dawn_waits_for_the_host_s_answer():
    game = table(GOON, "town dowser", setup=DOWSER)
    asked = night(game, Ada="/kill Di", Bo="/dowse Ada Cy")
    assert "Ada, Cy" in asked.text("Host") and "Compare two players." in asked.text("Host")
    assert not asked.to("thread") and game.dead == []
    dawn = game.pm("Host", "/decide 1 They differ.")
    assert dawn.text("Bo") == "The result of your /dowse: They differ." and game.dead == ["Di"]


def test_a_blocked_question_is_not_asked_and_reads_like_an_unanswered_one():
    game = table("mafia roleblocker", "town dowser", setup=DOWSER)
    blocked = night(game, Ada="/block Bo", Bo="/dowse Ada Cy")
    assert game.phase == "day 2"
    night(game, Bo="/dowse Ada Cy")
    assert game.next().text("Bo") == blocked.text("Bo") == "Your dowse gave no result."


def test_refusals_name_the_rule():
    game = table(GOON, "town doctor", "town bus driver")
    assert "may not choose yourself" in refusal(game, "Bo", "/protect Bo")
    assert "different players" in refusal(game, "Cy", "/swap Di Di")


def test_the_last_post_says_why_each_action_worked_or_failed():
    game = table("mafia roleblocker", "town cop", "town doctor")
    night(game, Ada="/kill Di\n/block Bo", Bo="/check Ada", Cy="/protect Di")
    last = vote(game, "Ada").text("thread")
    assert "Bo, check: Ada. It failed: blocked by Ada." in last
    assert "Ada, mafia kill: Di. Di was protected by Cy." in last
