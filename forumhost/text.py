"""Messages as structure, so that each forum can render and escape them in its own way.

A `str` is always plain text, whoever wrote it. Only a `Phrase`'s template carries markup, and
templates come from our own catalogues.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct


class Node(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Phrase(Node, frozen=True):
    """A catalogue entry with its blanks filled. Templates know {blank}, **bold** and `code`."""

    key: str
    template: str
    blanks: dict[str, Inline] = {}


class Bold(Node, frozen=True):
    text: Inline


class Code(Node, frozen=True):
    """Something to type."""

    text: str


class Link(Node, frozen=True):
    text: Inline
    url: str


class Time(Node, frozen=True):
    """A moment, shown in the reader's zone where the forum can, and otherwise in `zone`."""

    at: float
    zone: str = "UTC"


class Deadline(Node, frozen=True):
    """A deadline that is fixed only when its announcement is sent."""


class Join(Node, frozen=True):
    parts: Sequence[Inline]
    separator: str = ", "


class Heading(Node, frozen=True):
    text: Inline


class Items(Node, frozen=True):
    items: Sequence[Inline]
    numbered: bool = False


class Table(Node, frozen=True):
    header: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]


class Spoiler(Node, frozen=True):
    """Folded away where the forum can. It is tidy, not secret."""

    title: Inline
    body: Sequence[Block]


class Quote(Node, frozen=True):
    """Someone else's words."""

    text: str


Inline = str | int | Phrase | Bold | Code | Link | Time | Deadline | Join
Block = Inline | Heading | Items | Table | Spoiler | Quote
Doc = Sequence[Block]


def listed(parts: Iterable[Inline], empty: Inline = "") -> Inline:
    """`a, b, c`, or `empty` if there is nothing."""
    found = tuple(parts)
    return Join(found) if found else empty


def lines(parts: Iterable[Inline]) -> Join:
    return Join(tuple(parts), "\n")
