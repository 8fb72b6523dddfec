import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forumhost.reading import Certainty, Entry, Intent, Match, Roster

SURE, GUESS, UNCLEAR, DEAD = Certainty.SURE, Certainty.GUESS, Certainty.UNCLEAR, Certainty.DEAD
LIVING = (
    "Annabel|Annika|Bramble|Not_Maple|RiverOtter42|Alder|Alder Finch|Salt & Vinegar|D'Arcy Quill|"
    "Zoë Ångström|ночная сова|Tam<3|Cy|greenteapot|TheHeron|???"
)
ROSTER = Roster(
    [
        *(Entry(name, (name,)) for name in LIVING.split("|")),
        Entry("Eve", ("Eve", "Bo", "Captain")),
        Entry("Cyrus", ("Cyrus",), living=False),
        Entry("Brambles", ("Brambles",), living=False),
    ],
    no_elimination="nobody",
)


def roster_of(*names, **options):
    return Roster([Entry(name, (name,)) for name in names], **options)


@pytest.mark.parametrize(
    ("typed", "player"),
    [
        ("alder", "Alder"),
        ("@Alder Finch.", "Alder Finch"),
        ("Alder for being scum", "Alder"),
        ("not maple", "Not_Maple"),
        ("d’arcy", "D'Arcy Quill"),
        ("zoe angstrom", "Zoë Ångström"),
        ("Zoe\u0308", "Zoë Ångström"),
        ("СОВА", "ночная сова"),
        ("Otter", "RiverOtter42"),
        ("Annab", "Annabel"),
        ("Bo because he lied", "Eve"),
        ("captain", "Eve"),
        ("Cy, sorry Eve", "Cy"),
        ("Cy", "Cy"),
        ("Bramble", "Bramble"),
        ("???", "???"),
        *((typed, "nobody") for typed in ("No Lynch", "no-elim", "sleep", "Abstain")),
    ],
)
def test_sure(typed, player):
    assert ROSTER.match(typed) == Match(SURE, player)


@pytest.mark.parametrize(
    ("typed", "player"),
    [
        ("NM", "Not_Maple"),
        ("Anika", "Annika"),
        ("Alder Fnch", "Alder Finch"),
        ("ev", "Eve"),
        ("gtp", "greenteapot"),
        ("teapot", "greenteapot"),
        ("Herron", "TheHeron"),
        ("A|d3r", "Alder"),
        ("Kaptayn", "Eve"),
        ("Quillster", "D'Arcy Quill"),
        ("that liar Annika", "Annika"),
        ("NL", "nobody"),
        ("no elimiation", "nobody"),
    ],
)
def test_guess(typed, player):
    assert ROSTER.match(typed) == Match(GUESS, player)


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("Ann", ("Annabel", "Annika")),
        ("Cy or Eve", ("Cy", "Eve")),
        ("Cy/Eve", ("Cy", "Eve")),
        ("Cy, no wait, Eve", ("Cy", "Eve")),
        ("Cy... I mean Eve", ("Cy", "Eve")),
        ("anyone but Annika", ()),
        ("the guy who lied", ()),
        ("Xyzzy", ()),
        ("me", ()),
        ("", ()),
    ],
)
def test_unclear(typed, candidates):
    assert ROSTER.match(typed) == Match(UNCLEAR, None, candidates)


@pytest.mark.parametrize(
    ("typed", "player"), [("Cyrus", "Cyrus"), ("cyru", "Cyrus"), ("Brambles now", "Brambles")]
)
def test_a_dead_players_name_never_slides_to_a_living_one(typed, player):
    assert ROSTER.match(typed) == Match(DEAD, player)


def test_a_prefix_shared_with_the_dead_is_only_a_guess():
    assert ROSTER.match("Bram") == Match(GUESS, "Bramble")


def test_match_name_drops_no_words():
    assert ROSTER.match_name("Salt & Vinegar") == Match(SURE, "Salt & Vinegar")
    assert ROSTER.match_name("Salt & Vinegar Cy").certainty is not SURE
    assert ROSTER.match_name("the").certainty is not SURE


def test_names_that_differ_only_in_accents_or_punctuation_are_told_apart():
    roster = roster_of("Zoe", "Zoë", "Bo_", "Bo-")
    assert [roster.match(typed).key for typed in ("zoe", "ZOË", "@Bo_")] == ["Zoe", "Zoë", "Bo_"]
    assert roster.match("Bo") == Match(UNCLEAR, None, ("Bo_", "Bo-"))


def test_someone_who_returns_in_another_seat_is_found_there():
    roster = Roster([Entry(0, ("Bo",), False), Entry(1, ("Eve", "Bo")), Entry(2, ("Bo", "Cy"))])
    assert roster.match("Bo") == Match(SURE, 2)


def test_no_elimination_never_becomes_a_player():
    assert roster_of("Noel", "Lyncher").match("no lynch") == Match(UNCLEAR, None)
    roster = roster_of("Sleepy", "Nobody Else", no_elimination=0)
    assert roster.match("sleep") == Match(UNCLEAR, None, (0, "Sleepy"))
    assert roster.match("nobody").key == "Nobody Else"


def test_a_vote_for_oneself_needs_the_voter():
    assert ROSTER.read(Intent("vote", "myself"), "Cy") == Match(GUESS, "Cy")
    assert ROSTER.read(Intent("vote", "myself")).certainty is UNCLEAR


@given(st.lists(st.text(min_size=1, max_size=12), min_size=1, max_size=6), st.text(max_size=20))
@settings(derandomize=True, max_examples=200, deadline=None, database=None)
def test_any_name_finds_its_own_seat(names, typed):
    roster = Roster([Entry(seat, (name,)) for seat, name in enumerate(names)])
    found = roster.match(names[0])
    assert found.key == 0 or 0 in found.candidates
    other = roster.match(typed)
    assert (other.key is None) == (other.certainty is UNCLEAR)
