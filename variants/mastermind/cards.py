"""What a player knows of themselves, and what everyone may look up."""

import zlib
from collections import Counter
from collections.abc import Iterator

import msgspec

from forumhost.engine import Command, Seat, Where, names
from forumhost.text import Block, Doc, Inline, Items, listed
from forumhost.variants.mastermind import briefing, deaths, errands, leadership, marks
from forumhost.variants.mastermind.roles import Extra, Role, Team
from forumhost.variants.mastermind.state import (
    MindCall,
    MindGame,
    has,
    holders,
    living,
    mastermind,
    pack,
    sheet,
    uses_left,
)
from forumhost.variants.mastermind.words import say

_PROMPTED = ("give", "bite", "clone")  # what a player cannot know to do without being told


def card(game: MindGame, seat: Seat) -> Iterator[Block]:
    role = Role.VILLAGER if seat.role == Role.AMNESIAC else seat.role
    yield say("card.title", role=role, rules=say(f"role.{role}"))
    yield from _allegiance(game, seat)
    yield from _belongings(game, seat)
    yield say("card.fear", limit=marks.fear_limit(game, role))
    if leads := leadership.LEADS.get(role):
        usages = [leadership.command(game, lead) for lead in leads]
        yield say("card.leadership")
        yield Items([say("menu.entry", usage=each.usage, help=each.help) for each in usages])


def _allegiance(game: MindGame, seat: Seat) -> Iterator[Inline]:
    if has(game, seat, Extra.CULTIST):
        scheme = game.data.plot.scheme
        yield say("goal.cultist", scheme=scheme, goal=briefing.goal(game, scheme))
        yield say("card.cult", players=names(holders(game, Extra.CULTIST)))
    else:
        yield say("goal.monster" if seat.role == Role.MONSTER else f"goal.{seat.team}")
    if seat.team == Team.WOLVES and seat.alive:
        yield say("card.pack", wolves=listed(f"{wolf.name} ({wolf.role})" for wolf in pack(game)))
    if deaths.is_haunting(game, seat):
        yield say(f"haunts.{sheet(game, seat).haunts}")


def _belongings(game: MindGame, seat: Seat) -> Iterator[Inline]:
    own = sheet(game, seat)
    if has(game, seat, Extra.BLESSED):
        yield say("extra.blessed")
    for lover in deaths.partners(game, seat):
        yield say("extra.lover", player=lover.name)
    if own.quarry is not None:
        yield say("extra.assassin", player=game.seats[own.quarry].name)
    if own.bullets:
        yield say("extra.gunner", bullets=own.bullets)
    if own.kit.model is not None:
        yield say("card.model", player=game.seats[own.kit.model].name)
    if seat.role == Role.DOCTOR:
        yield say("card.doses", left=uses_left(game, seat, "immunise"))


def tonight(game: MindGame, seat: Seat) -> Iterator[Inline]:
    totem = sheet(game, seat).kit.totem
    for errand in errands.errands(game, seat):
        if errand.command == "give" and totem and seat.role != Role.CRAZED_SHAMAN:
            yield say("tonight.totem", totem=briefing.totem(totem))
        elif errand.command in _PROMPTED:
            yield say(f"tonight.{errand.command}")
        elif not seat.alive:
            yield say("tonight.haunt", players=names(list(errand.among)))


def roll_call(game: MindGame) -> Doc:
    village = living(game)
    return [
        say("public.living", number=len(village), players=names(village)),
        say("public.mastermind", player=mastermind(game).name),
    ]


def stats(game: MindGame) -> Doc:
    teams = Counter(seat.team for seat in living(game))
    village, wolves, neutral = teams[Team.VILLAGE], teams[Team.WOLVES], teams[Team.NEUTRAL]
    return [
        say("stats.teams", village=village, wolves=wolves, neutral=neutral),
        *marks.table(game),
        say("stats.spent", powers=listed(game.data.spent, say("menu.none"))),
        *[say("stats.darkness")] * game.data.darkness,
    ]


def _answer_stats(call: MindCall) -> Doc:
    """The thread gets them only if they have changed since it last asked."""
    game, answer = call.game, stats(call.game)
    checksum = zlib.crc32(msgspec.json.encode([game.phase, answer]))
    may_post = call.said.post and call.seat in living(game)
    if not may_post or checksum == game.data.stats_posted:
        return answer
    game.data.stats_posted = checksum
    game.announce(*answer)
    return []


STATS = Command("stats", say("help.stats"), _answer_stats, where=Where.ANYWHERE)
