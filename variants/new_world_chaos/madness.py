"""Madness. The Storyteller judges it, and a public /claim is the evidence."""

from forumhost.engine import Command, Phase, Seat, Where, names
from forumhost.text import Inline
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.character import RESIDENT_KINDS, Act
from forumhost.variants.new_world_chaos.params import one_of
from forumhost.variants.new_world_chaos.state import Chaos, ChaosCall, Claim, say


def claim_command() -> Command:
    def run(call: ChaosCall, name: str) -> None:
        note_claim(call.game, call.seat, name)

    params = [one_of(RESIDENT_KINDS)]
    return Command("claim", say("help.claim"), run, params, Where.THREAD, phrases=["I claim"])


def note_claim(game: Chaos, seat: Seat, name: str) -> None:
    """One who was executed at dusk, or killed since, spoke as a living player."""
    was_alive = seat.shown_alive or (game.phase.kind == "night" and _died_at_dusk(game, seat))
    game.data.today.claims = sorted({*game.data.today.claims, Claim(seat.id, name, was_alive)})


def _died_at_dusk(game: Chaos, seat: Seat) -> bool:
    return seat.fate == str(Phase("day", game.phase.number - 1))


def claimants(act: Act, *, living_only: bool = False) -> list[Seat]:
    """Those who claimed this ability's character today."""
    claims = (each for each in act.game.data.today.claims if each.character == act.character.name)
    seats = dict.fromkeys(each.seat for each in claims if each.while_alive or not living_only)
    return [act.game.seats[seat] for seat in seats]


def evidence(claimed: list[Seat]) -> Inline:
    return say("ask.claimed", players=names(claimed))


def was_anyone_mad(act: Act, claimed: list[Seat], question: str) -> bool:
    asked = act.headed(say(question, evidence=evidence(claimed)))
    return storyteller.confirm(act.game, asked, bool(claimed))
