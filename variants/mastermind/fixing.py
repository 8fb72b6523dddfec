"""A cast fixed by the host, as in "seer, cultist, 3 leadership"."""

import re

from forumhost.engine import Seat
from forumhost.errors import UserError, unknown
from forumhost.variants.mastermind import casting, changes, guns
from forumhost.variants.mastermind.leadership import LEADS
from forumhost.variants.mastermind.roles import Extra, Role
from forumhost.variants.mastermind.state import (
    Mark,
    MastermindOptions,
    MindGame,
    Sheet,
    grant,
    has,
    holders,
    roles_are_laid,
    sheet,
)

BY_CHANCE = "any"

_COUNTED: dict[str, list[str]] = {
    Role.HUNTER: ["kill"],
    Role.ALPHA: ["bite"],
    Role.DOCTOR: ["immunise"],
    Role.PRIEST: ["bless"],
}
_WORDS = [*Role, *Extra]
_TERM = re.compile(
    rf"(?P<count>\d\d?) (?P<mark>{'|'.join(Mark)})\b|target (?P<day>\d)\b"
    rf"|(?P<word>{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b|(?P<stray>[^\s,][^,]*)"
)


def fixes_roles(options: MastermindOptions) -> bool:
    return not {role.lower() for role in options.cast.values()} <= {Role.MASTERMIND, BY_CHANCE}


def cast(game: MindGame, roles: dict[Seat, str]) -> None:
    """Either the mastermind alone, or everyone."""
    named = {seat: role for seat, role in roles.items() if role != BY_CHANCE}
    minds = [seat for seat, role in named.items() if role == Role.MASTERMIND]
    if len(minds) != 1:
        raise UserError("cast: exactly one player must be the mastermind")
    if len(named) == 1:
        game.variant.validate(game.options, len(game.seats))
        casting.deal(game, minds[0])
        return
    if uncast := [seat.name for seat in game.seats if seat not in named]:
        raise UserError(f"cast: {uncast[0]} has no role; fix every role, or only the mastermind's")
    game.data.mastermind = minds[0].id
    game.data.sheets = {seat.id: Sheet() for seat in game.seats}
    for seat, role in named.items():
        _give(game, seat, role)
    lovers, assassins = holders(game, Extra.LOVER), holders(game, Extra.ASSASSIN)
    if (lovers or assassins) and (len(lovers) != 2 or {*lovers} & {*assassins}):
        raise UserError("cast: there are two lovers or none, and an assassin needs two others")
    casting.open_choices(game)


def assign(game: MindGame, seat: Seat, typed: str) -> None:
    """A host's correction. The player keeps their marks and what they had on top of their role."""
    _check_laid(game)
    _give(game, seat, typed)
    if game.data.under_way:
        changes.gather_wolves(game)
        changes.promote_traitors(game)


def set_shots(game: MindGame, seat: Seat, ability: str, shots: int) -> None:
    _check_laid(game)
    leads = [lead.command for lead in LEADS.get(seat.role, []) if lead.once]
    counted = [*_COUNTED.get(seat.role, []), *leads, *["shoot"] * has(game, seat, Extra.GUNNER)]
    if ability not in counted:
        raise UserError(f"{seat.name}'s abilities with a count: {', '.join(counted) or 'none'}")
    if ability == "shoot":
        sheet(game, seat).bullets = shots
    else:
        sheet(game, seat).kit.uses[ability] = shots


def _check_laid(game: MindGame) -> None:
    if not (game.data.sheets and roles_are_laid(game)):
        raise UserError("there are no roles until the mastermind has chosen her scheme and spins")


def _give(game: MindGame, seat: Seat, typed: str) -> None:
    terms = list(_TERM.finditer(re.sub(r"^(the|village) ", "", typed)))
    if strays := [term["stray"] for term in terms if term["stray"]]:
        raise unknown("role", strays[0], _WORDS)
    words = [term["word"] for term in terms]
    roles = [role for role in Role if role in words]
    extras = [extra for extra in Extra if extra in words]
    if len(roles) > 1:
        raise UserError(f"'{typed}' is more than one role")
    if (Role.MASTERMIND in roles) != (seat.id == game.data.mastermind):
        raise UserError("there is one mastermind, who has no other role")
    usual = Role.AMNESIAC if Extra.CHOSEN in extras else seat.role or Role.VILLAGER
    if (role := roles[0] if roles else usual) != seat.role:
        changes.give_role(game, seat, role)
    for extra in extras + [Extra.BLESSED] * (Extra.CHOSEN in extras):
        grant(game, seat, extra)
    own = sheet(game, seat)
    own.marks |= {Mark(term["mark"]): int(term["count"]) for term in terms if term["mark"]}
    own.pinned = [int(term["day"]) for term in terms if term["day"]]
    if Extra.GUNNER in extras:
        guns.load(game, seat)
