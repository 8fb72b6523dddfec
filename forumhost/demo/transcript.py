"""Prints a practice game in the terminal: its thread, and one player's PMs among the posts."""

from collections.abc import Iterator

from lxml import html
from lxml.html import HtmlElement
from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from forumhost.demo.stage import BOT, Stage
from forumhost.engine.words import say as engine_says
from forumhost.markup import plain
from forumhost.posts import Post, PrivateMessage
from forumhost.text import Time

_STYLES = {"strong": "bold", "kbd": "cyan"}


def entries(stage: Stage) -> Iterator[RenderableType]:
    troupe = stage.troupe
    players = [troupe.actors[seat.name] for seat in troupe.game.seats if seat.users]
    star = max(players, key=lambda actor: len(actor.sent))
    own_pms = [pm for pm in (*star.inbox, *star.sent) if pm.subject == troupe.subject]
    # The status post has been edited to show how the game ends.
    posts = [post for post in star.read(troupe.row.thread) if post.id != troupe.row.status_post]
    yield Text(
        f"Bots play {troupe.game.state.variant}, and forumhost hosts it. "
        f"Here is the thread, with the PMs of one player, {star.user.name}.\n",
        "italic",
    )
    everything: list[Post | PrivateMessage] = [*posts, *own_pms[1:]]
    for each in sorted(everything, key=lambda each: each.id):
        body = list(_blocks(html.fragment_fromstring(each.html, create_parent="div")))
        if isinstance(each, PrivateMessage):
            to = star.user.name if each.author.name == BOT else BOT
            title = Text(f"PM from {each.author.name} to {to}")
            panel = Panel(Group(*body), title=title, title_align="left", border_style="magenta")
            yield Padding(panel, (0, 0, 0, 8))
        elif each.author.name == BOT:
            title = Text(f"#{each.number} {BOT}, {plain(Time(each.time))}")
            yield Panel(Group(*body), title=title, title_align="left", border_style="cyan")
        else:
            yield _remark(each, body)


def _remark(post: Post, body: list[RenderableType]) -> Table:
    line = Table.grid(padding=(0, 1))
    line.add_column(width=6, justify="right", style="dim")
    line.add_column(width=8, style="bold yellow")
    words = Text(" ").join(part for part in body if isinstance(part, Text))
    line.add_row(f"#{post.number}", Text(post.author.name), words)
    return line


def _blocks(parent: HtmlElement) -> Iterator[RenderableType]:
    for index, element in enumerate(parent):
        match element.tag:
            case "h3" | "summary":
                yield Text("\n" * (index > 0 or element.tag != "h3")) + _text(element, "bold cyan")
            case "ul" | "ol":
                for place, item in enumerate(element, 1):
                    yield Text("• " if element.tag == "ul" else f"{place}. ") + _text(item)
            case "table":
                columns = (Column(_text(cell)) for cell in element[0])
                table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
                for row in element[1:]:
                    table.add_row(*map(_text, row))
                yield table
            case "details" if element[0].text == plain(engine_says("proof.title")):
                yield Text(f"▸ {element[0].text} (folded)", "dim")
            case "details":
                yield from _blocks(element)
            case _:
                yield _text(element)


def _text(element: HtmlElement, style: str = "") -> Text:
    text = Text("\n" if element.tag == "br" else element.text or "", style)
    for child in element:
        text.append_text(_text(child, _STYLES.get(str(child.tag), ""))).append(child.tail or "")
    return text
