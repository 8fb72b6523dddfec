"""A host's corrections to a role, its shots, an order or a result. The last post lists each."""

from collections.abc import Callable, Iterator

from forumhost.engine import player_commands, tasks
from forumhost.engine.commands import AnyCall, Call, Command, Where
from forumhost.engine.finding import Line, find
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Number, Player, Refusal, Text
from forumhost.engine.state import Seat
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.text import Doc, Inline, listed


def host_commands(game: AnyGame) -> Iterator[Command]:
    """By PM only, as each names a secret."""
    anyone = Player(game.seats)
    yield Command("setrole", say("help.setrole"), _set_role, [anyone, Text(200, "ROLE")])
    shots = [anyone, Number(0, 99), Text(60, "ABILITY")]
    yield Command("shots", say("help.shots"), _set_shots, shots)
    if game.state.phases_begun:
        yield Command("order", say("help.order"), _set_order, [anyone, Text(2000, "COMMAND")])
        yield Command("result", say("help.result"), _set_result, [anyone, Text(label="RESULT")])
    if tasks.held_results(game):
        yield Command("approve", say("help.approve"), tasks.approve, where=Where.ANYWHERE)


def _set_role(call: AnyCall, seat: Seat, role: str) -> Doc:
    game, role = call.game, _first_line(role).removeprefix("to ")
    return _change_card(game, seat, lambda: game.variant.assign(game, seat, role))


def _set_shots(call: AnyCall, seat: Seat, shots: int, ability: str) -> Doc:
    game, ability = call.game, _first_line(ability).removeprefix("of ").removeprefix("/")
    note = say("mend.shots", player=seat.name, shots=shots, ability=ability)
    return _change_card(
        game, seat, lambda: game.variant.set_shots(game, seat, ability, shots), note
    )


def _first_line(text: str) -> str:
    return " ".join(text.partition("\n")[0].lower().split())


def _change_card(
    game: AnyGame, seat: Seat, change: Callable[[], None], note: Inline | None = None
) -> Doc:
    before = game.variant.role_card(game, seat)
    try:
        change()
    except UserError as error:
        raise Refusal(f"{error}.") from None
    note = note or say("mend.role", player=seat.name, role=game.variant.true_role(game, seat))
    # Some changes are ones that their holder must not notice.
    if (card := game.variant.role_card(game, seat)) != before:
        game.write_to(seat.users, say("mend.new_card"), *card)
    if not seat.shown_alive and game.variant.shown_role(game, seat):
        seat.epitaph = game.variant.flip(game, seat, "other")
    return _mended(game, note)


def _set_order(call: AnyCall, seat: Seat, typed: str) -> Doc:
    """Taken even after the deadline, for as long as the phase's result is held."""
    game = call.game
    orders = [command for command in game.variant.commands(game, seat) if command.is_order]
    usable = [*orders, *player_commands.withdrawals()]
    if not (found := find(usable, Line(typed.removeprefix("/")))):
        names = listed(dict.fromkeys(f"/{command.name}" for command in usable))
        raise Refusal(say("mend.no_such_order", player=seat.name, commands=names))
    command, rest = found
    values, understood = command.read(game, call.said, rest)
    final = [order for order in game.orders_of(seat) if order.final]
    for order in final:
        order.final = False
    try:
        command.run(Call(game, call.said, command, seat, understood), *values)
    finally:
        for order in final:
            order.final = True
    game.write_to(seat.users, say("mend.your_order", order=understood))
    return _mended(game, say("mend.order", player=seat.name, order=understood))


def _set_result(call: AnyCall, seat: Seat, text: str) -> Doc:
    game = call.game
    if game.state.closed:
        game.state.mended_results[seat.id] = text
    else:
        game.tell(seat, say("mend.correction", text=text))
    return _mended(game, say("mend.result", player=seat.name, text=text))


def _mended(game: AnyGame, note: Inline) -> Doc:
    game.record(note)
    tasks.reconsider(game)
    return [note]
