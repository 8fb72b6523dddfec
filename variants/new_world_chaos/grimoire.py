"""The Grimoire as the Storyteller reads it, and the commands that change each piece of it."""

from collections.abc import Callable, Iterator
from functools import partial

from forumhost.engine import (
    AnyGame,
    Choice,
    Command,
    Maybe,
    Param,
    Player,
    Read,
    Refusal,
    Said,
    Seat,
    crowd,
    names,
    tasks,
)
from forumhost.engine.params import Member
from forumhost.engine.square import whispers
from forumhost.posts import User
from forumhost.text import Doc, Heading, Inline, Items, Table, listed
from forumhost.variants.new_world_chaos import changes, dealing, madness, victory
from forumhost.variants.new_world_chaos.character import (
    RESIDENT_KINDS,
    Kind,
    characters,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.params import Named, one_of
from forumhost.variants.new_world_chaos.registration import playing
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Chaos, ChaosCall, page, say


def show(game: Chaos) -> Doc:
    grimoire, seats = game.data, game.seats
    header = [say(f"grimoire.{column}") for column in ("player", "character", "team", "notes")]
    rows = [[s.name, title(s.role), title(s.team), listed(_notes(game, s))] for s in seats]
    pacts = [
        say("note.deal", players=names([seats[p] for p in deal.parties]), terms=deal.terms)
        for deal in grimoire.deals
        if deal.day == game.phase.number
    ]
    owes_a_mistake = "deus ex fiasco" in grimoire.fabled and not grimoire.fiasco_admitted
    return [
        Heading(say("grimoire.heading")),
        Table(header, rows),
        say("grimoire.bluffs", bluffs=listed(map(title, grimoire.bluffs), say("grimoire.none"))),
        whispers.record(game),
        Items([*pacts, *[say("note.fiasco")] * owes_a_mistake]),
    ]


def _notes(game: Chaos, seat: Seat) -> Iterator[Inline]:
    grimoire, own, seats = game.data, page(game, seat), game.seats
    marks = {
        "dead": not seat.alive,
        "token_spent": seat.id in game.state.square.spent,
        "drunk": seat.id == grimoire.drunk,
        "defector": seat.id == grimoire.defector,
        "football": any(seat.id == each.football for each in grimoire.pages),
        "encore": seat.id == grimoire.encore,
        "chair": seat.id == grimoire.chair,
        "broken": seat.id in grimoire.today.broken,
        "breach": any(seat.id == breaker for _, breaker in grimoire.today.breaches),
        "poisoned": seat.id in grimoire.poisoned,
        "uninformed": seat.id in grimoire.uninformed,
        "veto": seat.id in grimoire.today.vetoes,
        "recruited": any(seat.id == recruit for _, recruit in grimoire.today.recruits),
        "spent": bool(own.spent),
    }
    yield from (say(f"note.{mark}") for mark, holds in marks.items() if holds)
    if own.shown:
        yield say("note.shown", character=title(own.shown))
    for name in own.borrowed:
        yield say("note.faulty" if name == own.faulty else "note.borrowed", character=title(name))
    if own.tapped:
        yield say("note.tapped", one=seats[own.tapped[0]].name, other=seats[own.tapped[1]].name)
    for minion, decoy in grimoire.decoys:
        yield from [say("note.decoy", player=seats[minion].name)] * (decoy == seat.id)
    for name in dict.fromkeys(c.character for c in grimoire.today.claims if c.seat == seat.id):
        yield say("note.claim", character=title(name))
    for _, target, statement in grimoire.statements:
        yield from [say("note.statement", statement=statement)] * (target == seat.id)


def _override(name: str, change: Callable[..., None], *params: Param) -> Command:
    def run(call: ChaosCall, *values: object) -> None:
        game = call.game
        change(game, *values)
        game.record(say("act.override", command=call.understood))
        tasks.reconsider(game)
        victory.call_for_judgement(game)

    return Command(name, say(f"help.override.{name}"), run, params)


def host_commands(game: Chaos) -> Iterator[Command]:
    anyone = Player(game.seats)
    yield Command("grimoire", say("help.grimoire"), lambda call: show(game))
    yield _override("align", _align, anyone, Choice([GOOD, EVIL]))
    yield _override("malfunction", _malfunction, anyone, Choice(["until dawn", "always", "never"]))
    for token in ("drunk", "encore", "chair"):
        yield _override(token, partial(_place, token), Holder(game.seats))
    yield _override("defector", _defect, Holder(game.seats))
    yield _override("football", _hand_football, Holder(game.seats))
    yield _override("mad", madness.note_claim, anyone, one_of(RESIDENT_KINDS))
    yield _override("whispered", _whispered, anyone, anyone, Choice(["yes", "no"]))
    yield _override("refresh", _refresh, anyone)
    if game.options.travellers:
        character = Named(tuple(map(title, characters(Kind.TRAVELLER))), "CHARACTER")
        yield _override("join", _join, Maybe(Choice([GOOD, EVIL])), character, Member())


class Holder(Player):
    """Gives a Seat, or None for "nobody"."""

    @property
    def usage(self) -> str:
        return "PLAYER|nobody"

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        if text.casefold().split()[:1] == ["nobody"]:
            return Read(None, "nobody", "")
        return super().read(game, said, text)


def reassign(game: Chaos, seat: Seat, role: str) -> None:
    """They keep their team unless another is named, and are briefed only for a new card."""
    before, old = changes.card(game, seat), page(game, seat)
    dealing.give(game, seat, role)
    changes.equip(game, seat)
    if changes.card(game, seat) != before:
        changes.choose_afresh(game, seat)
        changes.brief(game, seat)
    else:
        page(game, seat).tapped = page(game, seat).tapped or old.tapped


def _align(game: Chaos, seat: Seat, team: str) -> None:
    before, seat.team = changes.card_team(game, seat), team
    if changes.card_team(game, seat) != before:
        changes.show_new_card(game, seat)


def _malfunction(game: Chaos, seat: Seat, when: str) -> None:
    grimoire = game.data
    grimoire.today.breaches = [each for each in grimoire.today.breaches if each[1] != seat.id]
    for seats, lasting in ((grimoire.today.broken, "until dawn"), (grimoire.poisoned, "always")):
        seats[:] = [other for other in seats if other != seat.id] + [seat.id] * (when == lasting)


def _place(token: str, game: Chaos, seat: Seat | None) -> None:
    setattr(game.data, token, seat.id if seat else None)


def _defect(game: Chaos, seat: Seat | None) -> None:
    if game.data.defector is not None:
        game.seats[game.data.defector].team = GOOD
    if seat:
        seat.team = EVIL
    _place("defector", game, seat)


def _hand_football(game: Chaos, seat: Seat | None) -> None:
    for thrower in playing(game, "mad-man"):
        page(game, thrower).football = seat.id if seat else None


def _whispered(game: Chaos, one: Seat, other: Seat, answer: str) -> None:
    if one is other:
        raise Refusal(say("refuse.same_party"))
    today, pair = game.state.square.today, (min(one.id, other.id), max(one.id, other.id))
    today.whispers = [each for each in today.whispers if each != pair] + [pair] * (answer == "yes")


def _refresh(game: Chaos, seat: Seat) -> None:
    page(game, seat).spent = []
    game.data.today.used = [entry for entry in game.data.today.used if entry[0] != seat.id]


def _join(game: Chaos, team: str | None, name: str, user: User) -> None:
    if user.name.casefold() not in map(str.casefold, game.options.travellers):
        raise Refusal(say("refuse.not_listed", player=user.name))
    if any(u.id == user.id for s in game.seats for u in (*s.users, *s.former)):
        raise Refusal(say("refuse.rejoin", player=user.name))
    crowd.check_unspoiled(game, user)
    if len(residents(game)) < dealing.RESIDENTS_FOR_TRAVELLERS:
        raise Refusal(say("refuse.too_few"))
    if any(seat.alive and seat.role == name for seat in game.seats):
        raise Refusal(say("refuse.taken", character=title(name)))
    crowd.strike_off(game, user)
    seat = game.add_seat(user.name, [user])
    dealing.give(game, seat, f"{team or ''} {name}".strip())
    game.announce(introduce(seat))
    game.tell(seat, *changes.card(game, seat))
    changes.brief(game, seat)
    game.state.counts.revision += 1


def introduce(traveller: Seat) -> Inline:
    name = traveller.role
    ability = say(f"ability.{name}")
    return say("start.traveller", player=traveller.name, character=title(name), ability=ability)
