# Every target sets up what it needs. `make PYTHON=python3.13 VENV=.venv-3.13 test` tries another interpreter.
PYTHON ?= python3
VENV ?= .venv
RIVALS := .venv-rivals
BIN := $(abspath $(VENV))/bin
PAGES ?=
FUZZ_SECONDS ?= 300

.PHONY: demo build test lint bench scores sanitize fuzz package-check clean

demo: build
	$(BIN)/turbohtml-lexbor --base-url https://shop.example/kettle docs/pages/kettle.html

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --upgrade --group build
	@echo "Compiling lexbor and turbohtml, which takes a minute or two the first time."
	$(BIN)/python -m pip install --quiet --no-build-isolation --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --no-build-isolation --editable ".[all]" --group test --group lint
	touch $@

# Recompiles only the modules that changed.
build: $(VENV)/.installed
	$(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q turbohtml_lexbor

test: build $(VENV)/.tools
	$(BIN)/python -m pytest

lint: build $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(BIN):$$PATH" cython-lint $$(find turbohtml_lexbor -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy --strict turbohtml_lexbor
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist stubs/allowlist.txt \
		$$(cd stubs && find turbohtml_lexbor -name '*.pyi' | sed 's/\.pyi$$//; s,/,.,g')

# PyPI's turbohtml has our import name, so the rivals get an environment of their own.
$(RIVALS)/.installed: bench/rivals.txt
	$(PYTHON) -m venv $(RIVALS)
	$(RIVALS)/bin/python -m pip install --quiet --requirement bench/rivals.txt
	touch $@

bench: build $(VENV)/.tools $(RIVALS)/.installed
	TURBOHTML_PAGES="$(PAGES)" $(BIN)/python -m pytest bench/speed.py --quiet --benchmark-columns=min,median,rounds

scores: build $(VENV)/.tools
	$(BIN)/python -m bench.conformance
	$(BIN)/python -m bench.examples
	$(BIN)/python -m bench.agreement
	$(BIN)/python -m bench.summaries

# An instrumented build lives in a copy of the checkout, beside the usual one.
define instrumented_build
	mkdir -p build/$(1)
	tar -cf - --exclude='*.so' --exclude=__pycache__ setup.py pyproject.toml README.md LICENSE vendor/unpack.py \
		turbohtml turbohtml_lexbor stubs tests bench docs | tar -xf - -C build/$(1)
	cd build/$(1) && LEXBOR_SOURCE_DIR="$${LEXBOR_SOURCE_DIR:-$(CURDIR)/vendor/lexbor}" $(2) \
		$(BIN)/python setup.py --quiet build_ext --inplace
endef
SANITIZERS := address,undefined
FUZZ_SANITIZERS := $(SANITIZERS),fuzzer-no-link
SANITIZER_ENV := PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=4:quarantine_size_mb=32 \
	UBSAN_OPTIONS=print_stacktrace=1 TURBOHTML_SHARED="$${TURBOHTML_SHARED:-$(abspath ../shared)}"

sanitize: build $(VENV)/.tools
	$(call instrumented_build,sanitize,CC=gcc TURBOHTML_SANITIZE="$(SANITIZERS)")
	cd build/sanitize && $(SANITIZER_ENV) PYTHONPATH="$$PWD" \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		$(BIN)/python -m pytest -m "not unsanitized" --capture=sys

# Needs clang. The corpus grows in build/fuzz/corpus from run to run, and a finding is saved in build/fuzz.
fuzz: build
	$(BIN)/python -m pip install --quiet --group fuzz
	$(call instrumented_build,fuzz,CC=clang TURBOHTML_SANITIZE="$(FUZZ_SANITIZERS)")
	cd build/fuzz && $(SANITIZER_ENV) \
		LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		$(BIN)/python -m bench.fuzz corpus -max_total_time=$(FUZZ_SECONDS)

package-check: build $(VENV)/.tools
	PYTHON=$(BIN)/python .ci/package-check

clean:
	rm -rf build dist *.egg-info
	git clean -dfXq turbohtml turbohtml_lexbor
