"""Council, Moonmoon's cooperative werewolf: 1 to 6 players hunt the wolves in a village."""

from forumhost.variants.council.rules import Council

VARIANT = Council()
