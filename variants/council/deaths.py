"""Who dies of a set of attacks, by night or on the gallows, and what the village sees of it."""

from collections import deque
from collections.abc import Callable, Iterable

from forumhost.variants.council.roles import ROLES
from forumhost.variants.council.roles.base import Attack, Toll
from forumhost.variants.council.state import STREETS, Character, CouncilGame, Village
from forumhost.variants.council.words import say


def reckon(
    village: Village, attacks: Iterable[Attack], is_safe: Callable[[Character], bool]
) -> Toll:
    """Follows each death to those that it causes. Nobody has died yet when this returns."""
    toll, pending = Toll([], []), deque(attacks)
    while pending:
        attack = pending.popleft()
        if is_safe(attack.target):
            toll.foiled.append(attack)
            continue
        if attack.recoils:
            pending.appendleft(Attack(attack.by, attack.by, "remorse"))
        if not toll.kills(attack.target):
            toll.fatal.append(attack)
            pending += ROLES[attack.target.role].dying_blows(village, attack.target)
    return toll


def bury(game: CouncilGame, toll: Toll) -> None:
    # An explosion is there for all to see. Other deaths go by address, to hide whose they are.
    blasts = [attack for attack in toll.fatal if attack.cause == "explosion"]
    others = [attack for attack in toll.fatal if attack.cause != "explosion"]
    for attack in (*sorted(others, key=lambda attack: attack.target.address), *blasts):
        victim = attack.target
        victim.died = str(game.phase)
        who = say(
            "death.who", name=victim.name, house=victim.house, street=STREETS[victim.street - 1]
        )
        seen = attack.cause if attack.cause in ("explosion", "gallows") else "night"
        game.announce(say(f"death.{seen}", who=who, by=attack.by.name, role=victim.role))
        _record(game, f"journal.{attack.cause}", attack)
    for attack in toll.foiled:
        _record(game, "journal.blessed" if attack.target.blessed else "journal.guarded", attack)


def _record(game: CouncilGame, key: str, attack: Attack) -> None:
    game.record(say(key, target=attack.target.unmasked, by=attack.by.unmasked))
