"""Who may do what tonight, and the commands for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forumhost.engine import Choice, Command, Order, Player, Seat
from forumhost.engine.night import Ability
from forumhost.text import Inline
from forumhost.variants.mastermind import abilities, changes, deaths
from forumhost.variants.mastermind.roles import KILLERS, PLAYER_ROLES, TOTEMS, Role, Team, Totem
from forumhost.variants.mastermind.state import (
    MindCall,
    MindGame,
    Today,
    living,
    others,
    pack,
    sheet,
    under,
    uses_left,
)
from forumhost.variants.mastermind.words import say

_LYKOS_NAMES = {"guard": ["protect"], "give": ["totem"], "doom": ["see"]}


@dataclass(frozen=True)
class Errand:
    command: str
    ability: Ability
    among: Sequence[Seat]
    compulsory: bool = False  # chance picks a target for one who does not
    once: bool = False
    not_twice: bool = False  # on the same player two nights running


def errands(game: MindGame, seat: Seat) -> list[Errand]:
    own = sheet(game, seat)
    if under(game, seat, Totem.SILENCE):
        return []
    if seat.alive:
        return [
            errand
            for errand in (*_of_role(game, seat), *_of_pack(game, seat))
            if errand.among and (not errand.once or uses_left(game, seat, errand.command))
        ]
    if not deaths.is_haunting(game, seat) or Today.CONSECRATED in own.today:
        return []
    foes = pack(game) if own.haunts == Team.WOLVES else _prey(game)
    return [Errand("kill", abilities.KILL, foes, compulsory=True)] if foes else []


def _prey(game: MindGame) -> list[Seat]:
    return [seat for seat in living(game) if seat.team != Team.WOLVES]


def _of_role(game: MindGame, seat: Seat) -> Iterator[Errand]:
    kit, rest = sheet(game, seat).kit, others(game, seat)
    fresh = [other for other in living(game) if other.id != kit.last]
    match seat.role:
        case Role.SEER:
            yield Errand("see", abilities.SEE, rest)
        case Role.AUGUR:
            yield Errand("see", abilities.READ_AURA, rest)
        case Role.PROPHET:
            yield Errand("pray", abilities.PRAY, rest)
        case Role.HARLOT:
            yield Errand("visit", abilities.VISIT, rest)
        case Role.ANGEL:
            yield Errand("guard", abilities.GUARD, fresh, not_twice=True)
        case Role.HUNTER:
            yield Errand("kill", abilities.KILL, rest, once=True)
        case Role.CLONE if kit.model is None:
            yield Errand("clone", abilities.COPY, rest, compulsory=True)
        case role if role in TOTEMS and kit.totem:
            ability = abilities.totem_ability(kit.totem)
            yield Errand("give", ability, fresh, compulsory=True, not_twice=True)


def _of_pack(game: MindGame, seat: Seat) -> Iterator[Errand]:
    tonight = game.phase.number
    if seat.role in KILLERS and tonight != game.data.sick_night:
        yield Errand("kill", abilities.MAUL, _prey(game))
    match seat.role:
        case Role.ALPHA if tonight in game.data.bite_nights:
            yield Errand("bite", abilities.BITE, _prey(game), once=True)
        case Role.DOOMSAYER:
            yield Errand("doom", abilities.DOOM, _prey(game))
        case Role.WARLOCK:
            yield Errand("curse", abilities.CURSE, _prey(game))
        case Role.SORCERER:
            yield Errand("observe", abilities.OBSERVE, _prey(game))


def commands(game: MindGame, seat: Seat) -> Iterator[Command]:
    for errand in errands(game, seat):
        name, hint = errand.command, say(f"help.{errand.command}")
        if errand.ability is abilities.PRAY:
            yield Command(name, hint, _pray, [Choice(PLAYER_ROLES, "ROLE")], is_order=True)
        else:
            target = Player(errand.among, say("refused.twice") if errand.not_twice else "")
            aliases = _LYKOS_NAMES.get(name, ())
            yield Command(name, hint, _order, [target], is_order=True, aliases=aliases)


def _pray(call: MindCall, role: str) -> None:
    call.order(words=[role])


def _order(call: MindCall, target: Seat) -> None:
    call.order([target])
    if call.seat.team == Team.WOLVES and call.command.name == "kill":
        _tell_pack(call.game, call.seat, say("told.names", player=call.seat.name, prey=target.name))


def withdrawn(game: MindGame, seat: Seat, orders: Sequence[Order]) -> None:
    if seat.team == Team.WOLVES and any(order.ability == "kill" for order in orders):
        _tell_pack(game, seat, say("told.withdraws", player=seat.name))


def _tell_pack(game: MindGame, seat: Seat, news: Inline) -> None:
    if pack(game) != [seat]:
        game.tell_chat(changes.WOLF_CHAT, news)
