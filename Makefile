PYTHON ?= python3
CORES ?= all
LANGUAGE_CODE ?= en
DUMP_LANGUAGE ?= $(LANGUAGE_CODE)
BIN := .venv/bin
EXTRAS := torch==2.13.0 sentence-transformers==6.3.0 "triton==3.7.1; sys_platform == 'linux'"
# Tests that `make test` leaves out. Each marker has a target, such as test-slurm.
MARKERS := browser conda faults install slow slurm storage
MORE := $(filter-out conda,$(MARKERS))
PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal

.PHONY: benchmark run install extras test test-extras test-more test-all lint pins
.PHONY: $(MARKERS:%=test-%) $(MARKERS:%=programs-%)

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

# A file's tests stay together, since they share its finished runs.
test: lint
	$(BIN)/python -m pytest -n auto --dist loadfile -m "$(foreach marker,$(MARKERS),not $(marker) and) not extras"

test-all: test test-more test-conda

# All the other targets but test-conda, in one session that keeps every core busy.
test-more: extras $(MORE:%=programs-%)
	$(PYTEST) -m "($(MORE:%=% or) extras) and not conda"

test-extras: extras
	$(PYTEST) -m "extras and not conda"

$(MARKERS:%=test-%): test-%: install programs-%
	$(PYTEST) -m $*

# Two workers would build the same environments at once.
test-conda: PYTEST := $(BIN)/python -m pytest

extras: install
	$(BIN)/python -m pip install --quiet $(EXTRAS)

programs-browser: PROGRAMS := chromium chromedriver pdftotext
programs-browser: SOURCE := Debian's chromium, chromium-driver and poppler-utils
programs-conda: PROGRAMS := conda
programs-conda: SOURCE := Miniforge
programs-install: PROGRAMS := git unshare
programs-install: SOURCE := Debian's git and util-linux
programs-storage: PROGRAMS := rsync
programs-storage: SOURCE := Debian's rsync
programs-slurm: PROGRAMS := slurmctld slurmd sbatch munged ip unshare
programs-slurm: SOURCE := Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and run as root

$(MARKERS:%=programs-%): programs-%:
	@for program in $(PROGRAMS); do command -v $$program >/dev/null || \
		{ echo "make test-$* needs $$program on the PATH. Install $(SOURCE)." >&2; exit 1; }; done

# docs/performance.md explains STANFORD, STANFORD_AVX2, TEXT and DUMPS.
AVX2 := NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx,+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt,+sse4.2
define glove
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 8000 --text $(firstword $(TEXT))
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 30000 --text $(firstword $(TEXT))
	$1 $(BIN)/python benchmarks/glove.py $(2:%=--stanford %) --language $(LANGUAGE_CODE) --words 200000 --text $(TEXT)
endef

benchmark: extras .venv/peers/.installed
	$(BIN)/python benchmarks/default_run.py
	$(call glove,,$(STANFORD))
	$(if $(STANFORD_AVX2),$(call glove,$(AVX2),$(STANFORD_AVX2)))
	$(BIN)/python benchmarks/features.py
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/words.py
	$(BIN)/python benchmarks/change.py speed
	$(BIN)/python benchmarks/induction.py scale --languages 25 100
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
