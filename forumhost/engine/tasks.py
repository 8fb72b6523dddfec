"""Runs work that may stop for the hosts' decisions.

A task that asks a question is undone whole, and only its questions are kept. Since every draw is
keyed, running it again with the answers takes the same path.
"""

import hashlib
from collections.abc import Callable, Iterator

import msgspec

from forumhost.engine import schedule
from forumhost.engine.commands import AnyCall, Command
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Mail
from forumhost.engine.params import Maybe, Number, Refusal, Text
from forumhost.engine.state import Decision, Task
from forumhost.engine.words import say
from forumhost.markup import plain
from forumhost.text import Block, Doc, Items, lines

END_OF_PHASE = "end of phase"
PUBLISH = "publish"


def attempt(game: AnyGame, index: int, work: Callable[[AnyGame, Task], None]) -> None:
    saved, mail, ending = game.save(), game.mail, game.ending
    task = game.task = game.state.tasks.pop(index)
    game.mail = Mail()
    try:
        work(game, task)
        if not task.questions and _needs_approval(game, task):
            _ask_approval(game)
    finally:
        game.task, made, game.mail = None, game.mail, mail
    if not task.questions:
        mail.absorb(made)
        return
    game.restore(saved)
    game.state.tasks[index], game.ending = task, ending
    for decision in task.questions:
        game.state.decisions_asked += 1
        decision.number = game.state.decisions_asked
    game.mail.asks_hosts = True
    how = "decision.publishes" if _is_approval(task.questions[0]) else "decision.how"
    game.tell_hosts(*describe(task.questions), say(how, hours=f"{game.options.decision_hours:g}"))


def _needs_approval(game: AnyGame, task: Task) -> bool:
    """A flip, a dawn or the game's end, rather than one stage of a day giving way to the next."""
    if game.state.outcome:
        return game.options.approve_results or task.follows_a_mend
    ends_phase = task.name == END_OF_PHASE and game.mail.new_phase
    return game.options.approve_results and (game.mail.shows_death or ends_phase)


def _ask_approval(game: AnyGame) -> None:
    private = sorted(game.mail.private.items())
    told = [
        say("decision.preview_pm", player=game.seats[s].name, text=plain(*doc))
        for s, doc in private
    ]
    told += [
        say("decision.preview_pm", player=chat.title, text=plain(*game.mail.chats[chat.id]))
        for chat in game.state.chats
        if chat.id in game.mail.chats
    ]
    pms = lines(told) if told else say("decision.no_pms")
    preview = say("decision.preview", post=plain(*game.mail.public), pms=pms)
    # Keyed by its content, so that a result which was mended is shown again.
    key = hashlib.sha256(msgspec.json.encode(preview)).hexdigest()
    game.decide(key, preview, [PUBLISH], PUBLISH)


def _is_approval(decision: Decision) -> bool:
    return decision.options == [PUBLISH]


def open_decisions(game: AnyGame) -> list[Decision]:
    return [decision for task in game.state.tasks for decision in task.questions]


def describe(decisions: list[Decision]) -> Doc:
    blocks: list[Block] = []
    for each in decisions:
        blocks.append(say("decision.heading", number=each.number, question=each.question))
        if not _is_approval(each):
            key = "decision.free" if each.free_text else "decision.suggested"
            blocks += [Items(each.options, numbered=True), say(key, answer=each.suggestion)]
    return blocks


def reconsider(game: AnyGame) -> None:
    """The facts have changed, so open questions are asked afresh."""
    for task in game.state.tasks:
        task.questions = []


def start_waiting(game: AnyGame, up_to: int) -> None:
    wait = game.options.decision_hours * schedule.HOUR
    for decision in open_decisions(game):
        if decision.due is None and decision.number <= up_to:
            decision.due = game.state.time + wait
            decision.reminder = game.state.time + wait / 2


def wait_afresh(game: AnyGame) -> None:
    """After a pause, or a held result would be published the moment that it ends."""
    waiting = [decision for decision in open_decisions(game) if decision.due is not None]
    for decision in waiting:
        decision.due = None
    start_waiting(game, max((decision.number for decision in waiting), default=0))


def moments(game: AnyGame) -> Iterator[float | None]:
    for decision in open_decisions(game):
        yield decision.reminder or decision.due


def handle_overdue(game: AnyGame) -> None:
    waiting = []
    for decision in open_decisions(game):
        if decision.due is not None and decision.due <= game.state.time:
            _answer(game, decision, decision.suggestion)
            game.tell_hosts(
                say("decision.lapsed", number=decision.number, answer=decision.suggestion)
            )
        elif decision.reminder is not None and decision.reminder <= game.state.time:
            decision.reminder = None
            waiting.append(decision)
    if waiting:
        game.tell_hosts(say("decision.reminder"), *describe(waiting))


def _answer(game: AnyGame, decision: Decision, answer: str) -> None:
    task = next(task for task in game.state.tasks if decision in task.questions)
    task.questions.remove(decision)
    task.answers[decision.key] = answer


def decide_commands() -> Iterator[Command]:
    params = [Number(1, 999_999, "DECISION"), Maybe(Text(2000, "ANSWER"))]
    yield Command("decide", say("help.decide"), _decide, params)
    yield Command("decide all", say("help.decide_all"), _take_suggestions)


def _take_suggestions(call: AnyCall) -> Doc:
    waiting = open_decisions(call.game)
    return [block for each in waiting for block in _decide(call, each.number, None)]


def held_results(game: AnyGame) -> list[Decision]:
    return [decision for decision in open_decisions(game) if _is_approval(decision)]


def approve(call: AnyCall) -> None:
    for decision in held_results(call.game):
        _answer(call.game, decision, PUBLISH)


def _decide(call: AnyCall, number: int, typed: str | None) -> Doc:
    decision = next((d for d in open_decisions(call.game) if d.number == number), None)
    if not decision:
        raise Refusal(say("decision.not_open", number=number))
    choices = {option.casefold(): option for option in decision.options}
    choices |= {str(place): option for place, option in enumerate(decision.options, 1)}
    if typed is None:
        answer = decision.suggestion
    elif (first_line := typed.partition("\n")[0].strip().casefold()) in choices:
        answer = choices[first_line]
    elif decision.free_text:
        answer = typed
    else:
        raise Refusal(say("param.number", least=1, most=len(decision.options)))
    _answer(call.game, decision, answer)
    return [say("decision.taken", number=number, answer=answer)]
