"""Classic Mafia, fully automatic, with roles from a ready setup or from the host's own."""

from forumhost.variants.mafia.rules import Mafia

VARIANT = Mafia()
