PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4

.PHONY: demo test test-slow lint wheel check trials install constraints

demo: $(INSTALLED)  ## Review the example NDA, up to its sign-off
	@$(BIN)/paraph review examples/nda.md
	@echo
	@echo 'To have `paraph` on your PATH, first run: source .venv/bin/activate'

test: $(INSTALLED)  ## Run the tests, on a real Postgres that they start themselves
	@$(BIN)/python -m compileall -q paraph  # or each of their subprocesses may compile it again
	$(PYTEST) -m "not slow"

test-slow: $(INSTALLED)  ## The tests that take longest, most of them across several processes
	$(PYTEST) -m slow

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)  ## Build the wheel, install it elsewhere and try it
	rm -rf dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .
	$(BIN)/python .ci/installed.py dist/*.whl

check: lint test test-slow wheel  ## What CI runs

trials: $(INSTALLED)  ## The long tests: a kill at every point, chaos, and random graphs
	$(BIN)/python -m benchmarks.crashes
	$(BIN)/python -m benchmarks.agents kills
	$(BIN)/python -m benchmarks.waits kills
	$(BIN)/python -m benchmarks.waits races
	$(BIN)/python -m benchmarks.chaos
	$(BIN)/python -m benchmarks.promises

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Paraph needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Installing into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@$(BIN)/python -m compileall -q paraph
	@touch $@

constraints:  ## Pin the versions that .venv holds
	$(BIN)/pip list --format freeze --exclude paraph --exclude pip --exclude setuptools > constraints.txt
