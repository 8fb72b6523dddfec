"""`forumhost init`."""

import json
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

import click

from forumhost import plugins, settings
from forumhost.cli.config_option import DEFAULT, config_option
from forumhost.daemon.config import read_config
from forumhost.engine import Options
from forumhost.errors import UserError


@click.command("init")
@config_option
def command(path: Path) -> None:
    """Ask a few questions and write host.toml.

    \b
    Example:
      forumhost init
    """
    secret_file = path.with_name(f"{path.name.removesuffix('.toml')}.secret")
    if path.exists():
        raise UserError(f"{path}: exists already; edit it, or name another file with -c")
    if secret_file.exists():
        raise UserError(f"{secret_file}: exists already; move it, or name another config with -c")
    if not path.parent.is_dir():
        raise UserError(f"{path.parent}: no such folder")
    kinds = [kind for kind in plugins.adapter_names() if plugins.adapter(kind).secret_key]
    kind = click.prompt("Which kind of forum", type=click.Choice(kinds, case_sensitive=False))
    secret_key = plugins.adapter(kind).secret_key
    url = click.prompt("The forum's address", value_proc=_web_address)
    username = click.prompt("The bot account's name (not your own account)").strip()
    secret = click.prompt(f"Its {secret_key.replace('_', ' ')}", hide_input=True)
    title = click.prompt("The game's title").strip()
    variant = click.prompt(
        "Which game", "manual", type=click.Choice(plugins.variant_names(), case_sensitive=False)
    )
    game = {
        "title": title,
        "variant": variant,
        **click.prompt(
            "A link to the game's thread, or the number of the category to open one in",
            value_proc=_place,
        ),
        "hosts": click.prompt("The hosts' forum names, with commas between", value_proc=_names),
        **click.prompt(
            "The players' names likewise, or the number of seats to fill by sign-ups",
            value_proc=_seats,
        ),
        "timezone": _ask_option("timezone", "Your time zone, such as Europe/London", "UTC"),
        "day": _ask_option("day", "A day's length, or the time it ends, such as 20:00", "48h"),
        "night": _ask_option("night", "A night's length, or the time it ends", "24h"),
    }
    secret_file.touch(mode=0o600)
    secret_file.write_text(secret, encoding="utf-8")
    name = "-".join(re.findall(r"[a-z0-9]+", title.lower())[:2])[:30] or "game"
    lines = [
        "[forums.main]",
        *_assignments({"kind": kind, "url": url, "username": username}),
        f"{secret_key} = {{ file = {_toml(secret_file.name)} }}",
        f"\n[games.{name}]",
        *_assignments(game),
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    click.echo(f"Wrote {path}, and the {secret_key.replace('_', ' ')} to {secret_file}.")
    read_config(path)
    option = "" if path == Path(DEFAULT) else f" -c {shlex.quote(str(path))}"
    click.echo(f"Next: forumhost check{option}, and then forumhost run{option}")


def _ask_option(key: str, question: str, default: str) -> str:
    def checked(typed: str) -> str:
        try:
            settings.load(Options, {key: typed.strip()}, "init")
        except UserError as mistake:
            raise click.BadParameter(str(mistake).partition(f"{key}: ")[2]) from None
        return typed.strip()

    return str(click.prompt(question, default, value_proc=checked))


def _place(typed: str) -> dict[str, object]:
    return (
        {"category": int(typed)} if typed.strip().isdecimal() else {"thread": _web_address(typed)}
    )


def _seats(typed: str) -> dict[str, object]:
    return {"signups": int(typed)} if typed.strip().isdecimal() else {"players": _names(typed)}


def _web_address(typed: str) -> str:
    if not typed.strip().startswith(("https://", "http://")):
        raise click.BadParameter("copy it from the browser, with its https://")
    return typed.strip()


def _names(typed: str) -> list[str]:
    return [name.strip().removeprefix("@") for name in typed.split(",") if name.strip()]


def _toml(value: object) -> str:
    """JSON's strings and lists are also TOML's."""
    return json.dumps(value, ensure_ascii=False)


def _assignments(table: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in table.items()]
