PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed
DEV_INSTALLED := $(VENV)/dev-installed

.PHONY: start test lint bench docs

start: $(INSTALLED)
	$(BIN)/starfray

test: $(DEV_INSTALLED)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -q -rs

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(DEV_INSTALLED)
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.scenarios
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.captains
	$(BIN)/python -m benchmarks.importing
	$(BIN)/python -m benchmarks.browser

docs: $(INSTALLED)
	for page in docs/reference/*.md; do \
		$(BIN)/starfray rules $$(basename $$page .md) --format markdown > $$page || exit 1; \
	done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Starfray needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	$(BIN)/python -m compileall -q src
	touch $@

$(DEV_INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@ $(INSTALLED)
