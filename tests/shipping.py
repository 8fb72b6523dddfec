"""Installs a wheel in a clean environment outside the checkout, and uses it there: `make wheel`.

With --git, it installs the committed tree from a git+file URL instead.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("forumhost", "adapters", "variants")


def copy_of_sources(folder):
    """Building in the checkout could pack files left over from an earlier build."""
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def main(folder):
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(program, *arguments):
        command = [programs / program, *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
        return done.stdout

    if "--git" in sys.argv:
        run("pip", "install", f"git+{ROOT.as_uri()}")
    else:
        run("pip", "wheel", "--no-deps", copy_of_sources(folder / "source"))
        run("pip", "install", *folder.glob("forumhost-*.whl"))
    installed = Path(run("python", "-c", "import forumhost as f; print(f.__path__[0])").strip())
    for name in SOURCES:
        for path in (ROOT / name).rglob("*.*"):
            inside = path.relative_to(ROOT / name if name == "forumhost" else ROOT)
            assert "__pycache__" in path.parts or (installed / inside).exists(), (
                f"{path} is missing"
            )

    run("pip", "install", "pytest", shutil.copytree(ROOT / "docs" / "example", folder / "example"))
    run("pytest", "example")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for variant in (*project["entry-points"]["forumhost.variants"], "lone-wolf"):
        assert "The game is over" in run("forumhost", "demo", variant), variant
        print(f"forumhost demo {variant}: played to its end")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
