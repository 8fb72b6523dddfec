"""The mafia's kill, search and extra shot."""

from forumhost.engine import Seat
from forumhost.engine.night import Action, Kill, Night
from forumhost.text import Inline
from forumhost.variants.talismans.night import Quality, Step, ZodiacNight
from forumhost.variants.talismans.powers.power import Aim, Deed, Errand, Power, Source
from forumhost.variants.talismans.state import (
    HIDDEN,
    TOWN,
    TOWN_FOR_A_SHOT,
    Census,
    Talisman,
    Zodiac,
)
from forumhost.variants.talismans.words import say, titled


class Search(Errand):
    def do(self, night: ZodiacNight, action: Action) -> None:
        sought, data = Talisman(action.words[0]), night.game.data
        if data.places[sought] != HIDDEN:  # a slowed search for it has just found it
            action.failure = say("failed.found_already", talisman=titled([sought]))
            return
        data.move([sought], action.actor.id)
        night.tell(action.actor, say("result.found", talisman=titled([sought])))
        action.note(say("journal.took", talisman=titled([sought])))

    def fail(self, night: Night, action: Action) -> None:
        super().fail(night, action)
        action.note(say("journal.sought", talisman=titled(action.words)))


class Shoot(Deed):
    def do(self, night: ZodiacNight, action: Action) -> None:
        data = night.game.data
        held = data.at(action.target.id)
        action.note(say("journal.guessed", guess=titled(action.words), held=titled(held)))
        if data.town.living < TOWN_FOR_A_SHOT:
            action.failure = say("failed.few_town", least=TOWN_FOR_A_SHOT)
        elif set(action.words) == set(held):
            night.attack(action, action.target, unstoppable=True)
        else:
            action.failure = say("failed.backfired", player=action.actor.name)
            night.die(action.actor, killer=action.target)


def count_the_town(game: Zodiac) -> None:
    town = [seat for seat in game.seats if seat.team == TOWN]
    shown = sum(seat.shown_alive for seat in town)
    # For all that the mafia know, anyone who died by night may be a projection.
    doubtful = sum(seat.fate.startswith("night") for seat in town)
    game.data.town = Census(sum(seat.alive for seat in town), shown, shown + doubtful)


def _too_few_town(game: Zodiac, executor: Seat) -> Inline | None:
    too_few = game.data.town.at_most < TOWN_FOR_A_SHOT
    return say("limit.few_town", least=TOWN_FOR_A_SHOT) if too_few else None


SHOT = Power(
    Shoot("shot", Step.SHOT),
    Source.MAFIA,
    Aim.GUESS,
    [Quality.CERTAIN],
    extra=True,
    bar=_too_few_town,
)
POWERS = [
    Power(Kill("kill", Step.MAFIA), Source.MAFIA),
    Power(Search("search", Step.SEARCH), Source.MAFIA, Aim.HIDDEN_TALISMAN),
    SHOT,
]
