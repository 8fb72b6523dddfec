"""A whole setup, ready or a host's own: its teams, its roles, and the decks that it can deal."""

from collections import Counter
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from forumhost import settings
from forumhost.errors import UserError, unknown
from forumhost.variants.mafia import casting, teams
from forumhost.variants.mafia.casting import Role, blaming
from forumhost.variants.mafia.definitions import (
    PLAYER_COUNTS,
    THREATS,
    Lineup,
    Passive,
    SetupFile,
    Side,
)
from forumhost.variants.mafia.features import tidy

READY = ("classic", "cop9", "mountainous", "newd3")


class Deck(NamedTuple):
    roles: list[Role]  # before the fill
    sizes: range


class Setup:
    def __init__(self, table: dict[str, Any]) -> None:
        _check_placing(table)
        given = settings.load(SetupFile, table, "setup")
        self.name = given.name
        self._sound_for: set[int] = set()  # numbers of players
        with blaming("setup"):
            self.teams = _read_teams(given.teams)
            self.roles = _usual_roles() | casting.define(given.roles, self.teams)
            self.fill = self.role(given.fill) if given.fill else None
            shared = self._seats(Lineup(given.seats))
            lineups = given.lineups or [Lineup({})] * bool(shared or self.fill)
            self._decks = [self._deck(shared, lineup) for lineup in lineups]

    def role(self, text: str) -> Role:
        return casting.cast(text, self.roles, self.teams)

    def _seats(self, lineup: Lineup) -> list[Role]:
        if sum(lineup.seats.values()) > PLAYER_COUNTS[-1]:
            raise UserError(f"it has more than {PLAYER_COUNTS[-1]} seats")
        return [role for text, count in lineup.seats.items() for role in [self.role(text)] * count]

    def _deck(self, shared: list[Role], lineup: Lineup) -> Deck:
        roles = shared + self._seats(lineup)
        least, most = lineup.players or (PLAYER_COUNTS[0], PLAYER_COUNTS[-1])
        fillable = range(len(roles), (PLAYER_COUNTS[-1] if self.fill else len(roles)) + 1)
        sizes = [size for size in fillable if least <= size <= most and size in PLAYER_COUNTS]
        if not sizes:
            raise UserError(f"{len(roles)} seats cannot be dealt to {least} to {most} players")
        deck = Deck(roles, range(sizes[0], sizes[-1] + 1))
        self._check(self._filled(deck, sizes[-1]))
        return deck

    def _filled(self, deck: Deck, players: int) -> list[Role]:
        return deck.roles + ([self.fill] * (players - len(deck.roles)) if self.fill else [])

    @property
    def sizes(self) -> list[int]:
        return sorted({size for deck in self._decks for size in deck.sizes})

    @cached_property
    def roles_in_play(self) -> list[Role]:
        decks = (self._filled(deck, deck.sizes[-1]) for deck in self._decks)
        return list(dict.fromkeys(role for deck in decks for role in deck))

    def decks(self, players: int) -> list[list[Role]]:
        """Each list of roles that this many players might be dealt."""
        decks = [self._filled(deck, players) for deck in self._decks if players in deck.sizes]
        with blaming("setup"):
            if not self._decks:
                raise UserError("it has no [seats], so it can only go with a cast")
            if not decks:
                raise UserError(f"it is for {_spans(self.sizes)} players, not {players}")
        return decks

    def check(self, players: int) -> None:
        for deck in self.decks(players) if players not in self._sound_for else ():
            with blaming("setup"):
                self._check(deck)
        self._sound_for.add(players)

    def _check(self, deck: list[Role]) -> None:
        table = [(role.team, self.teams[role.team]) for role in deck]
        if not any(side in THREATS for _, side in table):
            raise UserError("it has no mafia, killer or cult, so the town would win at once")
        if winner := teams.winning_team(table):
            raise UserError(f"with {len(deck)} players, {winner} would win at once")
        for tie in (Passive.LOVER, Passive.MASON, Passive.NEIGHBOUR):
            tied = [role for role in deck if tie in role.uses]
            groups = Counter(role.group for role in tied)
            if alone := [role for role in tied if groups[role.group] == 1]:
                raise UserError(f"role '{alone[0].name}': a {tie} needs another in the same group")


def _spans(sizes: list[int]) -> str:
    """As in "7 to 9 or 12"."""
    firsts = (size for size in sizes if size - 1 not in sizes)
    lasts = (size for size in sizes if size + 1 not in sizes)
    spans = zip(firsts, lasts, strict=True)
    return " or ".join(
        f"{first} to {last}" if first < last else str(first) for first, last in spans
    )


def _check_placing(table: dict[str, Any]) -> None:
    """TOML puts a key in the last table above it, so one added at the end of a file goes astray."""
    for value in table.values():
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                if isinstance(inner.get("fill"), str):
                    raise UserError("setup: 'fill' must come above the first [heading]")
                _check_placing(inner)


def _read_teams(given: dict[str, Side]) -> dict[str, Side]:
    found = {side.value: side for side in Side}
    for name, side in given.items():
        # Chats are known by their teams' names, and by these.
        is_a_chat = tidy(name).endswith(("masons", "neighbours", "neighbourhood"))
        if is_a_chat or not tidy(name) or found.setdefault(tidy(name), side) is not side:
            raise UserError(f"team '{name}': that name cannot be used; choose another")
        if side is Side.TOWN and tidy(name) != side:
            raise UserError(f"team '{name}': there is only one town, and it is called town")
    return found


def _packaged(name: str) -> dict[str, Any]:
    source = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return settings.parse_toml(source, name)


@cache
def _usual_roles() -> dict[str, Role]:
    return casting.define(_packaged("roles.toml")["roles"], list(Side))


@cache
def _ready(name: str) -> Setup:
    if name not in READY:
        hint = unknown("ready setup", name, READY)
        raise UserError(f"setup: {hint} A setup of your own is a file whose name ends in .toml")
    return Setup(_packaged(f"setups/{name}.toml"))


@lru_cache(maxsize=32)
def _own(encoded: bytes) -> Setup:
    return Setup(msgspec.json.decode(encoded))


def choose(given: str | dict[str, Any], players: int | None = None) -> Setup:
    """From `options.setup`. If that is empty, a ready one that suits the number of players."""
    if isinstance(given, dict):
        return _own(msgspec.json.encode(given))
    return _ready(tidy(given) or ("newd3" if players == 9 else "classic"))
