"""Resolves a night: one request for each role visited, then the reports, then the deaths."""

from forumhost.engine import Seat, names
from forumhost.text import Inline
from forumhost.variants.council import deaths
from forumhost.variants.council.roles import POWERS, ROLES
from forumhost.variants.council.roles.base import Errand, Night
from forumhost.variants.council.state import CouncilGame, Note
from forumhost.variants.council.visits import typed
from forumhost.variants.council.words import say

Requests = dict[Seat, str]


def resolve(game: CouncilGame) -> None:
    visits = _gather(game)
    hosts = {role: game.random(f"home {role}").choice(game.data.holders(role)) for role in visits}
    night = Night(game, ROLES, {seat.id: hosts[role] for role in visits for seat in visits[role]})
    errands = []
    for role, requests in visits.items():
        drawn = game.random(f"request {role}").choice(sorted(set(requests.values())))
        errand = Errand(hosts[role], drawn, list(requests))
        if not _declines(night, errand, requests):
            errands.append(errand)
    for errand in errands:
        POWERS[errand.actor.role].act(night, errand)
        errand.actor.last_granted = night.number, errand.request
    toll = deaths.reckon(game.data, night.attacks, lambda it: it.blessed or it in night.guarded)
    for errand in errands:
        report = POWERS[errand.actor.role].report(night, errand, toll)
        _answer(game, errand, visits[errand.actor.role], report, granted=errand.request)
    deaths.bury(game, toll)
    if not toll.fatal:
        game.announce(say("night.quiet"))


def _gather(game: CouncilGame) -> dict[str, Requests]:
    """By role."""
    visits: dict[str, Requests] = {}
    for seat in game.living:
        orders = game.orders_of(seat)
        if not orders:
            game.record(say("journal.stayed_in", player=seat.name))
            game.tell(seat, say("dawn.stayed_in", night=game.phase.number))
            continue
        role, request = orders[0].words
        if POWERS[role].receives(seat):
            visits.setdefault(role, {})[seat] = request
            game.record(say("journal.visit", player=seat.name, visit=typed(game, role, request)))
        else:  # a host has changed the seat's role since it gave the order
            why = say(f"closed.to_{seat.role}", role=role)
            game.record(say("journal.turned_away", player=seat.name, why=why))
            game.tell(seat, why)
    return visits


def _declines(night: Night, errand: Errand, requests: Requests) -> bool:
    """If so, its visitors are told. To them, a silenced role and a spent one look the same."""
    game, actor = night.game, errand.actor
    power = POWERS[actor.role]
    is_silenced = night.village.silenced.get(actor.role) == night.number
    if is_silenced or (power.once_a_game and actor.last_granted):
        game.record(say("journal.silenced" if is_silenced else "journal.spent", by=actor.unmasked))
        for seat in errand.visitors:
            _tell(game, Note(seat.id, night.number, actor.role, say("dawn.no_answer")))
        return True
    if not power.repeats and actor.last_granted == (night.number - 1, errand.request):
        _answer(game, errand, requests, say(f"repeat.{actor.role}", name=errand.request))
        return True
    return False


def _answer(
    game: CouncilGame,
    errand: Errand,
    requests: Requests,
    answer: Inline,
    granted: str | None = None,
) -> None:
    role = errand.actor.role
    drawn = typed(game, role, errand.request)
    if len(set(requests.values())) > 1:
        game.record(say("journal.drawn", players=names(errand.visitors), visit=drawn))
    game.record(say("journal.answer", by=errand.actor.unmasked, answer=answer))
    for seat, request in requests.items():
        outdrawn = [say("dawn.outdrawn", visit=drawn)] if request != errand.request else []
        _tell(game, Note(seat.id, game.phase.number, role, answer, granted), *outdrawn)


def _tell(game: CouncilGame, note: Note, *preface: Inline) -> None:
    game.data.notes.append(note)
    heading = say("dawn.heading", night=note.night, role=note.role)
    game.tell(game.seats[note.seat], heading, *preface, note.answer)
