"""The four who count the living in houses of one kind."""

from collections import Counter
from typing import get_args

from forumhost.text import Inline, listed
from forumhost.variants.council.roles.base import Alignment, Errand, Night, Power, Toll, Type
from forumhost.variants.council.topics import Houses
from forumhost.variants.council.traits import TRAITS
from forumhost.variants.council.words import say


class Census(Power):
    alignment = "village"
    type = "investigative"
    counts: str  # the attribute of each role
    sees_the_marked_as: str | None = None

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        trait = TRAITS[errand.request]
        residents = list(filter(trait.fits, night.village.living))
        seen = Counter(
            self.sees_the_marked_as
            if resident.marked and self.sees_the_marked_as
            else getattr(night.roles[resident.role], self.counts)
            for resident in residents
        )
        totals = {kind: seen[kind] for kind in (*get_args(Alignment), *get_args(Type))}
        return say(
            "report.count",
            role=self.name,
            houses=trait.houses,
            residents=listed((resident.name for resident in residents), say("nobody")),
            totals=say(f"totals.{self.counts}", **totals),
        )


class Seer(Census):
    name = "seer"
    topic = Houses(specific=False, example="dark")
    counts = "alignment"
    sees_the_marked_as = "wolf"


class Oracle(Census):
    name = "oracle"
    topic = Houses(specific=False, example="3 chimneys")
    counts = "type"
    sees_the_marked_as = "killer"


class Detective(Census):
    name = "detective"
    topic = Houses(specific=True, example="1st street")
    counts = "type"


class Augur(Census):
    name = "augur"
    topic = Houses(specific=True, example="indigo")
    counts = "alignment"
