PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint check install constraints

demo: $(INSTALLED)  ## Review the example NDA, up to its sign-off
	@$(BIN)/paraph review examples/nda.md
	@echo
	@echo 'To have `paraph` on your PATH, first run: source .venv/bin/activate'

test: $(INSTALLED)  ## Run the tests, on a real Postgres that they start themselves
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test  ## What CI runs

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Paraph needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Installing into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

constraints:  ## Pin the versions that .venv holds
	$(BIN)/pip list --format freeze --exclude paraph --exclude pip --exclude setuptools > constraints.txt
