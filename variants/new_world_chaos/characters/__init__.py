"""The script. Importing a module enters its characters."""

from forumhost.variants.new_world_chaos.characters import (
    demons,
    impostors,
    investigators,
    minions,
    outsiders,
    talkers,
    travellers,
    wiretaps,
)

__all__ = [
    "demons",
    "impostors",
    "investigators",
    "minions",
    "outsiders",
    "talkers",
    "travellers",
    "wiretaps",
]
