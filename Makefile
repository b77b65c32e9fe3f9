# The first Python that is new enough. Apple's own python3 is not.
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name $(IS_NEW_ENOUGH) 2> /dev/null && echo $$name && break; done)
# Paths are relative, as make cannot handle a space in the checkout's own.
export VENV ?= .venv
BIN := $(VENV)/bin
# The real corpora, for the tests that need them, the benchmark and the tables.
export ROBO_DATA ?= ../shared/data
SOURCES := pyproject.toml setup.py $(wildcard csrc/*)
SANITIZED := build/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
# The tests that drive the compiled modules hardest.
KERNEL_TESTS := tests/measures/test_kernel.py tests/measures/test_graph.py tests/pairs/test_match.py \
	tests/metrics/rouge tests/statistics tests/results/test_correlation.py \
	tests/text/test_numbering.py tests/text/test_strings.py

.PHONY: demo test test-quick test-lowest test-python lint lint-workflow paper tables bench sanitize \
	windows arm macos wheel-check

demo: $(VENV)/.base
	$(BIN)/robo summarize robo_cli/corpus/demo/crue
	$(BIN)/robo evaluate --measure robo --measure cosine

test: $(VENV)/.dev
	$(BIN)/pytest

test-quick: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto -m "not slow and not network"

# The tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: build/lowest.txt
	$(call test-installed,build/lowest,--constraint $<)

# The tests under another interpreter: make test-python PYTHON=python3.14
test-python:
	$(call test-installed,build/other-python,)

build/lowest.txt: pyproject.toml
	mkdir -p build
	grep -oE '"[^" ]+>=[0-9.]+"' $< | sed -E '/^">=/d; s/"|\[.*\]//g; s/>=/==/' | sort -u > $@

# Builds a copy of the package in the new environment $(1), with pip's options $(2), and tests it.
define test-installed
	$(PYTHON) -m venv --clear $(1)
	mkdir $(1)/source && git ls-files | tar -c -T - | tar -x -C $(1)/source
	$(1)/bin/pip install --quiet $(2) setuptools wheel Cython
	$(1)/bin/pip install --quiet $(2) --no-build-isolation "./$(1)/source[dev]"
	$(1)/bin/pytest $(TESTS)
endef

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir build/mypy-windows
	$(BIN)/lint-imports

lint-workflow:
	test -x build/actionlint/bin/actionlint || micromamba create --yes --quiet \
		--prefix "$$PWD/build/actionlint" --override-channels --channel conda-forge actionlint
	build/actionlint/bin/actionlint .github/workflows/*.yml

# The experiment on five corpora is left out if $(ROBO_DATA) lacks one of them.
paper: OTHERS := $(addprefix $(ROBO_DATA)/,multinews opinosis cstnews vietnamese-mds)
paper: $(VENV)/.base
	$(BIN)/robo corpus add rpm2 $(wildcard $(ROBO_DATA)/Corpus_RPM2.tar.gz)
	$(BIN)/robo sweep-k configs/k.yaml --corpus rpm2
	$(BIN)/robo sweep-lambda configs/lambda.yaml --corpus rpm2
	$(BIN)/robo sweep configs/sensitivity.yaml --corpus rpm2
	$(BIN)/robo plot results/k/rpm2 results/lambda/rpm2 --paper
	$(BIN)/python scripts/paper.py results
	$(if $(filter-out $(wildcard $(OTHERS)),$(OTHERS)),@echo "Skipped: it needs $(OTHERS)",\
		$(foreach path,$(OTHERS),$(BIN)/robo corpus add $(notdir $(path)) $(path) &&) \
		$(BIN)/robo sweep configs/elsewhere.yaml && $(BIN)/python scripts/elsewhere.py results)

tables: $(VENV)/.bench $(VENV)/.models
	$(BIN)/python scripts/fit_best.py
	$(BIN)/python scripts/methods_table.py
	$(BIN)/python scripts/measures_table.py
	$(BIN)/python scripts/metrics_table.py
	$(BIN)/python scripts/pages_table.py

bench: $(VENV)/.dev $(VENV)/.bench $(VENV)/.model-tests
	$(BIN)/python -m compileall -q robo_cli  # as an installed copy is
	$(BIN)/python scripts/bench.py $(PARTS)

# The kernel's tests, on a copy of the package built with AddressSanitizer and UBSan.
sanitize: $(VENV)/.dev
	rm -rf $(SANITIZED)
	CC=gcc CFLAGS="$(SANITIZERS) -fno-wrapv" LDFLAGS="$(SANITIZERS)" \
		$(BIN)/python setup.py --quiet build --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	export PYTHONPATH="$$PWD/$(SANITIZED)/lib" PYTHONSAFEPATH=1 && \
		export LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc && \
		$(BIN)/python -c "from robo_cli import _kernel; assert '$(SANITIZED)' in _kernel.__file__" && \
		$(BIN)/python -m pytest --capture=sys $(KERNEL_TESTS)

# Other platforms, from Debian on x86-64. .ci/run lists the packages that they need.
windows arm macos: $(VENV)/.dev $(VENV)/.platforms
	scripts/platforms/$@.sh $(TESTS)

# Builds the sdist, then a wheel from it, and runs that wheel away from the checkout.
wheel-check: $(VENV)/.dev
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && export ROBO_HOME="$$work" && \
		$(BIN)/python -m build --outdir "$$work" > "$$work/build.log" && \
		$(BIN)/python -m venv "$$work/env" && cd "$$work" && env/bin/pip install --quiet *.whl && \
		env/bin/robo --version && env/bin/robo summarize --cluster crue --method icsi && \
		env/bin/robo sweep-k && env/bin/robo plot results && env/bin/robo report results

$(VENV)/.base: $(SOURCES)
	@$(make-venv)
	$(BIN)/pip install --quiet --editable .
	touch $@

EXTRAS := dev bench models model-tests platforms
$(addprefix $(VENV)/.,$(EXTRAS)): $(VENV)/.%: $(SOURCES)
	@$(make-venv)
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/.base

# An environment whose Python is too old is made again.
define make-venv
	if test -x $(BIN)/python && ! $(BIN)/python $(IS_NEW_ENOUGH); then clear=--clear; fi; \
	if test -x $(BIN)/pip && test -z "$$clear"; then exit; fi; \
	"$(PYTHON)" $(IS_NEW_ENOUGH) 2> /dev/null || { echo "$(NEEDS_PYTHON)" >&2; exit 1; }; \
	"$(PYTHON)" -m venv $$clear $(VENV)
endef
NEEDS_PYTHON := robo needs Python 3.11 or later; install it, or name it with: make PYTHON=PATH
