"""Reads abilities and passives with their modifiers, and refuses those that make no sense."""

import re
from collections.abc import Callable, Collection
from typing import Any

from msgspec import structs

from forumhost.errors import UserError, unknown
from forumhost.variants.mafia.abilities import ASK, GIVE, KINDS, UNGIVABLE
from forumhost.variants.mafia.definitions import OWN_KILL, Feature, Passive

Modifiers = dict[str, Any]

_NUMBERS = {"one": 1, "two": 2, "three": 3}
_PREFIXES: dict[str, Callable[[str], Modifiers]] = {
    r"([1-9]\d{0,2}|one|two|three)[- ]shot": lambda n: {"shots": _NUMBERS.get(n) or int(n)},
    r"(odd|even)[- ](?:night|day)": lambda parity: {"nights": parity},
    r"from[- ](?:night|day)[- ](\d{1,3})": lambda n: {"from_night": int(n)},
    r"(non-?consecutive)": lambda _: {"twice_running": False},
    r"(indecisive)": lambda _: {"repeat_target": False},
    r"(compulsive|weak|loyal)": lambda key: {key: True},
}

_TIMING = {"nights", "from_night"}
_FOR_ANY_ABILITY = {*_TIMING, "shots", "twice_running", "command"}
_FOR_TARGETS = {"repeat_target", "self_target", "weak", "loyal"}
_OWN_KEYS = {GIVE: {"item", "grants"}, ASK: {"text", "targets"}}
_FOR_PASSIVES: dict[str, set[str]] = {
    **dict.fromkeys((Passive.BULLETPROOF, Passive.NINJA, Passive.STRONGMAN), _TIMING | {"shots"}),
    **dict.fromkeys((Passive.ASCETIC, Passive.BOMB, Passive.MACHO), _TIMING),
}
_TAKEN_COMMANDS = {
    *("cancel", "chat", "confirm", "count", "help", "history", "object", "pass", "role", "vc"),
    *("accept", "defend", "exile", "lock", "neighbour", "nominate", "whisper"),
    *("avenge", "use", OWN_KILL),
}


def tidy(text: str) -> str:
    return " ".join(text.lower().split())


def read_modifier(text: str) -> tuple[Modifiers, str] | None:
    """The modifier that starts the text, as in "2-shot kill", and what follows it."""
    for pattern, meaning in _PREFIXES.items():
        if found := re.match(rf"{pattern}(?: |$)", text):
            return meaning(found[1]), text[found.end() :]
    return None


def read_ability(given: str | Feature) -> Feature:
    feature = _read(given, "ability", KINDS)
    command = tidy(feature.command).removeprefix("/")
    return structs.replace(feature, command=command, grants=tidy(feature.grants))


def read_passive(given: str | Feature) -> Feature:
    return _read(given, "passive", list(Passive))


def _read(given: str | Feature, what: str, known: Collection[str]) -> Feature:
    feature = Feature(given) if isinstance(given, str) else given
    use = tidy(feature.use)
    while found := read_modifier(use):
        feature, use = structs.replace(feature, **found[0]), found[1]
    if use in known:
        return structs.replace(feature, use=use)
    if use in (*KINDS, *Passive):
        raise UserError(f"'{use}' belongs under {'abilities' if use in KINDS else 'passives'}")
    commands = {kind.ability.name: name for name, kind in KINDS.items()}
    if use in commands:
        raise UserError(f"'{use}' is a command; the ability is '{commands[use]}'")
    raise unknown(what, use, known)


def target_count(feature: Feature) -> int:
    return KINDS[feature.use].targets if feature.targets is None else feature.targets


def keys_allowed(feature: Feature) -> set[str]:
    if feature.use not in KINDS:
        return _FOR_PASSIVES.get(feature.use, set())
    if KINDS[feature.use].by_day:
        return _FOR_ANY_ABILITY
    aimed = _FOR_TARGETS if target_count(feature) else set()
    return {*_FOR_ANY_ABILITY, "compulsive", *aimed, *_OWN_KEYS.get(feature.use, ())}


def check(feature: Feature) -> None:
    allowed = {"use", *keys_allowed(feature)}
    for key, value in structs.asdict(feature).items():
        if key not in allowed and value != getattr(Feature(""), key):
            raise UserError(f"{feature.use} cannot take '{key}'")
    if feature.command and not re.fullmatch(r"[^\W\d_]{2,20}", feature.command):
        raise UserError(f"the command '{feature.command}' must be one word of 2 to 20 letters")
    if feature.command in _TAKEN_COMMANDS or feature.command.startswith(("vote", "unvote")):
        raise UserError(f"/{feature.command} means something else already; choose another command")
    if feature.use == ASK and not feature.text.strip():
        raise UserError(f"{ASK} needs a 'text' that tells the player what it does")
    if feature.use == GIVE:
        _check_gift(feature)


def _check_gift(feature: Feature) -> None:
    if not re.fullmatch(r"\w[\w '-]*", feature.item):
        raise UserError(f"{GIVE} needs an 'item', named in plain words")
    if feature.grants in UNGIVABLE:
        raise UserError(f"an item cannot grant '{feature.grants}'")
    if feature.grants not in ("", Passive.BULLETPROOF, *KINDS):
        raise unknown("ability to grant", feature.grants, [Passive.BULLETPROOF, *KINDS])
