"""Gives the seats what the host's setup and options name: cards and chats."""

from forumhost.engine import Seat
from forumhost.errors import unknown
from forumhost.variants.manual.setup import Card, ManualGame


def give_card(game: ManualGame, seat: Seat, card: Card) -> None:
    seat.role, seat.team = card.name.lower(), card.team.lower()
    game.data.cards[seat.id] = card.text
    game.data.chats.pop(seat.id, None)
    if card.chat:
        game.data.chats[seat.id] = card.chat


def open_chats(game: ManualGame) -> None:
    chats = {
        chat: [seat_named(game, name) for name in members]
        for chat, members in game.options.chats.items()
    }
    for seat_id, chat in game.data.chats.items():
        chats.setdefault(chat, []).append(game.seats[seat_id])
    for chat, members in chats.items():
        game.open_chat(chat, f"{chat.capitalize()} chat", set(members))


def seat_named(game: ManualGame, name: str) -> Seat:
    seats = {known: seat for seat in game.seats for known in seat.names}
    if name not in seats:
        raise unknown("player", name, seats)
    return seats[name]


def check_names(game: ManualGame) -> None:
    options = game.options
    for name in (
        *options.dead,
        *options.weights,
        *options.travellers,
        *(n for chat in options.chats.values() for n in chat),
    ):
        seat_named(game, name)
