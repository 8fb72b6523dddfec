"""The wagons over time, as lines on a square of 100 by 100."""

from collections.abc import Sequence
from typing import NamedTuple

from forumhost.console.replay import Replay
from forumhost.store.rows import VoteRow

COLOURS = 8  # the stylesheet's; smaller wagons are grey
MOST_DOTS = 150
MARGIN = 4  # before the first vote and after the last
SPREAD = 0.9  # between lines at the same height, so that each can be followed


class Dot(NamedTuple):
    x: float
    y: float
    vote: VoteRow


class Line(NamedTuple):
    target: str
    colour: int  # 0 for grey
    path: str
    dots: list[Dot]


class Chart(NamedTuple):
    lines: list[Line]  # the largest wagon first
    levels: dict[int, float]  # votes to y
    needed: int
    first: float
    last: float

    def x(self, time: float) -> float:
        share = (time - self.first) / (self.last - self.first or 1)
        return round(min(max(MARGIN + (100 - 2 * MARGIN) * share, 0), 100), 2)

    @property
    def colours(self) -> dict[str, int]:
        return {line.target: line.colour for line in self.lines}


def draw(past: Replay, votes: Sequence[VoteRow], needed: int) -> Chart | None:
    """`past` stands at the start of the phase, and is used up."""
    steps = _steps(past, votes)
    if not steps:
        return None
    peaks = {target: max(total for _, total in changes) for target, changes in steps.items()}
    top = max(needed, *peaks.values(), 2)
    marked = {*range(0, top + 1, 1 + top // 9), needed}
    chart = Chart(
        [], {n: _y(n, top) for n in sorted(marked)}, needed, votes[0].time, votes[-1].time
    )
    ranked = sorted(steps, key=lambda target: (-steps[target][-1][1], -peaks[target]))
    for rank, target in enumerate(ranked):
        colour = rank + 1 if rank < COLOURS else 0
        shift = SPREAD * ((colour // 2) * (-1) ** colour)
        dots = [Dot(chart.x(v.time), round(_y(n, top) + shift, 2), v) for v, n in steps[target]]
        path = f"M{dots[0].x} {_y(0, top)}" + "".join(f"H{d.x}V{d.y}" for d in dots) + "H100"
        chart.lines.append(Line(target, colour, path, dots if len(votes) <= MOST_DOTS else []))
    return chart


def _steps(past: Replay, votes: Sequence[VoteRow]) -> dict[str, list[tuple[VoteRow, int]]]:
    """For each target, the votes that changed its total, and to what."""
    steps: dict[str, list[tuple[VoteRow, int]]] = {}
    before: dict[str, int] = {}
    for vote in votes:
        past.take_vote(vote)
        after = past.totals()
        for target in after | before:
            if after.get(target, 0) != before.get(target, 0):
                steps.setdefault(target, []).append((vote, after.get(target, 0)))
        before = after
    return steps


def _y(total: int, top: int) -> float:
    return round(95 - 88 * total / top, 2)
