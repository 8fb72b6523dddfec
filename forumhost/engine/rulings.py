"""Hosts' rulings on votes, and the wait before an elimination that rests on a guessed name."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from forumhost.engine import tasks, timer
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Choice, Player, Refusal
from forumhost.engine.state import NOBODY, Seat
from forumhost.engine.words import say
from forumhost.text import Items

if TYPE_CHECKING:
    from forumhost.engine.wagons import Wagons

TIME_TO_OBJECT = "15m"


def hold_for_guesses(game: AnyGame, rule: "Wagons") -> bool:
    """Show the readings and wait, if the verdict would differ without them."""
    ballot = game.state.ballot
    guessed = [vote for vote in ballot.votes if vote.voter in ballot.unshown]
    sure = [vote for vote in ballot.votes if vote not in guessed]
    if rule.verdict(game).eliminated == rule.verdict(game, sure).eliminated:
        return False
    ballot.hold = "waiting"
    timer.restart(game, TIME_TO_OBJECT)
    readings = [
        say(
            "hold.reading",
            voter=game.seats[v.voter].name,
            typed=v.guess,
            target=rule.name(game, v.target),
        )
        for v in guessed
    ]
    game.announce(say("hold.begun", deadline=game.deadline), Items(readings), *rule.count(game))
    return True


def objection(rule: "Wagons") -> Command:
    return Command("object", say("help.object"), partial(_object, rule), where=Where.ANYWHERE)


def _object(rule: "Wagons", call: AnyCall) -> None:
    game = call.game
    if call.sender and call.sender.id not in game.state.ballot.unshown:
        raise Refusal(say("hold.not_yours"))
    if not game.state.hosts:
        # With nobody to rule on it, the voter's word settles it.
        rule.set_vote(game, call.seat, None)
        _lift_hold(game, rule)
    elif game.state.ballot.hold == "waiting":
        game.state.ballot.hold = "objected"
        timer.restart(game, "")
        game.announce(say("hold.objected", who=call.said.author.name))
        game.tell_hosts(say("hold.rule", who=call.said.author.name))


def host_commands(game: AnyGame, rule: "Wagons") -> Iterator[Command]:
    keys = [NOBODY, *(entry.key for entry in rule.candidates(game) if entry.living)]
    targets = {rule.name(game, key): key for key in keys}

    def set_vote(call: AnyCall, voter: Seat, name: str | None = None) -> None:
        rule.set_vote(game, voter, None if name is None else targets[name])
        game.announce(
            say("host.vote_set" if name else "host.vote_void", voter=voter.name, target=name or "")
        )
        if game.state.ballot.hold or game.state.closed:
            _lift_hold(game, rule)

    voter = Player(rule.voters(game))
    target = Choice(list(targets), "TARGET")
    yield Command("setvote", say("help.setvote"), set_vote, [voter, target], Where.ANYWHERE)
    yield Command("void", say("help.void"), set_vote, [voter], Where.ANYWHERE)
    if game.state.ballot.hold:
        yield objection(rule)
        yield Command(
            "uphold", say("help.uphold"), lambda _: _lift_hold(game, rule), where=Where.ANYWHERE
        )


def _lift_hold(game: AnyGame, rule: "Wagons") -> None:
    """The day ends on the votes as they now stand, or goes on if they no longer end it."""
    state, ballot = game.state, game.state.ballot
    state.closed = False
    state.tasks = [task for task in state.tasks if task.name != tasks.END_OF_PHASE]
    ballot.hold, ballot.hammered = "", None
    ballot.unshown.clear()
    for seat in game.seats if ballot.time_left != 0 else ():
        if seat.fate == str(game.phase):  # it may have died while the vote was closed
            rule.remove(game, seat)
    rule.review(game)
    if ballot.time_left == 0:
        game.end_phase()
    elif not game.ending:
        game.announce(say("hold.lifted"))
        timer.carry_on(game, ballot.time_left)
