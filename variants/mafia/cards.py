"""Role cards and the hosts' notes, written from the same sheets that the rules read."""

from collections import Counter
from collections.abc import Iterator

from forumhost.engine import Seat, names
from forumhost.text import Block, Doc, Inline, Items, Join, listed
from forumhost.variants.mafia import teams
from forumhost.variants.mafia.abilities import KINDS
from forumhost.variants.mafia.casting import Role
from forumhost.variants.mafia.definitions import CONSPIRACIES, Passive, Side
from forumhost.variants.mafia.orders import ability_command, describe
from forumhost.variants.mafia.state import Held, MafiaGame, sheet
from forumhost.variants.mafia.words import say


def title(team: str, role: str) -> str:
    """Without saying the team twice, as "cult cult leader" would."""
    return role if team in role.split() or role == f"{team}ist" else f"{team} {role}"


def card(game: MafiaGame, seat: Seat) -> Doc:
    own = sheet(game, seat)
    lines = [
        *_team_lines(game, seat),
        *(ability(game, seat, held) for held in own.abilities),
        *(_passive(game, seat, held) for held in own.passives),
        *([say("card.keepsakes", items=listed(own.keepsakes))] if own.keepsakes else ()),
    ]
    return [
        say("card.heading", role=title(seat.team, seat.role)),
        own.flavour,
        Items(lines) if lines else say("card.plain"),
        say(f"goal.{own.side}"),
    ]


def _team_lines(game: MafiaGame, seat: Seat) -> Iterator[Inline]:
    side = sheet(game, seat).side
    if side in CONSPIRACIES and (allies := teams.known_allies(game, seat)) != [seat]:
        entries = (say("card.ally", player=s.name, role=s.role) for s in allies if s is not seat)
        yield say("card.allies", allies=listed(entries))
    if side is Side.MAFIA and seat in teams.shared_kill(game, seat.team).members:
        yield teams.describe_kill(game, is_alone=teams.known_allies(game, seat) == [seat])


def ability(game: MafiaGame, seat: Seat, held: Held) -> Inline:
    feature = held.feature
    period = "day" if KINDS[feature.use].by_day else "night"
    usage = ability_command(game, seat, held).usage
    flags = {
        "twice_running": not feature.twice_running,
        "repeat_target": not feature.repeat_target,
        "self_target": feature.self_target,
        "compulsive": feature.compulsive,
        "weak": feature.weak,
        "loyal": feature.loyal,
    }
    sentences = [
        say(f"card.by_{period}", usage=usage, does=describe(held)),
        *_timing(held, period),
        *(say(f"limit.{flag}", period=period) for flag, is_set in flags.items() if is_set),
    ]
    if feature.grants == Passive.BULLETPROOF:
        sentences.insert(1, say("card.grants_armour"))
    elif feature.grants:
        sentences.insert(1, say("card.grants", does=say(f"ability.{feature.grants}")))
    if feature.shots:
        sentences.append(say("limit.shots", left=feature.shots - held.used, shots=feature.shots))
    return Join(sentences, " ")


def _timing(held: Held, period: str) -> Iterator[Inline]:
    if held.feature.nights != "all":
        yield say("limit.parity", parity=held.feature.nights, period=period)
    if held.feature.from_night:
        yield say("limit.from", period=period, number=held.feature.from_night)


def _passive(game: MafiaGame, seat: Seat, held: Held) -> Inline:
    """Never says how much is left, which would tell a bulletproof player of an attack."""
    passive, shots = Passive(held.feature.use), held.feature.shots
    if passive is Passive.BACKUP:
        waits = any(ability.dormant for ability in sheet(game, seat).abilities)
        return say("passive.backup.own" if waits else "passive.backup.any")
    is_a_tie = passive in (Passive.LOVER, Passive.MASON, Passive.NEIGHBOUR)
    partners = names(teams.partners(game, seat, passive)) if is_a_tie else ""
    sentences = [say(f"passive.{passive}", partners=partners), *_timing(held, "night")]
    return Join([*sentences, *([say(f"wears.{passive}", shots=shots)] if shots else ())], " ")


def open_setup(name: str, decks: list[list[Role]]) -> Doc:
    """What every deck has, and then what tells them apart."""
    counts = [Counter(title(role.team, role.name) for role in deck) for deck in decks]
    shared = Counter({role: min(count[role] for count in counts) for role in counts[0]})
    key = "setup.named" if name else "setup.open"
    blocks: list[Block] = [say(key, name=name, roles=_counted(+shared))]
    if len(decks) > 1:
        blocks += [say("setup.one_of"), Items([_counted(count - shared) for count in counts])]
    return blocks


def _counted(roles: Counter[str]) -> Inline:
    """Sorted, since a cast is written in seat order."""
    entries = (say("setup.count", count=roles[role], role=role) for role in sorted(roles))
    return listed(entries, say("setup.nothing"))


def host_notes(game: MafiaGame) -> Doc:
    data, seats = game.data, game.seats
    notes = [
        *(say("notes.poisoned", player=seats[seat].name) for seat in data.poisoned),
        *(
            say("notes.theft", thief=seats[theft.thief].name, victim=seats[theft.victim].name)
            for theft in data.thefts
        ),
    ]
    for seat in game.living:
        for held in (*sheet(game, seat).abilities, *sheet(game, seat).passives):
            if shots := held.feature.shots:
                left = shots - held.used
                notes.append(say("notes.left", player=seat.name, use=held.feature.use, left=left))
    for team in teams.mafias(game):
        if plan := teams.shared_kill(game, team).plan():
            notes.append(
                say("notes.kill", team=team, carrier=plan.carrier.name, target=plan.target.name)
            )
    return [Items(notes)]
