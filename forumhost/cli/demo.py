"""`forumhost demo`."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from lxml import html

from forumhost.clock import Clock, FastClock
from forumhost.demo.stage import BOT, HOST, Stage
from forumhost.markup import plain
from forumhost.posts import Post
from forumhost.text import Time

_ENDINGS = {
    "p": "\n",
    "h3": "\n",
    "li": "\n",
    "tr": "\n",
    "br": "\n",
    "summary": "\n",
    "td": " | ",
    "th": " | ",
}


@click.command("demo")
@click.argument("variant", default="mafia")
def command(variant: str) -> None:
    """Play a whole game on the built-in practice forum, and print its thread.

    Bots play through the real daemon, on a fast clock. Nothing is kept, and nothing leaves this
    machine.

    \b
    Example:
      forumhost demo mafia
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        stage = Stage(Path(folder), variant.lower(), FastClock(Clock().now() // 1))
        stage.troupe.play_out()
        for post in _thread(stage):
            heading = f"#{post.number}  {post.author.name}  {plain(Time(post.time))}"
            click.secho(heading, bold=True, fg="cyan" if post.author.name == BOT else None)
            click.echo("".join(f"    {line}\n" for line in _lines(post)))


def _thread(stage: Stage) -> Iterator[Post]:
    cursor, more = "", True
    while more:
        page = stage.troupe.actors[HOST].forum.read_thread(stage.troupe.row.thread, cursor)
        yield from page.posts
        cursor, more = page.cursor, page.more


def _lines(post: Post) -> list[str]:
    tree = html.fragment_fromstring(post.html, create_parent="div")
    for element in tree.iter(*_ENDINGS):
        element.tail = _ENDINGS[element.tag] + (element.tail or "")
    return [line.removesuffix(" | ") for line in tree.text_content().splitlines() if line]
