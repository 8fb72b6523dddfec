"""`forumhost demo`."""

import threading
import time
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console

from forumhost import plugins
from forumhost.cli.signals import stop_on_signals
from forumhost.clock import Clock, FastClock
from forumhost.console.app import serving
from forumhost.demo import transcript
from forumhost.demo.site import create_site
from forumhost.demo.stage import Stage

WIDEST = 110
SECONDS_TO_WATCH = 8


@click.command("demo")
@click.argument("variant", default="mafia")
@click.option("--play", is_flag=True, help="Take a seat or host, among the bots, in your browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="For --play. [default: any that is free]",
)
def command(variant: str, play: bool, port: int) -> None:
    """Play a whole game on the built-in practice forum, and print its thread.

    Bots play through the real daemon, on a fast clock. Nothing is kept, and nothing leaves this
    machine.

    \b
    Examples:
      forumhost demo mafia
      forumhost demo --play council
    """
    variant = plugins.variant(variant.lower()).name
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if play:
            _serve(Path(folder), variant, port)
        else:
            _watch(Path(folder), variant)


def _watch(folder: Path, variant: str) -> None:
    terminal = Console(highlight=False)
    terminal.width = min(terminal.width, WIDEST) if terminal.is_terminal else WIDEST
    with terminal.status("The bots are playing"):
        stage = Stage(folder, variant, FastClock(Clock().now() // 1))
        stage.troupe.play_out()
    entries = list(transcript.entries(stage))
    for entry in entries:
        terminal.print(entry)
        time.sleep(SECONDS_TO_WATCH / len(entries) * terminal.is_terminal)
    terminal.print(f"\nTo take a seat yourself, or to host: forumhost demo --play {variant}")


def _serve(folder: Path, variant: str, port: int) -> None:
    stop = stop_on_signals()
    with serving(create_site(folder, variant, port), threads=1) as url:
        click.echo(f"The practice forum is at {url}\nPress Ctrl+C to close it.")
        # A browser that runs in the terminal would not return.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while not stop.wait(1):
            pass
