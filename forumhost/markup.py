"""Turns a structured message into text. Each forum overrides the parts that it has markup for."""

import html
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from forumhost import text as t

_TEMPLATE_PART = re.compile(r"\*\*(.+?)\*\*|`(.+?)`|\{(\w+)\}")


class Markup:
    """Plain text. In the methods that forums override, `str` arguments are already rendered."""

    line_break = "\n"

    def escape(self, text: str) -> str:
        """Make one line of anyone's text inert."""
        return text

    def bold(self, text: str) -> str:
        return text

    def code(self, raw: str) -> str:
        """Takes unescaped text. Copied from the page, the result must work as a command."""
        return self.escape(raw)

    def link(self, text: str, url: str) -> str:
        return text

    def time(self, moment: t.Time) -> str:
        local = datetime.fromtimestamp(moment.at, ZoneInfo(moment.zone))
        return self.escape(f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}")

    def paragraph(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        return self.bold(text)

    def items(self, items: Sequence[str], numbered: bool) -> str:
        return "\n".join(f"{f'{n}.' if numbered else '-'} {i}" for n, i in enumerate(items, 1))

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n".join([self.bold(" | ".join(header)), *(" | ".join(row) for row in rows)])

    def spoiler(self, title: str, body: str) -> str:
        return f"{self.bold(title)}\n{body}"

    def quote(self, text: str) -> str:
        return "\n".join(f"> {line}" for line in text.split("\n"))

    def render(self, doc: t.Doc, deadline: t.Inline = "the deadline") -> str:
        """`deadline` stands in for each `Deadline` in the message."""
        return _Rendering(self, deadline).blocks(doc)


class Html(Markup):
    line_break = "<br>"

    def escape(self, text: str) -> str:
        return html.escape(text)

    def bold(self, text: str) -> str:
        return f"<strong>{text}</strong>"

    def code(self, raw: str) -> str:
        return f"<kbd>{self.escape(raw)}</kbd>"

    def link(self, text: str, url: str) -> str:
        return f'<a href="{self.escape(url)}">{text}</a>'

    def paragraph(self, text: str) -> str:
        return f"<p>{text}</p>"

    def heading(self, text: str) -> str:
        return f"<h3>{text}</h3>"

    def items(self, items: Sequence[str], numbered: bool) -> str:
        tag = "ol" if numbered else "ul"
        return f"<{tag}>{_each('li', items)}</{tag}>"

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        cells = [_each("th", header), *(_each("td", row) for row in rows)]
        return f"<table>{_each('tr', cells)}</table>"

    def spoiler(self, title: str, body: str) -> str:
        return f"<details><summary>{title}</summary>{body}</details>"

    def quote(self, text: str) -> str:
        return f"<blockquote>{text}</blockquote>"


def _each(tag: str, contents: Sequence[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)


@cache
def _template_parts(template: str) -> list[str | None]:
    """Repeats of (text, bold, code, blank), ending in text."""
    return _TEMPLATE_PART.split(template)


class _Rendering:
    def __init__(self, markup: Markup, deadline: t.Inline) -> None:
        self.markup = markup
        self.deadline = deadline

    def blocks(self, doc: t.Doc) -> str:
        return "\n\n".join(filter(None, map(self.block, doc)))

    def block(self, node: t.Block) -> str:
        markup = self.markup
        match node:
            case t.Heading(text):
                return markup.heading(self.inline(text))
            case t.Items(items, numbered):
                return markup.items(self.row(items), numbered) if items else ""
            case t.Table(header, rows):
                return markup.table(self.row(header), [self.row(row) for row in rows])
            case t.Spoiler(title, body):
                return markup.spoiler(self.inline(title), self.blocks(body))
            case t.Quote(text):
                return markup.quote(self.inline(text))
            case _:
                rendered = self.inline(node)
                return rendered and markup.paragraph(rendered)

    def row(self, cells: Sequence[t.Inline]) -> list[str]:
        return [self.inline(cell) for cell in cells]

    def inline(self, node: t.Inline) -> str:
        markup = self.markup
        match node:
            case str() | int():
                return markup.line_break.join(map(markup.escape, str(node).split("\n")))
            case t.Phrase(_, template, blanks):
                return self.fill(template, blanks)
            case t.Bold(text):
                return markup.bold(self.inline(text))
            case t.Code(text):
                return markup.code(text)
            case t.Link(text, url):
                is_web = url.startswith(("http://", "https://", "/"))
                return markup.link(self.inline(text), url) if is_web else self.inline(text)
            case t.Time():
                return markup.time(node)
            case t.Deadline():
                return self.inline(self.deadline)
            case t.Join(parts, separator):
                return self.inline(separator).join(self.row(parts))

    def fill(self, template: str, blanks: dict[str, t.Inline]) -> str:
        rendered = []
        for index, part in enumerate(_template_parts(template)):
            if not part:
                continue
            match index % 4:
                case 0:
                    rendered.append(self.inline(part))
                case 1:
                    rendered.append(self.markup.bold(self.fill(part, blanks)))
                case 2:
                    rendered.append(self.markup.code(plain(t.Phrase("", part, blanks))))
                case _:
                    rendered.append(self.inline(blanks[part]))
        return "".join(rendered)


def plain(*blocks: t.Block) -> str:
    return Markup().render(blocks)
