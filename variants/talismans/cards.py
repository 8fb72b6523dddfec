"""What each player, and the hosts, are told of how things stand."""

from collections.abc import Iterator

from forumhost.engine import Seat, names
from forumhost.text import Block, Doc, Inline, Items, Join, Spoiler, Table, listed
from forumhost.variants.talismans import limits, orders, plans
from forumhost.variants.talismans.powers import Aim, Power, Source, theft
from forumhost.variants.talismans.state import (
    GONE,
    HIDDEN,
    MAFIA,
    Once,
    Talisman,
    Zodiac,
    bodies,
    body,
    condition,
    is_projection,
    mafia_at_large,
    npcs_of,
    takes_part,
)
from forumhost.variants.talismans.words import say, titled


def introduction(game: Zodiac) -> Doc:
    talismans = [say(f"talisman.{talisman}") for talisman in Talisman]
    deal = "deal_armed" if game.options.mafia_talisman else "deal"
    rules = (deal, "sides", "day", "mafia", "limits", "loot", "order")
    return [
        say("intro.credit"),
        Items([say(f"intro.{rule}") for rule in rules]),
        Spoiler(say("intro.talismans"), [Items(talismans)]),
    ]


def role_card(game: Zodiac, seat: Seat) -> Doc:
    mafia = names([other for other in game.seats if other.team == MAFIA])
    side = say("card.mafia", mafia=mafia) if seat.team == MAFIA else say("card.town")
    return [side, *briefing(game, seat)]


def briefing(game: Zodiac, seat: Seat) -> Doc:
    """What the seat holds, and what it may do in the coming night."""
    if not takes_part(game, seat):
        return []
    blocks = list(_standing(game, seat))
    for npc in npcs_of(game, seat):
        blocks.append(say("brief.npc", npc=npc.name, talismans=titled(game.data.at(npc.id))))
    actors = {seat.id, *(npc.id for npc in npcs_of(game, seat))}
    if delayed := [act for act in game.data.delayed if act.actor in actors]:
        blocks.append(say("brief.delayed", orders=listed(orders.typed(game, a) for a in delayed)))
    choices = [
        _choice(game, actor, power)
        for actor, power in plans.powers_of(game, seat)
        if _is_worth_listing(game, actor, power)
    ]
    return [*blocks, *_heading(game, seat, choices), Items(choices)]


def _standing(game: Zodiac, seat: Seat) -> Iterator[Block]:
    data, figure = game.data, condition(game, seat)
    if is_projection(game, seat):
        yield say("brief.projection" if seat.alive else "brief.bodiless")
    if not seat.alive:
        return
    yield say("brief.holds", talismans=titled(data.at(seat.id)))
    yield Items(list(_defences(game, seat)))
    if among := theft.owed_by(game, seat):
        yield say("brief.robbed", talismans=titled(among))
    if not seat.shown_alive:
        return
    if figure.marked:
        yield say("brief.marked" if Once.REPRIEVE not in figure.spent else "brief.marked_again")
    if figure.resting:
        yield say("brief.resting")
    if seat.team == MAFIA:
        for partner in mafia_at_large(game):
            if partner is not seat and (held := data.at(partner.id)):
                yield say("brief.partner", player=partner.name, talismans=titled(held))
        yield say("brief.hidden", talismans=titled(data.at(HIDDEN)))


def _defences(game: Zodiac, seat: Seat) -> Iterator[Inline]:
    """The Rabbit's reads the same once spent, since its holder is never told of the dodge."""
    figure = condition(game, seat)
    keys = {
        Talisman.BULL: "bull_spent" if Once.SAVE in figure.spent else "bull",
        Talisman.RABBIT: "rabbit",
        Talisman.HORSE: "horse_rests" if figure.self_healed else "horse",
        Talisman.DOG: "dog",
    }
    return (say(f"passive.{keys[held]}") for held in game.data.at(seat.id) if held in keys)


def _is_worth_listing(game: Zodiac, actor: Seat, power: Power) -> bool:
    if plans.must_rest(game, actor):
        return False
    if power.aim is Aim.HIDDEN_TALISMAN:
        return bool(game.data.at(HIDDEN))
    return not (power.source is Source.PROJECTION and power.bar(game, actor))


def _heading(game: Zodiac, seat: Seat, choices: list[Inline]) -> Iterator[Inline]:
    most = limits.most_targets(game, seat)
    if not choices:
        yield say("brief.idle")
    elif most and seat.shown_alive:
        yield say("brief.tonight_at_most", most=most)
    else:
        yield say("brief.tonight")


def _choice(game: Zodiac, actor: Seat, power: Power) -> Inline:
    repeats = limits.repeats(game, actor, power)
    notes = list({str(power.use(a)): limits.not_again(game, a) for a in repeats}.values())
    reason = limits.bar(game, actor, power)
    if reason or (notes and power.aim is Aim.NOTHING):
        return say("brief.barred", name=power.name, why=reason or notes[0])
    usage = orders.command_for(game, actor, power).usage
    entry = say("brief.choice", usage=usage, help=power.help)
    return Join([entry, *notes, *orders.caveats(game, actor, power)], " ")


def whereabouts(game: Zodiac) -> Table:
    def place(where: int) -> Inline:
        if where in (HIDDEN, GONE):
            return say("notes.hidden" if where == HIDDEN else "notes.gone")
        return body(game, where).name

    rows = [[talisman.title(), place(where)] for talisman, where in game.data.places.items()]
    return Table([say("notes.talisman"), say("notes.place")], rows)


def summoners(game: Zodiac) -> list[Inline]:
    return [
        say("notes.summoner", npc=npc.body.name, player=game.seats[npc.summoner].name)
        for npc in game.data.npcs.values()
    ]


def host_notes(game: Zodiac) -> Doc:
    data, notes = game.data, summoners(game)
    for seat in bodies(game):
        if states := list(_states(game, seat)):
            notes.append(say("notes.figure", player=seat.name, states=Join(states, "; ")))
    notes += [
        say("notes.delayed", player=body(game, act.actor).name, order=orders.typed(game, act))
        for act in data.delayed
    ]
    if data.theft:
        thief, victim = game.seats[data.theft.thief], game.seats[data.theft.victim]
        notes.append(say("notes.theft", player=victim.name, thief=thief.name))
    return [whereabouts(game), Items(notes)]


def _states(game: Zodiac, seat: Seat) -> Iterator[Inline]:
    figure = condition(game, seat)
    if is_projection(game, seat):
        yield say("notes.projection")
    if seat.alive:
        flags = {"burned": figure.burned, "marked": figure.marked, "resting": figure.resting}
        yield from (say(f"notes.{flag}") for flag, is_set in flags.items() if is_set)
        if figure.spent:
            yield say("notes.spent", spent=listed(figure.spent))
