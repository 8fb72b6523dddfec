"""Reads a vote as players type it: "Bo yes", "no on Bo", "Bo yes if 3", or just "Bo"."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame, roster_of
from forumhost.engine.params import Missing, Param, Player, Read, Refusal
from forumhost.engine.square.hands import describe
from forumhost.engine.square.state import Nomination, Source, Stance
from forumhost.engine.square.words import say
from forumhost.markup import plain
from forumhost.reading import Certainty, Entry, Intent
from forumhost.text import listed

_YES = r"yes|y|aye|yea|yeah|yep|guilty|execute|exile"
_NO = r"no|n|nay|nah|nope|not guilty|innocent|pardon|spare|abstain"
_ANSWER = re.compile(rf"\W*(?:(?P<yes>{_YES})|{_NO})(?![\w'’])[\s,.:;!)]*", re.IGNORECASE)
_LINK = re.compile(r"(?:on|to|for) ", re.IGNORECASE)
_CONDITION = re.compile(r"\W*(?:only )?if (\d{1,3})\b\+?[\s,.]*", re.IGNORECASE)
_DOUBT = re.compile(
    rf"\W*(?:not|don['’]?t|never|maybe|only|if|unless|or|no+)\b|.*\b(?:{_NO})\W*$", re.IGNORECASE
)
_HEDGE = re.compile(r"\W*(?:(?:but )?only|if|unless|or)\b", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"\[/\w+\]")


class Ballot(NamedTuple):
    nomination: Nomination
    stance: Stance
    is_implied: bool  # only a name was given


def source_of(said: Said) -> Source:
    return Source(said.post.number, said.post.url) if said.post else Source()


@dataclass(frozen=True)
class Accused(Param):
    """Gives the open Nomination of the player named."""

    @property
    def usage(self) -> str:
        return "ACCUSED"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        seat, name, rest = Player(game.seats).read(game, said, text)
        today = game.state.square.today
        nomination = today.nomination_of(seat.id)
        if not nomination or nomination.decided:
            others = (game.seats[n.accused].name for n in today.nominations if not n.decided)
            raise Refusal(say("vote.not_accused", player=name, open=listed(others, say("none"))))
        return Read(nomination, name, rest)


@dataclass(frozen=True)
class Vote(Param):
    """Gives a Ballot."""

    @property
    def usage(self) -> str:
        return "ACCUSED yes|no [if NUMBER]"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        answer = _leading_answer(game, text)
        if answer:
            text = text[answer.end() :]
            text = text[link.end() :] if (link := _LINK.match(text)) else text
        nomination, name, rest = Accused().read(game, said, text)
        if not answer and (answer := _ANSWER.match(rest)):
            rest = rest[answer.end() :]
        is_yes, after = not answer or bool(answer["yes"]), 0
        if is_yes and (condition := _CONDITION.match(rest)):
            after, rest = int(condition[1]), rest[condition.end() :]
        if (_HEDGE if answer else _DOUBT).match(rest):
            raise Refusal(say("vote.doubtful", player=name))
        stance = Stance(is_yes, after)
        shown = f"{name} {plain(describe(stance))}"
        return Read(Ballot(nomination, stance, not answer), shown, "" if answer else rest)


def _leading_answer(game: AnyGame, text: str) -> re.Match[str] | None:
    """A player may be called "No Face" or "Aye", and then the name comes first."""
    names = (name.casefold() for seat in game.seats for name in seat.names)
    answer = _ANSWER.match(text)
    if answer and any(re.match(rf"@?{re.escape(name)}(?!\w)", text.casefold()) for name in names):
        return None
    return answer


def read_intent(game: AnyGame, said: Said, intent: Intent) -> Ballot | None:
    """A vote in bold or in tags. None if it is only talk."""
    if intent.tentative and not _ANSWER.match(intent.typed):
        roster = roster_of(tuple(Entry(seat.id, seat.names) for seat in game.seats))
        if roster.read(intent).certainty is Certainty.IGNORED:
            return None
    # The answer may stand just outside the bold, as in "**Vote: Bo** no".
    pattern = re.compile(rf"v\w*\W*({re.escape(intent.typed)}(?!\w).*)", re.IGNORECASE)
    found = next(filter(None, map(pattern.search, said.body.lines)), None)
    try:
        ballot: Ballot = Vote().read(
            game, said, _CLOSING_TAG.sub(" ", found[1]) if found else intent.typed
        )[0]
    except Missing:
        if intent.tentative:
            return None
        raise
    return ballot


def is_a_command(said: Said, intent: Intent) -> bool:
    """Whether it was typed with a slash at the start of a line, and so has been dealt with."""
    verb = "unvote" if intent.kind == "unvote" else "vote"
    typed = "" if intent.kind == "unreadable" else re.escape(intent.typed)
    pattern = re.compile(rf"/{verb}\W*{typed}(?!\w)", re.IGNORECASE)
    return any(map(pattern.match, said.body.lines))
