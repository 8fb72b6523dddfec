"""The commands that a seat has. Each rests only on what its player knows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from forumhost.engine import Command, Param, Player, Refusal, Seat
from forumhost.errors import UserError
from forumhost.text import Doc, Inline
from forumhost.variants.super_c9 import choices, pack, powers, reserves, seances, voices
from forumhost.variants.super_c9.roles import KILLER, WOLVES, Extra, Quirk
from forumhost.variants.super_c9.state import (
    NIGHT_ZERO,
    C9Call,
    C9Game,
    Power,
    abilities_work,
    contenders,
    has,
    sheet,
    the_dead,
)
from forumhost.variants.super_c9.words import say


def commands(game: C9Game, seat: Seat) -> Iterator[Command]:
    if not seat.alive:
        yield from seances.commands(game, seat)
        return
    if abilities_work(game):
        yield from _night_commands(game, seat)
    else:
        why = say("refused.night_zero" if game.phase == NIGHT_ZERO else "refused.by_day")
        yield from (_barred(command, why) for command in _night_commands(game, seat))
    if game.phase == NIGHT_ZERO and seat.team == WOLVES and pack.has_mark(game):
        yield pack.mark_command(game)
    yield from choices.commands(game, seat)
    yield from voices.commands(game, seat)


def _night_commands(game: C9Game, seat: Seat) -> Iterator[Command]:
    """The first with a name takes it, so "/see" means a gift only if the role cannot see."""
    if seat.team == WOLVES:
        prey = pack.prey(game)
        yield pack.kill(game).command(prey.among, prey.why)
    if has(seat, Quirk.MORPH):
        yield reserves.morph_command(game, seat)
    for power in sorted(sheet(game, seat).powers, key=lambda each: each.is_spent):
        if not power.is_spent:
            yield power_command(game, seat, power)
        elif not power.is_gift:
            yield _barred(power_command(game, seat, power), say("refused.spent"))


def _barred(command: Command, why: Inline) -> Command:
    """Still listed, so that its refusal can say why."""

    def refuse(*_: object) -> None:
        raise Refusal(why)

    return replace(command, help=why, run=refuse, is_order=False)


def power_command(game: C9Game, seat: Seat, power: Power) -> Command:
    name, help = powers.command_name(power), powers.describe(power)
    if power.name == powers.LANCE:
        return Command(name, help, pack.lance, [pack.prey(game)], is_order=True)
    kind = powers.KINDS[power.name]
    if isinstance(kind.abilities[0], seances.Seance):
        target = Player(the_dead(game), say("refused.living"))
        params: list[Param] = [target, seances.MESSAGE]
    else:
        others = [other for other in contenders(game) if other is not seat]
        params = [target := Player(others, say("refused.target"))]
    aliases = [kind.command] * power.is_gift
    run = partial(_use, power)
    return Command(name, help, run, params, is_order=bool(target.among), aliases=aliases)


def _use(power: Power, call: C9Call, target: Seat, *words: str) -> Doc:
    slot = powers.slot(power)
    displaced = [
        say("receipt.replaces", order=order.text)
        for order in call.game.orders_of(call.seat)
        if order.slot == slot and order.ability != call.command.name
    ]
    kill = pack.kill(call.game)
    before = kill.standing()
    call.order([target], words, slot=slot)
    kill.tell_team(unless=before)  # a wolf's order may change who carries it
    return [call.receipt, *displaced]


def set_shots(game: C9Game, seat: Seat, ability: str, shots: int) -> None:
    """An ability goes by its command. The Killer's Omnibanes can be set too."""
    own, is_killer = sheet(game, seat), seat.team == KILLER
    named = {powers.command_name(power): power for power in own.powers}
    if is_killer and ability == Extra.OMNIBANE:
        own.extras = [each for each in own.extras if each != ability] + [Extra.OMNIBANE] * shots
    elif power := named.get(ability):
        power.shots = max(power.shots or 1, shots)
        power.used = power.shots - shots
        void = [o for o in game.orders_of(seat) if o.ability == ability and power.is_spent]
        game.state.orders = [order for order in game.state.orders if order not in void]
        if void and seat.team == WOLVES:
            pack.report(game, void)
    else:
        has = ", ".join([*named, *[Extra.OMNIBANE] * is_killer]) or "nothing"
        raise UserError(f"{seat.name} has no '{ability}'; uses can be set for: {has}")
