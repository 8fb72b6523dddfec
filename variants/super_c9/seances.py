"""The Medium's messages to the dead, and their answers."""

from collections.abc import Iterator
from dataclasses import dataclass

from forumhost.engine import Command, Seat, Text
from forumhost.engine.night import Ability, Action, Night
from forumhost.text import Doc, Quote
from forumhost.variants.super_c9.state import C9Call, C9Game, sheet
from forumhost.variants.super_c9.words import say

MESSAGE = Text(max_characters=2000)


@dataclass(frozen=True)
class Seance(Ability):
    def perform(self, night: Night, action: Action) -> None:
        game, ghost = night.game, action.target
        if ghost.alive:
            action.note(say("journal.revived", player=ghost.name))
            return
        own = sheet(game, ghost)
        game.tell(ghost, say("told.seance"), Quote(action.words[0]))
        if own.interrupted:
            game.tell(ghost, say("told.interrupted"), *own.interrupted)
            action.note(say("journal.interrupted", player=ghost.name))
        game.tell(ghost, say("told.may_answer"))
        own.interrupted, own.callers = [], sorted({*own.callers, action.actor.id})


def keep_interrupted(night: Night) -> None:
    """After dawn, the results that are left are those of the night's dead."""
    for seat, results in night.results.items():
        sheet(night.game, seat).interrupted += results


def commands(game: C9Game, seat: Seat) -> Iterator[Command]:
    if sheet(game, seat).callers:
        yield Command("answer", say("help.answer"), _answer, [MESSAGE])


def _answer(call: C9Call, text: str) -> Doc:
    """The receipt is the same if the Medium has died, or it would say who that was."""
    game, own = call.game, sheet(call.game, call.seat)
    for medium in game.living:
        if medium.id in own.callers:
            game.tell(medium, say("told.answer", player=call.seat.name), Quote(text))
    own.callers = []
    return [say("receipt.answer")]
