"""Turns a seat as a host writes it, such as "town 1-shot macho cop", into a role."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs

from forumhost import settings
from forumhost.errors import UserError, unknown
from forumhost.variants.mafia import features
from forumhost.variants.mafia.abilities import KINDS, RECRUIT, command_for
from forumhost.variants.mafia.definitions import (
    CONSPIRACIES,
    LONERS,
    Feature,
    Passive,
    RoleDefinition,
    Side,
)
from forumhost.variants.mafia.features import Modifiers, tidy

MAX_SEAT_CHARACTERS = 200

_PLAIN_ROLES = {
    Side.TOWN: "vanilla",
    Side.MAFIA: "goon",
    Side.CULT: "cultist",
    Side.KILLER: "serial killer",
    Side.JESTER: "jester",
    Side.SURVIVOR: "survivor",
}
_SIDES_ALLOWED: dict[str, Collection[Side]] = {
    Passive.INNOCENT_CHILD: [Side.TOWN],
    Passive.MASON: [Side.TOWN],
    Passive.TRAITOR: [Side.MAFIA],
    RECRUIT: CONSPIRACIES,
}
_OPPOSITES = [
    (Passive.GODFATHER, Passive.MILLER),
    (Passive.LOVED, Passive.HATED),
    (Passive.DOUBLE_VOTER, Passive.VOTELESS),
]


class Role(NamedTuple):
    name: str
    team: str
    abilities: tuple[Feature, ...]
    passives: tuple[Feature, ...]
    group: str
    flavour: str

    @property
    def uses(self) -> list[str]:
        return [feature.use for feature in (*self.abilities, *self.passives)]


@contextmanager
def blaming(what: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{what}: {error}") from None


def define(tables: Mapping[str, object], teams: Collection[str]) -> dict[str, Role]:
    """A file's roles, by name and by alias."""
    roles: dict[str, Role] = {}
    for name, table in tables.items():
        where = f"role '{name}'"
        if not isinstance(table, dict):
            raise UserError(f'{where}: write it as a table, headed [roles."{name}"]')
        given = settings.load(RoleDefinition, table, where)
        with blaming(where):
            role = _define(tidy(name), given, teams)
            for known_as in map(tidy, (name, *given.aliases)):
                if not known_as or known_as in roles:
                    raise UserError("each role needs a name of its own")
                roles[known_as] = role
    return roles


def _define(name: str, given: RoleDefinition, teams: Collection[str]) -> Role:
    team = tidy(given.team) or _leading(name, teams)
    if team and team not in teams:
        raise unknown("team", team, teams)
    abilities = tuple(map(features.read_ability, given.abilities))
    passives = tuple(map(features.read_passive, given.passives))
    role = Role(name, team, abilities, passives, tidy(given.group), given.flavour.strip())
    _check_features(role, Side.TOWN)
    return role


def cast(text: str, roles: Mapping[str, Role], teams: Mapping[str, Side]) -> Role:
    """A team, then one or more roles, each of which may follow modifiers."""
    if len(text) > MAX_SEAT_CHARACTERS:
        raise UserError(f"role '{text[:40]}…': longer than {MAX_SEAT_CHARACTERS} characters")
    with blaming(f"role '{text}'"):
        text = tidy(text)
        team = _leading(text, teams)
        if len(_leading(text, roles)) > len(team):
            team = ""  # as in "cult leader"
        text = text.removeprefix(team).strip()
        name, parts = _read_parts(text or _PLAIN_ROLES[teams.get(team, Side.TOWN)], roles)
        team = team or _usual_team(parts)
        role = Role(
            name,
            team,
            tuple(ability for part in parts for ability in part.abilities),
            tuple(passive for part in parts for passive in part.passives),
            max(part.group for part in parts),
            "\n\n".join(part.flavour for part in parts if part.flavour),
        )
        for part in parts:
            if teams.get(part.team) in LONERS and teams[part.team] is not teams[team]:
                raise UserError(f"a {part.name} plays alone, and cannot be {team}")
        _check_features(role, teams[team])
        _check_side(role, teams[team])
        return role


def _leading(text: str, names: Collection[str]) -> str:
    """The longest of the names that starts the text."""
    words = text.split()
    starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next((start for start in starts if start in names), "")


def _read_parts(text: str, roles: Mapping[str, Role]) -> tuple[str, list[Role]]:
    """Modifiers wait for a role that can take them, so "1-shot macho cop" limits the cop."""
    words: list[str] = []
    parts: list[Role] = []
    waiting: Modifiers = {}
    while text:
        if name := _leading(text, roles):
            part, text = roles[name], text.removeprefix(name).strip()
            words.append(part.name)
            if part.abilities:
                part, waiting = part._replace(abilities=_modified(part.abilities, waiting)), {}
            elif part.passives and (not text or _can_take(part.passives, waiting)):
                part, waiting = part._replace(passives=_modified(part.passives, waiting)), {}
            parts.append(part)
        elif found := features.read_modifier(text):
            words.append(text.removesuffix(found[1]).strip())
            waiting, text = waiting | found[0], found[1]
        else:
            raise unknown("role", text, roles)
    if waiting:
        raise UserError("a modifier must come before a role that has something to modify")
    return " ".join(words), parts


def _modified(given: tuple[Feature, ...], modifiers: Modifiers) -> tuple[Feature, ...]:
    return tuple(structs.replace(feature, **modifiers) for feature in given)


def _can_take(passives: tuple[Feature, ...], modifiers: Modifiers) -> bool:
    return all(features.keys_allowed(passive).issuperset(modifiers) for passive in passives)


def _usual_team(parts: list[Role]) -> str:
    teams = {part.team for part in parts if part.team}
    if len(teams) != 1:
        raise UserError(f"put its team first, as in 'town {parts[-1].name}'")
    return teams.pop()


def _check_features(role: Role, side: Side) -> None:
    for feature in (*role.abilities, *role.passives):
        features.check(feature)
    commands = [command_for(ability, side) for ability in role.abilities]
    for command, count in Counter(commands).items():
        if count > 1:
            raise UserError(f"two of its abilities are sent as /{command}; give one a 'command'")
    for use, count in Counter(role.uses).items():
        if count > 1 and use not in KINDS:
            raise UserError(f"it is {use} twice")
    for one, other in _OPPOSITES:
        if one in role.uses and other in role.uses:
            raise UserError(f"it cannot be both {one} and {other}")
    if Passive.ONE_ACTION in role.uses and sum(a.compulsive for a in role.abilities) > 1:
        raise UserError(f"with {Passive.ONE_ACTION}, only one ability can be compulsive")


def _check_side(role: Role, side: Side) -> None:
    for use in role.uses:
        if side not in (allowed := _SIDES_ALLOWED.get(use, Side)):
            raise UserError(f"{use} is only for {' or '.join(allowed)}, not for {role.team}")
