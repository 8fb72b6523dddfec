"""Lays out the roles, lovers, cult and event targets of a plot.

The deal lays out a whole game by chance. Each choice in the setup then replaces a part of it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from random import Random

from forumhost.engine import Refusal, Seat
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.text import Inline, listed
from forumhost.variants.mastermind import changes, plots
from forumhost.variants.mastermind.plots import Event, Part, Plot, Scheme, Spin
from forumhost.variants.mastermind.roles import Extra, Role, Team
from forumhost.variants.mastermind.state import (
    MastermindOptions,
    MindGame,
    Omen,
    Sheet,
    everyone,
    grant,
    has,
    holders,
    living,
    sheet,
)
from forumhost.variants.mastermind.words import say


def overcrowding(plot: Plot, players: int) -> Inline:
    needed = len(plots.roles_for(plot, players))
    if needed < players:
        return ""
    spins = listed(plot.spins)
    return say("refused.crowded", scheme=plot.scheme, spins=spins, roles=needed, seats=players - 1)


def _objection(game: MindGame, plot: Plot) -> Inline:
    """Why this table cannot play the plot, if so."""
    if game.data.lots:
        return overcrowding(plot, len(game.seats))
    cast = {part for seat in game.seats for part in _parts_of(game, seat)}
    missing = [part for part in plots.parts([plot.scheme], plots.ALWAYS) if part not in cast]
    return say("refused.uncast", scheme=plot.scheme, roles=listed(missing)) if missing else ""


def _parts_of(game: MindGame, seat: Seat) -> set[str]:
    return {seat.role, *sheet(game, seat).extras}


def playable(game: MindGame, scheme: Scheme | None, spins: Collection[Spin]) -> list[Plot]:
    """The plots that agree with these choices and suit the table. Raises Refusal if none does."""
    reasons = {plot: _objection(game, plot) for plot in plots.matching(scheme, spins)}
    if all(reasons.values()):
        raise Refusal(next(iter(reasons.values())))
    return [plot for plot, reason in reasons.items() if not reason]


def deal(game: MindGame, mastermind: Seat | None = None) -> None:
    rng = game.random("lots")
    mastermind = mastermind or rng.choice(game.seats)
    game.data.mastermind = mastermind.id
    game.data.sheets = {seat.id: Sheet() for seat in game.seats}
    changes.give_role(game, mastermind, Role.MASTERMIND)
    game.data.lots = rng.sample([seat.id for seat in everyone(game)], len(game.seats) - 1)
    open_choices(game)


def open_choices(game: MindGame) -> None:
    scheme, spins = game.options.fixed_scheme, game.options.fixed_spins
    by_host = {
        "scheme": scheme,
        "spins": spins,
        "lovers": holders(game, Extra.LOVER),
        "cult": holders(game, Extra.CULTIST),
    }
    game.data.to_choose = [choice for choice, made in by_host.items() if not made]
    hinted = Scheme.CHOSEN_ONE if holders(game, Extra.CHOSEN) else None
    try:
        lay(game, game.random("plot").choice(playable(game, scheme or hinted, spins)))
    except Refusal as refusal:
        raise UserError(plain(refusal.reason)) from None


def lay(game: MindGame, plot: Plot) -> None:
    game.data.plot, rng = plot, game.random("layout")
    if game.data.lots:
        _lay_roles(game, plot)
        _lay_extras(game, plots.parts([plot.scheme, *plot.spins], len(game.seats)), rng)
    aim_assassins(game)
    if "cult" in game.data.to_choose:
        set_holders(game, Extra.CULTIST, [])
        _aim_events(game, rng)
        set_cult(game, draw_cult(game, rng))
    else:
        _aim_events(game, rng)


def _lay_roles(game: MindGame, plot: Plot) -> None:
    # Anyone whom a host has already removed goes last, where the villagers are.
    seats = sorted((game.seats[lot] for lot in game.data.lots), key=lambda seat: not seat.alive)
    for seat, role in zip(seats, plots.roles_for(plot, len(game.seats)), strict=True):
        game.data.sheets[seat.id] = Sheet()
        changes.give_role(game, seat, role)


def _lay_extras(game: MindGame, parts: Counter[Part], rng: Random) -> None:
    for seat in (seat for seat in game.seats if seat.role == Role.AMNESIAC):
        sheet(game, seat).extras = [Extra.CHOSEN, Extra.BLESSED]
    shuffled = rng.sample(living(game), len(living(game)))
    village = [s for s in shuffled if s.team == Team.VILLAGE and not sheet(game, s).extras]
    village.sort(key=lambda seat: (seat.role != Role.VILLAGER, seat.role == Role.SEER))
    wanted = [extra for extra in (Extra.CURSED, Extra.BLESSED) if parts[extra]]
    for seat, extra in zip(village, wanted, strict=False):
        grant(game, seat, extra)
    if parts[Extra.LOVER]:
        rng.shuffle(shuffled)
        set_holders(game, Extra.ASSASSIN, [s for s in shuffled if s.role != Role.ANGEL][:1])
        set_holders(game, Extra.LOVER, [s for s in shuffled if s in may_love(game)][:2])


def set_holders(game: MindGame, extra: Extra, seats: Iterable[Seat]) -> None:
    for seat in holders(game, extra):
        sheet(game, seat).extras.remove(extra)
    for seat in seats:
        grant(game, seat, extra)


def may_love(game: MindGame) -> list[Seat]:
    return [seat for seat in living(game) if not has(game, seat, Extra.ASSASSIN)]


def aim_assassins(game: MindGame) -> None:
    lovers = holders(game, Extra.LOVER)
    for seat in holders(game, Extra.ASSASSIN) if lovers else ():
        sheet(game, seat).quarry = game.random("assassin").choice(lovers).id


def _aim_events(game: MindGame, rng: Random) -> None:
    """Events that name a role pick first, so that a random one cannot take their only target."""
    pinned = {day: seat for seat in everyone(game) for day in sheet(game, seat).pinned}
    free = [seat for seat in living(game) if seat not in pinned.values()]
    omens = []
    for date in sorted(
        plots.CALENDARS[game.data.plot.scheme], key=lambda date: date.targets is plots.ANYONE
    ):
        able = [
            seat
            for seat in free
            if not (date.event == Event.LUCKY_BREAK and has(game, seat, Extra.CULTIST))
        ]
        if target := pinned.get(date.day) or _draw_target(game, able, date.targets, rng):
            free = [seat for seat in free if seat is not target]
            omens.append(Omen(date.day, date.event, target.id))
    game.data.omens = sorted(omens, key=lambda omen: omen.day)


def _draw_target(
    game: MindGame, seats: list[Seat], ranks: Sequence[Collection[Part]], rng: Random
) -> Seat | None:
    for rank in ranks:
        if fit := [s for s in seats if not _parts_of(game, s).isdisjoint(rank)]:
            return rng.choice(fit)
    return None


# The cult


def cult_size(options: MastermindOptions, players: int) -> int:
    return options.cult_size or 2 + (players >= 15) + (players >= 20)


def _born_cultists(game: MindGame) -> list[Seat]:
    is_duel = game.data.plot.scheme == Scheme.DUEL
    return [seat for seat in everyone(game) if is_duel and seat.role == Role.MONSTER]


def set_cult(game: MindGame, recruits: Iterable[Seat]) -> None:
    set_holders(game, Extra.CULTIST, [*recruits, *_born_cultists(game)])


def recruitable(game: MindGame) -> list[Seat]:
    barred = [*holders(game, Extra.CHOSEN), *_born_cultists(game)]
    barred += [game.seats[o.target] for o in game.data.omens if o.event == Event.LUCKY_BREAK]
    if game.data.plot.scheme == Scheme.DUEL:
        barred += [seat for seat in game.seats if seat.role == Role.ANGEL]
    return [seat for seat in living(game) if seat not in barred]


def draw_cult(game: MindGame, rng: Random) -> list[Seat]:
    """Those whom she picks, which is one fewer where the monster is a member already."""
    pool = recruitable(game)
    rng.shuffle(pool)
    spare_wolves = [seat for seat in pool if seat.team == Team.WOLVES][1:]
    places = cult_size(game.options, len(game.seats)) - len(_born_cultists(game))
    return [seat for seat in pool if seat not in spare_wolves][: max(places, 0)]
