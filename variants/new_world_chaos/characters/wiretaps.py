"""The two Wiretaps, who hold the same card."""

from itertools import combinations

from forumhost.engine import Seat
from forumhost.variants.new_world_chaos.character import Act, Character, Kind, residents, title
from forumhost.variants.new_world_chaos.characters.investigators import arbitrary_pair
from forumhost.variants.new_world_chaos.registration import character_seen, exposed
from forumhost.variants.new_world_chaos.state import EVIL, say


class Wiretap(Character):
    kind, family = Kind.TOWNSFOLK, "wiretap"
    is_lendable = first_night = True
    taps_allies: bool

    def brief(self, act: Act) -> None:
        if not act.page.tapped:
            others = [
                seat for seat in exposed(act.game, residents(act.game)) if seat is not act.seat
            ]
            pairs = [
                [one, other]
                for one, other in combinations(others, 2)
                if (one.team == other.team) == self.taps_allies
            ]
            is_true = act.works and pairs
            pair = act.rng.choice(pairs) if is_true else arbitrary_pair(act, title(self.family))
            act.page.tapped = sorted(seat.id for seat in pair)
        one, other = _tapped(act)
        act.learn(say("learn.tapped", one=one.name, other=other.name))


def _tapped(act: Act) -> list[Seat]:
    return [act.game.seats[seat] for seat in act.page.tapped]


class DomesticWiretap(Wiretap):
    name, taps_allies = "domestic wiretap", True

    def at_night(self, act: Act) -> None:
        if self.name not in act.page.spent and not any(seat.alive for seat in _tapped(act)):
            act.page.spent.append(self.name)
            for seat in _tapped(act):
                act.learn(
                    say("learn.character", player=seat.name, character=character_seen(act, seat))
                )


class ForeignWiretap(Wiretap):
    name, taps_allies = "foreign wiretap", False

    def on_loss(self, act: Act, cause: str) -> None:
        act.page.last_words[self.name] = act.works

    def at_night(self, act: Act) -> None:
        if not act.seat.alive and act.page.tapped:
            evil = max(_tapped(act), key=lambda seat: seat.team == EVIL)
            act.learn(say("learn.tapped_evil", character=character_seen(act, evil)))
        act.page.last_words.pop(self.name, None)
