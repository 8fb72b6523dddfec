"""A night from its orders to its news: who acts, who dies, and where their talismans go."""

from collections.abc import Iterator

from forumhost.engine import Seat
from forumhost.engine.night import Action, Death, Trait
from forumhost.variants.talismans import limits, loot, plans, priority
from forumhost.variants.talismans.night import Quality, ZodiacNight
from forumhost.variants.talismans.orders import typed
from forumhost.variants.talismans.powers import POWERS, Source
from forumhost.variants.talismans.state import (
    Act,
    Zodiac,
    bodies,
    body,
    condition,
    is_projection,
    npcs_of,
)
from forumhost.variants.talismans.words import say


def resolve_night(game: Zodiac) -> None:
    data, ordered = game.data, plans.tonight(game)
    acts = {_action(game, act): act for act in _still_good(game, [*data.delayed, *ordered])}
    limits.note_use(game, [act for act in ordered if act in acts.values()])
    was_burned = seen_burned(game)
    for figure in data.figures.values():
        figure.marked = figure.resting = False

    night = ZodiacNight(game, acts)
    priority.resolve(night)
    data.last_night = list(acts.values())
    data.delayed = [acts[action] for action in night.postponed]

    # The engine's dawn keeps the journal. It knows nothing of NPCs or projections, so the
    # results and deaths are taken out of its hands.
    deaths, results = night.deaths, night.results
    night.deaths, night.results = {}, {}
    night.dawn()
    for seat in night.departing:
        condition(game, seat).astral = True
    for seat in game.seats:
        if _lives_to_hear(night, seat, deaths):
            game.tell(seat, *results.get(seat, ()))
    _announce_fates(night, deaths)
    for victim, death in deaths.items():
        loot.after_a_kill(game, victim, death.killer)
    _announce_burns(night, was_burned)
    data.delayed = [act for act in data.delayed if body(game, act.actor).shown_alive]
    data.to_brief = [seat.id for seat in game.seats]


def _still_good(game: Zodiac, acts: list[Act]) -> Iterator[Act]:
    for act in acts:
        actor = body(game, act.actor)
        is_astral = POWERS[act.power].source is Source.PROJECTION
        if plans.can_act(game, act) and (not is_astral or limits.can_leave_body(game, actor, acts)):
            yield act
        else:
            game.record(say("journal.lapsed", player=actor.name, order=typed(game, act)))


def _action(game: Zodiac, act: Act) -> Action:
    actor, power = body(game, act.actor), POWERS[act.power]
    targets = [] if act.target is None else [body(game, act.target)]
    bodiless = [Quality.BODILESS, Trait.UNBLOCKABLE] * is_projection(game, actor)
    return Action(actor, power.ability, targets, act.words, [*power.traits, *bodiless])


def _lives_to_hear(night: ZodiacNight, seat: Seat, deaths: dict[Seat, Death]) -> bool:
    stays_out = is_projection(night.game, seat) and seat not in night.returning
    lingers = stays_out or seat in night.departing or bool(npcs_of(night.game, seat))
    return lingers or (seat.alive and seat not in deaths)


def _announce_fates(night: ZodiacNight, deaths: dict[Seat, Death]) -> None:
    """In seat order and the same words, so that a projection cannot be told from a death."""
    game = night.game
    if (deaths.keys() | night.departing).isdisjoint([*game.shown_living, *night.returning]):
        game.announce(say("dawn.quiet"))
    for seat in game.seats:
        if seat in night.returning:
            condition(game, seat).astral = False
            game.revive(seat)
            game.tell(seat, say("result.returned"))
        if seat in deaths:
            game.kill(seat, "night")
            if is_projection(game, seat):
                game.tell(seat, say("result.body_died"))
        elif seat in night.departing:
            game.show_death(seat, "night")
    for npc in game.data.npcs.values():
        if npc.body in deaths:
            npc.body.alive = npc.body.shown_alive = False
            game.announce(say("dawn.npc_died", npc=npc.body.name))


def seen_burned(game: Zodiac) -> list[Seat]:
    return [seat for seat in bodies(game) if seat.shown_alive and condition(game, seat).burned]


def _announce_burns(night: ZodiacNight, before: list[Seat]) -> None:
    """Never of anyone shown dead: only a projection's body could be burned or healed."""
    game, after = night.game, seen_burned(night.game)
    for seat in bodies(game):
        if seat in after and (seat in night.burned or seat not in before):
            game.announce(say("dawn.burned", player=seat.name))
        elif seat in before and seat not in after and seat.shown_alive:
            game.announce(say("dawn.healed", player=seat.name))
