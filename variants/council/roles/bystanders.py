"""The four who cannot be visited."""

from collections.abc import Iterable

from forumhost.variants.council.roles.base import Attack, Power, Role
from forumhost.variants.council.roles.killers import Wolf
from forumhost.variants.council.state import Character, Village


class Villager(Role):
    name = "villager"
    alignment = "village"
    type = "none"


class Cultist(Role):
    name = "cultist"
    alignment = "wolf"
    type = "none"


class Fool(Role):
    name = "fool"
    alignment = "neutral"
    type = "manipulative"
    ruinous_to_hang = True


class MadScientist(Role):
    name = "mad scientist"
    alignment = "neutral"
    type = "killer"

    def dying_blows(self, village: Village, dying: Character) -> Iterable[Attack]:
        return [Attack(dying, neighbour, "explosion") for neighbour in village.neighbours(dying)]

    def may_live_beside(self, neighbours: list[Role]) -> bool:
        return not any(isinstance(role, Wolf) for role in neighbours) and any(
            isinstance(role, Power) and role.alignment == "village" for role in neighbours
        )
