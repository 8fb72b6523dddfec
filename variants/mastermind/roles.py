"""The base roles, what may be added on top of one, and the totems."""

from enum import StrEnum


class Team(StrEnum):
    VILLAGE = "village"
    WOLVES = "wolves"
    NEUTRAL = "neutral"
    MASTERMIND = "mastermind"


class Role(StrEnum):
    MASTERMIND = "mastermind"

    VILLAGER = "villager"
    SEER = "seer"
    AUGUR = "augur"
    DETECTIVE = "detective"
    PROPHET = "prophet"
    HARLOT = "harlot"
    ANGEL = "guardian angel"
    HUNTER = "hunter"
    DOCTOR = "doctor"
    PRIEST = "priest"
    SHAMAN = "shaman"
    SCIENTIST = "mad scientist"
    LYCAN = "lycan"
    AMNESIAC = "amnesiac"
    GHOST = "vengeful ghost"

    CLONE = "clone"
    MONSTER = "monster"
    CRAZED_SHAMAN = "crazed shaman"

    WOLF = "wolf"
    ALPHA = "alpha wolf"
    WOLF_SHAMAN = "wolf shaman"
    DOOMSAYER = "doomsayer"
    FALLEN_ANGEL = "fallen angel"
    TRAITOR = "traitor"
    WARLOCK = "warlock"
    SORCERER = "sorcerer"


PLAYER_ROLES = [role for role in Role if role != Role.MASTERMIND]
KILLERS = {Role.WOLF, Role.ALPHA, Role.WOLF_SHAMAN, Role.DOOMSAYER, Role.FALLEN_ANGEL}
DIVINERS = {Role.SEER, Role.AUGUR, Role.PROPHET}
LOOK_PLAIN = {Role.VILLAGER, Role.LYCAN, Role.AMNESIAC, Role.GHOST}  # the village's other roles

TEAM_OF: dict[str, Team] = {
    **dict.fromkeys(Role, Team.VILLAGE),
    **dict.fromkeys([*KILLERS, Role.TRAITOR, Role.WARLOCK, Role.SORCERER], Team.WOLVES),
    **dict.fromkeys([Role.CLONE, Role.MONSTER, Role.CRAZED_SHAMAN], Team.NEUTRAL),
    Role.MASTERMIND: Team.MASTERMIND,
}

FEAR_LIMIT: dict[str, int] = {
    **dict.fromkeys(PLAYER_ROLES, 2),
    **dict.fromkeys([Role.SCIENTIST, Role.CRAZED_SHAMAN, Role.LYCAN], 1),
    **dict.fromkeys([Role.SEER, Role.HARLOT, Role.SHAMAN, Role.PROPHET, Role.PRIEST], 3),
    **dict.fromkeys([Role.HUNTER, Role.WOLF_SHAMAN, Role.ALPHA, Role.SORCERER, Role.MONSTER], 3),
    **dict.fromkeys([Role.ANGEL, Role.FALLEN_ANGEL], 4),
}


class Extra(StrEnum):
    """Stays with the player, whatever becomes of their role."""

    CHOSEN = "chosen one"
    BLESSED = "blessed"
    CURSED = "cursed"
    ASSASSIN = "assassin"
    LOVER = "lover"
    GUNNER = "gunner"
    CULTIST = "cultist"
    IMMUNE = "immune"


class Totem(StrEnum):
    DEATH = "death"
    PROTECTION = "protection"
    SILENCE = "silence"
    REVEALING = "revealing"
    DESPERATION = "desperation"
    IMPATIENCE = "impatience"
    PACIFISM = "pacifism"
    INFLUENCE = "influence"
    LYCANTHROPY = "lycanthropy"
    LUCK = "luck"
    RETRIBUTION = "retribution"
    MISDIRECTION = "misdirection"
    DECEIT = "deceit"
    NARCOLEPSY = "narcolepsy"
    EXCHANGE = "exchange"
    PESTILENCE = "pestilence"


def _totems(names: str) -> list[Totem]:
    return [Totem(name) for name in names.split()]


TOTEMS: dict[str, list[Totem]] = {
    Role.SHAMAN: _totems(
        "death protection silence revealing desperation impatience pacifism influence"
    ),
    Role.WOLF_SHAMAN: _totems(
        "protection silence impatience pacifism lycanthropy luck retribution misdirection deceit"
    ),
    Role.CRAZED_SHAMAN: list(Totem),
}
