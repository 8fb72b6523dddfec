"""The /visit command. Each check rests on public facts, or on what its sender was told."""

import re
from dataclasses import dataclass
from random import Random

from forumhost.engine import AnyGame, Call, Command, Param, Read, Refusal, Said, Seat
from forumhost.text import Inline, listed
from forumhost.variants.council.roles import POWERS, ROLES, at_home
from forumhost.variants.council.roles.base import Power
from forumhost.variants.council.state import CouncilGame, CouncilOptions, Village
from forumhost.variants.council.topics import choose_role
from forumhost.variants.council.words import say


def visit_command(game: CouncilGame, seat: Seat) -> Command:
    return Command("visit", say("help.visit"), _order, [Visit(game, seat)], is_order=True)


def _order(call: Call[Village, CouncilOptions], role_and_request: tuple[str, str]) -> None:
    call.order(words=role_and_request)


def open_to(game: CouncilGame, seat: Seat) -> list[Power]:
    return [power for power in at_home(game) if power.receives(seat)]


def typed(game: CouncilGame, role: str, request: str) -> str:
    return f"{role} {POWERS[role].topic.show(game, request)}".strip()


def _without_lead_in(power: Power, text: str) -> str:
    """Only the role's own verbs, so that "hunter protect Edith" kills nobody."""
    words = "|".join(("about", "for", "on", *power.verbs))
    return re.sub(rf"(?i)^[\s:(]*(?:(?:(?:to|and)\s+)?(?:{words})\s+)?", "", text)


@dataclass(frozen=True)
class Visit(Param):
    """Gives a role and the request made of it."""

    game: CouncilGame
    seat: Seat

    @property
    def usage(self) -> str:
        return "ROLE [REQUEST]"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        roles = listed((power.name for power in open_to(game, self.seat)), say("nobody"))
        how = say("refuse.how", roles=roles)
        role, text = choose_role(game, said, text, list(ROLES), how)
        if why := self._closed(role):
            raise Refusal(say("refuse.visit", why=why, how=how))
        power = POWERS[role]
        request, rest = power.topic.read(game, self.seat, said, _without_lead_in(power, text))
        if request in self._known_repeats(power):
            raise Refusal(say("refuse.repeat", why=say(f"repeat.{role}", name=request)))
        return Read((role, request), typed(game, role, request), rest)

    def _closed(self, role: str) -> Inline | None:
        village = self.game.data
        if all(character.role != role for character in village.characters):
            return say("closed.absent", role=role)
        if role not in POWERS:
            return say("closed.powerless", role=role)
        if not village.holders(role):
            return say("closed.dead", role=role)
        if not POWERS[role].receives(self.seat):
            return say(f"closed.to_{self.seat.role}", role=role)
        return None

    def _known_repeats(self, power: Power) -> list[str | None]:
        last_night = (self.seat.id, self.game.phase.number - 1, power.name)
        notes = () if power.repeats else self.game.data.notes
        return [note.granted for note in notes if (note.seat, note.night, note.role) == last_night]

    def sample(self, rng: Random) -> str | None:
        powers = open_to(self.game, self.seat)
        for power in rng.sample(powers, len(powers)):
            barred = self._known_repeats(power)
            if requests := [
                r for r in power.topic.requests(self.game, self.seat) if r not in barred
            ]:
                return typed(self.game, power.name, rng.choice(requests))
        return None
