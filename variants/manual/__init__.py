"""Any game, resolved by its host. The program counts, keeps the clock and collects the PMs."""

from forumhost.variants.manual.rules import Manual

VARIANT = Manual()
