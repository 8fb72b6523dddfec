"""The four who put a status on a character or a role."""

from collections.abc import Callable

from forumhost.text import Inline, listed
from forumhost.variants.council.roles.base import Errand, Night, Power, Toll
from forumhost.variants.council.state import CouncilGame
from forumhost.variants.council.topics import OneOfTheRoles, Resident, Topic
from forumhost.variants.council.words import say


class Spellcaster(Power):
    type = "manipulative"
    topic: Topic = Resident()

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        return say(f"report.{self.name}", name=errand.request)


class GuardianAngel(Spellcaster):
    name = "guardian angel"
    alignment = "village"
    verbs = ("guard", "protect")
    repeats = False

    def act(self, night: Night, errand: Errand) -> None:
        night.guarded.append(night.village.named(errand.request))

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        # Sorted by name, since the order of the attacks would hint at the attackers' roles.
        attackers = sorted({blow.by.name for blow in toll.foiled if blow.target in night.guarded})
        if attackers:
            return say("report.saved", name=errand.request, attackers=listed(attackers))
        return super().report(night, errand, toll)


class Priest(Spellcaster):
    name = "priest"
    alignment = "village"
    verbs = ("bless",)
    once_a_game = True

    def act(self, night: Night, errand: Errand) -> None:
        night.village.named(errand.request).blessed = True


class Warlock(Spellcaster):
    name = "warlock"
    alignment = "wolf"
    verbs = ("mark", "curse")

    def act(self, night: Night, errand: Errand) -> None:
        night.village.named(errand.request).marked = True


class Hag(Spellcaster):
    name = "hag"
    alignment = "wolf"
    verbs = ("silence",)
    repeats = False

    def __init__(self, at_home: Callable[[CouncilGame], list[Power]]) -> None:
        self.topic = OneOfTheRoles(lambda game: [power.name for power in at_home(game)])

    def act(self, night: Night, errand: Errand) -> None:
        night.village.silenced[errand.request] = night.number + 1
