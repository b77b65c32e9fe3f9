PYTHON ?= python3
VENV ?= .venv
# The real corpora, for the tests that need them, the benchmark and the tables.
export ROBO_DATA ?= $(abspath ../shared/data)
BIN := $(abspath $(VENV))/bin
SOURCES := pyproject.toml setup.py $(wildcard csrc/*)
SANITIZED := build/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
# The tests that drive the compiled modules hardest.
KERNEL_TESTS := tests/measures/test_kernel.py tests/measures/test_graph.py tests/pairs/test_match.py \
	tests/metrics/rouge tests/statistics tests/results/test_correlation.py \
	tests/text/test_numbering.py tests/text/test_strings.py

.PHONY: demo test test-lowest test-python lint paper tables bench sanitize portable arm wheel-check

demo: $(VENV)/.base
	$(BIN)/robo summarize robo_cli/corpus/demo/crue
	$(BIN)/robo evaluate --measure robo --measure cosine

test: $(VENV)/.dev
	$(BIN)/pytest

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
	cd $(SANITIZED)/lib && export LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc && \
		$(BIN)/python -c "from robo_cli import _kernel; assert '$(SANITIZED)' in _kernel.__file__" && \
		$(BIN)/python -m pytest --capture=sys $(abspath $(KERNEL_TESTS))

# The vector loop under clang: for this processor, for Arm, and as standard C for Windows.
portable:
	clang -O3 -Wall -Werror -c csrc/lanes.c -o /dev/null
	clang -O3 -Wall -Werror -ffreestanding --target=aarch64-linux-gnu -c csrc/lanes.c -o /dev/null
	clang -O3 -Wall -Werror -ffreestanding --target=x86_64-pc-windows-msvc -std=c11 -pedantic \
		-c csrc/lanes.c -o /dev/null

# The vector loop's Arm variant, under emulation, must give the bits that this processor gives.
arm: BITS := -O3 -ffp-contract=off -Wall -Werror -Icsrc csrc/lanes.c tests/measures/lanes_bits.c
arm:
	mkdir -p build/arm
	gcc $(BITS) -o build/arm/native && build/arm/native > build/arm/native.txt
	aarch64-linux-gnu-gcc -static $(BITS) -o build/arm/arm
	qemu-aarch64 build/arm/arm > build/arm/arm.txt
	cmp build/arm/native.txt build/arm/arm.txt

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

$(VENV)/.dev $(VENV)/.bench $(VENV)/.models $(VENV)/.model-tests: $(VENV)/.%: $(SOURCES)
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ $(VENV)/.base
