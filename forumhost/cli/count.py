"""`forumhost count`."""

import csv
import json
import sys
import time

import click

from forumhost.cli.terminal import show
from forumhost.counting import report, sources
from forumhost.counting.thread import Count, Setup
from forumhost.errors import UserError, unknown
from forumhost.markup import Markup


def _names(_context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    rows = csv.reader("\n".join(values).splitlines(), skipinitialspace=True)
    names = [name for row in rows for cell in row if (name := cell.strip().removeprefix("@"))]
    if values and not names and option.name == "players":
        raise UserError("--players names nobody")
    return names


def _pairs(
    _context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> list[tuple[str, str]]:
    pairs = []
    for value in values:
        left, _, right = (side.strip().removeprefix("@") for side in value.partition("="))
        if not (left and right):
            raise UserError(f"{option.opts[0]} takes {option.metavar}, not '{value}'")
        pairs.append((left, right))
    return pairs


@click.command("count")
@click.argument("source", nargs=-1, required=True)
@click.option("--players", multiple=True, callback=_names, metavar="A,B", help="Who is playing.")
@click.option("--dead", multiple=True, callback=_names, metavar="C,D", help="Who is dead.")
@click.option(
    "--host",
    multiple=True,
    callback=_names,
    metavar="NAME",
    help="Who hosts. [default: who opened the thread]",
)
@click.option("--replace", multiple=True, callback=_pairs, metavar="OLD=NEW", help="A substitute.")
@click.option("--alias", multiple=True, callback=_pairs, metavar="NICK=NAME", help="A nickname.")
@click.option("--verb", multiple=True, metavar="WORD", help='Another word for "vote".')
@click.option("--from", "first", default="", metavar="POST", help="First post: number or link.")
@click.option("--to", "last", default="", metavar="POST", help="Last post: number or link.")
@click.option(
    "--format", "style", default="text", metavar="F", help="text, bbcode, markdown or json."
)
def command(
    source: tuple[str, ...],
    players: list[str],
    dead: list[str],
    host: list[str],
    replace: list[tuple[str, str]],
    alias: list[tuple[str, str]],
    verb: tuple[str, ...],
    first: str,
    last: str,
    style: str,
) -> None:
    """Count the votes in a public thread or in saved pages. Needs no account or config.

    SOURCE is a thread's address, saved phpBB pages, or saved Discourse JSON. Without --players,
    the players come from the host's [alive] block, or else from who is posting.

    \b
    Examples:
      forumhost count page1.html page2.html --players Ada,Bo,Cy,Di,Eve
      forumhost count 'https://forum.example/viewtopic.php?t=42' --from 310 --format bbcode
    """
    markup = None if style.lower() == "json" else _markup(style.lower())
    progress = _Progress()
    try:
        thread = sources.read_thread(source, first, last, progress.show)
    finally:
        progress.clear()
    count = Count(thread, Setup(players, dead, host, replace, dict(alias), verb))
    if markup:
        show(markup.render(report.as_message(count)))
    else:
        click.echo(json.dumps(report.as_data(count)))


def _markup(style: str) -> Markup:
    offered = {"text": Markup()}
    for adapter in sources.adapters() if style != "text" else ():
        offered |= adapter.formats or {}
    if style not in offered:
        raise unknown("format", style, [*offered, "json"])
    return offered[style]


class _Progress:
    """One line that rewrites itself in a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self.is_live = sys.stderr.isatty()
        self.shown_at = time.monotonic()

    def show(self, done: int, total: int, what: str) -> None:
        if self.is_live or time.monotonic() - self.shown_at >= 2:
            self.shown_at = time.monotonic()
            self.clear()
            click.echo(f"Read {done:,} of {total:,} {what}", err=True, nl=not self.is_live)

    def clear(self) -> None:
        if self.is_live:
            click.echo("\r\x1b[K", err=True, nl=False)
