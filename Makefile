PYTHON ?= python3
BENCH_SIZE ?= 100
FUZZ_SECONDS ?= 600
ASAN_FILES ?= 3000
LOSSES ?= 1000
BASE ?= HEAD
LOCK ?= requirements/locked.txt
VENV := .venv
BIN := $(VENV)/bin
# An older pip holds a build's requirements to the first of these, and a newer one to the second.
PIP_INSTALL := PIP_CONSTRAINT=$(LOCK) PIP_BUILD_CONSTRAINT=$(LOCK) $(BIN)/python -m pip install --quiet
PAGE_TOOLS := build/page-tools
# Sources that an install compiles. Python files are live without one: once a part of the referee
# is edited, its source runs in place of its extension.
GENERATORS := engine/solver/tables/constants.py engine/fair/features/inputs.py
COMPILED := $(GENERATORS) $(shell find engine -name '*.pyx' -o -name '*.pxd') \
	$(patsubst %.pxd,%.py,$(shell find engine -name '*.pxd' | grep -Ev '/(solver|fair)/')) \
	$(wildcard cli/locale/*/LC_MESSAGES/*.po)

.PHONY: demo install test test-lowest lock test-firefox page-tools lint format types check docs messages bench rates fair fit scales grades fuzz losses signature asan-build asan asan-quick wheels wine clean

demo: install  ## show the Mill of seed 42
	@$(BIN)/patience deal mill --seed 42

install: $(VENV)/installed  ## make .venv, with patience and the development tools in it

$(VENV)/installed: pyproject.toml setup.py $(LOCK) $(COMPILED)
	@echo "Installing into $(VENV) ..." >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(PIP_INSTALL) --editable '.[dev]' >&2
	@touch $@

# Hundreds of tests start the command, and where bytecode is not kept each would compile it again.
test: install  ## run the tests
	@$(BIN)/python -m compileall -q cli engine formats
	$(BIN)/pytest -n auto --dist worksteal $(TESTS)

test-lowest:  ## the tests, or those in TESTS, with the lowest versions that pyproject.toml allows
	.ci/lowest $(TESTS)

lock:  ## write requirements/ again after a change to pyproject.toml; UPGRADE=1 takes the newest versions
	tools/building/lock.sh $(if $(UPGRADE),--upgrade)

test-firefox: install page-tools  ## the page's tests in Firefox
	PAGE_BROWSER=firefox $(BIN)/pytest tests/cli/render/page

page-tools:  ## fetch axe-core with npm, and geckodriver with micromamba unless it is on the PATH
	test -d $(PAGE_TOOLS)/node_modules/axe-core || \
		npm install --prefix $(PAGE_TOOLS) --no-save --no-audit --ignore-scripts axe-core@4.14.1
	command -v geckodriver || test -x $(PAGE_TOOLS)/gecko/bin/geckodriver || \
		micromamba create --quiet --yes --prefix ./$(PAGE_TOOLS)/gecko --channel conda-forge geckodriver

lint: install  ## ruff, on all code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# mypy must meet the three folders under the name that they install as.
types: install  ## strict mypy, on the source
	@mkdir -p build/types/patience
	@ln -sf ../../../package/__init__.py build/types/patience
	@for folder in cli engine formats; do ln -sfn ../../../$$folder build/types/patience/$$folder; done
	cd build/types && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p patience

check: lint types test

docs: install  ## write the generated pages, pictures and man page again
	$(BIN)/python tools/generated.py

messages: install  ## bring the message catalogues up to date with the source
	$(BIN)/python tools/messages.py

build/release-%:
	rm -rf $@ && mkdir -p $@/source && git archive $* | tar -x -C $@/source
	$(PYTHON) -m venv $@/venv
	$@/venv/bin/pip install --quiet $@/source || (rm -rf $@ && false)

# A regular install, with its bytecode compiled, as users have it.
bench: build/release-720b89c  ## time everything beside the release and the peers; BENCH_SIZE=10 is a tenth
	@.ci/need freecell-solver-bin:fc-solve || true
	$(PYTHON) -m venv build/bench
	build/bench/bin/pip install --quiet '.[bench]'
	build/bench/bin/python tools/benchmarks/commands.py --size $(BENCH_SIZE)
	build/bench/bin/python tools/benchmarks/peers.py --size $(BENCH_SIZE)
	build/bench/bin/python tools/benchmarks/solver.py --seeds $$((10 * $(BENCH_SIZE)))
	build/bench/bin/python tools/benchmarks/threads.py
	build/bench/bin/python tools/benchmarks/losing_moves.py --games $$((($(BENCH_SIZE) + 4) / 5))
	build/bench/bin/python tools/benchmarks/best_play.py --deals $$((($(BENCH_SIZE) + 1) / 2))

rates: install  ## measure the win rates again, which takes about an hour of one core
	$(BIN)/python tools/benchmarks/rates.py
	$(MAKE) docs

fair: install  ## measure whether reviews keep their laws, which takes hours; FAIR="golf --games 100" does less
	$(BIN)/python tools/reasons.py
	$(BIN)/python tools/fair.py --save docs/contributing/fair-laws.json $(FAIR)

fit: install  ## fit the profiles' weights and train their networks; FIT="mill --part search" makes only that
	$(BIN)/python tools/fit.py $(FIT)

scales: install  ## measure the grades' scales again; GAMES="mill golf" measures only those
	$(BIN)/python tools/scales.py $(GAMES)

grades: install  ## measure how well the grades predict the simple player
	$(BIN)/python tools/benchmarks/grades.py

fuzz: install  ## fuzz the readers of records, rule files and other programs' files, for FUZZ_SECONDS each
	$(BIN)/python -m pip install --quiet atheris
	$(BIN)/python tools/fuzz/reader.py build/fuzz/corpus -artifact_prefix=build/fuzz/ \
		-max_len=1000 -max_total_time=$(FUZZ_SECONDS)
	$(BIN)/python tools/fuzz/rules.py build/fuzz/rules -artifact_prefix=build/fuzz/ \
		-max_len=3000 -max_total_time=$(FUZZ_SECONDS)
	$(BIN)/python tools/fuzz/foreign.py build/fuzz/foreign -artifact_prefix=build/fuzz/ \
		-max_len=16000 -timeout=30 -max_total_time=$(FUZZ_SECONDS)

losses: install  ## hold LOSSES losses of each kind to the unpruned search; GAMES="crescent" picks the games
	PYTHONPATH=tests $(BIN)/python tools/fuzz/losses.py --losses $(LOSSES) $(GAMES)

signature: install  ## show which answers of the searches differ from those of the commit BASE
	rm -rf build/base && mkdir -p build/base/source && git archive $(BASE) | tar -x -C build/base/source
	$(PYTHON) -m venv build/base/venv
	build/base/venv/bin/pip install --quiet build/base/source
	build/base/venv/bin/python tools/signature.py record build/base/before.json
	$(BIN)/python tools/signature.py record build/base/after.json
	$(BIN)/python tools/signature.py compare build/base/before.json build/base/after.json

# These work on a copy of the engine, so that the installed kernel stays as it is. They need GCC on
# Linux. The referee's extensions are copied, which spares building them again.
SANITIZED := PYTHONPATH=build/asan:tests ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so)" $(BIN)/python
ASAN_LEVEL := -O0
asan-build: install
	rm -rf build/asan && mkdir -p build/asan/patience && touch build/asan/patience/__init__.py
	cp -r engine build/asan/patience
	find build/asan/patience/engine/solver build/asan/patience/engine/fair -name '*.so' -delete
	CC=gcc CFLAGS='$(ASAN_LEVEL) -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' \
		$(BIN)/python setup.py --quiet build_ext --build-lib build/asan --build-temp build/asan/temp
	$(SANITIZED) -c 'import patience.engine.fair.kernel as k; assert "build/asan" in k.__file__'
	$(SANITIZED) -c 'from patience.engine.solver.search import backend; assert backend() == "compiled"'

asan-quick: asan-build  ## every search and the fair player, for a minute under the sanitizers
	$(SANITIZED) tools/fuzz/searches.py

# A long run repays an optimised build.
asan: ASAN_LEVEL := -O1
asan: asan-quick  ## the solver's tests and ASAN_FILES random rule files, under the sanitizers
	$(SANITIZED) -m pytest --capture=sys tests/engine/analysis/fair/test_player.py \
		$(addprefix tests/engine/solver/test_,kernel.py families.py search.py shorten.py unseen_rules.py) \
		tests/engine/solver/proofs
	$(SANITIZED) tools/fuzz/solver.py 1000 $(ASAN_FILES)
	$(SANITIZED) tools/fuzz/best_play.py 1000 10 $$(($(ASAN_FILES) / 3))

wheels: install  ## build and check wheels in dist/; WHEELS="--pythons 3.13 --platforms win_amd64" makes only that
	$(PIP_INSTALL) lief wheel ziglang
	$(BIN)/python tools/building/wheels.py $(WHEELS)

wine:  ## the Windows wheel under Wine, and its answers beside Linux's; needs wine and micromamba
	$(MAKE) wheels WHEELS="--pythons 3.11 --platforms win_amd64"
	tools/wine/wine.sh

clean:
	rm -rf $(VENV) build dist *.egg-info cli/locale/*/LC_MESSAGES/*.mo
	find engine -name '*.so' -delete -o -name 'compiled_*' -delete
