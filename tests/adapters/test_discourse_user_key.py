"""The command that gets a user key, with the forum's side played as its source has it."""

import base64
import json
import os
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from forumhost.adapters.discourse.user_key import command, obtain_key
from forumhost.errors import UserError

URL = "https://forum.example.org"


def authorize(instructions, **forged):
    [link] = [line for line in instructions.splitlines() if line.startswith(f"{URL}/user-api-key/")]
    asked = dict(parse_qsl(urlsplit(link).query))
    assert asked["scopes"] == "read,write"
    payload = json.dumps({"key": "the-key", "nonce": asked["nonce"]} | forged).encode()
    encrypted = load_pem_public_key(asked["public_key"].encode()).encrypt(payload, PKCS1v15())
    return base64.encodebytes(encrypted).decode()


def test_the_key_is_saved_for_its_owner_and_never_printed(tmp_path):
    run = [sys.executable, "-m", "forumhost.adapters.discourse.user_key", URL]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(run, cwd=tmp_path, text=True, **pipes) as process:
        instructions = "".join(process.stdout.readline() for _ in range(6))
        printed, _ = process.communicate(authorize(instructions))
    saved = tmp_path / "discourse.key"
    assert (process.returncode, saved.read_text()) == (0, "the-key\n")
    assert "the-key" not in printed
    assert os.name == "nt" or saved.stat().st_mode & 0o077 == 0


def test_an_answer_to_another_request_is_refused():
    shown = []
    with pytest.raises(UserError):
        obtain_key(URL, shown.append, lambda: authorize(shown[0], nonce="another"))


@pytest.mark.parametrize(
    ("url", "name", "message"),
    [(URL, "new", "not the whole code"), (URL, "old", "exists"), ("forum", "new", "https://")],
)
def test_mistakes_leave_files_alone(tmp_path, url, name, message):
    (tmp_path / "old").write_text("kept")
    result = CliRunner().invoke(command, [url, "-o", str(tmp_path / name)], input="half a code\n")
    assert result.exit_code == 2
    assert message in result.output
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "kept"}
