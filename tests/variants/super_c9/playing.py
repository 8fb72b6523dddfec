"""A table of Super C9++, played with the same shorthand as one of Mafia."""

from forumhost.play import Table
from tests.variants.mafia.playing import NAMES, card, night, refusal, vote

__all__ = ["NAMES", "card", "night", "refusal", "table", "vote"]


def table(*roles, start="night 1", seats=9, seed=0, **options):
    """The roles go to Ada, Bo, Cy and so on. Vanilla humans fill the table up."""
    roles += ("vanilla human",) * (seats - len(roles))
    cast = dict(zip(NAMES, roles, strict=False))
    return Table("super-c9", cast, start=start, seed=seed, options=options)
