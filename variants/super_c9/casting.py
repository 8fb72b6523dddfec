"""Gives a seat its role, as the tables or a host write it: "serial killer, strong will"."""

import re
from typing import NamedTuple

from forumhost.engine import Seat
from forumhost.errors import UserError, unknown
from forumhost.variants.super_c9.roles import (
    ELEMENTS,
    EXTRAS_OF_TEAM,
    ITEMS,
    ROLES,
    WOLVES,
    Extra,
    Quirk,
)
from forumhost.variants.super_c9.state import C9Game, Power, Sheet, has, sheet

_OTHER_NAMES = {"spirit morph": "morph", "vanilla": "vanilla human"}


class Casting(NamedTuple):
    role: str
    group: str
    extras: list[str]  # an elemental's element among them


def read(text: str) -> Casting:
    tidy = re.sub(r"\b(1|one)[- ]?shot\b", "one-shot", " ".join(text.lower().split()))
    name, *extras = (part.strip() for part in tidy.strip(", ").split(","))
    name, group = ("mason", name[-1]) if name in ("mason a", "mason b") else (name, "")
    name = _OTHER_NAMES.get(name, name)
    if name not in ROLES:
        raise unknown("role", name, ROLES)
    role = ROLES[name]
    allowed = [*EXTRAS_OF_TEAM[role.team], *ELEMENTS * (Quirk.ELEMENTAL in role.traits)]
    for extra in extras:
        if extra not in allowed:
            takes = ", ".join(allowed) or "nothing"
            raise UserError(f"the role '{name}' cannot have '{extra}'; it takes {takes}")
    if sum(extra in ELEMENTS for extra in extras) > 1:
        raise UserError(f"the role '{name}' takes only one of {', '.join(ELEMENTS)}")
    return Casting(name, group, extras)


def give(game: C9Game, seat: Seat, casting: Casting) -> None:
    """A seat that changes role keeps its items and gifts."""
    role, former = ROLES[casting.role], game.data.sheets.get(seat.id, Sheet())
    powers = [Power(name, role.shots) for name in role.powers]
    extras = [*role.extras, *(extra for extra in former.extras if extra in ITEMS)]
    for extra in casting.extras:
        if extra in ELEMENTS:
            powers.append(Power(extra))
        else:
            extras.append(Extra(extra))
    if shots := extras.count(Extra.JUGGERNAUT):
        powers.append(Power(Extra.JUGGERNAUT.value, shots))
    powers += [power for power in former.powers if power.is_gift]
    seat.role, seat.team = casting.role, role.team
    game.data.sheets[seat.id] = Sheet(powers, extras, casting.group)


def chat_of(game: C9Game, seat: Seat) -> str:
    """The id of its chat, if it has one."""
    if has(seat, Quirk.MASON):
        return "masons b" if sheet(game, seat).group == "b" else "masons"
    return WOLVES if seat.team == WOLVES else ""


def circle(game: C9Game, seat: Seat) -> list[Seat]:
    """Those who know each other's roles, the seat and the dead included."""
    chat = chat_of(game, seat)
    return [other for other in game.seats if chat_of(game, other) == chat] if chat else [seat]


def open_chats(game: C9Game) -> None:
    """Both mason chats have one title, so that neither group learns of the other."""
    for chat, title in ((WOLVES, "Wolf"), ("masons", "Mason"), ("masons b", "Mason")):
        members = [seat for seat in game.seats if chat_of(game, seat) == chat]
        if len(members) > 1 or game.chat(chat):
            game.open_chat(chat, f"{title} chat", members)
