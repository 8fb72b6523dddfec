"""The manual agrees with the product."""

import re
from pathlib import Path

import click
import pytest

from forumhost.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_each_page():
    readme = read(ROOT / "README.md")
    assert [p.name for p in PAGES[1:] if p.relative_to(ROOT).as_posix() not in readme] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_shell_command_has_an_example_and_is_in_the_manual(name):
    assert f"forumhost {name}" in main.get_command(click.Context(main), name).help
    assert any(f"forumhost {name}" in read(page) for page in PAGES)


def test_each_forum_command_of_the_engine_is_in_the_manual():
    source = "".join(read(path) for path in (ROOT / "forumhost" / "engine").glob("*.py"))
    names = set(re.findall(r'(?:Command|_command)\(\s*"([a-z ]+)"', source))
    manual = read(ROOT / "docs" / "commands.md")
    assert len(names) > 30 and [name for name in names if f"`/{name}" not in manual] == []
