PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Sources that an install compiles. Python files are live without one.
COMPILED := $(wildcard engine/solver/*.pyx engine/solver/*.px[di] engine/solver/*/*.pxi \
	cli/locale/*/LC_MESSAGES/*.po)

.PHONY: demo install test lint format types check clean

demo: install  ## show the Mill of seed 42
	@$(BIN)/patience deal mill --seed 42

install: $(VENV)/installed  ## make .venv, with patience and the development tools in it

$(VENV)/installed: pyproject.toml setup.py $(COMPILED)
	@echo "Installing into $(VENV) ..." >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --editable '.[dev]' >&2
	@touch $@

test: install  ## run the tests
	$(BIN)/pytest -n auto

lint: install  ## ruff, on all code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# mypy must meet the three folders under the name that they install as.
types: install  ## strict mypy, on the source
	@mkdir -p build/types/patience
	@for folder in cli engine formats; do ln -sfn ../../../$$folder build/types/patience/$$folder; done
	cd build/types && $(CURDIR)/$(BIN)/mypy --config-file ../../pyproject.toml -p patience

check: lint types test

clean:
	rm -rf $(VENV) build dist *.egg-info engine/solver/*.so cli/locale/*/LC_MESSAGES/*.mo
