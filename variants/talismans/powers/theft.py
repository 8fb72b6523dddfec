"""The Monkey's theft, which waits for dusk if its victim has a choice to make."""

from collections.abc import Iterator, Sequence

from forumhost.engine import Command, Seat
from forumhost.engine.night import Action
from forumhost.text import Inline
from forumhost.variants.talismans.night import Quality, Step, ZodiacNight
from forumhost.variants.talismans.params import Named
from forumhost.variants.talismans.powers.power import Aim, Errand, Power
from forumhost.variants.talismans.state import GONE, Talisman, Theft, Zodiac
from forumhost.variants.talismans.words import say, titled

GIVE = "give"


class Steal(Errand):
    def do(self, night: ZodiacNight, action: Action) -> None:
        game, thief, victim = night.game, action.actor, action.target
        held = game.data.at(victim.id)
        stays = victim.shown_alive and not night.is_dead(victim) and victim not in night.departing
        if not held:
            action.failure = say("failed.empty_handed", player=victim.name)
            self.fail(night, action)
        elif len(held) > 1 and stays and victim in game.seats:
            game.data.theft = Theft(thief.id, victim.id, held)
            night.tell(thief, say("theft.awaited", player=victim.name))
            action.note(say("journal.to_choose", player=victim.name))
        else:
            taken = _at_random(game, held)
            game.data.move([taken], thief.id)
            night.tell(thief, say("theft.gained", talisman=titled([taken]), player=victim.name))
            night.tell(victim, say("theft.lost", talisman=titled([taken])))
            action.note(say("journal.took", talisman=titled([taken])))


def _at_random(game: Zodiac, among: Sequence[Talisman]) -> Talisman:
    return game.random("theft").choice(among)


def owed_by(game: Zodiac, seat: Seat) -> list[Talisman]:
    """Those of which the seat must give up one."""
    theft = game.data.theft
    among = theft.among if theft and theft.victim == seat.id else []
    return [talisman for talisman in among if game.data.holds(seat, talisman)]


def commands(game: Zodiac, seat: Seat) -> Iterator[Command]:
    if among := owed_by(game, seat):
        yield Command(
            GIVE,
            say("help.give"),
            lambda call, talisman: call.order(words=[talisman]),
            [Named(among, "TALISMAN")],
            is_order=True,
        )


def settle(game: Zodiac) -> None:
    """At dusk, before anyone hangs."""
    if not (theft := game.data.theft):
        return
    thief, victim = game.seats[theft.thief], game.seats[theft.victim]
    among, game.data.theft = owed_by(game, victim), None
    news: Inline = say("theft.void", player=victim.name)
    if among:
        given = [word for o in game.orders_of(victim) if o.ability == GIVE for word in o.words]
        taken = next((each for each in among if each in given), None) or _at_random(game, among)
        game.data.move([taken], thief.id if thief.alive else GONE)
        game.tell(victim, say("theft.lost", talisman=titled([taken])))
        game.record(
            say(
                "journal.handed_over" if thief.alive else "journal.handed_to_the_dead",
                player=victim.name,
                talisman=titled([taken]),
                thief=thief.name,
            )
        )
        game.data.to_brief += [victim.id, thief.id]
        news = say("theft.gained", talisman=titled([taken]), player=victim.name)
    if thief.alive:
        game.tell(thief, news)


POWERS = [
    Power(
        Steal("monkey steal", Step.THEFT),
        Talisman.MONKEY,
        Aim.ANOTHER,
        [Quality.UNHURRIED],
        once=True,
    )
]
