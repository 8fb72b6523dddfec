"""What players do in the square: nominate, defend, vote, lock and call for exile."""

from collections.abc import Iterator, Sequence

from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Maybe, Player, Refusal, Text
from forumhost.engine.square import circle, hands
from forumhost.engine.square.reading import (
    Accused,
    Ballot,
    Vote,
    is_a_command,
    read_intent,
    source_of,
)
from forumhost.engine.square.state import NOMINATIONS, Hand, Nomination, Stance
from forumhost.engine.square.words import say
from forumhost.engine.state import Seat
from forumhost.engine.words import say as engine_says
from forumhost.reading import Intent
from forumhost.text import Block, Doc

# Speeches are linked to, never copied, so this only has to be past any forum's longest post.
_SPEECH = Maybe(Text(1_000_000, "REASONS"))


def commands(game: AnyGame, travellers: Sequence[Seat]) -> Iterator[Command]:
    residents = [seat for seat in circle.seated(game) if seat not in travellers]
    yield Command(
        "nominate",
        say("help.nominate"),
        _nominate,
        [Player(residents, say("nominate.traveller")), _SPEECH],
        Where.THREAD,
        aliases=["nom"],
        phrases=["I nominate", "nominate"],
    )
    yield Command("defend", say("help.defend"), _defend, [_SPEECH], Where.THREAD)
    yield Command("vote", say("help.vote"), _vote, [Vote()], Where.ANYWHERE)
    yield Command("unvote", say("help.unvote"), _unvote, [Accused()], Where.ANYWHERE)
    yield Command("lock", say("help.lock"), _lock, [Accused()], Where.THREAD)
    if travellers:
        present = [seat for seat in travellers if seat.shown_alive]
        yield Command(
            "exile",
            say("help.exile"),
            _exile,
            [Player(present, say("exile.resident")), _SPEECH],
            Where.THREAD,
            phrases=["I exile", "I call for the exile of"],
        )


def may_nominate(game: AnyGame, seat: Seat) -> bool:
    square = game.state.square
    made = sum(n.accuser == seat.id and not n.is_exile for n in square.today.nominations)
    return (seat.shown_alive or square.bylaws.dead_nominate) and (
        made < square.bylaws.nominations_each
    )


def check_not_accused(game: AnyGame, accused: Seat) -> None:
    if game.state.square.today.nomination_of(accused.id):
        raise Refusal(say("nominate.again", player=accused.name))


def _nominate(call: AnyCall, accused: Seat, reasons: str | None) -> None:
    game = call.game
    if game.phase.stage != NOMINATIONS:
        raise Refusal(say("nominate.too_late" if game.phase.stage else "nominate.too_soon"))
    if not may_nominate(game, call.seat):
        raise Refusal(say("nominate.used" if call.seat.shown_alive else "nominate.dead"))
    if (reasons or "").lower().startswith(("or ", "?")):
        raise Refusal(say("nominate.doubtful"))
    check_not_accused(game, accused)
    hands.open_vote(game, call.seat, accused, source_of(call.said), is_exile=False)


def _exile(call: AnyCall, accused: Seat, reasons: str | None) -> None:
    if call.game.state.square.today.exiled:
        raise Refusal(say("exile.once"))
    check_not_accused(call.game, accused)
    hands.open_vote(call.game, call.seat, accused, source_of(call.said), is_exile=True)


def _defend(call: AnyCall, reasons: str | None) -> None:
    nomination = call.game.state.square.today.nomination_of(call.seat.id)
    if not nomination:
        raise Refusal(say("defend.not_accused"))
    nomination.defence = source_of(call.said)
    call.game.state.counts.revision += 1


def _free_hand(game: AnyGame, nomination: Nomination, seat: Seat) -> Hand:
    hand = nomination.hand_of(seat.id)
    if not hand:
        raise Refusal(say("vote.latecomer"))
    if hands.has_no_vote(game, nomination, seat.id):
        raise Refusal(say("vote.no_token"))
    if hand.locked:
        accused = game.seats[nomination.accused].name
        raise Refusal(say("vote.locked", player=accused, stance=hands.describe(hand.shown)))
    return hand


def _vote(call: AnyCall, ballot: Ballot) -> Doc:
    return _cast(call.game, call.seat, call.said, ballot)


def _cast(game: AnyGame, seat: Seat, said: Said, ballot: Ballot) -> Doc:
    nomination, stance, is_implied = ballot
    hand, accused = _free_hand(game, nomination, seat), game.seats[nomination.accused].name
    if stance.after > (ahead := nomination.hands.index(hand)):
        raise Refusal(say("vote.impossible", ahead=ahead, player=accused))
    if said.post:
        _show(game, nomination, hand, stance, said)
        return [say("vote.implied", player=accused)] if is_implied else []
    hand.secret = stance
    hands.advance(game)
    key = "vote.secret_locked" if hand.locked else "vote.secret"
    return [say(key, player=accused, stance=hands.describe(hand.secret or hand.shown))]


def _show(
    game: AnyGame, nomination: Nomination, hand: Hand, stance: Stance | None, said: Said
) -> None:
    hand.source = source_of(said)
    hands.show(game, nomination, hand, stance)
    hands.advance(game)


def _unvote(call: AnyCall, nomination: Nomination) -> None:
    hand = _free_hand(call.game, nomination, call.seat)
    if call.said.post:
        _show(call.game, nomination, hand, None, call.said)
    elif hand.secret:
        hand.secret = None
    else:
        raise Refusal(say("vote.no_secret"))


def _lock(call: AnyCall, nomination: Nomination) -> None:
    game, accused = call.game, call.game.seats[nomination.accused].name
    hand = nomination.hand_of(call.seat.id)
    if hand and hand.locked:
        return  # "/vote" and "/lock" in one post, and its turn had come
    hand = _free_hand(game, nomination, call.seat)
    stance = hand.secret or hand.shown
    if not stance or stance.after:
        raise Refusal(say("lock.conditional" if stance else "lock.nothing", player=accused))
    hands.lock(game, nomination, hand)
    hands.advance(game)


def hear(game: AnyGame, seat: Seat, said: Said) -> Doc:
    """The votes that were posted in bold or in tags, as in other games."""
    notices: list[Block] = []
    for intent in said.body.votes:
        try:
            notices += () if is_a_command(said, intent) else _take(game, seat, said, intent)
        except Refusal as refusal:
            post = said.post.link if said.post else 0
            notices.append(engine_says("vote.not_counted", post=post, reason=refusal.reason))
    return notices


def _take(game: AnyGame, seat: Seat, said: Said, intent: Intent) -> Doc:
    if intent.kind == "vote":
        ballot = read_intent(game, said, intent)
        return _cast(game, seat, said, ballot) if ballot else ()
    if intent.kind == "unreadable" or not intent.typed:
        raise Refusal(say("vote.unreadable"))
    nomination = Accused().read(game, said, intent.typed).value
    _show(game, nomination, _free_hand(game, nomination, seat), None, said)
    return ()
