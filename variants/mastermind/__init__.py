"""Mastermind, by Moonmoon: a third side picks a secret scheme, and steers a game of Werewolf."""

from forumhost.variants.mastermind.rules import Mastermind

VARIANT = Mastermind()
