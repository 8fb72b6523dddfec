"""Small games that between them hold every ability, passive, modifier and team, for the tests."""

from typing import Any


def _table(*seats: str) -> dict[str, Any]:
    dowse = {"use": "ask the host", "command": "dowse", "text": "learn if a player has an item."}
    return {
        "teams": {"triad": "mafia"},
        "roles": {"dowser": {"abilities": [dowse]}},
        "seats": {seat: seats.count(seat) for seat in seats},
    }


MEDDLERS = _table(
    *("mafia ninja redirector", "mafia 1-shot strongman roleblocker", "mafia godfather"),
    *("town bus driver", "town weak hider", "town non-consecutive commuter", "town jailkeeper"),
    *("town macho cop", "town backup cop", "town indecisive doctor", "town bodyguard"),
    *("town tracker", "town watcher", "town ascetic motion detector", "town miller"),
)
RIVALS = _table(
    *("mafia rolecop", "mafia traitor", "triad poisoner", "triad recruiter", "cult leader"),
    *("1-shot bulletproof serial killer", "jester", "survivor", "town mason", "town mason"),
    *("town bomb", "town compulsive even-night vigilante", "town jack of all trades"),
    *("town backup", "town loyal friendly neighbour", "town dowser"),
)
POLITICIANS = _table(
    *("mafia silencer", "mafia neighbour vote thief", "mafia lover", "town lover"),
    *("town double voter", "town voteless neighbour", "town loved", "town hated", "town vengeful"),
    *("town innocent child", "town from-night-2 neighbouriser", "town fruit vendor"),
    *("town arms dealer", "town armourer", "town 1-shot day vigilante"),
)

OPTIONS: tuple[dict[str, Any], ...] = (
    {},
    {"setup": "cop9", "voting": "nominations"},
    {"setup": MEDDLERS, "night_start": True},
    {"setup": RIVALS, "compulsory_kill": True},
    {"setup": POLITICIANS},
)
