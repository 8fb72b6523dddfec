"""Questions for the Storyteller. Each has a suggestion, which `auto` takes without asking.

A night's questions are all asked at once, each on the footing that the suggestions before it
stand. An answer that changes the facts changes a later question, which is then asked afresh.
"""

from collections.abc import Sequence

from forumhost.engine import Seat
from forumhost.markup import plain
from forumhost.text import Inline
from forumhost.variants.new_world_chaos.state import Chaos, say


def ask(
    game: Chaos, question: Inline, options: Sequence[str], suggestion: str, free_text: bool = False
) -> str:
    is_settled = len(options) == 1 and not free_text
    # Outside a task this is the Storyteller's own override, which is not put back to them.
    if game.options.storyteller == "auto" or is_settled or not game.task:
        return suggestion
    # A free answer's options are only examples, drawn anew in each stage of the day.
    key = "\n".join([plain(question), *(() if free_text else options)])
    return game.decide(key, question, options, suggestion, free_text=free_text)


def confirm(game: Chaos, question: Inline, suggestion: bool) -> bool:
    return ask(game, question, ["yes", "no"], "yes" if suggestion else "no") == "yes"


def pick(game: Chaos, question: Inline, seats: Sequence[Seat], suggestion: Seat) -> Seat:
    by_name = {seat.name: seat for seat in seats}
    return by_name[ask(game, question, list(by_name), suggestion.name)]


def pick_or_nobody(
    game: Chaos, question: Inline, seats: Sequence[Seat], suggestion: Seat | None
) -> Seat | None:
    by_name, nobody = {seat.name: seat for seat in seats}, plain(say("ask.nobody"))
    answer = ask(game, question, [nobody, *by_name], suggestion.name if suggestion else nobody)
    return by_name.get(answer)
