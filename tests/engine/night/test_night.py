"""The shared abilities, as a variant would use them."""

from dataclasses import dataclass
from itertools import permutations

import pytest

from forumhost.engine.night import (
    Ability,
    Action,
    Block,
    Bodyguard,
    DetectMotion,
    Jail,
    Kill,
    Night,
    Protect,
    Redirect,
    Shield,
    Swap,
    Track,
    Trait,
    Watch,
    resolve_in_order,
    resolve_naturally,
)
from forumhost.markup import plain
from forumhost.play import Table
from tests.engine.oddity import ODDITY

NAMES = "ABCDEFGH"


def night_of(*orders, **traits):
    """Each order is (actor, ability, targets), with one letter for each player."""
    table = Table(ODDITY, list(NAMES), start="night 1")
    actions = [Action(table.seat(a), ability, [*map(table.seat, on)]) for a, ability, on in orders]
    return Night(table.game, actions, lambda seat: traits.get(seat.name, ()))


def dead(night):
    return "".join(sorted(seat.name for seat in night.deaths))


def natural(*orders, **traits):
    night = night_of(*orders, **traits)
    resolve_naturally(night)
    return night


def told(night, name):
    return plain(*night.results[night.game.seats[NAMES.index(name)]])


KILL, BLOCK, JAIL, SWAP, REDIRECT = Kill(), Block(), Jail(), Swap(), Redirect()
GUARD_ONE = Protect(kills=1)

CASES = {
    "a block stops a kill": ([("A", KILL, "H"), ("B", BLOCK, "A")], ""),
    "a blocked block does not": ([("A", KILL, "H"), ("B", BLOCK, "A"), ("C", BLOCK, "B")], "H"),
    "a chain of three does": (
        [("A", KILL, "H"), ("B", BLOCK, "A"), ("C", BLOCK, "B"), ("D", BLOCK, "C")],
        "",
    ),
    "blocks in a loop both land": ([("A", KILL, "H"), ("A", BLOCK, "B"), ("B", BLOCK, "A")], ""),
    "in a loop a block beats a jail": (
        [("A", KILL, "H"), ("A", BLOCK, "B"), ("B", JAIL, "A")],
        "H",
    ),
    "outside a loop a jail stops a block": (
        [("A", KILL, "H"), ("B", BLOCK, "A"), ("C", JAIL, "B")],
        "H",
    ),
    "in a loop a block beats a redirection": (
        [("A", BLOCK, "B"), ("B", REDIRECT, "AC"), ("C", KILL, "H")],
        "H",
    ),
    "a block can be redirected": (
        [("A", BLOCK, "G"), ("B", REDIRECT, "AC"), ("C", KILL, "H")],
        "",
    ),
    "a redirected block stops a swap": (
        [("A", BLOCK, "F"), ("B", REDIRECT, "AC"), ("C", SWAP, "GH"), ("D", KILL, "H")],
        "H",
    ),
    "in a loop a swap beats a block": (
        [("A", SWAP, "AC"), ("B", BLOCK, "A"), ("C", KILL, "H"), ("D", KILL, "A")],
        "C",
    ),
    "a swap below a loop waits for it": (
        [
            ("A", BLOCK, "B"),
            ("B", JAIL, "A"),
            ("A", BLOCK, "C"),
            ("C", SWAP, "GH"),
            ("D", KILL, "H"),
        ],
        "H",
    ),
    "a redirected kill is then swapped": (
        [("A", KILL, "F"), ("B", REDIRECT, "AG"), ("C", SWAP, "GH")],
        "H",
    ),
    "a swap moves a protection too": (
        [("A", KILL, "G"), ("B", Protect(), "G"), ("C", SWAP, "GH")],
        "",
    ),
    "the dying still kill": ([("A", KILL, "B"), ("B", KILL, "A")], "AB"),
    "a protection stops every kill": (
        [("A", KILL, "H"), ("B", KILL, "H"), ("C", Protect(), "H")],
        "",
    ),
    "a guard stops one kill": ([("A", KILL, "H"), ("B", KILL, "H"), ("C", GUARD_ONE, "H")], "H"),
    "two guards stop two": (
        [("A", KILL, "H"), ("B", KILL, "H"), ("C", GUARD_ONE, "H"), ("D", GUARD_ONE, "H")],
        "",
    ),
    "nothing stops an unstoppable kill": (
        [("A", Kill(unstoppable=True), "H"), ("B", Protect(), "H"), ("C", Bodyguard(), "H")],
        "H",
    ),
    "a bodyguard takes one kill": (
        [("A", KILL, "H"), ("B", KILL, "H"), ("C", Bodyguard(), "H")],
        "CH",
    ),
    "a protection spares the bodyguard": (
        [("A", KILL, "H"), ("B", Bodyguard(), "H"), ("C", Protect(), "H")],
        "",
    ),
    "a bodyguard may strike back": (
        [("A", KILL, "H"), ("B", Bodyguard(strikes_back=True), "H")],
        "AB",
    ),
}


@pytest.mark.parametrize(("orders", "deaths"), CASES.values(), ids=CASES)
def test_natural_resolution_in_any_order(orders, deaths):
    for shuffled in permutations(orders):
        assert dead(natural(*shuffled)) == deaths


def test_overlapping_swaps_apply_in_the_order_given_though_one_is_settled_later():
    swaps = [("A", SWAP, "FG"), ("B", SWAP, "GH"), ("C", BLOCK, "A"), ("D", BLOCK, "C")]
    assert dead(natural(*swaps, ("E", KILL, "F"))) == "H"


@pytest.mark.parametrize(("trait", "deaths"), [(Trait.RETALIATES, "AH"), (Trait.EXPLODES, "ABH")])
def test_striking_back(trait, deaths):
    assert dead(natural(("A", KILL, "H"), ("B", KILL, "H"), H=[trait])) == deaths


def test_a_bodyguard_who_explodes_takes_the_attacker():
    assert dead(natural(("A", KILL, "H"), ("B", Bodyguard(), "H"), B=[Trait.EXPLODES])) == "AB"


def test_an_unblockable_actor_acts():
    assert dead(natural(("A", KILL, "H"), ("B", BLOCK, "A"), A=[Trait.UNBLOCKABLE])) == "H"


def test_a_seat_s_own_shield_is_used_last():
    night, armour = night_of(("A", KILL, "H"), ("B", GUARD_ONE, "H")), Shield(kills=1)
    night.shield(night.game.seats[-1], armour)
    resolve_naturally(night)
    assert (dead(night), armour.stopped) == ("", 0)


def test_visits_are_seen_unless_blocked_or_unseen():
    visits = [(name, Protect(), "H") for name in "CBA"]
    lookouts = [("D", BLOCK, "B"), ("E", Watch(), "H"), ("F", Track(), "B"), ("G", Track(), "E")]
    night = natural(*visits, *lookouts, ("H", Protect(visits=False), "H"), C=[Trait.UNSEEN])
    assert told(night, "E") == "H was visited by: A."
    assert told(night, "F") == "B visited: nobody."
    assert told(night, "G") == "E visited: H."


def test_motion_is_a_visit_either_way_but_not_the_detector_s_own():
    detectors = [(name, DetectMotion(), on) for name, on in ("CA", "DB", "EH")]
    night = natural(("A", Protect(), "B"), *detectors)
    assert ["no motion" in told(night, name) for name in "CDE"] == [False, False, True]


def test_a_diverted_result_names_the_player_who_was_asked_about():
    night = natural(("A", Track(), "G"), ("B", SWAP, "GH"), ("H", Protect(), "C"))
    assert told(night, "A") == "G visited: C."


def test_in_a_fixed_order_a_later_block_cannot_undo_an_earlier_one():
    early, late = Block(step="early"), Block(step="late")
    night = night_of(("A", KILL, "H"), ("B", early, "A"), ("C", late, "B"))
    resolve_in_order(night, ["early", "late", "kill"])
    assert dead(night) == ""


def test_a_variant_adds_an_ability_and_a_trait_of_its_own():
    @dataclass(frozen=True)
    class Exorcise(Ability):
        def perform(self, night, action):
            if night.has(action.target, "haunted"):
                night.die(action.target, action.actor)

    exorcise = Exorcise("exorcise")
    night = natural(("A", exorcise, "G"), ("B", exorcise, "H"), H=["haunted"])
    assert dead(night) == "H"


def test_dawn_kills_in_seat_order_keeps_the_journal_and_holds_back_the_dead_s_results():
    night = natural(
        ("A", KILL, "H"),
        ("B", KILL, "C"),
        ("C", Track(), "A"),
        ("D", BLOCK, "E"),
        ("E", Track(), "A"),
    )
    game = night.game
    assert len(game.living) == len(NAMES)
    night.dawn()
    assert [plain(line) for line in game.mail.public] == [
        "C died in the night. They were: town plain.",
        "H died in the night. They were: town plain.",
    ]
    assert told(night, "C") == "A visited: H." and "visited" not in plain(*game.mail.private[2])
    assert plain(*game.mail.private[4]) == "Your track gave no result."
    assert "E, track: A. It failed: blocked by D." in [plain(e) for _, e in game.state.journal]
