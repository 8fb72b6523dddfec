"""The vote table. It shows nothing that was sent by PM until that vote has locked."""

from forumhost.engine.game import AnyGame
from forumhost.engine.square import hands
from forumhost.engine.square.state import Hand, Nomination, Source
from forumhost.engine.square.words import say
from forumhost.text import Block, Doc, Inline, Link, Table, listed


def of_nomination(game: AnyGame, nomination: Nomination, needed: int) -> Doc:
    speeches = (("accusation", nomination.accusation), ("defence", nomination.defence))
    blocks: list[Block] = [
        say(
            "table.exile" if nomination.is_exile else "table.nomination",
            accused=game.seats[nomination.accused].name,
            accuser=game.seats[nomination.accuser].name,
            yeses=len(nomination.supporters),
            needed=needed,
        ),
        listed(_cited(say(f"table.{what}", post=s.number), s) for what, s in speeches if s.number),
    ]
    if not nomination.decided:
        header = [say("table.player"), say("table.vote"), say("table.state")]
        blocks.append(Table(header, [_row(game, nomination, hand) for hand in nomination.hands]))
    else:
        supporters = listed((game.seats[s].name for s in nomination.supporters), say("none"))
        blocks.append(say("table.decided", supporters=supporters))
    return blocks


def hold_ups(game: AnyGame) -> Inline:
    waits = listed(
        say("table.wait", voter=game.seats[hand.voter].name, accused=game.seats[n.accused].name)
        for n in game.state.square.today.nominations
        if not n.decided and (hand := n.turn)
    )
    return waits and say("table.waiting", waits=waits)


def _cited(text: Inline, source: Source) -> Inline:
    return Link(text, source.url) if source.url else text


def _row(game: AnyGame, nomination: Nomination, hand: Hand) -> list[Inline]:
    seat = game.seats[hand.voter]
    name: Inline = seat.name
    if not seat.shown_alive:
        is_spent = seat.id in game.state.square.spent
        name = say("table.spent" if is_spent else "table.ghost", player=seat.name)
    return [name, _cited(hands.describe(hand.shown), hand.source), _state(game, nomination, hand)]


def _state(game: AnyGame, nomination: Nomination, hand: Hand) -> Inline:
    if not hand.shown and hands.has_no_vote(game, nomination, hand.voter):
        return say("table.skipped")
    if hand.locked:
        return say("table.ghost_vote" if hand.ghostly else "table.locked")
    if hand is nomination.turn:
        return say("table.turn")
    return say("table.cast") if hand.shown else ""
