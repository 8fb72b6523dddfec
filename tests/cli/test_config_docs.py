"""host.toml.example and docs/config.md agree with the code."""

import re
from pathlib import Path

import msgspec
import pytest

from forumhost import plugins, settings
from forumhost.daemon import amending, config, opening
from forumhost.daemon.console_keys import ConsoleKeys
from forumhost.demo.stage import NAMES
from forumhost.engine import Options
from tests.standins.practice import PracticeBoard

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/config.md").read_text(encoding="utf-8")
EXAMPLE = (ROOT / "host.toml.example").read_text(encoding="utf-8")
SECTIONS = {
    "The top level": [config._File],
    "A forum": [config.ForumKeys, *(plugins.adapter(k).account for k in ("discourse", "phpbb"))],
    "A game": [config.GameKeys, Options],
    "The console": [ConsoleKeys],
}


def rows(section):
    """Each key in the section's tables, with its other cells."""
    text = PAGE.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    found = re.findall(r"^\| `(\w+)` \|(.*)\|$", text, re.MULTILINE)
    return {key: [cell.strip() for cell in cells.split("|")] for key, cells in found}


def fields(section):
    return {f.encode_name: f for kind in SECTIONS[section] for f in msgspec.structs.fields(kind)}


def read(folder, source):
    (folder / "host.toml").write_text(source, encoding="utf-8")
    return config.read_config(folder / "host.toml")


@pytest.mark.parametrize("section", SECTIONS)
def test_the_page_lists_just_the_keys_that_exist(section):
    assert rows(section).keys() == fields(section).keys()


@pytest.mark.parametrize("section", SECTIONS)
def test_the_defaults_on_the_page_are_the_real_ones(section):
    stated = {
        key: cells[0].strip("`") for key, cells in rows(section).items() if "`" in cells[0][:1]
    }
    assert stated
    for key, value in stated.items():
        field = fields(section)[key]
        real = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
        shown = settings.parse_toml(f"{key} = {value}", "the page")[key]
        assert shown == (list(real) if isinstance(real, tuple) else real), key


def test_the_page_marks_the_keys_that_can_change_in_play():
    marked = {key for key, cells in rows("A game").items() if cells[1] == "yes"}
    assert marked == amending.SAFE_IN_PLAY


def test_the_sample_on_the_page_loads(tmp_path):
    sample = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
    assert list(read(tmp_path, sample).games) == ["spring"]


def test_the_examples_games_can_be_dealt(tmp_path):
    board = PracticeBoard(tmp_path)
    for name in ("Host", *NAMES):
        board.add_user(name)
    forum = board.connect("HostBot")
    games = read(tmp_path, EXAMPLE).games.values()
    assert [len(opening.build(forum, forum.log_in(), game).seats) for game in games] == [9, 7]


def test_the_example_loads_with_every_optional_line(tmp_path):
    whole = read(tmp_path, re.sub(r"^#(?=\w)", "", EXAMPLE, flags=re.MULTILINE))
    assert whole.forums["board"].account.flood_seconds == 0
    assert whole.games["spring"].options.tie == "random"
