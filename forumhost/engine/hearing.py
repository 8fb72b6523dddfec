"""Finds the commands and votes in what someone wrote, runs them, and answers in private."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from forumhost.engine import host_commands, phases, player_commands, seating, timer
from forumhost.engine.commands import Call, Command, Where
from forumhost.engine.events import Said
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.engine.params import LookUp, Refusal
from forumhost.engine.state import Seat, Status
from forumhost.engine.words import say
from forumhost.text import Block, Doc, Link, Quote, listed

MAX_COMMANDS = 30
_COMMAND_WORD = re.compile(r"/(?=[^\W\d_]{2})\w+(?![\w/])")


class Line(NamedTuple):
    text: str  # without its slash
    below: str  # the lines up to the next command
    marked: bool  # typed with a slash, so that it is surely meant as a command
    bold: bool = False


def hear(game: AnyGame, said: Said) -> None:
    state, seat = game.state, game.seat_of(said.author)
    if said.post:
        state.last_post = said.post.number
        state.counts.posts_since += 1
    if seat:
        seating.follow_rename(seat, said.author)
        seat.confirmed = seat.confirmed or (state.status is not Status.WAITING and not said.post)
        if said.post and timer.is_open(game) and not state.catching_up:
            if rule := game.variant.voting(game):
                rule.on_post(game, seat)
            game.variant.on_post(game, seat, said)
    ran, reply = ([], []) if state.catching_up else _run_commands(game, seat, said)
    if said.post:
        reply += _take_votes(game, seat, said) if "vote" not in ran or timer.is_open(game) else ()
    elif not ran:
        reply += _take_talk(game, seat, said)
    if reply:
        readers = list(seat.users) if seat else [said.author]
        slot = "receipt " + " ".join(sorted(set(ran)))
        game.mail.direct.insert(0, Message(Audience.USERS, Kind.RECEIPT, reply, readers, slot=slot))


def set_aside(game: AnyGame, said: Said) -> None:
    """For what appears after later inputs were applied, or is too large to read."""
    seat = game.seat_of(said.author)
    matters = not said.post or said.too_large or said.body.votes or any(_lines(said, True))
    if not matters or not (seat or game.is_host(said.author)):
        return
    what = (
        say("aside.post", post=Link(said.post.number, said.post.url))
        if said.post
        else say("aside.pm")
    )
    notice = say(
        "aside.too_large" if said.too_large else "aside.late", what=what, name=said.author.name
    )
    excerpt = Quote("\n".join(said.body.lines)[:1000])
    for audience, readers in (
        (Audience.HOSTS, game.state.hosts),
        (Audience.USERS, seat.users if seat else []),
    ):
        if readers:
            game.mail.direct.append(
                Message(audience, Kind.RECEIPT, [notice, excerpt], list(readers))
            )


def commands_for(game: AnyGame, said: Said) -> Iterable[Command]:
    if seat := game.seat_of(said.author):
        return player_commands.available(game, seat)
    return host_commands.available(game) if game.is_host(said.author) else ()


def members_named(game: AnyGame, said: Said) -> list[str]:
    """The forum accounts that must be looked up before this input can be applied."""
    names = []
    for line in _lines(said, needs_slash=True) if game.is_host(said.author) else ():
        if found := _find(commands_for(game, said), line):
            try:
                found[0].read(game, said, found[1])
            except LookUp as wanted:
                names.append(wanted.name)
            except Refusal:
                continue
    return names[:MAX_COMMANDS]


def _lines(said: Said, needs_slash: bool) -> Iterator[Line]:
    lines = said.body.lines
    for index, text in enumerate(lines):
        marked = bool(_COMMAND_WORD.match(text))
        if marked or not (needs_slash or text.endswith("?")):
            below = takewhile(
                lambda line: not _COMMAND_WORD.match(line), lines[index + 1 : index + 500]
            )
            yield Line(text.removeprefix("/"), "\n".join(below), marked)
    if said.post:
        yield from (Line(text, "", False, bold=True) for text in said.body.bold if text[:1] != "/")


def _find(commands: Iterable[Command], line: Line) -> tuple[Command, str] | None:
    """The command with the longest name that starts the line, and the words after it."""
    typed = line.text.lower()
    best: tuple[Command, str] | None = None
    for command in commands:
        for name in command.phrases if line.bold else (command.name, *command.aliases):
            fits = typed.startswith(name.lower()) and not typed[len(name) : len(name) + 1].isalnum()
            if fits and (best is None or len(line.text) - len(name) < len(best[1])):
                best = command, line.text[len(name) :]
    return best and (best[0], best[1].lstrip(" :,"))


def _run_commands(game: AnyGame, seat: Seat | None, said: Said) -> tuple[list[str], list[Block]]:
    """The names of the commands found, and the replies to them."""
    lines = list(_lines(said, needs_slash=bool(said.post or said.chat or not seat)))
    if len(lines) > MAX_COMMANDS and sum(line.marked for line in lines) > MAX_COMMANDS:
        return ["?"], [say("command.too_many", most=MAX_COMMANDS)]
    ran: list[str] = []
    reply: list[Block] = []
    in_text = False
    for line in lines:
        if (in_text and not line.marked) or len(ran) >= MAX_COMMANDS:
            continue
        if _is_plain_vote(game, said, line):
            continue
        found = _find(commands_for(game, said), line)
        if found and (line.marked or line.bold or _is_meant(found)):
            in_text = found[0].takes_text and not line.bold
            ran.append(found[0].name)
            reply += _run(game, seat, said, *found, line.below)
        elif line.marked and (refusal := _refuse_unknown(game, seat, said, line)):
            ran.append("?")
            reply += refusal
    return ran, reply


def _is_plain_vote(game: AnyGame, said: Said, line: Line) -> bool:
    """Such a line is for the voting rule to hear, unless the rule makes it a command."""
    rule = game.variant.voting(game)
    is_vote = bool(said.post and said.body.votes) and line.text.lower().startswith(
        ("vote", "unvote")
    )
    return (
        is_vote
        and not line.text.lower().startswith("votecount")
        and not (rule and rule.votes_are_commands)
    )


def _is_meant(found: tuple[Command, str]) -> bool:
    """With no slash, "pass the salt" and "role looks fun" are talk."""
    command, rest = found
    if command.name == "cancel":
        return len(rest.split()) <= 2
    if command.takes_text and len(command.params) == 1:
        return False
    if not command.params:
        return bool(
            re.fullmatch(
                r"((for )?(tonight|today|now)|please|all|that|it|me|my \w+|[\s.,!])*", rest.lower()
            )
        )
    return True


def _run(
    game: AnyGame, seat: Seat | None, said: Said, command: Command, rest: str, below: str
) -> Doc:
    here = Where.THREAD if said.post else Where.PM
    try:
        if here not in command.where:
            raise Refusal(say("command.by_pm" if said.post else "command.in_thread"))
        if (
            command.where is Where.THREAD
            and seat
            and timer.in_play(game)
            and not timer.is_open(game)
        ):
            raise Refusal(say("vote.closed"))
        values, understood = command.read(
            game, said, f"{rest}\n{below}".strip() if command.takes_text else rest
        )
        call = Call(game, said, command, seat, understood)
        reply = command.run(call, *values)
    except Refusal as refusal:
        return [
            say("command.refused", name=command.name, reason=refusal.reason, usage=command.usage)
        ]
    if game.state.status in (Status.RUNNING, Status.PAUSED) and not game.state.closed:
        phases.finish_if_won(game)
    if reply is not None:
        return reply
    return [] if seat and said.post else [call.receipt]


def _refuse_unknown(game: AnyGame, seat: Seat | None, said: Said, line: Line) -> Doc:
    """The same words whether or not anyone has the command, so that it tells nothing."""
    name = line.text.split()[0][:30]
    if seat is None and not game.is_host(said.author):
        return []
    if seat and not said.post and timer.in_play(game) and game.variant.takes_any_order(game):
        return []
    usable = listed(dict.fromkeys(f"/{command.name}" for command in commands_for(game, said)))
    key = "command.unknown" if timer.in_play(game) or not seat else "command.not_now"
    return [say(key, name=name, commands=usable)]


def _take_votes(game: AnyGame, seat: Seat | None, said: Said) -> Doc:
    if not (said.post and said.body.votes) or game.is_host(said.author):
        return []
    if game.state.status in (Status.WAITING, Status.OVER):
        return []
    if not seat:
        if any(intent.kind == "vote" and not intent.tentative for intent in said.body.votes):
            notice = say("vote.stranger", name=said.author.name, post=said.post.number)
            hosts = list(game.state.hosts)
            game.mail.direct += [
                Message(
                    Audience.HOSTS, Kind.RELAY, [notice], hosts, slot=f"stranger {said.author.id}"
                )
            ] * bool(hosts)
        return []
    rule = game.variant.voting(game)
    if rule and timer.is_open(game):
        return rule.hear(game, seat, said)
    if all(intent.tentative for intent in said.body.votes):
        return []
    return [say("vote.not_counted", post=said.post.number, reason=say("vote.closed"))]


def _take_talk(game: AnyGame, seat: Seat | None, said: Said) -> Doc:
    text = "\n".join(said.body.lines)
    receipt = (
        game.variant.on_talk(game, seat, said)
        if seat and game.state.status is Status.RUNNING
        else None
    )
    if chat := game.chat(said.chat):
        if seat not in game.members(chat) and not game.is_host(said.author):
            game.tell_hosts(say("chat.outsider", name=said.author.name, chat=chat.title))
            return [say("chat.closed", chat=chat.title)] if seat else []
        try:
            if not said.heard:
                player_commands.relay(
                    game, chat, seat.name if seat else said.author.name, text, seat
                )
            elif seat and not player_commands.chat_is_open(game, chat):
                game.tell_hosts(say("chat.out_of_hours", name=seat.name, chat=chat.title))
        except Refusal as refusal:
            return [refusal.reason]
        return []
    if receipt:
        return [receipt]
    if seat and game.state.hosts:
        note: Doc = [say("talk.for_hosts", name=seat.name), Quote(text)]
        game.mail.direct.append(Message(Audience.HOSTS, Kind.RELAY, note, list(game.state.hosts)))
        return [say("talk.passed_on")]
    return [say("talk.no_command")] if seat or game.is_host(said.author) else []
