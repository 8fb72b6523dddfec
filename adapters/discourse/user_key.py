"""Walks a member through getting a user API key, which needs no admin."""

import base64
import json
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import click
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from forumhost.errors import UserError
from forumhost.forum.addresses import require_web_address

KEY_BITS = 2048
PAYLOAD_LENGTH = 344  # one RSA block, in base64


def obtain_key(url: str, show: Callable[[str], None], read_line: Callable[[], str]) -> str:
    """Makes no request: the member opens a link, and pastes the forum's encrypted answer."""
    private = rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)
    nonce = secrets.token_hex(16)
    request = {
        "application_name": "forumhost",
        "client_id": secrets.token_hex(16),
        "nonce": nonce,
        "scopes": "read,write",
        "public_key": private.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        ),
    }
    show(
        "1. In a browser, log in to the forum as the bot.\n"
        "2. Open this link and choose Authorize:\n\n"
        f"{url.rstrip('/')}/user-api-key/new?{urlencode(request)}\n\n"
        "3. Paste the code that the forum shows, and press Enter:"
    )
    payload = ""
    while len(payload) < PAYLOAD_LENGTH and (line := read_line()):
        if payload and line.isspace():
            break
        payload += "".join(line.split())
    try:
        answer = json.loads(private.decrypt(base64.b64decode(payload), padding.PKCS1v15()))
    except ValueError:
        answer = None
    match answer:
        case {"key": str(key), "nonce": echoed} if echoed == nonce:
            return key
    raise UserError("that is not the whole code for this link; run the command again")


@click.command("user-key")
@click.argument("url")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="discourse.key",
    show_default=True,
    help="A new file for the key.",
)
def command(url: str, output: Path) -> None:
    """Get a Discourse user API key for the bot's account.

    \b
    python -m forumhost.adapters.discourse.user_key https://forum.example.org
    """
    try:
        require_web_address(url)
        if output.exists():
            raise UserError(f"{output} exists; name another file with --output")
        if not os.access(output.parent, os.W_OK):
            raise UserError(f"cannot write in the folder {output.parent}")
        key = obtain_key(url, click.echo, sys.stdin.readline)
        output.touch(mode=0o600, exist_ok=False)
        output.write_text(key + "\n")
    except (ValueError, OSError, UserError) as error:
        raise click.UsageError(str(error)) from error
    path = json.dumps(str(output.resolve()), ensure_ascii=False)
    click.echo(
        f"Saved. In the forum's table in host.toml, write:\n\nuser_key = {{ file = {path} }}"
    )


if __name__ == "__main__":
    command()
