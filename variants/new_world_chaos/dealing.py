"""The deal, by the composition table, around whatever the host has fixed."""

import re
from collections import Counter
from random import Random

from forumhost.engine import Seat
from forumhost.errors import UserError, unknown
from forumhost.variants.new_world_chaos import changes
from forumhost.variants.new_world_chaos.character import (
    EVIL_KINDS,
    GOOD_KINDS,
    SCRIPT,
    Kind,
    card_of,
    characters,
    kind_of,
)
from forumhost.variants.new_world_chaos.params import respell
from forumhost.variants.new_world_chaos.registration import unplayed
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Chaos, Page, is_listed

# Residents: (Townsfolk, Outsiders, Minions), beside one Demon.
COMPOSITION = {
    5: (3, 0, 1),
    6: (3, 1, 1),
    7: (5, 0, 1),
    8: (5, 1, 1),
    9: (5, 2, 1),
    10: (7, 0, 2),
    11: (7, 1, 2),
    12: (7, 2, 2),
}
RESIDENTS_FOR_TRAVELLERS = 9
_TRIES = 500  # at a deal that fits what is fixed; the least likely fit is about 1 in 16

_ROLE = re.compile(
    r"(?P<marks>(?:(?:good|evil|drunk|defector) )*)(?P<name>.+?)"
    r"(?: as (?P<shown>.+?))?(?: with (?P<borrowed>.+?))?(?: on (?P<tapped>.+))?"
)


def named(typed: str, rng: Random, among: tuple[str, ...] = ()) -> str:
    """A character's name as a host writes it. "Wiretap" is either form."""
    among = among or characters(*Kind)
    bare = re.sub(r"\W", "", respell(typed.strip().lower()))
    found = [n for n in among if bare and bare in (re.sub(r"\W", "", n), SCRIPT[n].family)]
    if not found:
        raise unknown("character", typed.strip(), among)
    return rng.choice(found)


def give(game: Chaos, seat: Seat, role: str) -> None:
    """Reads: [good|evil] [drunk] [defector] NAME [as NAME] [with NAME, ...] [on SEAT, SEAT]"""
    if not (found := _ROLE.fullmatch(role)):
        raise UserError(f"cast: {seat.name} has no character")
    rng, marks = game.random(f"cast {seat.id}"), found["marks"].split()
    name, townsfolk = named(found["name"], rng), characters(Kind.TOWNSFOLK)
    new = Page(
        shown=named(found["shown"], rng) if found["shown"] else "",
        borrowed=[named(each, rng, townsfolk) for each in _parts(found["borrowed"])],
        tapped=sorted({_seat_named(game, each).id for each in _parts(found["tapped"])}),
    )
    if len(new.tapped) != 2 * bool(found["tapped"]):
        raise UserError(f"'{role}': a Wiretap is on two players, with a comma between them")
    grimoire = game.data
    grimoire.pages += [Page() for _ in range(len(game.seats) - len(grimoire.pages))]
    if seat.role:
        changes.lose_abilities(game, seat, "change")
    seat.role, grimoire.pages[seat.id] = name, new
    named_team = next((team for team in (GOOD, EVIL) if team in marks), "")
    seat.team = named_team or seat.team or _usual_team(name, rng)
    if "drunk" in marks:
        grimoire.drunk = seat.id
    if "defector" in marks:
        grimoire.defector, seat.team = seat.id, EVIL
    elif named_team and grimoire.defector == seat.id:
        grimoire.defector = None
    if kind_of(seat) is Kind.MINION:
        grimoire.minions = sorted({*grimoire.minions, seat.id})


def _parts(text: str | None) -> list[str]:
    return [part.strip() for part in text.split(",")] if text else []


def _usual_team(name: str, rng: Random) -> str:
    if SCRIPT[name].kind is Kind.TRAVELLER:
        return rng.choice((GOOD, GOOD, EVIL))
    return EVIL if SCRIPT[name].kind in EVIL_KINDS else GOOD


def _seat_named(game: Chaos, name: str) -> Seat:
    for seat in game.seats:
        if is_listed(seat, (name,)):
            return seat
    raise unknown("player", name, (seat.name for seat in game.seats))


def deal(game: Chaos, fixed: dict[Seat, str]) -> None:
    """A whole cast is taken as it stands, whatever its size."""
    for seat, role in fixed.items():
        give(game, seat, role)
    if len(fixed) < len(game.seats):
        _deal_the_rest(game)
    for name in (*game.options.new_players, *game.options.veterans):
        if name not in game.options.travellers:
            _seat_named(game, name)
    # Townsfolk first, since an Outsider may copy what one of them was given.
    for seat in sorted(game.seats, key=lambda seat: kind_of(seat) is not Kind.TOWNSFOLK):
        changes.equip(game, seat)
    game.data.bluffs = _bluffs(game)
    game.data.fabled = list(dict.fromkeys(game.options.fabled))


def _deal_the_rest(game: Chaos) -> None:
    rng = game.random("deal")
    for seat in game.seats:
        if not seat.role and is_listed(seat, game.options.travellers):
            if not (spare := unplayed(game, characters(Kind.TRAVELLER))):
                raise UserError("travellers: there are too few Traveller characters to go round")
            give(game, seat, rng.choice(spare))
    residents = [s for s in game.seats if not s.role or kind_of(s) is not Kind.TRAVELLER]
    if len(residents) not in COMPOSITION:
        raise UserError(f"new-world-chaos takes 5 to 12 residents, not {len(residents)}")
    if len(residents) < min(len(game.seats), RESIDENTS_FOR_TRAVELLERS):
        raise UserError(f"travellers: they need 9 residents, and there are {len(residents)}")
    fixed = [seat.role for seat in residents if seat.role]
    for _ in range(_TRIES):
        if (drawn := _draw(game, rng, len(residents), fixed)) is not None:
            rng.shuffle(drawn)
            for seat, name in zip([s for s in residents if not s.role], drawn, strict=True):
                give(game, seat, name)
            return
    raise UserError(
        f"cast: no deal for {len(residents)} residents holds all of: {', '.join(fixed)}. "
        "Fix fewer characters, or give every player one"
    )


def _draw(game: Chaos, rng: Random, size: int, fixed: list[str]) -> list[str] | None:
    """The other characters, or None if this attempt does not fit the fixed ones."""
    townsfolk, outsiders, minions = COMPOSITION[size]
    held = Counter(SCRIPT[name].kind for name in fixed)
    bluffs = _chosen_bluffs(game)

    def fill(kind: Kind, wanted: int, barred: str = "") -> list[str]:
        # One card for both Wiretaps, so that it is as likely as any other.
        spare = dict.fromkeys(map(card_of, unplayed(game, characters(kind))))
        cards = [card for card in spare if card not in (barred, *bluffs)]
        return rng.sample(cards, min(max(wanted - held[kind], 0), len(cards)))

    drawn = fill(Kind.DEMON, 1)
    if "comintern" in (*fixed, *drawn):
        cell = townsfolk + (2 * townsfolk <= size)
        drawn = ["comintern"] * (cell - held[Kind.DEMON])
        wanted = {Kind.DEMON: cell, Kind.MINION: 0, Kind.OUTSIDER: outsiders}
        drawn += fill(Kind.OUTSIDER, outsiders, barred="sympathizer")  # the rest are all Good
    else:
        drawn += fill(Kind.MINION, minions)
        outsiders += sum(SCRIPT[name].extra_outsiders for name in (*fixed, *drawn))
        wanted = {Kind.DEMON: 1, Kind.MINION: minions, Kind.OUTSIDER: outsiders}
        drawn += fill(Kind.OUTSIDER, outsiders)
    wanted[Kind.TOWNSFOLK] = size - sum(wanted.values())
    drawn += fill(Kind.TOWNSFOLK, wanted[Kind.TOWNSFOLK])
    fits = all(held[kind] <= most for kind, most in wanted.items())
    return drawn if fits and len(fixed) + len(drawn) == size else None


def _chosen_bluffs(game: Chaos) -> list[str]:
    rng, good = game.random("bluffs"), characters(*GOOD_KINDS)
    return [card_of(named(typed, rng, good)) for typed in game.options.bluffs]


def _bluffs(game: Chaos) -> list[str]:
    """Characters that nobody is, and if possible that nobody believes they are or can do."""
    chosen = _chosen_bluffs(game)
    if dealt := [seat for seat in game.seats if card_of(seat.role) in chosen]:
        raise UserError(f"bluffs: {card_of(dealt[0].role)} is in play, as {dealt[0].name}")
    in_use = {card_of(n) for own in game.data.pages for n in (own.shown, *own.borrowed) if n}
    # Nobody is ever told at the start that they have a deluded character, so it is a poor claim.
    poor = {name for name, character in SCRIPT.items() if character.is_deluded}
    spare = list(dict.fromkeys(map(card_of, unplayed(game, characters(*GOOD_KINDS)))))
    game.random("bluffs").shuffle(spare)
    spare.sort(key=lambda card: (card in in_use, card in poor))
    return list(dict.fromkeys([*chosen, *spare]))[:3]
