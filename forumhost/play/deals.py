"""Deals with no game to follow: to see what a setup gives, or to check a finished game."""

from collections.abc import Sequence
from typing import Any

import msgspec

from forumhost import plugins, settings
from forumhost.engine import Options, Seat, Variant, dealing, steps
from forumhost.engine.proof import Claim
from forumhost.errors import UserError
from forumhost.play.table import HOST
from forumhost.posts import User


def deal(
    variant: Variant[Any, Any], options: Options, players: Sequence[Sequence[str]], seed: str
) -> dict[str, Any]:
    """`Variant.describe_deal` as plain JSON data. Each of `players` is one seat's names."""
    seats = [
        Seat(index, name, [User(HOST.id + 1 + index, name)], nicknames=others)
        for index, (name, *others) in enumerate(players)
    ]
    game = steps.new_game(variant, options, title="", seed=seed, hosts=[HOST], seats=seats)
    dealing.deal(game)
    dealt: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(variant.describe_deal(game)))
    return dealt


def redeal(claim: Claim) -> dict[str, Any]:
    """Raises UserError if this release cannot make that deal."""
    record, cannot = claim.record, "this release cannot re-deal it"
    if record.variant not in plugins.variant_names():
        raise UserError(f"{cannot}: the variant {record.variant!r} is not installed")
    variant = plugins.variant(record.variant)
    if record.rules_version != variant.rules_version:
        raise UserError(
            f"{cannot}: the game used version {record.rules_version} of the {variant.name} "
            f"rules, and this release has version {variant.rules_version}"
        )
    options = settings.load(variant.options, record.options, cannot)
    return deal(variant, options, record.players, claim.seed)
