"""New World Chaos, a Blood on the Clocktower script by Besjbo."""

from forumhost.variants.new_world_chaos.rules import NewWorldChaos

VARIANT = NewWorldChaos()
