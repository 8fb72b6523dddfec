"""Games with no forum: rehearsals, bots and simulations."""

from forumhost.play.table import Table, Told

__all__ = ["Table", "Told"]
