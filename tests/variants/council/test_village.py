"""The deal, a host's own village, and short runs of the checks in benchmarks/council.py."""

from collections import Counter

import pytest

from forumhost.errors import UserError
from forumhost.play import Table
from forumhost.reading import Certainty, Entry, Roster
from forumhost.variants.council.building import NAMES
from tests.variants.council import audit
from tests.variants.council.scene import scene

SIZES = range(1, 7)


@pytest.mark.parametrize("players", SIZES)
def test_villages_follow_the_setup_table_and_every_placement_rule(players):
    for seed in range(40):
        audit.check_village(players, seed)


def test_just_under_half_of_games_have_a_betrayer():
    # Three standard deviations either side of 0.48 of 400.
    assert 162 <= sum(audit.check_village(3, seed) for seed in range(400)) <= 222


def test_every_report_in_bot_games_agrees_with_a_second_referee():
    checked = sum((audit.check_game(n, seed) for n in SIZES for seed in range(12)), Counter())
    assert {*audit.SPECIAL, *audit.WOLF_POWERS, "no answer"} <= set(checked)


@pytest.mark.parametrize("players", range(3, 7))
def test_loyal_players_see_the_same_game_with_and_without_a_betrayer(players):
    for seed in range(2):
        audit.check_secrecy(players, seed)


def test_a_seed_gives_the_same_village_and_mob_whatever_the_chance_of_a_betrayer():
    never, always = (Table("council", 4, options={"betrayer_chance": p}) for p in (0, 1))
    assert [[s.role for s in t.game.seats].count("betrayer") for t in (never, always)] == [0, 1]
    assert audit.deal_of(never)["characters"] == audit.deal_of(always)["characters"]
    for _ in range(2):
        assert never.next().text("thread") == always.next().text("thread")


@pytest.mark.parametrize(("players", "warned"), [(1, False), (2, False), (3, True)])
def test_the_opening_post_speaks_of_a_betrayer_only_where_one_can_be_dealt(players, warned):
    assert ("betrayer" in Table("council", players).since().text("thread")) is warned


def test_any_name_or_its_first_four_letters_is_a_sure_vote_among_all_the_names():
    roster = Roster((Entry(name, (name,)) for name in NAMES), "no elimination")
    for name in NAMES:
        for typed in (name, name[:4].lower(), f"{name}, who howls"):
            match = roster.match(typed)
            assert (match.certainty, match.key) == (Certainty.SURE, name), typed


def test_no_resident_is_named_like_a_player():
    for seed in range(10):
        table = Table("council", ["Agnes", "bruno77", "Cedric", "Hector", "Ed", "Zelda"], seed=seed)
        starts = {character.name[:2] for character in table.game.data.characters}
        assert starts.isdisjoint({"Ag", "Br", "Ce", "He", "Ed", "Ze"})


def test_what_a_hosts_village_leaves_out_is_drawn_around_the_rest():
    greys = [{"role": "Seer", "colour": "grey"}, {"role": "fool", "colour": "grey", "chimneys": 2}]
    street = [*["villager"] * 5, {"role": "wolf", "name": "Old Tom"}, *greys]
    for seed in range(10):
        houses = audit.deal_of(scene(seed=seed, village=[street]))["characters"]
        assert len({(house["colour"], house["chimneys"]) for house in houses}) == 8
        assert [(h["role"], h["colour"], h["chimneys"]) for h in houses[6:]] == [
            ("seer", "grey", 3),
            ("fool", "grey", 2),
        ]
        assert houses[5]["name"] == "Old Tom"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"village": [["wolf", "sear"]]}, "did you mean 'seer'"),
        ({"village": [["seer"]]}, "needs a wolf"),
        ({"village": [["wolf", "seer", "seer"]]}, "only one seer"),
        ({"village": [["wolf"]] * 5}, "at most 4 streets"),
        ({"village": [["wolf"] * 9]}, "1 to 8 houses"),
        ({"village": [["wolf"], []]}, "2nd street must have 1 to 8"),
        ({"village": [["wolf", "mad scientist", "seer"]]}, "beside no wolf"),
        ({"village": [["wolf"], ["mad scientist", "villager"]]}, "other than villager"),
        ({"village": [[{"role": "wolf", "colour": "grey"}] * 3]}, "same colour and chimneys"),
        ({"village": [[{"role": "wolf", "colour": "red"}]]}, "not one of"),
        ({"village": [[{"role": "wolf", "name": "Tom"}] * 2]}, "'Tom' would be unclear"),
        ({"flips": "nothing"}, "flips: the rules"),
        ({"tie": "runoff"}, "tie: the rules"),
        ({"setup": "big"}, "setup: the rules"),
        ({"betrayer_chance": 48}, "betrayer_chance"),
        ({"cast": {"P1": "seer"}}, "unknown role 'seer'"),
    ],
)
def test_a_hosts_mistake_is_named(options, message):
    with pytest.raises(UserError, match=message):
        Table("council", 1, options=options)


def test_seven_players_are_too_many_to_deal():
    with pytest.raises(UserError, match="1 to 6 players"):
        Table("council", 7)
