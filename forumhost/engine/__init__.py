"""The rules that every game shares. Deterministic, and free of I/O.

These names are what most variants need. Night abilities are in `night`, nominations in `square`.
"""

from forumhost.engine.commands import Call, Command, Move, Where
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame, Game
from forumhost.engine.options import Options
from forumhost.engine.params import (
    After,
    Choice,
    Maybe,
    Missing,
    Number,
    Param,
    Player,
    Read,
    Refusal,
    Several,
    Text,
    Words,
)
from forumhost.engine.square.rule import Nominations
from forumhost.engine.state import NOBODY, Order, Outcome, Phase, Seat, Task
from forumhost.engine.summaries import names
from forumhost.engine.variant import NOMINATIONS, WAGONS, Variant
from forumhost.engine.voting import BotStyle, VotingRule
from forumhost.engine.wagons import Verdict, Wagons
from forumhost.reading import Entry

__all__ = [
    "NOBODY",
    "NOMINATIONS",
    "WAGONS",
    "After",
    "AnyGame",
    "BotStyle",
    "Call",
    "Choice",
    "Command",
    "Entry",
    "Game",
    "Maybe",
    "Missing",
    "Move",
    "Nominations",
    "Number",
    "Options",
    "Order",
    "Outcome",
    "Param",
    "Phase",
    "Player",
    "Read",
    "Refusal",
    "Said",
    "Seat",
    "Several",
    "Task",
    "Text",
    "Variant",
    "Verdict",
    "VotingRule",
    "Wagons",
    "Where",
    "Words",
    "names",
]
