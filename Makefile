PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# uv lives in an environment of its own, which a sync cannot remove it from.
UV := $(VENV)/uv/bin/uv
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --frozen --inexact --quiet --python $(BIN)/python
PYTEST := $(BIN)/pytest --numprocesses 4 --dist worksteal
WITH_POSTGRESQL := $(BIN)/python -m tests.support.postgres
# Tests start many processes, each of which would otherwise compile Django again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-postgresql test-install bench bench-quick soak lint schema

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

bench: $(VENV)/installed
	$(SYNC) --group bench
	$(BIN)/pytest --quiet $(or $(ARGS),tests/benchmarks)

bench-quick:
	BENCH_QUICK=1 $(MAKE) bench ARGS='-m "not long" $(or $(ARGS),tests/benchmarks)'

soak: $(VENV)/installed
	SOAK_FAULTS=200 $(WITH_POSTGRESQL) $(BIN)/pytest --capture=no tests/faults/test_soak.py -k survive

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
