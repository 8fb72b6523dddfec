"""Options that between them reach every rule, for the test of all variants."""

from collections.abc import Mapping, Sequence
from typing import Any

_MAFIA = [
    {"name": "Goon", "team": "mafia", "text": "Kill by night.", "count": 2, "chat": "mafia"},
    {"name": "Cop", "team": "town", "text": "Check a player each night."},
    {"name": "Villager", "team": "town", "count": 4},
]
_CLOCKTOWER = [
    {"name": "Demon", "team": "evil", "text": "Each night but the first, choose who dies."},
    {"name": "Minion", "team": "evil"},
    {"name": "Townsfolk", "team": "good", "count": 5},
]

OPTIONS: Sequence[Mapping[str, Any]] = (
    {},
    {"setup": {"cards": _MAFIA}, "weights": {"P1": 2}},
    {"setup": {"cards": _CLOCKTOWER}, "voting": "nominations", "opens_at_night": True},
    {"voting": "nominations", "threshold": "more than half", "travellers": ["P9"]},
)
