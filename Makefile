PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# uv lives in an environment of its own, which a sync cannot remove it from.
UV := $(VENV)/uv/bin/uv
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --frozen --inexact --quiet --python $(BIN)/python
LOWEST := $(VENV)/lowest
COMPILE := $(UV) pip compile --quiet --python $(BIN)/python --all-extras pyproject.toml
PYTEST_IN_VENV := bin/pytest --numprocesses 4 --dist worksteal
PYTEST := $(VENV)/$(PYTEST_IN_VENV)
# The tests that depend most on the driver: its errors, notifications, sessions and parameters.
DRIVER_TESTS := tests/trax/core/db tests/operations/batches tests/upgrade tests/trax/test_checks.py \
	tests/operations/bulk/test_rejected_rows.py tests/trax/jobs/test_search.py \
	$(patsubst %,tests/trax/engine/test_%.py,clean_start outage rounds running worker)
WITH_POSTGRESQL := $(BIN)/python -m tests.support.postgres
# Tests start many processes, each of which would otherwise compile Django again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-postgresql test-install test-lowest test-psycopg2
.PHONY: bench bench-quick soak lint schema

demo: $(VENV)/installed
	$(BIN)/trax demo

test: $(VENV)/installed
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(VENV)/installed
	$(PYTEST) -m slow $(ARGS)

test-postgresql: $(VENV)/installed
	$(WITH_POSTGRESQL) $(MAKE) test test-slow

test-install: $(VENV)/installed
	UV=$(abspath $(UV)) $(BIN)/pytest tests/install

# The floors in pyproject.toml become exact versions. Everything else keeps its version from uv.lock.
test-lowest: $(VENV)/installed
	$(UV) venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(COMPILE) --no-deps --resolution lowest-direct --output-file $(LOWEST)/floors.txt
	$(UV) export --quiet --frozen --no-hashes --no-emit-project --output-file $(LOWEST)/all.txt
	$(COMPILE) --group dev --constraint $(LOWEST)/floors.txt --output-file $(LOWEST)/all.txt
	$(UV) pip install --quiet --python $(LOWEST) --requirement $(LOWEST)/all.txt --editable .
	$(LOWEST)/$(PYTEST_IN_VENV) -m "not slow" $(ARGS)

# Django takes psycopg 3 whenever it can import it, so psycopg2 needs an environment without it.
test-psycopg2: $(VENV)/installed
	UV_PROJECT_ENVIRONMENT=$(VENV)/psycopg2 $(UV) sync --frozen --quiet --python $(BIN)/python \
		--group psycopg2 --no-install-package psycopg --no-install-package psycopg-binary
	$(WITH_POSTGRESQL) $(VENV)/psycopg2/$(PYTEST_IN_VENV) -m "not psycopg3" $(or $(ARGS),$(DRIVER_TESTS))

bench: $(VENV)/installed
	$(SYNC) --group bench
	$(BIN)/pytest --quiet --capture=sys --durations=0 --durations-min=5 $(or $(ARGS),tests/benchmarks)

bench-quick:
	BENCH_QUICK=1 $(MAKE) bench ARGS='-m "not long" $(or $(ARGS),tests/benchmarks)'

soak: $(VENV)/installed
	SOAK_FAULTS=200 $(WITH_POSTGRESQL) $(BIN)/pytest --capture=no tests/faults/test_soak.py -k survive
	SOAK_FLOWS=2000 $(WITH_POSTGRESQL) $(BIN)/pytest tests/faults/test_flows.py
	SOAK_FLOWS=2000 $(BIN)/pytest tests/faults/test_flows.py

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

schema: $(VENV)/installed
	$(BIN)/python -m tests.support.schemas

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Set PYTHON to Python 3.11 or newer.")'
	$(PYTHON) -m venv --without-pip $(VENV)
	$(PYTHON) -m venv $(VENV)/uv
	$(VENV)/uv/bin/pip install --quiet "uv>=0.8,<1"

$(VENV)/installed: pyproject.toml uv.lock | $(UV)
	$(SYNC)
	touch $@
