"""`forumhost check`."""

from pathlib import Path

import click

from forumhost.cli.config_option import config_option, existing_store
from forumhost.cli.terminal import show
from forumhost.clock import Clock
from forumhost.daemon import checking
from forumhost.daemon.config import read_config
from forumhost.errors import UserError
from forumhost.forum import Finding


@click.command("check")
@config_option
def command(path: Path) -> None:
    """Test the config, each login, its rights and its limits. Posts nothing.

    \b
    Example:
      forumhost check -c host.toml
    """
    config = read_config(path)
    config.check_secrets()
    store = existing_store(config)
    fatal = []
    for name, forum in config.forums.items():
        click.secho(f"{name} ({forum.account.url})", bold=True)
        findings = list(checking.findings(forum, config.games_on(name), store, Clock()))
        for finding in findings:
            click.echo(f"  {_label(finding)}  ", nl=False)
            show(finding.text)
        if requests := dict.fromkeys(f.ask_admin for f in findings if f.ask_admin):
            show("\n    - ".join(["  You could ask the forum's admin:", *requests]))
        fatal += [finding.text for finding in findings if finding.fatal]
    if fatal:
        raise UserError(fatal[0])


def _label(finding: Finding) -> str:
    if finding.ok:
        return click.style("ok  ", "green")
    return click.style("STOP", "red") if finding.fatal else click.style("note", "yellow")
