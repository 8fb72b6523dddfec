"""What roles may do by day. It takes effect at once."""

from collections.abc import Iterator

from forumhost.engine import Command, Player, Refusal, Seat, Where
from forumhost.text import Doc
from forumhost.variants.mastermind import changes, guns
from forumhost.variants.mastermind.moonlight import astray
from forumhost.variants.mastermind.roles import Extra, Role, Totem
from forumhost.variants.mastermind.state import (
    MindCall,
    MindGame,
    Today,
    corpses,
    grant,
    living,
    others,
    sheet,
    spend,
    under,
    uses_left,
)
from forumhost.variants.mastermind.words import say

DETECTIVE_IS_NOTICED = 0.4


def commands(game: MindGame, seat: Seat) -> Iterator[Command]:
    rest = Player(others(game, seat))
    if seat.role == Role.DETECTIVE:
        yield Command("investigate", say("help.investigate"), _investigate, [rest], aliases=["id"])
    if seat.role == Role.DOCTOR:
        anyone, aliases = Player(living(game)), ["immunize", "give"]
        yield Command("immunise", say("help.immunise"), _immunise, [anyone], aliases=aliases)
    if seat.role == Role.PRIEST:
        yield Command("bless", say("help.bless"), _bless, [rest])
        yield Command("consecrate", say("help.consecrate"), _consecrate, [Player(corpses(game))])
    if sheet(game, seat).bullets:
        yield Command("shoot", say("help.shoot"), _shoot, [rest], Where.THREAD)


def _reach(call: MindCall, target: Seat) -> Seat:
    """Whom the command lands on."""
    if under(call.game, call.seat, Totem.MISDIRECTION):
        return astray(call.game, call.seat, target, call.command.name)
    return target


def _record(call: MindCall, target: Seat) -> None:
    actor, power = call.seat.name, call.command.name
    call.game.record(say("journal.power", actor=actor, power=power, player=target.name))


def _once_a_day(call: MindCall, deed: Today) -> None:
    today = sheet(call.game, call.seat).today
    if deed in today:
        raise Refusal(say("refused.spent_today"))
    today.append(deed)


def _investigate(call: MindCall, target: Seat) -> Doc:
    _once_a_day(call, Today.INVESTIGATED)
    game, target = call.game, _reach(call, target)
    _record(call, target)
    role = Role.PROPHET if target.role == Role.AMNESIAC else target.role
    game.tell(call.seat, say("vision.role", player=target.name, role=role))
    if game.random(f"noticed {call.seat.id}").random() < DETECTIVE_IS_NOTICED:
        game.tell_chat(changes.WOLF_CHAT, say("told.detective", player=call.seat.name))
    return []


def _immunise(call: MindCall, target: Seat) -> Doc:
    game, target = call.game, _reach(call, target)
    spend(game, call.seat, "immunise")
    _record(call, target)
    grant(game, target, Extra.IMMUNE)
    if target.role == Role.LYCAN:
        changes.become(game, target, Role.VILLAGER, "cured")
    return [say("told.immunised", player=target.name, left=uses_left(game, call.seat, "immunise"))]


def _bless(call: MindCall, target: Seat) -> Doc:
    game, target = call.game, _reach(call, target)
    spend(game, call.seat, "bless")
    _record(call, target)
    grant(game, target, Extra.BLESSED)
    game.tell(target, say("extra.blessed"))
    return [say("told.blessed", player=target.name)]


def _consecrate(call: MindCall, corpse: Seat) -> Doc:
    _once_a_day(call, Today.AT_PRAYER)
    _record(call, corpse)
    sheet(call.game, corpse).today.append(Today.CONSECRATED)
    return [say("told.consecrated", player=corpse.name)]


def _shoot(call: MindCall, target: Seat) -> None:
    own = sheet(call.game, call.seat)
    own.bullets -= 1
    call.game.defer(guns.SHOT, call.seat.id, _reach(call, target).id, own.bullets)
