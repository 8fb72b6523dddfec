"""`forumhost console`."""

from pathlib import Path

import click

from forumhost.cli.config_option import config_option, existing_store
from forumhost.console import players
from forumhost.daemon import console_keys
from forumhost.daemon.config import read_config
from forumhost.daemon.console_keys import Login
from forumhost.errors import UserError, unknown
from forumhost.store import Store


@click.command("console")
@config_option
@click.option("--host", metavar="NAME", help="Log in as this host, to their games alone.")
@click.option("--revoke", is_flag=True, help="Log everyone out, and void every link.")
def command(path: Path, host: str | None, revoke: bool) -> None:
    """Print a link that logs you in to the web console, which `forumhost run` serves.

    \b
    Example:
      forumhost console
    """
    config = read_config(path)
    store = existing_store(config)
    if revoke:
        console_keys.revoke_all(store)
        click.echo("Everyone is logged out, and no link made so far will work.")
        return
    site = console_keys.address(store)
    if not site:
        why = "start `forumhost run` first" if config.console.listen else "'listen' is empty"
        raise UserError(f"{path}: the console is not being served; {why}")
    link = console_keys.login_link(store, _host(store, host) if host else Login())
    click.echo(f"This link works once, within two hours. Show it to nobody:\n  {link}")
    if games := [row.id for row in store.games() if not (row.retired or host)]:
        click.echo("\nThe players' pages need no login, and hold no secrets:")
        click.echo("\n".join(f"  {site}{players.path(store, game)}" for game in games))


def _host(store: Store, name: str) -> Login:
    hosts = {
        Login(row.forum, user.id, user.name) for row in store.games() for user in row.host_list
    }
    found = [login for login in hosts if login.name.casefold() == name.casefold()]
    if len({(login.forum, login.user) for login in found}) > 1:
        raise UserError(f"'{name}' hosts on several forums; each can send the bot /console by PM")
    if not found:
        raise unknown("host", name, [login.name for login in hosts])
    return found[0]
