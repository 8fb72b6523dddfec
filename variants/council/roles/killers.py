"""The three who kill on request."""

from forumhost.text import Inline
from forumhost.variants.council.roles.base import Attack, Errand, Night, Power, Role, Toll
from forumhost.variants.council.topics import Resident
from forumhost.variants.council.words import say


class Killer(Power):
    type = "killer"
    topic = Resident()
    verbs = ("kill", "shoot")

    def regrets(self, victim: Role) -> bool:
        return False

    def act(self, night: Night, errand: Errand) -> None:
        target = night.village.named(errand.request)
        recoils = self.regrets(night.roles[target.role])
        night.attacks.append(Attack(errand.actor, target, recoils=recoils))

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        landed = toll.kills(night.village.named(errand.request))
        key = "report.killed" if landed else "report.survived"
        return say(key, role=self.name, name=errand.request)


class Hunter(Killer):
    name = "hunter"
    alignment = "village"
    once_a_game = True
    shuns_betrayer = True


class Vigilante(Killer):
    name = "vigilante"
    alignment = "village"
    shuns_betrayer = True

    def regrets(self, victim: Role) -> bool:
        return victim.alignment != "wolf"


class Wolf(Killer):
    name = "wolf"
    alignment = "wolf"
