"""Bribe, fear and leadership marks, and the powers that change them at dawn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from forumhost.engine import Seat
from forumhost.text import Doc, Inline, Items, Table, listed
from forumhost.variants.mastermind.roles import FEAR_LIMIT
from forumhost.variants.mastermind.state import Mark, MindGame, everyone, markable, sheet
from forumhost.variants.mastermind.words import say


@dataclass(frozen=True)
class Power:
    """The mastermind's or a player's."""

    name: str
    mark: Mark | None = None
    change: int = 0  # with a mark and no change, it is a denial
    a_day: int = 1
    a_game: int | None = None

    @property
    def help(self) -> Inline:
        return say(f"power.{self.name}")


def count(game: MindGame, seat: Seat, mark: Mark) -> int:
    return sheet(game, seat).marks.get(mark, 0)


def change(game: MindGame, seat: Seat, mark: Mark, by: int) -> int:
    """Returns how many marks came or went."""
    own, before = sheet(game, seat), count(game, seat, mark)
    if mark not in own.denied:
        own.marks[mark] = max(before + by, 0)
    return abs(count(game, seat, mark) - before)


def clear(game: MindGame, seat: Seat, mark: Mark) -> int:
    return change(game, seat, mark, -count(game, seat, mark))


def move(game: MindGame, mark: Mark, giver: Seat, taker: Seat) -> None:
    """A denial at either end keeps the mark where it is."""
    if mark not in sheet(game, taker).denied:
        change(game, taker, mark, change(game, giver, mark, -1))


def fear_limit(game: MindGame, role: str) -> int:
    return max(FEAR_LIMIT[role] - game.data.darkness, 1)


@contextmanager
def announced(game: MindGame) -> Iterator[None]:
    """Tells the thread the net change, which hides who did what."""
    before = {(seat, mark): count(game, seat, mark) for seat in everyone(game) for mark in Mark}
    yield
    lines: list[Inline] = []
    for seat in everyone(game):
        moved = {mark: count(game, seat, mark) - before[seat, mark] for mark in Mark}
        if changes := [f"{by:+} {mark}" for mark, by in moved.items() if by]:
            lines.append(say("marks.line", player=seat.name, changes=listed(changes)))
    game.announce(*([say("marks.changed"), Items(lines)] if lines else [say("marks.unchanged")]))


def settle(game: MindGame, plays: Sequence[tuple[Power, Seat]]) -> None:
    """At dawn: denials, then additions, then removals."""
    able = markable(game)
    with announced(game):
        for power, target in sorted(plays, key=lambda p: (p[0].change != 0, p[0].change < 0)):
            if power.mark and target in able:
                if power.change:
                    change(game, target, power.mark, power.change)
                else:
                    sheet(game, target).denied.append(power.mark)


def table(game: MindGame) -> Doc:
    rows: list[list[Inline]] = [
        [seat.name, *counts]
        for seat in markable(game)
        if any(counts := [count(game, seat, mark) for mark in Mark])
    ]
    header = [say("marks.player"), *(say(f"marks.column.{mark}") for mark in Mark)]
    return [Table(header, rows) if rows else say("marks.none")]
