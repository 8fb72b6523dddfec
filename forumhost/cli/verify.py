"""`forumhost verify`."""

from pathlib import Path

import click

from forumhost import settings
from forumhost.cli.terminal import show
from forumhost.engine import proof
from forumhost.errors import UserError
from forumhost.play import deals


@click.command("verify")
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Deal a finished game again, and check the result against its last post.

    FILE holds the text of that post, copied from the page with "Proof of the deal" opened. Compare
    the hash that this prints with the one in the game's first post. Exits 1 if the check fails.

    \b
    Example:
      forumhost verify last-post.txt
    """
    text = settings.read_text(file)
    try:
        claim = proof.read(text)
        show(f"Deal hash: {claim.hash}", "It must be the same as in the game's first post.", "")
        dealt = deals.redeal(claim)
    except UserError as error:
        raise UserError(f"{file}: {error}") from error
    show(f"Dealt again, by the {claim.record.variant} rules:", *proof.describe(dealt), "")
    if claim.record.is_fixed:
        show("The host fixed this deal, in whole or in part, so it was not left to chance.")
    if dealt != claim.record.dealt or not claim.lists_its_record:
        show("MISMATCH: these are not the roles that the post says were dealt.")
    elif not claim.is_intact:
        show("MISMATCH: the post's seed and record do not give the hash that it states.")
    else:
        show("Confirmed: these are the roles that the post says were dealt.")
        return
    raise SystemExit(1)
