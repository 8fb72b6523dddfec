"""Finds the commands and votes in what someone wrote, runs them, and answers in private."""

from collections.abc import Iterable

from msgspec.structs import replace

from forumhost.engine import (
    host_commands,
    phases,
    player_commands,
    post_limits,
    prods,
    seating,
    timer,
)
from forumhost.engine.commands import Call, Command, Where
from forumhost.engine.events import Said
from forumhost.engine.finding import Line, find, is_meant, lines_of
from forumhost.engine.game import AnyGame
from forumhost.engine.messages import Audience, Kind, Message
from forumhost.engine.params import Refusal
from forumhost.engine.state import Chat, Seat, Status
from forumhost.engine.words import say
from forumhost.posts import GUEST
from forumhost.text import Block, Doc, Quote, listed

MAX_COMMANDS = 30
MAX_VOTE_NOTICES = 10


def hear(game: AnyGame, said: Said) -> None:
    state, seat = game.state, game.seat_of(said.author)
    if said.post:
        state.last_post, state.last_url = said.post.number, said.post.url
        state.counts.posts_since += 1
    elif said.chat:
        said = _in_own_chat(game, seat, said)
    notices = _note_presence(game, seat, said) if seat else ()
    ran, reply = ([], []) if state.catching_up else _run_commands(game, seat, said)
    if said.post:
        reply += _take_votes(game, seat, said) if "vote" not in ran or timer.is_open(game) else ()
    elif not ran:
        reply += _take_talk(game, seat, said)
    if (reply or notices) and said.author.id != GUEST:
        # Not to the seat, if its sender has just left it.
        readers = list(seat.users) if seat and game.seat_of(said.author) else [said.author]
        slot = "receipt " + " ".join(sorted(set(ran)))
        receipt = Message(Audience.USERS, Kind.RECEIPT, [*reply, *notices], readers, slot=slot)
        game.mail.direct.insert(0, receipt)


def _in_own_chat(game: AnyGame, seat: Seat | None, said: Said) -> Said:
    """Anyone can type a chat's title, so an outsider's answer must not show that there is one."""
    chat = game.chat(said.chat)
    if not (chat and seat) or seat.id in chat.members:
        return said if chat else replace(said, chat="")
    _report_outsider(game, said, chat)
    return replace(said, chat="")


def _report_outsider(game: AnyGame, said: Said, chat: Chat) -> None:
    notice = say("chat.outsider", name=said.author.name, chat=chat.title)
    game.mention_to_hosts(notice, slot=f"outsider {said.author.id}")


def _note_presence(game: AnyGame, seat: Seat, said: Said) -> Doc:
    seating.follow_rename(seat, said.author)
    if not said.post:
        seat.confirmed = seat.confirmed or game.state.status is not Status.WAITING
        return ()
    prods.forgive(game, seat)
    if not timer.is_open(game) or game.state.catching_up:
        return ()
    if rule := game.variant.voting(game):
        rule.on_post(game, seat)
    game.variant.on_post(game, seat, said)
    return post_limits.count_post(game, seat, said.post)


def set_aside(game: AnyGame, said: Said) -> None:
    """For what appears after later inputs were applied, or is too large to read."""
    seat = game.seat_of(said.author)
    matters = not said.post or said.too_large or said.body.votes or any(lines_of(said, True))
    if not matters or not (seat or game.is_host(said.author)):
        return
    what = say("aside.post", post=said.post.link) if said.post else say("aside.pm")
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
    if game.is_host(said.author):
        return host_commands.available(game)
    return player_commands.for_onlooker(game, said.author) if said.author.id != GUEST else ()


def _run_commands(game: AnyGame, seat: Seat | None, said: Said) -> tuple[list[str], list[Block]]:
    """The names of the commands found, and the replies to them."""
    lines = list(lines_of(said, needs_slash=bool(said.post or said.chat or said.heard or not seat)))
    if len(lines) > MAX_COMMANDS and sum(line.marked for line in lines) > MAX_COMMANDS:
        return ["?"], [say("command.too_many", most=MAX_COMMANDS)]
    ran: list[str] = []
    reply: list[Block] = []
    in_text = False
    commands: list[Command] = []
    for line in lines:
        if (in_text and not line.marked) or len(ran) >= MAX_COMMANDS:
            continue
        if _is_plain_vote(game, said, line):
            continue
        commands = commands or list(commands_for(game, said))
        found = find(commands, line)
        if found and (line.marked or line.bold or is_meant(*found)):
            in_text = found[0].takes_text and not line.bold
            ran.append(found[0].name)
            reply += _run(game, game.seat_of(said.author), said, *found, line)
            commands = []  # it may have changed what can be sent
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


def _run(
    game: AnyGame, seat: Seat | None, said: Said, command: Command, rest: str, line: Line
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
            game, said, f"{rest}\n{line.below}".strip() if command.takes_text else rest
        )
        call = Call(game, said, command, seat, understood)
        reply = command.run(call, *values)
    except Refusal as refusal:
        return [
            say("command.refused", name=command.name, reason=refusal.reason, usage=command.usage)
        ]
    phases.look_for_a_win(game)
    if reply is not None:
        return reply
    return [] if seat and said.post else [call.receipt]


def _refuse_unknown(game: AnyGame, seat: Seat | None, said: Said, line: Line) -> Doc:
    """The same words whether or not anyone has the command, so that it tells nothing."""
    name = line.text.split()[0][:30]
    if seat is None and not game.is_host(said.author):
        # An onlooker's "/thread" is talk, and not worth a PM.
        is_ours = name.lower() in player_commands.FOR_EVERY_SEAT or find(
            host_commands.available(game), line
        )
        return [say("command.not_yours", name=name)] if is_ours or not said.post else []
    if seat and not said.post and timer.in_play(game) and game.variant.takes_any_order(game):
        return []
    commands = list(commands_for(game, said))
    if forms := [each.usage for each in commands if each.name.split()[0] == name.lower()]:
        return [say("command.which_form", name=name, forms=listed(forms))]
    usable = listed(dict.fromkeys(f"/{command.name}" for command in commands))
    key = "command.unknown" if timer.in_play(game) or not seat else "command.not_now"
    return [say(key, name=name, commands=usable)]


def _take_votes(game: AnyGame, seat: Seat | None, said: Said) -> Doc:
    if not (said.post and said.body.votes) or game.is_host(said.author):
        return []
    if game.state.status in (Status.WAITING, Status.OVER):
        return []
    if not seat:
        if any(intent.kind == "vote" and not intent.tentative for intent in said.body.votes):
            notice = say("vote.stranger", name=said.author.name, post=said.post.link)
            game.mention_to_hosts(notice, slot=f"stranger {said.author.id}")
        return []
    rule = game.variant.voting(game)
    if rule and timer.is_open(game):
        return list(rule.hear(game, seat, said))[-MAX_VOTE_NOTICES:]
    if all(intent.tentative for intent in said.body.votes):
        return []
    is_late = game.state.phases_begun and (game.state.closed or game.phase.kind == "night")
    reason = say("vote.late" if is_late else "vote.closed")
    return [say("vote.not_counted", post=said.post.link, reason=reason)]


def _take_talk(game: AnyGame, seat: Seat | None, said: Said) -> Doc:
    text = "\n".join(said.body.lines)
    receipt = (
        game.variant.on_talk(game, seat, said)
        if seat and game.state.status is Status.RUNNING
        else None
    )
    if chat := game.chat(said.chat):
        if not (game.is_in(chat, said.author) or game.is_host(said.author)):
            _report_outsider(game, said, chat)
            return [say("chat.closed", chat=chat.title)] if seat else []
        try:
            if not said.heard:
                player_commands.relay(game, chat, said.author, text)
            elif seat and not player_commands.chat_is_open(game, chat):
                notice = say("chat.out_of_hours", name=seat.name, chat=chat.title)
                game.mention_to_hosts(notice, slot=f"hours {seat.id}")
        except Refusal as refusal:
            return [refusal.reason]
        return []
    if receipt:
        return [receipt]
    if seat and game.state.hosts:
        game.mention_to_hosts(say("talk.for_hosts", name=seat.name), Quote(text))
        return [say("talk.passed_on")]
    return [say("talk.no_command")] if seat or game.is_host(said.author) else []
