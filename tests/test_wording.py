"""Each catalogue agrees with the source that speaks from it."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from forumhost.engine.commands import SHORTEST_PM
from forumhost.wording import Catalogue

ROOT = Path(__file__).parents[1]
PACKAGES = {
    ".".join(["forumhost", *path.parent.relative_to(ROOT).parts[top == "forumhost" :]]): path.parent
    for top in ("forumhost", "adapters", "variants")
    for path in sorted((ROOT / top).rglob("wording.toml"))
}


def nearest_catalogue(path):
    return next(folder for folder in path.parents if (folder / "wording.toml").exists())


@cache
def nodes(package):
    folder = PACKAGES[package]
    sources = [path for path in sorted(folder.rglob("*.py")) if nearest_catalogue(path) == folder]
    trees = ((path, ast.parse(path.read_text(encoding="utf-8"))) for path in sources)
    return [(path, node) for path, tree in trees for node in ast.walk(tree)]


def calls(package):
    for path, node in nodes(package):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say" and node.args:
            yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def literals(node):
    """The keys that an expression is sure to be one of."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def pattern(node):
    """The keys that an f-string can give, if enough of it is fixed to tell."""
    parts = [part.value if isinstance(part, ast.Constant) else None for part in node.values]
    if re.search(r"\w[._]|[._]\w", " ".join(filter(None, parts))):
        return re.compile("".join(re.escape(part) if part else ".*" for part in parts))
    return None


def is_spelt_out(key, texts):
    """Whole, or as two literals that are added together."""
    return key in texts or any(key[:at] in texts and key[at:] in texts for at in range(len(key)))


@pytest.fixture(params=PACKAGES)
def package(request):
    return request.param


def test_the_catalogues_are_found():
    assert {"forumhost.engine", "forumhost.variants.manual"} <= set(PACKAGES)


def test_each_key_exists_and_is_given_its_blanks(package):
    templates, faults = Catalogue(package).templates, []
    for where, call in calls(package):
        given = {keyword.arg for keyword in call.keywords}
        for key in literals(call.args[0]):
            if key not in templates:
                faults.append(f"{where}: no entry {key}")
            elif None not in given and (
                missing := set(re.findall(r"\{(\w+)\}", templates[key])) - given
            ):
                faults.append(f"{where}: {key} needs {sorted(missing)}")
    assert faults == []


def test_no_entry_is_unused(package):
    source = [node for _, node in nodes(package)]
    texts = {node.value for node in source if isinstance(node, ast.Constant)}
    built = list(filter(None, (pattern(n) for n in source if isinstance(n, ast.JoinedStr))))
    unused = [
        key
        for key in Catalogue(package).templates
        if not is_spelt_out(key, texts) and not any(each.fullmatch(key) for each in built)
    ]
    assert unused == []


def test_each_example_command_is_long_enough_to_send(package):
    """A blank may be filled with a single character."""
    short = [
        f"{key}: {example}"
        for key, template in Catalogue(package).templates.items()
        for example in re.findall(r"`(/.*?)`", template)
        if len(re.sub(r"\{\w+\}", "x", example)) < SHORTEST_PM
    ]
    assert short == []
