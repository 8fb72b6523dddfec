# Each target sets up what it needs in .venv, given only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint imports wheel

demo: .venv/installed
	$(BIN)/forumhost demo $(VARIANT)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev .mypy/forumhost imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# import-linter cannot follow the package-dir map, so it reads a copy laid out as an install is.
imports: .venv/installed-dev
	rm -rf build/imports
	mkdir -p build/imports
	cp -R forumhost build/imports/
	cp -R adapters variants build/imports/forumhost/
	cd build/imports && "$(abspath $(BIN))/lint-imports" --no-cache ../../pyproject.toml
	rm -rf build/imports

wheel:
	$(PYTHON) tests/shipping.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

# mypy cannot follow the package-dir map in pyproject.toml.
.mypy/forumhost:
	mkdir -p $@
	ln -s ../../adapters ../../variants $@/
