"""`forumhost init`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import click

from forumhost import plugins
from forumhost.cli.config_option import config_option
from forumhost.daemon.config import read_config
from forumhost.errors import UserError


@click.command("init")
@config_option
def command(path: Path) -> None:
    """Ask a few questions and write host.toml.

    \b
    Example:
      forumhost init
    """
    if path.exists():
        raise UserError(f"{path}: exists already; edit it, or name another file with -c")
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
        "thread": click.prompt("A link to the game's thread", value_proc=_web_address),
        "hosts": click.prompt("The hosts' forum names, with commas between", value_proc=_names),
        "players": click.prompt("The players' forum names, with commas between", value_proc=_names),
        "timezone": click.prompt("Your time zone, such as Europe/London", "UTC").strip(),
        "day": click.prompt("A day's length, or the time it ends", "48h").strip(),
        "night": click.prompt("A night's length, or the time it ends", "24h").strip(),
    }
    secret_file = path.with_suffix(".secret")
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
    click.echo("Next: forumhost check, and then forumhost run.")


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
