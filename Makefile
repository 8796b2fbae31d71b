PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Without cached bytecode, each process that a test starts would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint pytest bench pictures

demo: $(VENV)/.product
	$(BIN)/cribsheets demo

test: $(VENV)/.tools
	$(MAKE) --no-print-directory --jobs 2 lint pytest

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(VENV)/.tools
	$(BIN)/pytest -q -n auto

bench: $(VENV)/.tools
	$(BIN)/python -m tests.bench.run $(ROWS)

pictures: $(VENV)/.tools
	$(BIN)/python docs/pictures/make.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	touch $@ $(VENV)/.product
