PYTHON ?= python3
BIN := .venv/bin
# uv lives in an environment of its own, which a sync cannot remove it from.
UV := .venv/uv/bin/uv
WITH_POSTGRESQL := $(BIN)/python -m tests.support.postgres

.PHONY: demo test test-postgresql bench soak lint schema

demo: .venv/installed
	$(BIN)/trax demo

test: .venv/installed
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

test-postgresql: .venv/installed
	$(WITH_POSTGRESQL) $(MAKE) test

bench: .venv/installed
	$(UV) sync --frozen --inexact --quiet --group bench --python $(BIN)/python
	$(BIN)/pytest --quiet $(or $(ARGS),tests/benchmarks)

soak: .venv/installed
	SOAK_FAULTS=200 $(WITH_POSTGRESQL) $(BIN)/pytest --capture=no tests/faults/test_soak.py -k survive

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

schema: .venv/installed
	$(BIN)/python -m tests.support.schemas

$(UV):
	$(PYTHON) -m venv --without-pip .venv
	$(PYTHON) -m venv .venv/uv
	.venv/uv/bin/pip install --quiet "uv>=0.8,<1"

.venv/installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact --quiet --python $(BIN)/python
	touch $@
