"""What people read: the opening post, the village, role cards, notes and the hosts' view."""

from collections import Counter
from collections.abc import Callable

from forumhost.engine import Seat
from forumhost.text import Block, Bold, Code, Doc, Heading, Inline, Items, Table, listed
from forumhost.variants.council.roles import POWERS, ROLES, at_home
from forumhost.variants.council.roles.base import Power, Role
from forumhost.variants.council.roles.killers import Wolf
from forumhost.variants.council.state import BETRAYER, SHADES, STREETS, Character, CouncilGame
from forumhost.variants.council.visits import open_to
from forumhost.variants.council.words import say

FEWEST_FOR_A_BETRAYER = 3


def introduction(game: CouncilGame) -> Doc:
    village, suspicion = game.data, _suspicion(game)
    counts = Counter(character.role for character in village.characters)
    rows = [
        [Bold(name), counts[name], role.alignment, role.type, _ability(role, bool(suspicion))]
        for name, role in ROLES.items()
        if counts[name]
    ]
    dawn = say("rules.early_dawn" if game.options.early_dawn else "rules.timed_dawn")
    rules: list[Inline] = [say("rules.night", dawn=dawn), say("rules.day"), say("rules.end")]
    if len(game.seats) > 1:
        rules.append(say("rules.company"))
    return [
        say("premise", residents=len(village.characters), **_stakes(game)),
        Heading(say("heading.rules")),
        Items([*rules, suspicion] if suspicion else rules),
        Heading(say("heading.village")),
        village_table(game),
        Heading(say("heading.roles")),
        say("rules.roles"),
        Table(_header("role", "number", "alignment", "type", "ability"), rows),
        say("credit"),
    ]


def _stakes(game: CouncilGame) -> dict[str, Inline]:
    wolves, days = len(game.data.holders(Wolf.name)), game.data.days
    return {
        "wolves": say("one_wolf") if wolves == 1 else say("wolves", count=wolves),
        "days": say("one_day") if days == 1 else say("days", count=days),
    }


def _suspicion(game: CouncilGame) -> Inline:
    """Rests on the settings alone, and never on whether there is a betrayer."""
    options, players = game.options, len(game.seats)
    if options.cast and players > 1:
        odds = say("odds.cast")
    elif players >= FEWEST_FOR_A_BETRAYER and options.betrayer_chance:
        odds = say("odds.drawn", percent=f"{options.betrayer_chance * 100:g}")
    else:
        return ""
    return say("rules.betrayer", odds=odds)


def _ability(role: Role, betrayer_possible: bool) -> Inline:
    text = say(f"ability.{role.name}")
    if not isinstance(role, Power):
        return text
    if role.alignment != "wolf":
        shunned = role.shuns_betrayer and betrayer_possible
        return say("use.loyal" if shunned else "use.open", text=text, example=_example(role))
    if betrayer_possible:
        return say("use.betrayer", text=text)
    return say("use.quarry" if isinstance(role, Wolf) else "use.idle")


def _example(power: Power) -> Code:
    return Code(f"/visit {power.name} {power.topic.example}".strip())


def _header(*columns: str) -> list[Inline]:
    return [say(f"column.{column}") for column in columns]


def _as_seen(character: Character) -> Inline:
    if character.alive:
        return Bold(character.name)
    return say("resident.dead", name=character.name, role=character.role, phase=character.died)


def _in_truth(character: Character) -> Inline:
    if not character.alive:
        return _as_seen(character)
    statuses = {"marked": character.marked, "blessed": character.blessed}
    facts: list[Inline] = [character.role]
    facts += [say(f"resident.{status}") for status, holds in statuses.items() if holds]
    return say("unmasked", name=Bold(character.name), role=listed(facts))


def village_table(game: CouncilGame, resident: Callable[[Character], Inline] = _as_seen) -> Table:
    rows = [
        [
            say("houses.street", street=STREETS[each.street - 1]),
            each.house,
            say("paint", colour=each.colour, shade=SHADES[each.colour]),
            each.chimneys,
            resident(each),
        ]
        for each in game.data.characters
    ]
    return Table(_header("street", "house", "colour", "chimneys", "resident"), rows)


def unmasked_village(game: CouncilGame) -> Doc:
    return [Heading(say("heading.truth")), village_table(game, _in_truth)]


def dusk(game: CouncilGame) -> Doc:
    roles = [power.name for power in at_home(game) if power.alignment != "wolf"]
    return [say("night.begins", roles=listed(roles)) if roles else say("night.deserted")]


def morning(game: CouncilGame) -> Doc:
    day, days = game.phase.number, game.data.days
    key = "day.begins" if day < days else "day.last"
    return [say(key, day=day, last=days, wolves=_stakes(game)["wolves"]), village_table(game)]


def role_card(game: CouncilGame, seat: Seat) -> Doc:
    doors = [
        say("card.door", example=_example(power), text=say(f"ability.{power.name}"))
        for power in open_to(game, seat)
    ]
    return [
        say(f"card.{seat.role}", last=game.data.days),
        *_secrets(game, seat),
        say("card.visits"),
        Items(doors),
        say("card.more"),
    ]


def _secrets(game: CouncilGame, seat: Seat) -> list[Block]:
    if seat.role != BETRAYER:
        return []
    wolves = (Bold(each.name) for each in game.data.characters if each.role == Wolf.name)
    return [say("card.wolves", names=listed(wolves))]


def notes(game: CouncilGame, seat: Seat) -> Doc:
    rows = [
        [note.night, note.role, note.answer] for note in game.data.notes if note.seat == seat.id
    ]
    table = Table(_header("night", "visited", "answer"), rows)
    return [*_secrets(game, seat), table if rows else say("notes.empty")]


def for_hosts(game: CouncilGame) -> Doc:
    village = game.data
    coming = game.phase.number + (game.phase.kind == "day")
    spent = [c.role for c in village.living if c.last_granted and POWERS[c.role].once_a_game]
    silent = [role for role, night in village.silenced.items() if night == coming]
    nobody = say("nobody")
    return [
        *unmasked_village(game),
        say("hosts", spent=listed(spent, nobody), night=coming, silent=listed(silent, nobody)),
    ]
