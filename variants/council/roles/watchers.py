"""The two who watch the council itself."""

from forumhost.text import Inline, Join
from forumhost.variants.council.roles.base import Errand, Night, Power, Toll
from forumhost.variants.council.topics import Colleague, Nothing
from forumhost.variants.council.words import say


class Mystic(Power):
    name = "mystic"
    alignment = "village"
    type = "investigative"
    topic = Colleague()
    verbs = ("follow", "watch")

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        watched = night.game.seats[int(errand.request)]
        if host := night.visited.get(watched.id):
            return say("report.mystic", player=watched.name, colour=host.colour)
        return say("report.mystic_nobody", player=watched.name)


class Sorcerer(Power):
    name = "sorcerer"
    alignment = "wolf"
    type = "investigative"
    topic = Nothing()

    def report(self, night: Night, errand: Errand, toll: Toll) -> Inline:
        sightings = [
            say("sighting.role", player=seat.name, role=night.visited[seat.id].role)
            if seat.id in night.visited
            else say("sighting.nobody", player=seat.name)
            for seat in night.game.living
            if seat not in errand.visitors
        ]
        return say("report.sorcerer", sightings=Join(sightings or [say("sighting.none")], "; "))
