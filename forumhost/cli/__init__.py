"""The command line. A command's module is imported only when it runs, to keep `--help` quick."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any, cast

import click

from forumhost.errors import UserError

COMMANDS = {
    "demo": "Play a whole game on the built-in practice forum.",
    "init": "Ask a few questions and write host.toml.",
    "check": "Test the config, login, rights and limits. Posts nothing.",
    "run": "Host the games in host.toml.",
    "status": "Show each game and what is waiting to be sent.",
    "backup": "Copy the database while games run, or restore such a copy.",
    "console": "Print a link that logs you in to the web console.",
    "export": "Write a finished game as JSON, CSV and a web page.",
    "count": "Count the votes in a thread or in saved pages.",
    "deal": "Deal a variant's roles, to see what a setup gives.",
    "simulate": "Play many games with bots, and show who wins.",
    "rehearse": "Play a scripted game, to see what would happen.",
    "verify": "Check a finished game's deal against its last post.",
}


class Mistake(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise Mistake(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="forumhost")
def main() -> None:
    """Host play-by-post games on Discourse and phpBB. Try: forumhost demo"""
    # On Windows, output to a file is otherwise in a code page that cannot hold every name.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
