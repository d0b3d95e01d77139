PYTHON ?= python3
CORES ?= all
LANGUAGE_CODE ?= en
DUMP_LANGUAGE ?= $(LANGUAGE_CODE)
BIN := .venv/bin
EXTRAS := torch==2.13.0 sentence-transformers==6.3.0 "triton==3.7.1; sys_platform == 'linux'"
# Tests that `make test` leaves out. Each marker has a target, such as test-slurm.
MARKERS := browser conda faults install slow slurm storage

.PHONY: benchmark run install test test-extras test-all lint pins $(MARKERS:%=test-%)

run: install
	$(BIN)/python -m snakemake --cores $(CORES) --scheduler greedy --rerun-incomplete --logger semkin

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("semkin needs Python 3.11 or newer; name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --require-hashes --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q workflow/semkin
	touch $@

lint: install
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	$(BIN)/python -m mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/python -m snakemake --lint

test: lint
	$(BIN)/python -m pytest -n auto -m "$(foreach marker,$(MARKERS),not $(marker) and) not extras"

test-all: test test-extras $(MARKERS:%=test-%)

test-extras: install
	$(BIN)/python -m pip install --quiet $(EXTRAS)
	$(BIN)/python -m pytest -m "extras and not conda"

test-browser: PROGRAMS := chromium chromedriver pdftotext
test-browser: SOURCE := Debian's chromium, chromium-driver and poppler-utils
test-conda: PROGRAMS := conda
test-conda: SOURCE := Miniforge
test-install: PROGRAMS := git unshare
test-install: SOURCE := Debian's git and util-linux
test-storage: PROGRAMS := rsync
test-storage: SOURCE := Debian's rsync
test-slurm: PROGRAMS := slurmctld slurmd sbatch munged ip unshare
test-slurm: SOURCE := Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and run as root

$(MARKERS:%=test-%): test-%: install
	@for program in $(PROGRAMS); do command -v $$program >/dev/null || \
		{ echo "make $@ needs $$program on the PATH. Install $(SOURCE)." >&2; exit 1; }; done
	$(BIN)/python -m pytest -m $*

# docs/performance.md explains STANFORD, STANFORD_AVX2, TEXT and DUMPS.
AVX2 := NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx,+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt,+sse4.2
define glove
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 8000 --text $(firstword $(TEXT))
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 30000 --text $(firstword $(TEXT))
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 200000 --text $(TEXT)
endef

benchmark: install .venv/peers/.installed
	$(BIN)/python -m pip install --quiet $(EXTRAS)
	$(BIN)/python benchmarks/default_run.py
	$(call glove,,$(STANFORD))
	$(if $(STANFORD_AVX2),$(call glove,$(AVX2),$(STANFORD_AVX2)))
	$(BIN)/python benchmarks/features.py
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/words.py
	$(BIN)/python benchmarks/change.py speed
	$(BIN)/python benchmarks/extraction.py speed $(DUMPS) --language $(DUMP_LANGUAGE) --wikiextractor .venv/peers/bin/wikiextractor
	$(BIN)/python benchmarks/vectors.py
	$(BIN)/python benchmarks/similarity.py --peers .venv/peers/bin/python --languages 150
	$(BIN)/python benchmarks/models.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/documents.py scale
	$(BIN)/python benchmarks/pairing.py scale

.venv/peers/.installed:
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/python -m pip install --quiet rsatoolbox==0.3.2 scikit-bio==0.7.4 wikiextractor==3.1.0
	touch $@

# Needs uv. Keep the pins in envs/ in step; a test compares them.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header \
		--no-annotate --fork-strategy fewest --extra test pyproject.toml --output-file requirements.txt
