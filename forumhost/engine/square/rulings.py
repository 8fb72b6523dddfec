"""Hosts' rulings on nominations, votes and ghost tokens, and changes to the rules of execution."""

from collections.abc import Callable, Iterator

from forumhost.engine import tasks
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import After, Choice, Number, Param, Player, Refusal
from forumhost.engine.square import circle, floor, hands
from forumhost.engine.square.reading import Accused, Ballot, Vote, source_of
from forumhost.engine.square.state import Nomination, Source, Stance
from forumhost.engine.square.words import say
from forumhost.engine.state import Seat


def _command(name: str, run: Callable[..., None], *params: Param) -> Command:
    return Command(name, say(f"help.host.{name.replace(' ', '_')}"), run, params, Where.ANYWHERE)


def host_commands(game: AnyGame) -> Iterator[Command]:
    anyone = Player(circle.seated(game))
    yield _command("setvote", _set_vote, anyone, Vote())
    yield _command("void", _overrule, anyone, Accused())
    if not game.state.closed:
        yield _command("nominate", _nominate, anyone, After("by", anyone))
        yield _command("token", _set_token, anyone, Choice(["spent", "unspent"]))
        yield from chair_commands(game)


def chair_commands(game: AnyGame) -> Iterator[Command]:
    """For whoever runs nominations: the hosts, and any character who takes that over."""
    yes_or_no = Choice(["yes", "no"])
    yield _command("dismiss", _dismiss, Accused())
    yield _bylaw("votes needed", "votes_needed", Number(0, len(game.seats)))
    yield _bylaw("nominations each", "nominations_each", Number(1, len(game.seats)))
    yield _bylaw("dead nominate", "dead_nominate", yes_or_no)
    yield _bylaw("dead vote freely", "dead_vote_freely", yes_or_no)


def _bylaw(name: str, field: str, param: Param) -> Command:
    def enact(call: AnyCall, value: int | str) -> None:
        game = call.game
        setattr(
            game.state.square.bylaws, field, value == "yes" if isinstance(value, str) else value
        )
        game.announce(say("ruling.bylaw", who=call.said.author.name, name=name, value=value))
        game.state.counts.revision += 1
        hands.advance(game)

    return _command(f"bylaw {name}", enact, param)


def _nominate(call: AnyCall, accused: Seat, accuser: Seat) -> None:
    floor.check_not_accused(call.game, accused)
    hands.open_vote(call.game, accuser, accused, source_of(call.said), is_exile=False)


def _dismiss(call: AnyCall, nomination: Nomination) -> None:
    if nomination.is_exile and call.sender:
        raise Refusal(say("ruling.exile"))
    hands.withdraw(call.game, nomination)


def _set_vote(call: AnyCall, voter: Seat, ballot: Ballot) -> None:
    _overrule(call, voter, ballot.nomination, ballot.stance)


def _overrule(
    call: AnyCall, voter: Seat, nomination: Nomination, stance: Stance | None = None
) -> None:
    game, hand = call.game, nomination.hand_of(voter.id)
    if not hand or (
        stance and stance.yes and not hand.counts and hands.has_no_vote(game, nomination, voter.id)
    ):
        raise Refusal(say("ruling.no_vote", player=voter.name))
    hands.unlock(game, hand)
    hand.source = Source()
    hands.show(game, nomination, hand, stance)
    accused = game.seats[nomination.accused].name
    game.announce(
        say("ruling.vote", voter=voter.name, accused=accused, stance=hands.describe(stance))
    )
    hands.advance(game, at_dusk=game.state.closed)
    if game.state.closed:
        tasks.reconsider(game)


def _set_token(call: AnyCall, seat: Seat, condition: str) -> None:
    game = call.game
    (hands.spend_token if condition == "spent" else hands.return_token)(game, seat.id)
    game.announce(say("ruling.token", player=seat.name, condition=condition))
    game.state.counts.revision += 1
    hands.advance(game)
