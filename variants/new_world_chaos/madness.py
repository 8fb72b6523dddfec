"""Madness. The Storyteller judges it, and a public /claim is the evidence."""

from collections.abc import Iterable

from forumhost.engine import Command, Seat, Where, names
from forumhost.text import Inline
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.character import RESIDENT_KINDS, Act, one_of
from forumhost.variants.new_world_chaos.state import Chaos, ChaosCall, say


def claim_command() -> Command:
    def run(call: ChaosCall, name: str) -> None:
        note_claim(call.game, call.seat, name)

    params = [one_of(RESIDENT_KINDS)]
    return Command("claim", say("help.claim"), run, params, Where.THREAD, phrases=["I claim"])


def note_claim(game: Chaos, seat: Seat, name: str) -> None:
    game.data.today.claims = sorted({*game.data.today.claims, (seat.id, name)})


def claimants(act: Act, among: Iterable[Seat]) -> list[Seat]:
    """Those who claimed this ability's character today."""
    return [seat for seat in among if (seat.id, act.character.name) in act.game.data.today.claims]


def evidence(claimed: list[Seat]) -> Inline:
    return say("ask.claimed", players=names(claimed))


def was_anyone_mad(act: Act, among: Iterable[Seat], question: str) -> bool:
    claimed = claimants(act, among)
    asked = act.headed(say(question, evidence=evidence(claimed)))
    return storyteller.confirm(act.game, asked, bool(claimed))
