"""`forumhost rehearse`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import click

from forumhost.cli import trials
from forumhost.cli.terminal import show
from forumhost.engine.messages import Audience, Message
from forumhost.markup import plain
from forumhost.play import Table
from forumhost.play.rehearsal import Step, rehearse


@click.command("rehearse")
@click.argument("file", type=click.Path(path_type=Path))
@trials.as_json
def command(file: Path, as_json: bool) -> None:
    '''Play a scripted game, to see who would be told what, and why.

    A script line is "NAME: text" for a post, "NAME pm: text", "NAME in CHAT: text", or "next" to
    reach the deadline. "Host" is the host. Indented lines carry on the line above.

    \b
    Example: save this as night.toml, then run forumhost rehearse night.toml
      variant = "mafia"
      start = "night 1"
      script = """
      Ada pm: /protect Bo
      Cy pm: /kill Bo
      next
      """
      [cast]
      Ada = "town doctor"
      Bo = "town vanilla"
      Cy = "mafia goon"
      Di = "town vanilla"
    '''
    table, steps = rehearse(file)
    if as_json:
        click.echo(json.dumps(_as_data(table, steps)))
    else:
        show(*(line for step in steps for line in _transcript(step)), *_result(table))


def _audience(message: Message) -> Literal["thread"] | list[str]:
    if message.audience is Audience.THREAD:
        return "thread"
    return [reader.name for reader in message.readers]


def _as_data(table: Table, steps: list[Step]) -> dict[str, object]:
    outcome = table.game.state.outcome
    return {
        "phase": table.phase,
        "stage": table.game.phase.stage,
        "over": table.over,
        "alive": table.alive,
        "dead": table.dead,
        "winners": table.winners,
        "teams": outcome.teams if outcome else [],
        "messages": [
            {"to": _audience(message), "text": step.told.render(message), "line": step.number}
            for step in steps
            for message in step.told.messages
            if message.body
        ],
        "journal": [
            {"text": plain(entry), "line": step.number} for step in steps for entry in step.journal
        ],
    }


def _transcript(step: Step) -> Iterator[str]:
    typed = step.text.replace("\n", "\n===   ")
    yield f"=== Line {step.number}: {typed}" if step.number else "=== The game starts"
    if step.journal:
        yield _section("What happened, and why", *(f"- {plain(entry)}" for entry in step.journal))
    for message in step.told.messages:
        if message.body:
            to = _audience(message)
            title = "In the thread" if to == "thread" else f"To {', '.join(to)}"
            chat = f" ({message.title})" * bool(message.chat)
            yield _section(title + chat, step.told.render(message).replace("\n\n", "\n"))
    yield ""


def _section(title: str, *lines: str) -> str:
    return f"  {title}:\n" + textwrap.indent("\n".join(lines), " " * 6)


def _result(table: Table) -> Iterator[str]:
    yield f"=== The game is {'over' if table.over else 'in ' + table.game.phase.title}"
    yield f"Alive: {', '.join(table.alive) or 'nobody'}"
    yield f"Dead: {', '.join(table.dead) or 'nobody'}"
    if table.over:
        yield f"Winners: {', '.join(table.winners) or 'nobody'}"
