"""Scores vote reading against moderators' own answers: python benchmarks/votes.py DATA_FOLDER"""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from forumhost import NO_ELIMINATION, VoteCounter

Row = dict[str, Any]

DAYS_RIGHT, FALSE_HAMMERS = 0.982, 2
LOST_VOTES = UNCLEAR_NAME, NAMELESS, UNMARKED, MISREAD, NOT_CAST = (
    "a notice for an unclear name",
    "a notice for a vote with no name",
    "a notice for a vote's format",
    "a name guessed as another player",
    "the moderator has a vote not seen to stand",
)


def load(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_kept_aside(row: Row) -> bool:
    return int(row["game"]) % 3 == 0


def answer(label: str | None) -> str | None:
    return NO_ELIMINATION if label == "NO LYNCH" else label


def count_day(day: Row) -> VoteCounter:
    rules = day["rules"]
    weights = dict.fromkeys(rules["double_voters"], 2)
    counter = VoteCounter(day["roster"], day["dead"], weights, rules["no_lynch_at_half"])
    events = sorted(day["events"], key=lambda event: (event["post"], event["type"] != "reset"))
    for post in day["posts"]:
        while events and events[0]["post"] <= post["n"] and counter.majority is None:
            event = events.pop(0)
            if event["type"] == "reset":
                counter.reset()
            else:
                counter.remove(event["player"])
        counter.read(post["n"], post["author"], post["html"])
    return counter


def judge_day(day: Row) -> str:
    found, truth = count_day(day).majority, answer(day["truth"]["majority"])
    return "right" if found == truth else "missed" if found is None else "false hammer"


def judge_name(row: Row) -> str:
    found = VoteCounter(row["roster"], row["dead"]).match(row["typed"])
    return "right" if found == answer(row["want"]) else "unclear" if found is None else "wrong"


def matches_when_absent(row: Row) -> bool:
    others = [seat for seat in row["roster"] if seat[0] != row["want"]]
    return VoteCounter(others).match(row["typed"]) is not None


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_days(days: list[Row]) -> tuple[float, float]:
    """Seconds to count each day, setup included, and for BeautifulSoup to parse the same posts."""
    ours = soup = 0.0
    for day in days:
        ours += seconds(lambda: count_day(day))  # noqa: B023
        soup += seconds(lambda: [BeautifulSoup(p["html"], "lxml") for p in day["posts"]])  # noqa: B023
    return ours, soup


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} {part / whole:.1%}"


def accuracy(days: list[Row], names: list[Row]) -> dict[str, str]:
    outcomes = Counter(map(judge_day, days))
    easy = Counter(judge_name(row) for row in names if row["level"] == "easy")
    hard = Counter(judge_name(row) for row in names if row["level"] == "hard")
    absent = [row for row in names if row["want"] != "NO LYNCH" and not row["collides"]]
    return {
        f"days right ({DAYS_RIGHT:.1%} or more)": share(outcomes["right"], len(days)),
        f"false hammers ({FALSE_HAMMERS} or fewer)": str(outcomes["false hammer"]),
        "easy names right": share(easy["right"], easy.total()),
        "hard names right (96% or more)": share(hard["right"], hard.total()),
        "hard names wrong (0.6% or less)": share(hard["wrong"], hard.total()),
        "absent, yet matched (3% or less)": share(
            sum(map(matches_when_absent, absent)), len(absent)
        ),
    }


def kind_of_miss(day: Row) -> str:
    """The first of these that applies. It is a likely cause, not a proven one."""
    counter, truth = count_day(day), day["truth"]
    if any("moderator" in note for note in truth["notes"]):
        return "the archive notes a moderator's ruling"
    if truth["off_roster_voters"]:
        return "a voter not on the roster"
    if counter.majority is not None:
        return "other"
    wagon = [
        voter
        for count in truth["counts"][-1:]
        for voter, target in count["votes"].items()
        if target == truth["majority"] and counter.votes.get(voter) != answer(target)
    ]
    kinds = (kind_of_lost_vote(counter, voter) for voter in wagon)
    return min(kinds, key=LOST_VOTES.index, default="other")


def kind_of_lost_vote(counter: VoteCounter, voter: str) -> str:
    """Why we lack a vote that the moderator's last count has on the winning wagon."""
    vote = next((vote for vote in counter.standing if vote.voter == voter), None)
    since = vote.number if vote else 0
    notices = [each for each in counter.unclear if each.voter == voter and each.number >= since]
    if notices and notices[-1].reason != "format":
        return UNCLEAR_NAME
    if notices:
        return UNMARKED if any(map(str.isalpha, notices[-1].typed.partition(" ")[2])) else NAMELESS
    return MISREAD if vote and vote.guess else NOT_CAST


def print_shortfall(days: list[Row]) -> None:
    outcomes = Counter(map(judge_day, days))
    lacking = max(0, ceil(DAYS_RIGHT * len(days)) - outcomes["right"])
    excess = max(0, outcomes["false hammer"] - FALSE_HAMMERS)
    print(f"\nshort of the targets by: days right {lacking}, false hammers {excess}")


def print_misses(days: list[Row], names: list[Row]) -> None:
    print(f"\n{'days not right, by likely cause':58}{'tuned':>8}{'kept aside':>12}")
    wrong = [(outcome, day) for day in days if (outcome := judge_day(day)) != "right"]
    kinds = Counter((f"{o}: {kind_of_miss(day)}", is_kept_aside(day)) for o, day in wrong)
    for kind in sorted({kind for kind, _ in kinds}):
        print(f"{kind:58}{kinds[kind, False]:8}{kinds[kind, True]:12}")
    print(f"\n{'hard names by kind, all games':34}{'right':>8}{'wrong':>8}{'unclear':>8}")
    for kind in sorted({row["kind"] for row in names if row["level"] == "hard"}):
        got = Counter(judge_name(row) for row in names if row["kind"] == kind)
        print(f"{kind:34}{got['right']:8}{got['wrong']:8}{got['unclear']:8}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds days.jsonl.gz and names.jsonl.gz")
    folder = parser.parse_args().data
    days, names = load(folder / "days.jsonl.gz"), load(folder / "names.jsonl.gz")
    sets = {"tuned": (False,), "kept aside": (True,), "all": (False, True)}
    # Timed first, while no cache is warm.
    timings = {k: time_days([d for d in days if is_kept_aside(d) == k]) for k in (False, True)}
    columns = []
    for chosen in sets.values():
        its_days = [day for day in days if is_kept_aside(day) in chosen]
        ours, soup = map(sum, zip(*(timings[kept] for kept in chosen), strict=True))
        posts = sum(len(day["posts"]) for day in its_days)
        column = accuracy(its_days, [row for row in names if is_kept_aside(row) in chosen])
        column["posts a second"] = f"{posts / ours:,.0f}"
        column["times BeautifulSoup (8 or more)"] = f"{soup / ours:.1f}"
        columns.append(column)
    print(f"{'measure (target)':34}" + "".join(f"{title:>18}" for title in sets))
    for measure in columns[0]:
        print(f"{measure:34}" + "".join(f"{column[measure]:>18}" for column in columns))
    print_shortfall(days)
    print_misses(days, names)


if __name__ == "__main__":
    main()
