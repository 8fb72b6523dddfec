"""The mastermind's pages, and the public tables that players need to work out her plot."""

from collections import Counter

from forumhost.engine import Seat, names
from forumhost.text import Code, Doc, Heading, Inline, Items, Join, Phrase, Spoiler, Table, listed
from forumhost.variants.mastermind import casting, events, intrigue, marks, player_powers, plots
from forumhost.variants.mastermind.leadership import LEADS
from forumhost.variants.mastermind.plots import Date, Event, Scheme, Spin
from forumhost.variants.mastermind.roles import FEAR_LIMIT, PLAYER_ROLES, Extra, Role, Totem
from forumhost.variants.mastermind.state import (
    MindGame,
    everyone,
    holders,
    living_cult,
    mastermind,
    roles_are_laid,
    sheet,
)
from forumhost.variants.mastermind.words import say

# What everyone may know


def introduction(game: MindGame) -> Doc:
    size = casting.cult_size(game.options, len(game.seats))
    return [
        say("introduction.game", player=mastermind(game).name, cult=size),
        say("introduction.course"),
        say("introduction.marks"),
        Spoiler(say("title.plots"), _choices(game)),
        Spoiler(say("title.powers"), _powers()),
        Spoiler(say("title.roles"), _roles()),
        Spoiler(say("title.totems"), [Items([totem(each) for each in Totem])]),
    ]


def _choices(game: MindGame) -> Doc:
    schemes = [
        say(
            "menu.scheme",
            scheme=scheme,
            goal=goal(game, scheme),
            roles=_parts(game, scheme),
            events=Join([_date(date) for date in plots.CALENDARS[scheme]], "; "),
        )
        for scheme in Scheme
    ]
    return [
        say("menu.schemes"),
        Items(schemes),
        say("menu.spins"),
        Items([say("menu.named", name=spin, text=_parts(game, spin)) for spin in Spin]),
        say("menu.events"),
        Items([say("menu.named", name=each, text=say(f"event.{each}")) for each in Event]),
    ]


def goal(game: MindGame, scheme: Scheme) -> Inline:
    return say(f"scheme.{scheme}", day=game.options.stalemate_from_day)


def _parts(game: MindGame, source: Scheme | Spin) -> Inline:
    parts: Counter[plots.Part] = plots.parts([source], len(game.seats))
    return listed((part + f" ×{n}" * (n > 1) for part, n in parts.items()), say("menu.none"))


def _date(date: Date) -> Inline:
    if date.targets in (plots.ANYONE, plots.ANY_KILLER):
        target: Inline = say("menu.anyone" if date.targets == plots.ANYONE else "menu.killer")
    else:
        target = Join([part for rank in date.targets for part in rank], " / ")
    return say("menu.date", day=date.day, event=date.event, target=target)


def _her_powers() -> Items:
    entries = [say("menu.entry", usage=Code("/send MESSAGE"), help=say("power.send"))]
    for power in intrigue.POWERS.values():
        limit = say("menu.once") if power.a_game else say("menu.a_day", uses=power.a_day)
        entries.append(_power(power, Join([power.help, limit], " ")))
    return Items(entries)


def _power(power: marks.Power, text: Inline) -> Phrase:
    return say("menu.entry", usage=Code(f"/{power.name} PLAYER"), help=text)


def _powers() -> Doc:
    theirs = [
        _power(
            each, say("menu.capped", help=each.help, left=each.a_game) if each.a_game else each.help
        )
        for each in player_powers.POWERS.values()
    ]
    return [say("menu.her_powers"), _her_powers(), say("menu.player_powers"), Items(theirs)]


def _roles() -> Doc:
    told = [each for each in Extra if each not in (Extra.CHOSEN, Extra.IMMUNE)]
    extras = [
        say("menu.named", name=each.capitalize(), text=say(f"on_top.{each}")) for each in told
    ]
    roles = [_role(role) for role in PLAYER_ROLES]
    return [Items(roles), say("menu.on_top"), Items(extras), say("menu.protection")]


def _role(role: Role) -> Inline:
    leads = [say("menu.lead", marks=lead.marks, help=lead.help) for lead in LEADS.get(role, [])]
    text = [say(f"role.{role}"), say("menu.fear", limit=FEAR_LIMIT[role]), *leads]
    return say("menu.named", name=role.capitalize(), text=Join(text, " "))


def totem(kind: Totem) -> Inline:
    return say("menu.named", name=kind.capitalize(), text=say(f"totem.{kind}"))


# What only she and the hosts know


def card(game: MindGame) -> Doc:
    opening = say("card.mastermind")
    if not roles_are_laid(game):
        fixed = [*filter(None, [game.options.fixed_scheme]), *game.options.fixed_spins]
        by_host = [say("setup.fixed", choices=listed(fixed))] if fixed else []
        rules = [*_choices(game), say("menu.her_powers"), _her_powers()]
        size = casting.cult_size(game.options, len(game.seats))
        return [opening, say("setup.how", cult=size), *by_host, *rules]
    return [opening, *_plot(game), say("menu.her_powers"), _her_powers()]


def layout(game: MindGame) -> Doc:
    return [*_plot(game), cast_table(game)]


def _plot(game: MindGame) -> Doc:
    plot = game.data.plot
    calendar = [_omen(game, date) for date in plots.CALENDARS[plot.scheme]]
    cult = [say("card.cult", players=names(holders(game, Extra.CULTIST)))]
    return [
        say("card.plot", scheme=plot.scheme, spins=listed(plot.spins)),
        goal(game, plot.scheme),
        *(cult if "cult" not in game.data.to_choose else ()),
        Items(calendar),
    ]


def _omen(game: MindGame, date: Date) -> Inline:
    if omen := events.omen_of(game, date.day):
        target = game.seats[omen.target].name
        return say("card.omen", day=date.day, event=date.event, player=target)
    return say("card.no_omen", day=date.day, event=date.event)


def cast_table(game: MindGame) -> Table:
    header = [say("marks.player"), say("title.role"), say("title.fear")]
    rows: list[list[Inline]] = [
        [seat.name, full_role(game, seat), marks.fear_limit(game, seat.role)]
        for seat in everyone(game)
    ]
    return Table(header, rows)


def full_role(game: MindGame, seat: Seat) -> Inline:
    """Without chance's cult and lovers, while she may still pick her own."""
    unpicked = {"cult": Extra.CULTIST, "lovers": Extra.LOVER}
    hidden = [unpicked.get(choice) for choice in game.data.to_choose]
    return Join([seat.role, *(each for each in sheet(game, seat).extras if each not in hidden)])


def morning(game: MindGame) -> Doc:
    today = [
        date for date in plots.CALENDARS[game.data.plot.scheme] if date.day == game.phase.number
    ]
    powers = say("told.morning" if living_cult(game) else "told.powerless")
    return [powers, *(_omen(game, date) for date in today)]


def host_notes(game: MindGame) -> Doc:
    notes: list[Inline] = [
        say("notes.play", power=play.power, player=game.seats[play.target].name)
        for play in game.data.plays
    ]
    notes += [
        say("notes.spells", player=seat.name, spells=listed(spells))
        for seat in everyone(game)
        if (spells := sheet(game, seat).spells)
    ]
    empowered = names([game.seats[each] for each in game.data.empowered])
    return [*_plot(game), Items([*notes, say("notes.empowered", players=empowered)])]


def reveal(game: MindGame) -> Doc:
    return [Heading(say("title.plot")), *_plot(game), *[say("title.lots")] * bool(game.data.lots)]
