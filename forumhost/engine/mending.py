"""A host's corrections to a role, its shots, an order or a result. The last post lists each."""

from collections.abc import Callable, Iterator

from forumhost.engine import phases, player_commands, tasks
from forumhost.engine.asides import without_courtesy
from forumhost.engine.commands import AnyCall, Call, Command, Where
from forumhost.engine.finding import Line, find
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Number, Player, Refusal, Text, Words
from forumhost.engine.state import Order, Seat
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.text import Doc, Inline, listed


def host_commands(game: AnyGame) -> Iterator[Command]:
    """By PM only, as each names a secret."""
    anyone = Player(game.seats)
    yield Command("setrole", say("help.setrole"), _set_role, [anyone, Words(label="ROLE")])
    shots = [anyone, Number(0, 99), Words(60, "ABILITY")]
    yield Command("shots", say("help.shots"), _set_shots, shots)
    if game.state.phases_begun:
        yield Command("order", say("help.order"), _set_order, [anyone, Text(2000, "COMMAND")])
        yield Command("result", say("help.result"), _set_result, [anyone, Text(label="RESULT")])
    if tasks.held_results(game):
        yield Command("approve", say("help.approve"), tasks.approve, where=Where.ANYWHERE)


def _set_role(call: AnyCall, seat: Seat, role: str) -> Doc:
    game, role = call.game, _tidy(role).removeprefix("to ")
    orders, flipped = game.orders_of(seat), game.variant.shown_role(game, seat)
    _change_cards(game, seat, lambda: game.variant.assign(game, seat, role))
    if not seat.shown_alive and game.variant.shown_role(game, seat) != flipped:
        seat.epitaph = game.variant.flip(game, seat, "other")
        game.announce(say("mend.flip", flip=seat.epitaph))
    dropped = [_enter_again(call, seat, each) for each in orders if each not in game.state.orders]
    # This may be half of a swap, and the last post cannot be taken back.
    phases.look_for_a_win(game)
    for task in game.state.tasks:
        task.follows_a_mend = True
    note = say("mend.role", player=seat.name, role=game.variant.true_role(game, seat))
    return [*_mended(game, note), *filter(None, dropped)]


def _enter_again(call: AnyCall, seat: Seat, order: Order) -> Inline | None:
    """If the new role cannot give it, the seat is told, and so is the host by what this returns."""
    try:
        _enter(call, seat, order.text)
    except Refusal:
        notice = say("mend.order_dropped", player=seat.name, order=order.text)
        call.game.write_to(seat.users, notice)
        return notice
    return None


def _set_shots(call: AnyCall, seat: Seat, shots: int, ability: str) -> Doc:
    game, ability = call.game, _tidy(ability).removeprefix("of ").removeprefix("/")
    _change_cards(game, seat, lambda: game.variant.set_shots(game, seat, ability, shots))
    return _mended(game, say("mend.shots", player=seat.name, shots=shots, ability=ability))


def _tidy(text: str) -> str:
    return " ".join(without_courtesy(text).lower().split())


def _change_cards(game: AnyGame, seat: Seat, change: Callable[[], None]) -> None:
    """Other cards may change with the seat's, as its teammates' do."""
    holders = dict.fromkeys([seat, *game.shown_living])
    cards = {holder: game.variant.role_card(game, holder) for holder in holders}
    try:
        change()
    except UserError as error:
        raise Refusal(f"{error}.") from None
    for holder, before in cards.items():
        # Some changes are ones that their holder must not notice.
        if (card := game.variant.role_card(game, holder)) != before:
            game.write_to(holder.users, say("mend.new_card"), *card)


def _set_order(call: AnyCall, seat: Seat, typed: str) -> Doc:
    """Taken even after the deadline, for as long as the phase's result is held."""
    game, understood = call.game, _enter(call, seat, typed)
    game.write_to(seat.users, say("mend.your_order", order=understood))
    return _mended(game, say("mend.order", player=seat.name, order=understood))


def _enter(call: AnyCall, seat: Seat, typed: str) -> str:
    """Returns the order as it was understood."""
    game = call.game
    orders = [command for command in game.variant.commands(game, seat) if command.is_order]
    usable = [*orders, *player_commands.withdrawals()]
    if not (found := find(usable, Line(typed.removeprefix("/")))):
        names = listed(dict.fromkeys(f"/{command.name}" for command in usable))
        raise Refusal(say("mend.no_such_order", player=seat.name, commands=names))
    command, rest = found
    rest = rest if command.takes_text else rest.partition("\n")[0]
    values, understood = command.read(game, call.said, rest)
    final = [order for order in game.orders_of(seat) if order.final]
    for order in final:
        order.final = False
    try:
        command.run(Call(game, call.said, command, seat, understood), *values)
    finally:
        for order in final:
            order.final = True
    return understood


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
