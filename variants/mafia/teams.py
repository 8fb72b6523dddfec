"""Who is with whom, who knows it, and who has won."""

from collections.abc import Sequence

from forumhost.engine import Outcome, Seat
from forumhost.engine.night import SharedKill
from forumhost.text import Inline
from forumhost.variants.mafia.definitions import CONSPIRACIES, LONERS, THREATS, Passive, Side
from forumhost.variants.mafia.state import MafiaGame, sheet
from forumhost.variants.mafia.words import say


def are_allies(game: MafiaGame, one: Seat, other: Seat) -> bool:
    return one is other or (one.team == other.team and sheet(game, one).side not in LONERS)


def known_allies(game: MafiaGame, seat: Seat) -> list[Seat]:
    """The seat and the dead included. A traitor knows the team, which does not know the traitor."""
    if sheet(game, seat).side not in CONSPIRACIES:
        return [seat]
    team = [other for other in game.seats if other.team == seat.team]
    return team if sheet(game, seat).has(Passive.TRAITOR) else _inner_circle(game, team)


def _inner_circle(game: MafiaGame, team: list[Seat]) -> list[Seat]:
    return [seat for seat in team if not sheet(game, seat).has(Passive.TRAITOR)]


def partners(game: MafiaGame, seat: Seat, tie: Passive) -> list[Seat]:
    """The seat's fellow masons, neighbours or lovers."""
    own = sheet(game, seat)
    if not own.has(tie):
        return []
    others = (other for other in game.seats if other is not seat)
    return [s for s in others if sheet(game, s).has(tie) and sheet(game, s).group == own.group]


def shared_kill(game: MafiaGame, team: str) -> SharedKill:
    """It passes to the traitors once the rest of their team is dead."""
    living = [seat for seat in game.living if seat.team == team]
    inner = _inner_circle(game, living)
    return SharedKill(game, inner or living, chat=team if inner else "")


def describe_kill(game: MafiaGame, is_alone: bool = False) -> Inline:
    default = say("card.kill_drawn" if game.options.compulsory_kill else "card.no_kill")
    return say("card.own_kill" if is_alone else "card.team_kill", default=default)


def mafias(game: MafiaGame) -> list[str]:
    sheets = game.data.sheets
    return sorted({seat.team for seat in game.living if sheets[seat.id].side is Side.MAFIA})


def open_chats(game: MafiaGame, former_team: str = "") -> None:
    """Bring the chats into line with the roles. None is opened for one player alone."""
    chats: dict[str, list[Seat]] = {
        chat.id: []
        for chat in game.state.chats
        if chat.id == former_team or chat.id.endswith(("masons", "neighbours"))
    }
    for seat in game.seats:
        own = sheet(game, seat)
        if own.side in CONSPIRACIES and not own.has(Passive.TRAITOR):
            chats.setdefault(seat.team, []).append(seat)
        for tie in (Passive.MASON, Passive.NEIGHBOUR):
            if own.has(tie):
                chats.setdefault(f"{own.group} {tie}s".strip(), []).append(seat)
    for chat_id, members in chats.items():
        if len(members) > 1 or game.chat(chat_id):
            game.open_chat(chat_id, f"{chat_id.capitalize()} chat", members)


def winning_team(living: Sequence[tuple[str, Side]]) -> str | None:
    """From each living player's team and side."""
    threats = [(team, side) for team, side in living if side in THREATS]
    if not threats:
        return Side.TOWN.value if living else None
    if killers := [team for team, side in threats if side is Side.KILLER]:
        return killers[0] if len(killers) == 1 and len(living) <= 2 else None
    has_no_rival = len(set(threats)) == 1
    return threats[0][0] if has_no_rival and 2 * len(threats) >= len(living) else None


def outcome(game: MafiaGame) -> Outcome | None:
    living = game.living
    if not living:
        return with_bystanders(game, [], say("won.nobody"))
    sheets = game.data.sheets
    team = winning_team([(seat.team, sheets[seat.id].side) for seat in living])
    if team is None:
        return None
    members = [seat for seat in game.seats if seat.team == team]
    side = sheet(game, members[0]).side if members else Side.TOWN
    winners = [seat for seat in members if seat.alive or side is not Side.KILLER]
    return with_bystanders(game, winners, say(f"won.{side}", team=team))


def with_bystanders(game: MafiaGame, winners: list[Seat], why: Inline) -> Outcome:
    """An eliminated jester and a living survivor win however the game ends."""
    winners = winners + [seat for seat in game.seats if _wins_anyway(game, seat)]
    teams = list(dict.fromkeys(seat.team for seat in winners))
    return Outcome(teams, sorted(seat.id for seat in winners), why)


def _wins_anyway(game: MafiaGame, seat: Seat) -> bool:
    own = sheet(game, seat)
    return own.side is Side.SURVIVOR if seat.alive else own.side is Side.JESTER and own.eliminated
