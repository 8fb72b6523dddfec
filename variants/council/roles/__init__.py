"""The 17 roles, in the order in which players are shown them."""

from forumhost.variants.council.roles import bystanders, counters, killers, spellcasters, watchers
from forumhost.variants.council.roles.base import Power, Role
from forumhost.variants.council.state import CouncilGame


def at_home(game: CouncilGame) -> list[Power]:
    """The powers that someone living has. Every death reveals a role, so this is public."""
    held = {character.role for character in game.data.living}
    return [power for power in POWERS.values() if power.name in held]


ROLES: dict[str, Role] = {
    role.name: role
    for role in (
        counters.Seer(),
        counters.Oracle(),
        counters.Detective(),
        counters.Augur(),
        watchers.Mystic(),
        killers.Hunter(),
        killers.Vigilante(),
        spellcasters.GuardianAngel(),
        spellcasters.Priest(),
        bystanders.Villager(),
        bystanders.MadScientist(),
        bystanders.Fool(),
        killers.Wolf(),
        spellcasters.Warlock(),
        watchers.Sorcerer(),
        spellcasters.Hag(at_home),
        bystanders.Cultist(),
    )
}
POWERS = {name: role for name, role in ROLES.items() if isinstance(role, Power)}
