"""The deal, against the script's composition table."""

import re
from collections import Counter

import pytest

from forumhost.errors import UserError
from forumhost.play import Table

TYPES = {
    "townsfolk": "domestic wiretap, foreign wiretap, double agent, sleeper, jurist, freelancer, "
    "blacklister, black ops, populist, diplomat, eavesdropper, symbologist, truther, ambassador",
    "outsider": "libertine, activist, mad-man, sympathizer",
    "minion": "agitprop, templar, chairman, brainwasher",
    "demon": "comintern, draconis, seclorum, kabal",
    "traveller": "president, celebrity, interpol, united nations, spymaster",
}
TYPE_OF = {name: kind for kind, names in TYPES.items() for name in names.split(", ")}
TABLE = {5: "301", 6: "311", 7: "501", 8: "511", 9: "521", 10: "702", 11: "712", 12: "722"}
COMINTERN = {5: 3, 6: 4, 7: 5, 8: 5, 9: 5, 10: 7, 11: 7, 12: 7}


def deal(players, seed=0, **options):
    return Table("new-world-chaos", players, seed=seed, options=options)


def roles(table):
    return [seat.role for seat in table.game.seats]


@pytest.mark.parametrize("players", TABLE)
def test_each_deal_follows_the_table_and_the_brackets(players):
    for seed in range(30):
        table = deal(players, seed)
        dealt = roles(table)
        kinds, evil = (
            Counter(map(TYPE_OF.get, dealt)),
            [s.team for s in table.game.seats].count("evil"),
        )
        if "comintern" in dealt:
            assert dealt.count("comintern") == kinds["demon"] == evil == COMINTERN[players]
            continue
        townsfolk, outsiders, minions = map(int, TABLE[players])
        more = ("kabal" in dealt) + ("chairman" in dealt)
        assert kinds == Counter(
            townsfolk=townsfolk - more, outsider=outsiders + more, minion=minions, demon=1
        )
        assert len({name.split()[-1] for name in dealt}) == players  # one Wiretap at most
        assert evil == minions + 1 + ("sympathizer" in dealt)


def test_every_character_is_dealt_but_auto_leaves_out_those_that_need_a_human():
    def dealt(storyteller):
        tables = (deal(14, n, storyteller=storyteller, travellers=["P1", "P2"]) for n in range(40))
        return {role for table in tables for role in roles(table)}

    assert dealt("host") == set(TYPE_OF)
    assert set(TYPE_OF) - dealt("auto") == {"agitprop", "diplomat", "celebrity", "united nations"}


def bluffs(table):
    found = re.search(r"not in play: (.*)\.", table.since().text("P1"))
    return found[1].lower().split(", ")


def test_the_demon_is_told_three_good_characters_that_nobody_is_or_seems_to_be():
    cast = {"P1": "seclorum", "P2": "symbologist with domestic wiretap, jurist, truther"}
    for seed in range(30):
        table = deal(7, seed, cast=cast, storyteller="auto")
        three = set(bluffs(table))
        assert len(three) == 3 and not three & {"wiretap", "jurist", "truther", *roles(table)}
        assert {TYPE_OF[name] for name in three} <= {"townsfolk", "outsider"}


def test_the_host_fixes_part_of_the_deal_and_the_bluffs():
    for seed in range(10):
        cast, chosen = {"P1": "Kabal", "P5": "the MAD-Man"}, ["jurist", "wiretap", "activist"]
        table = deal(12, seed, cast=cast, bluffs=chosen, storyteller="auto")
        assert roles(table)[0:5:4] == ["kabal", "mad-man"] and bluffs(table) == chosen
        assert not {name.split()[-1] for name in roles(table)} & {*chosen}


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (4, {}, "5 to 12 players"),
        (13, {}, "5 to 12 players"),
        (7, {"cast": {"P1": "jurst"}}, "did you mean 'jurist'"),
        (7, {"cast": {"P1": "templar", "P2": "agitprop"}}, "no deal for 7 residents"),
        (7, {"cast": {"P1": "drunk"}}, "unknown character"),
        (7, {"cast": {"P1": "jurist"}, "bluffs": ["jurist"]}, "bluffs: jurist is in play, as P1"),
        (7, {"bluffs": ["kabal"]}, "unknown character"),
        (7, {"veterans": ["Nemo"]}, "unknown player"),
        (7, {"flips": "role"}, "reveals nothing"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(players, options, message):
    with pytest.raises(UserError, match=message):
        deal(players, **options)
