"""Each passive and modifier."""

import pytest

from tests.variants.mafia.playing import card, night, refusal, table, vote

GOON = "mafia goon"


@pytest.mark.parametrize(
    ("role", "nights_survived"),
    [("town 1-shot bulletproof", 1), ("town odd-night bulletproof", 1), ("town bulletproof", 2)],
)
def test_bulletproof(role, nights_survived):
    game = table(GOON, role)
    before = card(game, "Bo")
    assert night(game, Ada="/kill Bo").keys("Bo") == ["dawn.nothing"]
    assert card(game, "Bo") == before
    night(game, Ada="/kill Bo")
    assert game.dead == ["Bo"] * (nights_survived == 1)


@pytest.mark.parametrize(
    ("role", "reading"),
    [("mafia godfather", "town"), ("town miller", "mafia"), ("serial killer", "killer")],
)
def test_how_a_player_reads(role, reading):
    assert night(table(role, "town cop", GOON), Bo="/check Ada").text("Bo").endswith(f"{reading}.")


def test_a_ninja_is_unseen_while_it_lasts():
    game = table("mafia 1-shot ninja", "town tracker", "town watcher")
    dawn = night(game, Ada="/kill Di", Bo="/track Ada", Cy="/watch Di")
    assert "nobody" in dawn.text("Bo") and "nobody" in dawn.text("Cy")
    assert night(game, Ada="/kill Eve", Bo="/track Ada").text("Bo") == "Ada visited: Eve."


def test_a_strongman_passes_blocks_protection_and_armour_while_it_lasts():
    game = table("mafia 1-shot strongman", "town jailkeeper", "town doctor", "town bulletproof")
    night(game, Ada="/kill Di", Bo="/jail Ada", Cy="/protect Di")
    night(game, Ada="/kill Eve", Cy="/protect Eve")
    assert game.dead == ["Di"]


def test_a_strongman_s_other_abilities_can_be_blocked():
    game = table("mafia strongman rolecop", "town roleblocker")
    assert "no result" in night(game, Ada="/inspect Bo", Bo="/block Ada").text("Ada")


def test_only_a_kill_reaches_an_ascetic():
    game = table(GOON, "town cop", "town doctor", "town ascetic")
    assert "no result" in night(game, Ada="/kill Di", Bo="/check Di", Cy="/protect Di").text("Bo")
    assert game.dead == ["Di"]


@pytest.mark.parametrize(
    ("role", "order"), [("doctor", "/protect"), ("jailkeeper", "/jail"), ("bodyguard", "/guard")]
)
def test_nobody_can_protect_the_macho(role, order):
    game = table(GOON, f"town {role}", "town macho cop")
    night(game, Ada="/kill Cy", Bo=f"{order} Cy")
    assert game.dead == ["Cy"]


def test_masons_know_and_talk_to_their_own_group():
    rivals = {"roles": {"elk": {"passives": ["mason"], "group": "elk"}}}
    game = table(GOON, "town mason", "town mason", "town elk", "town elk", setup=rivals)
    assert "Mason with Cy:" in card(game, "Bo") and "Mason with Eve:" in card(game, "Di")
    said = game.pm("Bo", "/chat Hello there")
    assert said.to("Cy") and not said.to("Di")


def test_lovers_die_together_and_the_night_does_not_show_who_was_first():
    def dawn(victim):
        game = table(GOON, "town lover", "town vanilla", "town lover")
        told = night(game, Ada=f"/kill {victim}").text("thread")
        assert game.dead == ["Bo", "Di"]
        return told

    assert dawn("Bo") == dawn("Di")


def test_a_lover_follows_an_elimination():
    game = table(GOON, "town lover", "mafia lover", start="day 1")
    vote(game, "Bo")
    assert game.dead == ["Bo", "Cy"]


def test_a_bomb_takes_the_carrier():
    game = table(GOON, GOON, "town bomb")
    night(game, Ada="/kill Cy by Bo")
    assert game.dead == ["Bo", "Cy"]


def test_the_vengeful_strike_before_a_win_is_declared():
    game = table(GOON, "town vengeful", seats=3, start="day 1")
    assert "/avenge PLAYER" in vote(game, "Bo").text("Bo") and not game.over
    assert "no /avenge" in refusal(game, "Cy", "/avenge Ada")
    game.pm("Bo", "/avenge Ada")
    assert game.winners == ["Bo", "Cy"]


@pytest.mark.parametrize("decline", [lambda game: game.pm("Bo", "/pass"), lambda game: game.next()])
def test_vengeance_may_be_declined_or_left_to_lapse(decline):
    game = table(GOON, "town vengeful", start="day 1")
    vote(game, "Bo")
    decline(game)
    assert (game.phase, game.dead) == ("night 1", ["Bo"])


def test_a_night_kill_is_not_avenged():
    game = table(GOON, "town vengeful")
    night(game, Ada="/kill Bo")
    assert game.game.phase.title == "Day 2"


def test_an_innocent_child_is_confirmed_once():
    game = table(GOON, "town innocent child")
    night(game)
    assert game.since().text("thread").count("confirms that Bo is town") == 1


@pytest.mark.parametrize(
    ("voter", "target", "votes"),
    [
        ("vanilla", "vanilla", 5),
        ("double voter", "vanilla", 4),
        ("voteless", "vanilla", 6),
        ("vanilla", "loved", 6),
        ("vanilla", "hated", 4),
    ],
)
def test_hidden_weights_change_the_hammer_and_never_the_count(voter, target, votes):
    game = table(f"town {voter}", f"town {target}", GOON, start="day 1")
    final = vote(game, "Bo").text("thread")
    assert f"Bo ({votes})" in final and "a majority is 5" in final and game.dead == ["Bo"]


def test_under_plurality_a_double_vote_can_make_a_tie():
    game = table("town double voter", GOON, seats=5, start="day 1", voting="plurality")
    vote(game, "Bo", "Ada", "Cy")
    vote(game, "Ada", "Bo", "Di", "Eve")
    assert "tied" in game.next().text("thread") and game.dead == []


def test_a_backup_takes_the_abilities_of_the_first_teammate_to_die_with_any():
    game = table(GOON, "town backup", "town cop", "town doctor", "mafia rolecop", seats=9)
    night(game, Ada="/kill Hal")
    vote(game, "Eve")
    assert "/check PLAYER" in night(game, Ada="/kill Cy").text("Bo")
    assert night(game, Ada="/kill Di", Bo="/check Ada").text("Bo") == "Ada reads as mafia."


def test_a_backup_cop_waits_for_a_cop():
    game = table(GOON, "town backup cop", "town cop", "town doctor")
    night(game, Ada="/kill Di")
    game.next()
    assert "cannot use it yet" in refusal(game, "Bo", "/check Ada")
    night(game, Ada="/kill Cy")
    assert "reads as mafia" in night(game, Bo="/check Ada").text("Bo")


def test_a_traitor_knows_the_team_but_is_unknown_to_it():
    game = table(GOON, GOON, "mafia traitor")
    assert "Ada" in card(game, "Cy") and "Cy" not in game.since().text("Ada")
    assert "no /kill" in refusal(game, "Cy", "/kill Di")
    assert refusal(game, "Ada", "/kill Eve by Cy") == refusal(
        game, "Ada", "/kill Eve by Di"
    ).replace("Di", "Cy")
    night(game, Ada="/kill Cy")
    assert game.dead == ["Cy"]


def test_a_traitor_left_alone_has_the_kill():
    game = table(GOON, "mafia traitor", start="day 1")
    assert "told.heir" in vote(game, "Ada").keys("Bo")
    night(game, Bo="/kill Cy")
    assert game.dead == ["Ada", "Cy"]


def test_one_action_keeps_only_the_latest_order():
    game = table(GOON, "town jack of all trades")
    assert "that replaces /kill Di" in game.pm("Bo", "/kill Di\n/check Ada").text("Bo")
    dawn = night(game)
    assert game.dead == [] and "reads as mafia" in dawn.text("Bo")


@pytest.mark.parametrize(
    ("modifier", "nights"),
    [
        ("2-shot", [1, 2]),
        ("odd-night", [1, 3]),
        ("even-night", [2, 4]),
        ("from-night-3", [3, 4]),
        ("non-consecutive", [1, 3]),
        ("indecisive", [1, 3]),
    ],
)
def test_on_which_nights_a_modifier_allows_the_same_order(modifier, nights):
    game, allowed = table(GOON, f"town {modifier} cop"), []
    for number, victim in enumerate(["Eve", "Fay", "Gus", "Hal"], 1):
        accepted = "command.understood" in game.pm("Bo", "/check Ada").keys("Bo")
        assert ("reads as" in night(game, Ada=f"/kill {victim}").text("Bo")) == accepted
        allowed += [number] * accepted
        game.next()
    assert allowed == nights


def test_a_blocked_shot_is_spent_and_a_cancelled_one_is_not():
    game = table("mafia roleblocker", "town 1-shot vigilante")
    game.pm("Bo", "/kill Ada\n/cancel")
    night(game)
    assert "Uses left: 1 of 1" in card(game, "Bo")
    night(game, Ada="/block Bo", Bo="/kill Ada")
    assert "Uses left: 0 of 1" in card(game, "Bo") and game.dead == []


def test_a_compulsive_ability_is_used_on_a_drawn_target():
    victims = set()
    for seed in range(20):
        game = table(GOON, "town compulsive vigilante", GOON, seed=seed)
        game.pm("Bo", "/pass")
        dawn = night(game)
        assert f"was used on: {game.dead[0]}" in dawn.text("Bo")
        victims.update(game.dead)
    assert len(victims) > 3 and "Bo" not in victims


@pytest.mark.parametrize(
    ("target", "dead"), [("Ada", ["Bo"]), ("Cy", ["Bo"]), ("Di", []), ("Eve", [])]
)
def test_the_weak_die_of_visiting_a_threat(target, dead):
    game = table("mafia godfather", "town weak doctor", "serial killer", "jester")
    night(game, Bo=f"/protect {target}")
    assert game.dead == dead


def test_a_loyal_ability_works_only_on_its_own_team():
    game = table(GOON, "town loyal tracker")
    assert "no result" in night(game, Bo="/track Ada").text("Bo")
    assert "Cy visited" in night(game, Bo="/track Cy").text("Bo")


def test_a_role_may_be_allowed_to_choose_itself():
    medic = {"roles": {"medic": {"abilities": [{"use": "protect", "self_target": True}]}}}
    game = table(GOON, "town medic", setup=medic)
    night(game, Ada="/kill Bo", Bo="/protect Bo")
    assert game.dead == []
