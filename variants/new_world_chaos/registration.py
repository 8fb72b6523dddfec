"""How players appear to abilities. Every ability that looks at a player looks through here."""

from collections.abc import Iterable, Sequence

from forumhost.engine import Seat
from forumhost.engine.square import circle
from forumhost.text import Inline
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.character import (
    RESIDENT_KINDS,
    SCRIPT,
    Act,
    Kind,
    card_of,
    characters,
    has_working,
    kind_of,
    title,
)
from forumhost.variants.new_world_chaos.state import Chaos, page, say


def is_immune(game: Chaos, seat: Seat) -> bool:
    return has_working(game, seat, "ambassador")


def exposed(game: Chaos, seats: Iterable[Seat]) -> list[Seat]:
    return [seat for seat in seats if not is_immune(game, seat)]


def registers_as(game: Chaos, seat: Seat) -> list[str]:
    """Each character that the seat can be taken for, the likeliest first."""
    grimoire = game.data
    names = [seat.role]
    if seat.id == grimoire.defector and any(
        has_working(game, s, "sympathizer") for s in game.seats
    ):
        names = ["defector"]
    elif has_working(game, seat, "symbologist"):
        names += [name for name in page(game, seat).borrowed if has_working(game, seat, name)]
    return names + ["drunk"] * (seat.id == grimoire.drunk)


def kinds_of(game: Chaos, seat: Seat) -> list[Kind]:
    kinds = [SCRIPT[name].kind for name in registers_as(game, seat)]
    return list(dict.fromkeys(kinds + [Kind.MINION] * has_working(game, seat, "comintern")))


def of_kind(game: Chaos, kind: Kind) -> list[Seat]:
    return [seat for seat in game.seats if kind in kinds_of(game, seat)]


def playing(game: Chaos, name: str) -> list[Seat]:
    """Those, living or dead, who register as this character."""
    return [
        seat
        for seat in circle.seated(game)
        if any(name in (each, SCRIPT[each].family) for each in registers_as(game, seat))
    ]


def character_seen(act: Act, seat: Seat, *, falsely: bool = False) -> str:
    """The title that an ability learns for this player."""
    game, true = act.game, registers_as(act.game, seat)
    if not act.works or is_immune(game, seat):
        key, options = "ask.character_arbitrary", list(dict.fromkeys([*everything(), *true]))
    elif falsely:
        key, options = "ask.character_false", [name for name in everything() if name not in true]
    else:
        key, options = "ask.character_registered", true
    # A lie is best made of what is not in play, since nobody can contradict it.
    likely = options if options is true else unplayed(game, options) or options
    if kind_of(seat) is Kind.TRAVELLER and not falsely:
        likely = [seat.role]  # it is public, so any other answer would give a malfunction away
    return name_character(
        act, say(key, player=seat.name, truth=described(seat)), options, act.rng.choice(likely)
    )


def name_character(act: Act, question: Inline, options: Sequence[str], suggestion: str) -> str:
    titles = [title(name) for name in options]
    return storyteller.ask(act.game, act.headed(question), titles, title(suggestion))


def everything() -> list[str]:
    return [*characters(*RESIDENT_KINDS), "defector", "drunk"]


def unplayed(game: Chaos, names: Iterable[str]) -> list[str]:
    """Those of them that this game could have dealt, and did not."""
    taken = {card_of(seat.role) for seat in game.seats if seat.role}
    is_auto = game.options.storyteller == "auto"
    return [
        name
        for name in names
        if card_of(name) not in taken
        and SCRIPT[name].is_dealt
        and not (is_auto and SCRIPT[name].needs_a_human)
    ]


def described(seat: Seat) -> Inline:
    """The truth, for the Storyteller."""
    key = "seat.living" if seat.alive else "seat.dead"
    return say(key, team=title(seat.team), character=title(seat.role))


def demons(game: Chaos) -> list[Seat]:
    return [seat for seat in game.seats if kind_of(seat) is Kind.DEMON]


def comintern_in_play(game: Chaos) -> bool:
    return any(seat.role == "comintern" for seat in game.seats)
