"""Role cards, the rules for the first post, and the hidden state for hosts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from forumhost.engine import Seat, names
from forumhost.text import Block, Code, Doc, Inline, Items, Join, Spoiler, Table, listed
from forumhost.variants.super_c9 import casting, pack, powers
from forumhost.variants.super_c9.generator import DIE, TABLES, Special
from forumhost.variants.super_c9.roles import IMPARTIAL, ROLES, WOLVES, Extra, Quirk, Role
from forumhost.variants.super_c9.state import C9Game, Power, has, impartials, sheet
from forumhost.variants.super_c9.words import say


def card(game: C9Game, seat: Seat) -> Doc:
    role, own = ROLES[seat.role], sheet(game, seat)
    extras = Counter(own.extras)
    extras[Extra.JUGGERNAUT] = 0  # it is listed among the powers
    extras[Extra.MARK] = int(seat.team == WOLVES and pack.has_mark(game))
    lines = [
        *_nature(role),
        *(power_line(power) for power in own.powers if not (power.is_gift and power.is_spent)),
        *(_extra_line(extra, count) for extra, count in extras.items() if count),
        *_standing(game, seat),
    ]
    return [
        say("card.title", role=seat.role.title(), colour=role.colour),
        say(f"goal.{seat.team}"),
        Items(lines or [say("card.plain")]),
        say("card.house" if role.house else "card.credit"),
    ]


def _extra_line(extra: Extra, count: int) -> Inline:
    line = say(f"extra.{extra}")
    return say("card.several", extra=line, count=count) if count > 1 else line


def _nature(role: Role) -> Iterator[Inline]:
    if role.team in (WOLVES, IMPARTIAL):
        yield say(f"nature.{role.team}")
    for trait in role.traits:
        yield say(f"nature.{trait}")
    if Quirk.BACKUP in role.traits and role.shots:
        yield say("card.one_use")
    if len(role.powers) > 1:
        yield say("card.one_a_night")


def _standing(game: C9Game, seat: Seat) -> Iterator[Inline]:
    own = sheet(game, seat)
    others = [other for other in casting.circle(game, seat) if other is not seat]
    if seat.team == WOLVES and others:
        yield say("card.pack", wolves=listed(f"{wolf.name} ({wolf.role})" for wolf in others))
    if has(seat, Quirk.MASON):
        yield say("card.masons", masons=names(others))
    if own.grudge is not None:
        yield say("card.grudge", player=game.seats[own.grudge].name)
    if own.revealed:
        yield say("card.revealed")
    if own.copied:
        yield say("card.copied", players=names([game.seats[each] for each in own.copied]))


def power_line(power: Power) -> Inline:
    needs_text = not powers.KINDS[power.name].abilities[0].visits
    usage = Code(f"/{powers.command_name(power)} PLAYER" + " TEXT" * needs_text)
    if power.shots is None:
        return say("card.power", usage=usage, help=powers.describe(power))
    left = max(power.shots - power.used, 0)
    return say("card.limited", usage=usage, help=powers.describe(power), left=left)


def title(game: C9Game, seat: Seat) -> str:
    return f"{seat.role} {sheet(game, seat).group.upper()}".strip()


# In public


def introduction(game: C9Game) -> Iterator[Block]:
    yield say("introduction.game")
    yield say("introduction.rules")
    if game.data.letters:
        yield from _possibilities()
    if any(Extra.TOTEM in own.extras for own in game.data.sheets.values()):
        yield say("introduction.totems")
    for seat in impartials(game):
        yield say("introduction.impartial", player=seat.name)


@cache
def _possibilities() -> Doc:
    odds = listed(f"{letter} {faces / len(DIE):.1%}" for letter, faces in TABLES.faces.items())
    killer = listed(f"{letter} {power}" for letter, power in TABLES.killer_powers.items())
    tables: Doc = [
        say("tables.how", letters=TABLES.letters, odds=odds, powers=killer),
        Table([say("tables.letters"), say("tables.roles")], list(_rows())),
    ]
    roles = [
        say("tables.role", role=name.title(), colour=role.colour, rules=_rules_of(role))
        for name, role in ROLES.items()
    ]
    extras = [say(f"extra.{extra}") for extra in Extra]
    return [
        Spoiler(say("tables.title"), tables),
        Spoiler(say("tables.cards"), [Items([*roles, *extras])]),
    ]


def _rows() -> Iterator[list[Inline]]:
    for count, row in TABLES.threats.items():
        chance = f"{1 - row.threshold / len(DIE):.1%}"
        roles = say("tables.threats", wolves=listed(row.wolves), chance=chance, powers=row.powers)
        yield [f"C×{count}", roles]
    for letter, rows in TABLES.rows.items():
        for count, options in rows.items():
            yield [f"{letter}×{count}", Join([listed(roles) for roles in options], " / ")]
    for bonus in TABLES.bonuses:
        key = "tables.always" if bonus.always else "tables.on_heads"
        yield [_counts(bonus), say(key, roles=listed(bonus.roles))]
    for each in TABLES.handouts:
        items = say("tables.items", item=each.item.value, number=each.number, town=each.to_town)
        yield [_counts(each), items]


def _counts(special: Special) -> Inline:
    return listed(f"{letter}×{count}" for letter, count in special.when.items())


def _rules_of(role: Role) -> Inline:
    rules = [*_nature(role._replace(team="") if role.team == WOLVES else role)]
    rules += [power_line(Power(name, role.shots)) for name in role.powers]
    rules += [say(f"extra.{extra}") for extra in role.extras]
    return Join([*(rules or [say("tables.plain")]), *[say("tables.house")] * role.house], " ")


# For hosts, and for everyone once the game is over


def letters(game: C9Game) -> Doc:
    return [say("notes.letters", letters=game.data.letters)] if game.data.letters else []


def host_notes(game: C9Game) -> Doc:
    notes = [
        say("notes.seat", player=seat.name, facts=facts)
        for seat in game.seats
        if (facts := listed(_facts(game, seat)))
    ]
    return [*letters(game), Items(notes)]


def _facts(game: C9Game, seat: Seat) -> Iterable[Inline]:
    own = sheet(game, seat)
    for power in own.powers:
        name = powers.command_name(power)
        yield say("notes.spent", power=name) if power.is_spent else name
    yield from (extra.value for extra in own.extras if extra is not Extra.JUGGERNAUT)
    if own.grudge is not None:
        yield say("notes.grudge", player=game.seats[own.grudge].name)
    if game.data.marked == seat.id:
        yield say("notes.marked")
    if own.interrupted:
        yield say("notes.interrupted", results=Join(own.interrupted, " "))
