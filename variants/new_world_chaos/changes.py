"""What abilities do to players: a death, or a new character. And the card that each one holds."""

from forumhost.engine import Seat
from forumhost.text import Block, Doc, Items
from forumhost.variants.new_world_chaos.character import (
    EVIL_KINDS,
    SCRIPT,
    Act,
    abilities,
    acts_of,
    card_of,
    title,
)
from forumhost.variants.new_world_chaos.registration import is_immune
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Chaos, Page, is_listed, page, say


def card_character(game: Chaos, seat: Seat) -> str:
    return page(game, seat).shown or seat.role


def card_team(game: Chaos, seat: Seat) -> str:
    if SCRIPT[card_character(game, seat)].kind in EVIL_KINDS and page(game, seat).shown:
        return EVIL
    return GOOD if seat.id == game.data.defector else seat.team


def card(game: Chaos, seat: Seat) -> Doc:
    """What the seat believes of itself."""
    shown, team = SCRIPT[card_character(game, seat)], card_team(game, seat)
    name = card_of(shown.name)
    blocks: list[Block] = [
        say("card.you_are", character=title(name), kind=title(shown.kind), team=title(team)),
        say(f"ability.{name}"),
    ]
    if lent := sorted(map(card_of, page(game, seat).borrowed)):
        entries = [say("card.lent", character=title(n), ability=say(f"ability.{n}")) for n in lent]
        blocks += [say("card.borrowed"), Items(entries)]
    # By verb, so that their order does not show which ability is the true one.
    usable = [act.character for act in acts_of(game, seat)]
    verbs = {each.usage or each.verb or each.day_verb for each in usable}
    if usages := [say(f"usage.{verb}") for verb in sorted(verbs) if verb]:
        blocks += [say("card.commands"), Items(usages)]
    return [*blocks, say(f"card.{team}")]


def equip(game: Chaos, seat: Seat) -> None:
    """The character's own equipment may include further abilities, which are equipped in turn."""
    SCRIPT[seat.role].equip(Act(game, seat, SCRIPT[seat.role]))
    for act in acts_of(game, seat):
        if act.character.name != seat.role:
            act.character.equip(act)


def brief(game: Chaos, seat: Seat) -> None:
    for act in acts_of(game, seat):
        act.character.brief(act)


def show_new_card(game: Chaos, seat: Seat) -> None:
    game.tell(seat, say("card.changed"), *card(game, seat))


def choose_afresh(game: Chaos, seat: Seat) -> None:
    """What they chose tonight, they chose as someone else, so dawn waits for them again."""
    game.drop_orders(seat)
    game.state.passed = [other for other in game.state.passed if other != seat.id]


def become(game: Chaos, seat: Seat, name: str) -> None:
    """Their alignment stays."""
    lose_abilities(game, seat, "change")
    seat.role, game.data.pages[seat.id] = name, Page()
    choose_afresh(game, seat)
    equip(game, seat)
    show_new_card(game, seat)
    brief(game, seat)


def lose_abilities(game: Chaos, seat: Seat, cause: str) -> None:
    for name in abilities(game, seat):
        SCRIPT[name].on_loss(Act(game, seat, SCRIPT[name]), cause)


def slay(act: Act, victim: Seat) -> bool:
    """A death at night. The town is shown them all together at dawn, in seat order."""
    game = act.game
    if not victim.alive or is_immune(game, victim):
        act.record(say("act.immune" if victim.alive else "act.dead", player=victim.name))
        return False
    act.record(say("act.killed", player=victim.name))
    victim.alive, game.state.quiet_phases = False, -1
    lose_abilities(game, victim, "night")
    call_the_angel(game, victim, act.seat.id)
    return True


def call_the_angel(game: Chaos, victim: Seat, culprit: int | None) -> None:
    if "angel" in game.data.fabled and is_listed(victim, game.options.new_players):
        game.defer("angel", victim.id, *([] if culprit is None else [culprit]))
