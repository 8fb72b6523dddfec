"""Townsfolk whose abilities turn on what is said by day."""

from collections.abc import Iterator

from forumhost.engine import Command, Player, Refusal, Seat, Text, names
from forumhost.text import Doc, Items, Join, Quote
from forumhost.variants.new_world_chaos import madness, storyteller
from forumhost.variants.new_world_chaos.character import Act, Character, Kind, residents
from forumhost.variants.new_world_chaos.gossip import something_about
from forumhost.variants.new_world_chaos.registration import character_seen, exposed, kinds_of
from forumhost.variants.new_world_chaos.state import Chaos, ChaosCall, Deal, say


class Talker(Character):
    kind = Kind.TOWNSFOLK
    is_lendable = True


class BlackOps(Talker):
    name = "black ops"

    def at_night(self, act: Act) -> None:
        did = any(Kind.DEMON in kinds_of(act.game, seat) for seat in act.whispered)
        if not act.works:
            question = say(
                "ask.black_ops", truth="yes" if did else "no", players=names(act.whispered)
            )
            # With no whispers at all, a yes would give the malfunction away.
            did = storyteller.confirm(
                act.game, act.headed(question), bool(act.whispered) and not did
            )
        act.learn(say("learn.whispered_demon" if did else "learn.whispered_no_demon"))


class Populist(Talker):
    name = "populist"

    def at_night(self, act: Act) -> None:
        seats = exposed(act.game, act.game.seats)
        claimed = exposed(act.game, madness.claimants(act))
        likely = [seat for seat in claimed if seat is not act.seat] or claimed
        question = act.headed(say("ask.mad_populist", evidence=madness.evidence(claimed)))
        mad = storyteller.pick_or_nobody(
            act.game, question, seats, act.rng.choice(likely) if likely else None
        )
        act.learn(
            say("learn.populist", character=character_seen(act, mad))
            if mad
            else say("learn.no_populist")
        )


class Eavesdropper(Talker):
    name, day_verb = "eavesdropper", "visit"

    def day_commands(self, act: Act) -> Iterator[Command]:
        def visit(call: ChaosCall) -> Doc:
            if not act.whispered:
                raise Refusal(say("refuse.no_whispers"))
            act.use_for_today()
            act.defer(*(seat.id for seat in act.whispered))
            return [say("receipt.visit")]

        yield Command("visit", say("help.visit"), visit)

    def later(self, act: Act, arguments: list[int | str]) -> None:
        seats = [act.game.seats[int(seat)] for seat in arguments]
        clues = [something_about(act, seat, act.works) for seat in seats]
        act.rng.shuffle(clues)
        act.game.tell(act.seat, say("learn.eavesdropped", players=names(seats)), Items(clues))
        act.record(say("act.learned", what=Join(clues, " ")))


class Diplomat(Talker):
    name, day_verb, needs_a_human = "diplomat", "deal", True

    def at_dusk(self, act: Act) -> None:
        game = act.game
        for deal in _deals(game, act.seat, game.phase.number):
            if not act.works:
                act.record(say("act.no_effect"))
                continue
            for seat in exposed(game, (game.seats[party] for party in deal.parties)):
                question = act.headed(say("ask.deal", player=seat.name, terms=deal.terms))
                if storyteller.confirm(game, question, False):
                    game.data.today.breaches.append((act.seat.id, seat.id))
                    act.record(say("act.deal_broken", player=seat.name, terms=deal.terms))

    def on_loss(self, act: Act, cause: str) -> None:
        today = act.game.data.today
        today.breaches = [breach for breach in today.breaches if breach[0] != act.seat.id]


def _deals(game: Chaos, broker: Seat, day: int) -> list[Deal]:
    return [deal for deal in game.data.deals if (deal.broker, deal.day) == (broker.id, day)]


def deal_commands(game: Chaos, seat: Seat) -> Iterator[Command]:
    """Anyone may broker a deal, or the Diplomat could never be a bluff."""
    if seat.shown_alive:
        before = [p for deal in _deals(game, seat, game.phase.number - 1) for p in deal.parties]
        among = [s for s in residents(game) if s is not seat and s.id not in before]
        party = Player(among, say("refuse.party"))
        yield Command("deal", say("help.deal"), _broker, [party, party, Text(500, "TERMS")])
    if _offered(game, seat):
        yield Command("decline", say("help.decline"), _decline)


def _offered(game: Chaos, seat: Seat) -> list[Deal]:
    return [d for d in game.data.deals if seat.id in d.parties and d.day == game.phase.number]


def _broker(call: ChaosCall, one: Seat, other: Seat, terms: str) -> None:
    game, broker = call.game, call.seat
    if one is other:
        raise Refusal(say("refuse.same_party"))
    Act(game, broker, Diplomat()).use_for_today()
    game.data.deals.append(Deal(broker.id, [one.id, other.id], terms, game.phase.number))
    news = say("deal.offered", broker=broker.name, one=one.name, other=other.name)
    for seat in (one, other):
        game.tell(seat, news, Quote(terms), say("deal.how"))
    game.tell_hosts(news, Quote(terms))


def _decline(call: ChaosCall) -> None:
    game = call.game
    for deal in _offered(game, call.seat):
        game.data.deals.remove(deal)
        news = say("deal.declined", player=call.seat.name, terms=deal.terms)
        for seat in (deal.broker, *deal.parties):
            if seat != call.seat.id:
                game.tell(game.seats[seat], news)
        game.tell_hosts(news)
