"""How votes are cast, and how they lock in seat order."""

from forumhost.engine.game import AnyGame
from forumhost.engine.messages import VoteRecord
from forumhost.engine.square import circle
from forumhost.engine.square.state import Hand, Nomination, Source, Stance
from forumhost.engine.square.words import say
from forumhost.engine.state import Seat
from forumhost.markup import plain
from forumhost.text import Inline

YES, NO = Stance(True), Stance(False)


def describe(stance: Stance | None) -> Inline:
    if stance is None:
        return say("stance.none")
    if stance.after:
        return say("stance.conditional", after=stance.after)
    return say("stance.yes" if stance.yes else "stance.no")


def open_vote(game: AnyGame, accuser: Seat, accused: Seat, source: Source, is_exile: bool) -> None:
    voters = circle.round_from(game, accused)
    hands = [Hand(seat.id) for seat in voters]
    game.state.square.today.nominations.append(
        Nomination(accuser.id, accused.id, hands, is_exile, source)
    )
    game.state.counts.revision += 1
    key = "exile.called" if is_exile else "nominate.made"
    game.announce(say(key, accuser=accuser.name, accused=accused.name, first=voters[0].name))
    advance(game)


def withdraw(game: AnyGame, nomination: Nomination) -> None:
    """As if it had never been made, so ghost tokens spent on it come back."""
    for hand in nomination.hands:
        unlock(game, hand)
    game.state.square.today.nominations.remove(nomination)
    game.announce(say("nominate.withdrawn", accused=game.seats[nomination.accused].name))


def costs_a_token(game: AnyGame, nomination: Nomination, voter: int) -> bool:
    is_free = nomination.is_exile or game.state.square.bylaws.dead_vote_freely
    return not (is_free or game.seats[voter].shown_alive)


def has_no_vote(game: AnyGame, nomination: Nomination, voter: int) -> bool:
    square = game.state.square
    return voter in square.departed or (
        voter in square.spent and costs_a_token(game, nomination, voter)
    )


def show(game: AnyGame, nomination: Nomination, hand: Hand, stance: Stance | None) -> None:
    """Make this the hand's public vote, and enter it in the history."""
    hand.secret = None
    if stance == hand.shown:
        return
    hand.shown = stance
    state, source = game.state, hand.source
    state.counts.revision += 1
    accused, voter = game.seats[nomination.accused].name, game.seats[hand.voter].name
    entry = plain(say("stance.on", accused=accused, stance=describe(stance)))
    game.mail.votes.append(
        VoteRecord(str(game.phase), state.time, voter, entry, source.number, source.url)
    )


def lock(game: AnyGame, nomination: Nomination, hand: Hand) -> None:
    """A missing vote locks as it is, and so pardons."""
    if hand.secret:
        hand.source = Source()
    if stance := hand.secret or hand.shown:
        ahead = nomination.hands[: nomination.hands.index(hand)]
        is_yes = stance.yes and sum(other.counts for other in ahead) >= stance.after
        is_able = not has_no_vote(game, nomination, hand.voter)
        show(game, nomination, hand, Stance(is_yes and is_able))
    hand.locked = True
    game.state.counts.revision += 1
    if hand.counts and costs_a_token(game, nomination, hand.voter):
        hand.ghostly = True
        spend_token(game, hand.voter)


def unlock(game: AnyGame, hand: Hand) -> None:
    if hand.ghostly:
        return_token(game, hand.voter)
    hand.locked = hand.ghostly = False
    game.state.counts.revision += 1


def spend_token(game: AnyGame, voter: int) -> None:
    square = game.state.square
    square.spent = sorted({*square.spent, voter})
    for nomination in square.today.nominations:
        hand = nomination.hand_of(voter)
        if hand and not hand.locked and has_no_vote(game, nomination, voter):
            show(game, nomination, hand, hand.shown and NO)


def return_token(game: AnyGame, voter: int) -> None:
    square = game.state.square
    square.spent = [seat for seat in square.spent if seat != voter]


def advance(game: AnyGame, *, at_dusk: bool = False) -> None:
    """Lock every vote whose turn has come. The earlier nomination has first call on a token."""
    nominations = [each for each in game.state.square.today.nominations if not each.decided]
    moved = True
    while moved:  # a token spent on one nomination may let an earlier one move on
        moved = False
        for nomination in nominations:
            while (hand := nomination.turn) and (
                at_dusk or hand.secret or hand.shown or has_no_vote(game, nomination, hand.voter)
            ):
                lock(game, nomination, hand)
                moved = True
