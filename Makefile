PYTHON ?= python3
VENV ?= .venv
# The real corpora, for the tests that need them, the benchmark and the tables.
export ROBO_DATA ?= $(abspath ../shared/data)
BIN := $(abspath $(VENV))/bin
SOURCES := pyproject.toml setup.py $(wildcard csrc/*)
SANITIZED := build/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: demo test lint paper tables bench sanitize portable wheel-check

demo: $(VENV)/.base
	$(BIN)/robo summarize robo_cli/corpus/demo/crue
	$(BIN)/robo evaluate --measure robo --measure cosine

test: $(VENV)/.dev
	$(BIN)/pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

paper: $(VENV)/.base
	$(BIN)/robo corpus add rpm2 $(wildcard $(ROBO_DATA)/Corpus_RPM2.tar.gz)
	$(BIN)/robo sweep-k configs/k.yaml --corpus rpm2
	$(BIN)/robo sweep-lambda configs/lambda.yaml --corpus rpm2
	$(BIN)/robo sweep configs/sensitivity.yaml --corpus rpm2
	$(BIN)/robo plot results/k/rpm2 results/lambda/rpm2 --paper
	$(BIN)/python scripts/paper.py results

tables: $(VENV)/.bench $(VENV)/.models
	$(BIN)/python scripts/fit_best.py
	$(BIN)/python scripts/methods_table.py
	$(BIN)/python scripts/measures_table.py

bench: $(VENV)/.dev $(VENV)/.bench
	$(BIN)/python -m compileall -q robo_cli  # as an installed copy is
	$(BIN)/python scripts/bench.py $(PARTS)

# The kernel's property tests, on a copy of the package built with AddressSanitizer and UBSan.
sanitize: $(VENV)/.dev
	rm -rf $(SANITIZED)
	CC=gcc CFLAGS="$(SANITIZERS) -fno-wrapv" LDFLAGS="$(SANITIZERS)" \
		$(BIN)/python setup.py --quiet build --build-base $(SANITIZED) --build-lib $(SANITIZED)/lib
	cd $(SANITIZED)/lib && export LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc && \
		$(BIN)/python -c "from robo_cli import _kernel; assert '$(SANITIZED)' in _kernel.__file__" && \
		$(BIN)/python -m pytest --capture=sys $(CURDIR)/tests/measures/test_kernel.py

# The vector loop under clang, for this processor and for Arm.
portable:
	clang -O3 -Wall -Werror -c csrc/lanes.c -o /dev/null
	clang -O3 -Wall -Werror -ffreestanding --target=aarch64-linux-gnu -c csrc/lanes.c -o /dev/null

# Builds the sdist, then a wheel from it, and runs that wheel away from the checkout.
wheel-check: $(VENV)/.dev
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && export ROBO_HOME="$$work" && \
		$(BIN)/python -m build --outdir "$$work" > "$$work/build.log" && cd "$$work" && \
		$(PYTHON) -m venv env && env/bin/pip install --quiet *.whl && \
		env/bin/robo --version && env/bin/robo summarize --cluster crue --method icsi && \
		env/bin/robo sweep-k && env/bin/robo plot results && env/bin/robo report results

$(VENV)/.base: $(SOURCES)
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench $(VENV)/.models: $(VENV)/.%: $(SOURCES)
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/.base
