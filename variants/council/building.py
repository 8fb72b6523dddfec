"""The six setups, and the building of a village from one of them or from a host's plan."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from forumhost.errors import UserError, unknown
from forumhost.reading import Certainty, Entry, Roster
from forumhost.variants.council.roles import POWERS, ROLES
from forumhost.variants.council.roles.killers import Wolf
from forumhost.variants.council.state import (
    CHIMNEYS,
    SHADES,
    STREETS,
    Character,
    Chimneys,
    Colour,
    CouncilGame,
    CouncilOptions,
    House,
)

Plan = list[list[House]]
Look = tuple[Colour, Chimneys]
LOOKS: list[Look] = list(product(SHADES, CHIMNEYS))


class Setup(NamedTuple):
    streets: int
    houses: int  # in each street
    days: int


SETUPS = (
    Setup(2, 6, 5),
    Setup(2, 7, 5),
    Setup(3, 6, 6),
    Setup(3, 7, 6),
    Setup(4, 6, 7),
    Setup(4, 7, 7),
)
# fmt: off
POPULATIONS = {
    # players:         1  2  3  4  5  6
    "wolf":           (2, 2, 2, 2, 3, 3),
    "warlock":        (0, 0, 1, 1, 1, 1),
    "sorcerer":       (1, 1, 1, 1, 1, 1),
    "hag":            (0, 0, 1, 1, 1, 1),
    "cultist":        (1, 2, 2, 3, 3, 4),
    "seer":           (1, 1, 1, 1, 1, 1),
    "oracle":         (1, 1, 1, 1, 1, 1),
    "detective":      (0, 0, 0, 1, 1, 1),
    "augur":          (0, 0, 0, 0, 1, 1),
    "mystic":         (0, 0, 1, 1, 1, 1),
    "hunter":         (1, 1, 1, 1, 1, 1),
    "vigilante":      (0, 0, 0, 1, 1, 1),
    "priest":         (0, 0, 0, 0, 1, 1),
    "guardian angel": (0, 0, 1, 1, 1, 1),
    "mad scientist":  (1, 1, 1, 1, 1, 2),
    "fool":           (0, 1, 1, 1, 1, 2),
    "villager":       (4, 4, 4, 4, 4, 5),
}
# fmt: on

# No two begin with the same two letters, and none is within a slip of the hand of another.
_NAMES = """
    Agnes Alaric Ambrose Arthur Barnaby Beatrix Blythe Bruno Caspar Cedric Clover Cosmo Daphne
    Dmitri Dorcas Duncan Edith Elspeth Ezra Fabian Fergus Florence Gideon Greta Gwyneth Hector
    Hilda Humphrey Imogen Isolde Jasper Jocelyn Juniper Kester Lavinia Leopold Lucian Mabel
    Mirren Morwenna Nancy Nigel Odette Oswin Percy Phoebe Quentin Ralph Rosamund Rufus Sybil
    Tabitha Thaddeus Tobias Ursula Vesper Winifred Xavier Yvonne Zelda
"""
NAMES = _NAMES.split()


def build(game: CouncilGame) -> None:
    """No draw here knows who is on which team."""
    row = min(len(game.seats), len(SETUPS)) - 1
    plan = hosts_plan(game.options) or _draw_plan(row, game.random("roles"))
    names, rng = _draw_names(game, plan), game.random("houses")
    game.data.days = game.options.days or SETUPS[row].days
    game.data.characters = [
        Character(house.name or next(names), house.role, street, number, *look)
        for street, houses in enumerate(plan, 1)
        for number, (house, look) in enumerate(zip(houses, _paint(houses, rng), strict=True), 1)
    ]


def _draw_plan(row: int, rng: Random) -> Plan:
    """Shuffles until the placement rules hold, so that every lawful village is as likely."""
    streets, length, _ = SETUPS[row]
    houses = [House(role) for role, counts in POPULATIONS.items() for _ in range(counts[row])]
    while True:
        rng.shuffle(houses)
        plan = [houses[street * length : (street + 1) * length] for street in range(streets)]
        if not any(map(_misplaced, plan)):
            return plan


def _misplaced(street: list[House]) -> House | None:
    for index, house in enumerate(street):
        beside = [*street[:index][-1:], *street[index + 1 : index + 2]]
        if not ROLES[house.role].may_live_beside([ROLES[other.role] for other in beside]):
            return house
    return None


def _draw_names(game: CouncilGame, plan: Plan) -> Iterator[str]:
    """In alphabetical order, so that a name is easy to find in the village table."""
    houses = [house for street in plan for house in street]
    given = [house.name for house in houses if house.name]
    taken = {name[:2].casefold() for name in given}
    players = {seat.name[:2].casefold() for seat in game.seats}
    pool = [name for name in NAMES if name[:2].casefold() not in taken]
    game.random("names").shuffle(pool)
    pool.sort(key=lambda name: name[:2].casefold() in players)
    return iter(sorted(pool[: len(houses) - len(given)]))


def _paint(street: list[House], rng: Random) -> list[Look]:
    """A different look for each house. Houses trade looks until each has one that it allows."""
    offers = [rng.sample(LOOKS, len(LOOKS)) for _ in street]
    owners: dict[Look, int] = {}

    def place(index: int, tried: set[Look]) -> bool:
        house = street[index]
        for look in sorted(offers[index], key=owners.__contains__):
            fits = house.colour in (None, look[0]) and house.chimneys in (None, look[1])
            if fits and look not in tried:
                tried.add(look)
                if look not in owners or place(owners[look], tried):
                    owners[look] = index
                    return True
        return False

    if not all(place(index, set()) for index in range(len(street))):
        raise UserError("village: two houses in one street would have the same colour and chimneys")
    return sorted(owners, key=owners.__getitem__)


def hosts_plan(options: CouncilOptions) -> Plan:
    """Empty if there is none. It must keep every rule that the opening post tells the players."""
    if len(options.village) > len(STREETS):
        raise UserError(f"village: there can be at most {len(STREETS)} streets")
    plan = [list(map(_tidy, street)) for street in options.village]
    for ordinal, street in zip(STREETS, plan, strict=False):
        if not 1 <= len(street) <= len(LOOKS):
            raise UserError(f"village: {ordinal} street must have 1 to {len(LOOKS)} houses")
        if house := _misplaced(street):
            raise UserError(
                f"village: the {house.role} in {ordinal} street must live beside no wolf, "
                "and beside a village-aligned role other than villager"
            )
        _paint(street, Random(0))
    if houses := [house for street in plan for house in street]:
        _check_roles(Counter(house.role for house in houses))
        _check_names([house.name for house in houses if house.name])
    return plan


def _tidy(given: str | House) -> House:
    house = House(given) if isinstance(given, str) else given
    role = " ".join(house.role.lower().split())
    if role not in ROLES:
        raise unknown("role in the village", house.role, ROLES)
    return replace(house, role=role, name=" ".join(house.name.split()))


def _check_roles(counts: Counter[str]) -> None:
    if not counts.pop(Wolf.name, 0):
        raise UserError("village: it needs a wolf")
    for role, count in counts.items():
        if count > 1 and role in POWERS:
            raise UserError(f"village: there can be only one {role}, since visits go by role")


def _check_names(names: list[str]) -> None:
    roster = Roster((Entry(index, (name,)) for index, name in enumerate(names)), -1)
    for index, name in enumerate(names):
        match = roster.match(name)
        if (match.certainty, match.key) != (Certainty.SURE, index):
            raise UserError(f"village: a vote for '{name}' would be unclear; choose another name")
