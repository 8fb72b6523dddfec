"""The generator, against a separate copy of the author's tables."""

from collections import Counter
from random import Random

import pytest

from forumhost.errors import UserError
from forumhost.play import Table
from forumhost.variants.super_c9 import generator
from tests.variants.super_c9 import odds, samples
from tests.variants.super_c9.playing import card, table


class LoadedDice(Random):
    """Rolls the letters given, and then Cs. The twelfth number and the coins may be left fair."""

    def __init__(self, letters, twelfth=None, seed=0):
        super().__init__(seed)
        self.letters, self.twelfth = iter(letters), twelfth

    def choice(self, among):
        return next(self.letters, "C") if among is generator.DIE else super().choice(among)

    def randint(self, least, most):
        assert (least, most) == (1, 200)
        return self.twelfth or super().randint(least, most)


@pytest.fixture
def dealt(monkeypatch):
    roll = generator.roll

    def deal(letters, twelfth=None, seed=0):
        monkeypatch.setattr(generator, "roll", lambda _: roll(LoadedDice(letters, twelfth, seed)))
        return samples.deal(seed)

    return deal


def test_the_tables_give_a_serial_killer_in_49_5_per_cent_of_games():
    assert round(odds.exact()["serial killer", 1], 3) == 0.495


def test_deals_match_the_exact_chances():
    errors = samples.errors(samples.count_facts(1500), 1500)
    assert len(errors) > 80
    assert {fact: error for fact, error in errors.items() if abs(error) > 4} == {}


def test_each_face_of_the_die_gives_its_letter():
    faces = [next(k for k, last in odds.LAST_FACE.items() if n <= last) for n in range(1, 201)]
    assert list(generator.DIE) == faces


# A T goes with each R, to give the reserves something to take.
EVERY_ROW = [
    letter * count + "T" * (letter == "R")
    for letter, rows in odds.TOWN.items()
    for count in range(1, rows.count(";") + 2)
]
WIZARDS = ["DE", "DDEE", "DDDEEE", "DDE", "DEE", "DDDDEEEE"]


@pytest.mark.parametrize("letters", [*EVERY_ROW, *WIZARDS])
def test_a_row_gives_each_of_its_choices_and_nothing_else(dealt, letters):
    deals = [dealt(letters, twelfth=1, seed=seed) for seed in range(16)]
    allowed = odds.deals_for(samples.letters_of(deals[0]))
    assert Counter(deals[0]["letters"]) == Counter(letters.ljust(11, "C"))
    assert {tuple(samples.cards_of(each)) for each in deals} == {
        tuple(cards) for cards, _ in allowed if "serial killer" not in cards
    }


@pytest.mark.parametrize("citizens", range(12))
def test_the_cs_set_the_pack_and_the_killer_must_exceed_their_threshold(dealt, citizens):
    letters, threshold = "MMMMMMAAAAS"[: 11 - citizens], odds.THREATS[citizens][1]
    at, above = (dealt(letters, twelfth) for twelfth in (threshold, min(threshold + 1, 200)))
    without, *with_killer = (cards for cards, _ in odds.deals_for(samples.letters_of(at)))
    assert samples.cards_of(at) == without
    assert [samples.cards_of(above)] == (with_killer or [without])


@pytest.mark.parametrize(
    ("letters", "powers"),
    [
        ("TKD", []),
        ("TKDE", ["investigation immunity"]),
        ("KDEM", ["omnibane"]),
        ("DEMM", ["juggernaut"]),
        ("EETMMM", ["strong will"]),
        ("EEEDDKKT", ["strong will", "omnibane"]),
        ("TTKKDDEE", ["investigation immunity", "omnibane"]),
        ("DDDDMMMM", ["juggernaut", "investigation immunity"]),
    ],
)
def test_the_killer_s_powers_follow_the_most_numerous_letters(dealt, letters, powers):
    [killer] = (seat for seat in dealt(letters, 200)["seats"] if seat["team"] == "killer")
    assert killer["extras"] == ["omnibane", *powers]


@pytest.mark.parametrize(
    "letters",
    ["T" * 8, "D" * 8, "M" * 7, "E" * 7, "K" * 7, "TRRRRR", "A" * 5, "S" * 4, "R", "RRMMM"],
)
def test_too_many_of_a_letter_or_an_idle_reserve_is_rolled_again(dealt, letters):
    assert dealt(letters)["letters"] == "C" * 11


def test_a_reserve_is_kept_beside_a_vigilante_but_not_a_kamikaze(dealt):
    deals = [samples.cards_of(dealt("KR", seed=seed)) for seed in range(12)]
    assert {"one-shot vigilante" in cards for cards in deals} == {True, False}
    assert not any("kamikaze" in cards for cards in deals)


@pytest.mark.parametrize(
    ("letters", "item", "number", "in_town"), [("SS", "totem", 2, 1), ("SSS", "royal seal", 3, 2)]
)
def test_items_go_to_different_players_and_enough_of_them_to_the_town(
    dealt, letters, item, number, in_town
):
    shares = set()
    for seed in range(40):
        seats = dealt(letters, seed=seed)["seats"]
        teams = Counter(seat["team"] for seat in seats if item in seat.get("extras", ()))
        assert teams.total() == number and not teams["impartial"]
        shares.add(teams["town"])
    assert shares == {in_town, number}


def test_any_seat_may_be_a_wolf():
    seats = (seat for seed in range(40) for seat in samples.deal(seed)["seats"])
    assert len({seat["name"] for seat in seats if seat["team"] == "wolves"}) == 15


def test_the_first_post_shows_the_tables_and_not_what_they_gave():
    games = [Table("super-c9", 15, seed=seed) for seed in range(12)]
    plain = (game for game in games if game.game.data.letters.count("S") < 2)
    [opening] = {game.since().text("thread").partition("Deal hash")[0] for game in plain}
    assert "Kaiveran" in opening and "master wolf, wolf seer, wolf lancer" in opening


def test_the_letters_are_shown_once_the_game_is_over():
    game = Table("super-c9", 15)
    letters = game.game.data.letters
    assert letters not in game.since().text("thread")
    assert letters in game.pm("Host", "/declare draw").text("thread")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("1-Shot Seer", "One-Shot Seer"), ("Spirit Morph", "Morph"), ("vanilla", "Vanilla Human")],
)
def test_a_cast_takes_the_author_s_other_spellings(typed, shown):
    assert f"Your role: {shown}." in card(table("wolf", typed), "Bo")


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (14, {}, "takes 15 players, not 14"),
        (15, {"setup": "newd3"}, "rolls its own"),
        (15, {"flips": "role"}, "is not one of colour"),
        ({"Ada": "sear"}, {}, "did you mean 'seer'"),
        ({"Ada": "seer, omnibane"}, {}, "cannot have 'omnibane'"),
        ({"Ada": "elemental, track, guard"}, {}, "only one of"),
    ],
)
def test_a_mistake_is_named(players, options, message):
    with pytest.raises(UserError, match=message):
        Table("super-c9", players, options=options)
