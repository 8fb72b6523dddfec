"""A game's course: the deal, each phase's start and end, and the finish."""

import re

from forumhost.engine import dealing, post_limits, summaries, tasks, timer
from forumhost.engine.game import AnyGame
from forumhost.engine.square.state import Day
from forumhost.engine.state import Ballot, Outcome, Phase, Status, Task
from forumhost.engine.tasks import END_OF_PHASE
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.text import Heading

START = "start"
FIRST_PHASE = "first phase"
WIN = "win"


def start(game: AnyGame, at: str = "") -> None:
    """Deal, and open the first phase or the one named. Raises UserError if that cannot be."""
    dealing.deal(game)
    if at:
        named(game, at)
    game.state.status, game.state.closed = Status.RUNNING, True
    game.defer(START, at)


def named(game: AnyGame, text: str) -> Phase:
    found = re.fullmatch(r"([a-z]+) ?(\d{1,3})?", " ".join(text.lower().split()))
    if not found:
        raise UserError(f"'{text}' is not a phase such as 'day 1'")
    return game.variant.phase_at(game, found[1], int(found[2] or (found[1] in ("day", "night"))))


def settle(game: AnyGame) -> None:
    """Carry out whatever the last input has made due."""
    while game.state.status is Status.RUNNING:
        if game.ending:
            game.ending = False
            _close(game)
        elif (ready := _next_task(game)) is not None:
            tasks.attempt(game, ready, _run)
        elif game.state.confirming and not summaries.unconfirmed(game):
            stop_confirming(game)
        else:
            break
    game.ending = False


def _next_task(game: AnyGame) -> int | None:
    """A phase's result waits for every other task, and those do not wait for each other."""
    waiting = game.state.tasks
    for index, task in enumerate(waiting):
        if not task.questions and (task.name != END_OF_PHASE or len(waiting) == 1):
            return index
    return None


def _close(game: AnyGame) -> None:
    voting = game.variant.voting(game)
    if not game.state.closed and (voting is None or voting.close(game)):
        game.state.closed = True
        timer.reset(game)
        game.defer(END_OF_PHASE)


def _run(game: AnyGame, task: Task) -> None:
    if task.name == START:
        _open_game(game, str(task.arguments[0]))
    elif task.name == FIRST_PHASE:
        _begin(game, game.variant.first_phase(game))
    elif task.name == END_OF_PHASE:
        _end_phase(game)
        _mend_results(game)
    elif task.name == WIN:
        finish_if_won(game)
    else:
        game.variant.run_task(game, task)
        finish_if_won(game)


def _open_game(game: AnyGame, at: str) -> None:
    variant = game.variant
    variant.prepare(game)
    game.mail.deals_roles = game.mail.private_first = True
    game.announce(*summaries.opening(game))
    game.tell_hosts(say("host.dealt"), summaries.roles(game))
    has_cards = game.state.proof or game.options.confirmation
    if game.options.time_to_confirm and has_cards and not at:
        game.state.confirming = True
        timer.restart(game, game.options.time_to_confirm)
        game.announce(say("confirm.wanted", deadline=game.deadline))
    else:
        _begin(game, named(game, at) if at else variant.first_phase(game))


def stop_confirming(game: AnyGame) -> None:
    game.state.confirming = False
    timer.reset(game)
    game.defer(FIRST_PHASE)


def reach_deadline(game: AnyGame) -> None:
    if not game.state.confirming:
        game.end_phase()
    elif game.state.hosts:
        timer.set_deadline(game, None)
        game.tell_hosts(
            say("confirm.overdue", players=summaries.names(summaries.unconfirmed(game)))
        )
    else:
        stop_confirming(game)


def _mend_results(game: AnyGame) -> None:
    for seat, text in game.state.mended_results.items():
        farewell = game.variant.farewell(game, game.seats[seat])
        has_died = farewell in game.mail.private.get(seat, [])
        game.mail.private[seat] = [text, farewell] if has_died else [text]
    game.state.mended_results = {}


def _end_phase(game: AnyGame) -> None:
    ended, following = game.phase, game.variant.end(game)
    if finish_if_won(game):
        return
    if str(following) != str(ended) and ended.kind in ("day", "night"):
        game.state.quiet_phases += 1
        cycles = game.variant.quiet_cycles_to_draw
        if cycles and game.state.quiet_phases >= 2 * cycles:
            finish(game, game.variant.draw(game, say("end.stalemate", cycles=cycles)))
            return
    _begin(game, following)
    if not finish_if_won(game) and ended.kind == "night" and following.kind != "night":
        # One PM each, news or not, so that being sent one tells nothing.
        for seat in game.shown_living if game.variant.writes_to_every_seat(game) else ():
            game.mail.private.setdefault(
                seat.id, [say("dawn.nothing", phase=str(ended).capitalize())]
            )
        game.mail.private_first = True


def _begin(game: AnyGame, phase: Phase) -> None:
    state = game.state
    is_new = str(phase) != str(state.phase)
    if is_new:
        state.orders, state.passed, state.ballot = [], [], Ballot()
        game.mail.new_phase = True
        state.phases_begun.append(str(phase))
        state.rollback_offered = ""
        post_limits.turn_phase(game)
        if phase.kind == "day":
            state.square.today = Day()
    state.phase, state.closed = phase, False
    state.counts.revision += 1
    state.counts.due = None
    timer.restart(game, game.variant.length(game))
    game.announce(Heading(phase.title), game.options.flavour.get(str(phase), "") * is_new)
    game.variant.begin(game)
    game.announce(*summaries.phase_start(game, is_new))
    state.counts.idle = state.counts.revision


def look_for_a_win(game: AnyGame) -> None:
    """After a command. A task ends the game, so the rest of the message is heard first."""
    state = game.state
    is_open = state.status in (Status.RUNNING, Status.PAUSED) and not state.closed
    if is_open and _outcome(game) and all(task.name != WIN for task in state.tasks):
        game.defer(WIN)


def _outcome(game: AnyGame) -> Outcome | None:
    outcome = game.variant.outcome(game)
    if not outcome and game.variant.quiet_cycles_to_draw and not game.living:
        return game.variant.draw(game, say("end.all_dead"))
    return outcome


def finish_if_won(game: AnyGame) -> bool:
    if game.state.status is not Status.OVER and (outcome := _outcome(game)):
        finish(game, outcome)
    return game.state.status is Status.OVER


def finish(game: AnyGame, outcome: Outcome) -> None:
    state = game.state
    state.status, state.outcome, state.tasks = Status.OVER, outcome, []
    state.confirming = False
    timer.reset(game)
    game.mail.starts_timer = False
    game.announce(*summaries.ending(game, outcome))
