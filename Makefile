# `make run` opens the debugger and `make test` checks everything. Both install what they need in .venv.

PYTHON ?= python3
ARGS ?=

BIN := .venv/bin
FOLDERS := agents app arena engine games lessons static templates
CYTHON := $(shell find engine agents -name '*.pyx' -o -name '*.pxd')
# Java that is broken on purpose, or that needs GVGAI itself, goes in a folder named `unchecked`.
JAVA := $(shell find java examples benchmarks tests -name '*.java' -not -path '*/unchecked/*')
STUBBED := $(subst /,.,$(patsubst %.pyi,tickscope/%,$(shell find engine agents -name '*.pyi')))
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/node_modules/.bin:$(PATH)

PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-compile
# pip would use one core, and compile the libraries' own tests too. It ignores failures as well.
COMPILE_LIBRARIES := $(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib || true

.PHONY: run test test-long lint lint-types lint-others checkers browser format clean

run: .venv/compiled
	$(BIN)/tickscope $(ARGS)

test: checkers
	$(MAKE) --jobs=3 lint-types lint-others browser
	node --test tests/js/*.test.js
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

test-long: .venv/tools .venv/long-tools .venv/compiled browser
	sh scripts/provide.sh latex
	sh scripts/provide.sh namespaces
	sh scripts/provide.sh other-browsers
	sh scripts/provide.sh newest-python
	$(BIN)/pytest -n 2 --dist worksteal -m long --timeout 3600 $(ARGS)

lint: checkers
	$(MAKE) --jobs=2 lint-types lint-others

# These share a cache, so they take turns.
lint-types:
	$(BIN)/mypy -p tickscope
	$(BIN)/mypy --scripts-are-modules --exclude /submissions/ examples benchmarks scripts
	$(BIN)/mypy -p toolchain
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --concise \
		--allowlist tests/engine/stubtest-allowlist.txt $(STUBBED)

lint-others:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(CYTHON)
	$(BIN)/python scripts/lint_java.py $(JAVA)
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc -p .

checkers: .venv/tools .venv/compiled node_modules/.installed build/linked
	sh scripts/provide.sh jdk

browser:
	sh scripts/provide.sh browser

format: .venv/tools .venv/compiled node_modules/.installed
	$(BIN)/python scripts/page_types.py
	$(BIN)/python -m tickscope.engine.language.manual > docs/language.md
	$(BIN)/ruff check --fix --exit-zero --quiet .
	$(BIN)/ruff format .
	node_modules/.bin/biome check --write

clean:
	rm -rf .venv build node_modules
	find engine agents -name '*.so' -delete

.venv/installed: pyproject.toml setup.py
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'tickscope needs Python 3.11 or later: make PYTHON=python3.12')"
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip setuptools Cython $$($(BIN)/python -m toolchain)
	@echo "Compiling the engine. This takes a minute or two, once."
	$(PIP_INSTALL) --no-build-isolation --editable .
	$(COMPILE_LIBRARIES)
	touch $@ .venv/compiled

# An editable install would run a stale binary in silence.
.venv/compiled: $(CYTHON) | .venv/installed
	test $@ -nt $(shell ls -t $(CYTHON) | head -n 1) || $(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

# Installing an extra as such would compile everything again.
.venv/tools: EXTRA := dev
.venv/long-tools: EXTRA := long
.venv/tools .venv/long-tools: .venv/installed
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$(EXTRA)'], sep='\n')" > $@.txt
	$(PIP_INSTALL) --requirement $@.txt
	$(COMPILE_LIBRARIES)
	touch $@

node_modules/.installed: package.json | .venv/installed
	sh scripts/provide.sh node
	npm install --no-audit --no-fund --silent
	touch $@

# mypy wants a real folder named tickscope.
build/linked: Makefile src/tickscope
	rm -rf $@
	mkdir -p $@/tickscope
	ln -s $(addprefix $(CURDIR)/,$(FOLDERS) $(wildcard src/tickscope/*.py src/tickscope/py.typed)) $@/tickscope
