"""Rolls a setup from tables.toml, and deals it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from importlib.resources import files
from random import Random

import msgspec
from msgspec import Struct

from forumhost.variants.super_c9 import casting
from forumhost.variants.super_c9.casting import Casting
from forumhost.variants.super_c9.roles import RESERVE, ROLES, SERIAL_KILLER, TOWN, VANILLA, Extra
from forumhost.variants.super_c9.state import C9Game, contenders, sheet


class Threats(Struct):
    wolves: list[str]
    threshold: int
    powers: int


class Special(Struct):
    when: dict[str, int]

    def fits(self, counts: Mapping[str, int]) -> bool:
        return all(counts[letter] == count for letter, count in self.when.items())


class Bonus(Special):
    roles: list[str]
    always: bool = False


class Handout(Special):
    item: Extra
    number: int
    to_town: int


class Tables(Struct):
    players: int
    letters: int
    faces: dict[str, int]
    killer_powers: dict[str, Extra]
    threats: dict[int, Threats]
    rows: dict[str, dict[int, list[list[str]]]]
    bonuses: list[Bonus]
    handouts: list[Handout]


TABLES = msgspec.toml.decode(files(__package__).joinpath("tables.toml").read_bytes(), type=Tables)
DIE = "".join(letter * faces for letter, faces in TABLES.faces.items())


def deal(game: C9Game) -> None:
    counts, deck = roll(game.random("setup"))
    game.data.letters = "".join(letter * counts[letter] for letter in TABLES.faces)
    deck += [casting.read(VANILLA)] * (TABLES.players - len(deck))
    game.random("seats").shuffle(deck)
    for seat, card in zip(game.seats, deck, strict=True):
        casting.give(game, seat, card)
    for handout in TABLES.handouts:
        if handout.fits(counts):
            _hand_out(game, handout)


def roll(rng: Random) -> tuple[Counter[str], list[Casting]]:
    """The letters, and every role but the vanilla humans."""
    while True:
        counts = Counter(rng.choice(DIE) for _ in range(TABLES.letters))
        if any(counts[letter] > max(rows) for letter, rows in TABLES.rows.items()):
            continue
        town = [casting.read(role) for role in _town(counts, rng)]
        roles = [ROLES[card.role] for card in town]
        has_reserve = any(role.category == RESERVE for role in roles)
        if not has_reserve or any(role.has_night_ability for role in roles):
            return counts, [*town, *map(casting.read, _threats(counts, rng))]


def _town(counts: Counter[str], rng: Random) -> Iterator[str]:
    replaced: list[str] = []
    for bonus in TABLES.bonuses:
        if bonus.fits(counts) and (bonus.always or rng.getrandbits(1)):
            replaced += bonus.when
            yield from bonus.roles
    for letter, rows in TABLES.rows.items():
        if counts[letter] and letter not in replaced:
            yield from rng.choice(rows[counts[letter]])


def _threats(counts: Counter[str], rng: Random) -> Iterator[str]:
    threats = TABLES.threats[counts["C"]]
    yield from threats.wolves
    if rng.randint(1, len(DIE)) > threats.threshold:
        ranked = sorted(TABLES.killer_powers, key=lambda letter: -counts[letter])
        powers = (TABLES.killer_powers[letter] for letter in ranked[: threats.powers])
        yield ", ".join([SERIAL_KILLER, *powers])


def _hand_out(game: C9Game, handout: Handout) -> None:
    rng = game.random(handout.item)
    holders = rng.sample([seat for seat in game.seats if seat.team == TOWN], handout.to_town)
    others = [seat for seat in contenders(game) if seat not in holders]
    for seat in holders + rng.sample(others, handout.number - handout.to_town):
        sheet(game, seat).extras.append(handout.item)
