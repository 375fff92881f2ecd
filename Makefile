# `make run` and `make test` need only Python 3.11+ and make: each sets up whatever is missing.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-clients lint format spec sdks bench soak pins clean

run: $(VENV)/.has-service
	$(BIN)/boomtable serve $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.has-lint
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

spec: $(VENV)/.has-service
	$(BIN)/boomtable spec > $(VENV)/openapi.json
	mv $(VENV)/openapi.json openapi/openapi.json

clean:
	rm -rf $(VENV) build

$(VENV)/.has-service: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Boomtable needs Python 3.11+. Name one with PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(BIN)/python -m service.store.private.binaries || $(INSTALL) --editable '.[postgres]'
	@touch $@

$(VENV)/.has-%: $(VENV)/.has-service
	$(INSTALL) --editable '.[$*]'
	@touch $@
