PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
EXTRAS := torch==2.13.0 sentence-transformers==6.3.0

.PHONY: run install test test-extras test-all lint pins

run: install
	$(BIN)/python -m snakemake --cores $(CORES)

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("semkin needs Python 3.11 or newer; name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --require-hashes --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

lint: install
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/python -m snakemake --lint

test: lint
	$(BIN)/python -m pytest -m "not conda and not extras and not browser"

test-extras: install
	$(BIN)/python -m pip install --quiet $(EXTRAS)
	$(BIN)/python -m pytest -m "extras and not conda"

test-all: test test-extras
	@command -v conda >/dev/null || { echo "make test-all needs conda on the PATH (Miniforge has it)"; exit 1; }
	$(BIN)/python -m pytest -m conda

# Needs uv. Keep the pins in envs/ in step; a test compares them.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header \
		--no-annotate --fork-strategy fewest --extra test pyproject.toml --output-file requirements.txt
