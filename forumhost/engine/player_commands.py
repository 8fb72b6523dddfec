"""The commands that players and onlookers have in every variant."""

from collections.abc import Iterable, Iterator
from functools import cache

from forumhost.engine import addressing, crowd, prods, seating, signups, timer, voting
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Kind
from forumhost.engine.params import Choice, Maybe, Refusal, Text, Words
from forumhost.engine.state import Chat, Order, Seat, Status
from forumhost.engine.words import say
from forumhost.posts import User
from forumhost.text import Doc, Items, Quote, listed

FOR_EVERY_SEAT = ("in", "out", "confirm", "away", "role", "history", "pass", "cancel", "count")


def available(game: AnyGame, seat: Seat) -> Iterator[Command]:
    """The variant's come first, so that it can take over a name."""
    if timer.in_play(game):
        own = list(game.variant.commands(game, seat))
        yield from own
        if rule := game.variant.voting(game):
            yield from rule.commands(game, seat)
        if seat.shown_alive or own:
            yield from withdrawals()
    elif game.state.status is Status.RUNNING and (rule := game.variant.voting(game)):
        yield from rule.commands_in_a_hold(game)
    yield from _chat_commands([chat for chat in game.state.chats if seat in game.members(chat)])
    yield from _about_the_role() if game.is_dealt else signups.commands(game)
    if game.state.status is not Status.OVER:
        yield from _about_presence(seat.activity.away_until is not None)
    yield count_command()
    yield Command(
        "help", say("help.help"), lambda call: help_for(available(game, seat)), where=Where.ANYWHERE
    )


def for_onlooker(game: AnyGame, user: User) -> Iterator[Command]:
    if game.state.status is not Status.OVER:
        yield from signups.commands(game)
        yield from crowd.commands()
        yield _out_command()
    yield from _chat_commands([chat for chat in game.state.chats if game.is_in(chat, user)])
    yield Command(
        "help",
        say("help.help"),
        lambda call: help_for(for_onlooker(game, user)),
        (),
        Where.ANYWHERE,
    )


# Every post by a player is matched against these, so they are built once.


@cache
def withdrawals() -> list[Command]:
    return [
        Command("pass", say("help.pass"), _pass),
        Command("cancel", say("help.cancel"), _cancel, [Maybe(Words(2000, "ABILITY"))]),
    ]


@cache
def _about_the_role() -> list[Command]:
    return [
        Command("role", say("help.role"), _role),
        Command("history", say("help.history"), lambda c: [say("role.history"), *c.seat.history]),
        Command("confirm", say("help.confirm"), _confirm, where=Where.ANYWHERE),
    ]


@cache
def _about_presence(is_away: bool) -> list[Command]:
    return [*prods.commands(is_away), _out_command()]


def _out_command() -> Command:
    return Command(
        "out",
        say("help.out"),
        _go_out,
        (),
        Where.ANYWHERE,
        aliases=["replace out"],
        needs_slash=True,
    )


def _go_out(call: AnyCall) -> Doc:
    game, seat = call.game, call.sender
    if not seat:
        if not crowd.strike_off(game, call.said.author):
            raise Refusal(say("crowd.not_listed"))
    elif len(seat.users) > 1:
        seating.drop_head(game, seat, call.said.author)
        return []
    elif signups.are_open(game):
        signups.unseat(game, seat)
    else:
        seating.seek_substitute(game, seat, say("replace.wanted", player=seat.name))
        return [say("replace.asked")] if game.seat_of(call.said.author) else []
    return [say("crowd.left", game=game.state.title)]


def _confirm(call: AnyCall) -> Doc:
    call.seat.confirmed = True
    return [say("role.confirmed")]


def _chat_commands(joined: list[Chat]) -> Iterator[Command]:
    if chats := [chat.id for chat in joined if chat.hours != "never"]:
        if len(chats) > 1:
            yield Command("chat", say("help.chat"), _chat, [Choice(chats), Text()])
        else:
            yield Command(
                "chat", say("help.chat"), lambda call, text: _chat(call, chats[0], text), [Text()]
            )


def help_for(commands: Iterable[Command]) -> Doc:
    first_of_each = {command.name: command for command in reversed(list(commands))}
    entries = [
        say(f"help.entry.{(c.where.name or '').lower()}", usage=c.usage, help=c.help)
        for c in reversed(first_of_each.values())
    ]
    return [say("help.heading"), Items(entries)]


@cache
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
    own = call.game.orders_of(call.seat)
    word = (which or "").lstrip("/").casefold().split()[:1]
    abilities = {c.name.split()[0] for c in call.game.variant.commands(call.game, call.seat)}
    if word and word[0] in abilities:
        own = [order for order in own if order.ability.split()[0] == word[0]]
    elif word and len(own) > 1 and word[0] not in ("all", "everything", "please"):
        raise Refusal(say("order.cancel_which", orders=listed(order.text for order in own)))
    if own and all(order.final for order in own):
        raise Refusal(say("order.final", order=own[0].text))
    cancelled = listed(order.text for order in _withdraw(call, own))
    return [
        say("order.cancelled", orders=cancelled) if own else say("order.none"),
        _standing_orders(call),
    ]


def _withdraw(call: AnyCall, orders: list[Order]) -> list[Order]:
    """Those that are final stand."""
    state, loose = call.game.state, [order for order in orders if not order.final]
    state.orders = [order for order in state.orders if order not in loose]
    state.passed = [seat for seat in state.passed if seat != call.seat.id]
    if loose:
        call.game.variant.orders_withdrawn(call.game, call.seat, loose)
    return loose


def _pass(call: AnyCall) -> Doc:
    game = call.game
    _withdraw(call, game.orders_of(call.seat))
    game.state.passed = sorted([*game.state.passed, call.seat.id])
    if final := game.orders_of(call.seat):
        return [*(say("order.final", order=order.text) for order in final), say("order.no_more")]
    return [say("order.passed", phase=str(game.phase))]


def _chat(call: AnyCall, chat_id: str, text: str) -> Doc:
    chat = call.game.chat(chat_id)
    assert chat
    text = text.removeprefix(f"{chat_id} ")  # a member of one chat may name it all the same
    relay(call.game, chat, call.said.author, text)
    return []


def chat_is_open(game: AnyGame, chat: Chat) -> bool:
    return chat.hours == "always" or (chat.hours == "night" and game.phase.kind != "day")


def relay(game: AnyGame, chat: Chat, author: User, text: str) -> None:
    seat = game.seat_of(author)
    if seat and not chat_is_open(game, chat):
        raise Refusal(say("chat.closed", chat=chat.title))
    if link := game.options.chat_links.get(chat.id):
        raise Refusal(say("chat.link", link=link))
    body: Doc = [say("chat.said", name=(seat or author).name, chat=chat.title), Quote(text)]
    speaker = () if seat and len(seat.users) > 1 else [author]
    game.mail.direct.append(addressing.to_chat(game, chat, Kind.RELAY, body, speaker))
