"""The commands that players have in every variant."""

from collections.abc import Iterable, Iterator

from forumhost.engine import addressing, timer, voting
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Kind
from forumhost.engine.params import Choice, Maybe, Refusal, Text
from forumhost.engine.state import Chat, Seat, Status
from forumhost.engine.words import say
from forumhost.text import Doc, Items, Quote, listed


def available(game: AnyGame, seat: Seat) -> Iterator[Command]:
    """The variant's come first, so that it can take over a name."""
    if timer.in_play(game):
        own = list(game.variant.commands(game, seat))
        yield from own
        if rule := game.variant.voting(game):
            yield from rule.commands(game, seat)
        if seat.shown_alive or own:
            yield Command("pass", say("help.pass"), _pass)
            yield Command("cancel", say("help.cancel"), _cancel, [Maybe(Text(100, "ABILITY"))])
    elif game.state.status is Status.RUNNING and (rule := game.variant.voting(game)):
        yield from rule.commands_in_a_hold(game)
    if chats := [
        chat.id for chat in game.state.chats if seat in game.members(chat) and chat.hours != "never"
    ]:
        which = [Choice(chats)] if len(chats) > 1 else []
        yield Command(
            "chat",
            say("help.chat"),
            lambda call, *given: _chat(call, *(*chats[:1], *given)[-2:]),
            [*which, Text()],
        )
    if game.state.status is not Status.WAITING:
        yield Command("role", say("help.role"), _role)
        yield Command(
            "history", say("help.history"), lambda call: [say("role.history"), *seat.history]
        )
        yield Command(
            "confirm",
            say("help.confirm"),
            lambda call: [say("role.confirmed")],
            where=Where.ANYWHERE,
        )
    yield count_command()
    yield Command(
        "help", say("help.help"), lambda call: help_for(available(game, seat)), where=Where.ANYWHERE
    )


def help_for(commands: Iterable[Command]) -> Doc:
    first_of_each = {command.name: command for command in reversed(list(commands))}
    entries = [
        say(f"help.entry.{(c.where.name or '').lower()}", usage=c.usage, help=c.help)
        for c in reversed(first_of_each.values())
    ]
    return [say("help.heading"), Items(entries)]


def count_command() -> Command:
    return Command(
        "count", say("help.count"), _count, where=Where.ANYWHERE, aliases=("votecount", "vc")
    )


def _count(call: AnyCall) -> Doc:
    game = call.game
    rule = game.variant.voting(game)
    if not rule or game.state.status is not Status.RUNNING:
        raise Refusal(say("count.no_vote"))
    if not call.said.post:
        return voting.headed_count(game, rule)
    if game.state.counts.revision != game.state.counts.posted:
        voting.post_count(game, rule)
    return []


def _role(call: AnyCall) -> Doc:
    card = call.game.variant.role_card(call.game, call.seat) or [say("role.none")]
    return [*card, _standing_orders(call)]


def _standing_orders(call: AnyCall) -> Items:
    return Items(
        [say("order.standing", order=order.text) for order in call.game.orders_of(call.seat)]
    )


def _cancel(call: AnyCall, which: str | None) -> Doc:
    state, own = call.game.state, call.game.orders_of(call.seat)
    word = (which or "").lstrip("/").casefold().split()[:1]
    abilities = {c.name.split()[0] for c in call.game.variant.commands(call.game, call.seat)}
    if word and word[0] in abilities:
        own = [order for order in own if order.ability.split()[0] == word[0]]
    elif word and len(own) > 1 and word[0] not in ("all", "everything", "please"):
        raise Refusal(say("order.cancel_which", orders=listed(order.text for order in own)))
    if final := [order for order in own if order.final]:
        raise Refusal(say("order.final", order=final[0].text))
    state.orders = [order for order in state.orders if order not in own]
    state.passed = [seat for seat in state.passed if seat != call.seat.id]
    if own:
        call.game.variant.orders_withdrawn(call.game, call.seat, own)
    cancelled = listed(order.text for order in own)
    return [
        say("order.cancelled", orders=cancelled) if own else say("order.none"),
        _standing_orders(call),
    ]


def _pass(call: AnyCall) -> Doc:
    _cancel(call, None)
    call.game.state.passed = sorted([*call.game.state.passed, call.seat.id])
    return [say("order.passed", phase=str(call.game.phase))]


def _chat(call: AnyCall, chat_id: str, text: str) -> Doc:
    chat = call.game.chat(chat_id)
    assert chat
    relay(call.game, chat, call.seat.name, text, call.seat)
    return []


def chat_is_open(game: AnyGame, chat: Chat) -> bool:
    return chat.hours == "always" or (chat.hours == "night" and game.phase.kind != "day")


def relay(game: AnyGame, chat: Chat, name: str, text: str, seat: Seat | None) -> None:
    if seat and not chat_is_open(game, chat):
        raise Refusal(say("chat.closed", chat=chat.title))
    if link := game.options.chat_links.get(chat.id):
        raise Refusal(say("chat.link", link=link))
    body: Doc = [say("chat.said", name=name, chat=chat.title), Quote(text)]
    speaker = seat.users[:1] if seat and len(seat.users) == 1 else ()
    game.mail.direct.append(addressing.to_chat(game, chat, Kind.RELAY, body, speaker))
