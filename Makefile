# Every target installs what it needs into .venv first.
PYTHON ?= python3
VENV ?= .venv
GAME ?= gurps
# Most tests wait on a simulated Discord, so more workers than cores still pays.
WORKERS ?= 4
ARGS ?=

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
SOURCES := pyproject.toml constraints.txt | $(BIN)/pip

.PHONY: help demo run test lint soak bench screenshots constraints

help:
	@sed -n 's/^\([a-z]*\):.*## /make \1: /p' Makefile

demo: $(VENV)/.demo ## play at the practice table in a browser (GAME=alien for the other game)
	@$(BIN)/ordeal demo --game $(GAME) $(ARGS)

run: $(VENV)/.run .env ## connect to Discord with the token in .env
	@$(BIN)/ordeal run

test: $(VENV)/.dev ## run the tests
	$(BIN)/python -m pytest -n $(WORKERS) -rsfE $(ARGS)

lint: $(VENV)/.dev ## check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: $(VENV)/.dev ## run the crash and fault tests at full length
	ORDEAL_SOAK=1 $(BIN)/python -m pytest tests/faults $(ARGS)

bench: $(VENV)/.dev ## time every command against the floor (ARGS=--help lists the options)
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: $(VENV)/.dev ## retake the manual's pictures (needs Chromium)
	$(BIN)/python -m tests.demo.screenshots $(ARGS)

constraints: | $(BIN)/pip ## pin the newest versions that pyproject.toml allows
	$(BIN)/python -m pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	$(BIN)/python -m pip freeze --exclude ordeal > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Ordeal needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: $(SOURCES)
	$(INSTALL) .
	@touch $@

$(VENV)/.demo $(VENV)/.dev: $(VENV)/.%: $(SOURCES)
	$(INSTALL) '.[$*]'
	@touch $@

.env:
	umask 077 && cp .env.example $@
