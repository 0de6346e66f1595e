# Every target sets up what it needs.
PYTHON ?= python3
VENV ?= .venv
RIVALS := .venv-rivals
BIN := $(abspath $(VENV))/bin
PAGES ?=
FUZZ_SECONDS ?= 300

.PHONY: demo build test lint bench bench-more scores sanitize fuzz wheel package-check docs clean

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
	$(BIN)/python -m pytest --numprocesses auto

lint: build $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(BIN):$$PATH" cython-lint $$(find turbohtml_lexbor -name '*.pyx' -o -name '*.px[di]')
	$(BIN)/mypy --strict turbohtml_lexbor stubs/*.py
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist stubs/allowlist.txt \
		$$(cd stubs && find turbohtml_lexbor -name '*.pyi' | sed 's/\.pyi$$//; s,/,.,g')

# An environment of their own keeps the rivals' dependencies, and the short name, apart from ours.
$(RIVALS)/.installed: bench/rivals.txt
	$(PYTHON) -m venv $(RIVALS)
	$(RIVALS)/bin/python -m pip install --quiet --requirement bench/rivals.txt
	touch $@

bench: build $(VENV)/.tools $(RIVALS)/.installed
	TURBOHTML_PAGES="$(PAGES)" $(BIN)/python -m pytest bench/speed.py --quiet --benchmark-columns=min,median,rounds

# Needs Node.js, for the checker's peer.
bench-more: build $(VENV)/.tools $(RIVALS)/.installed
	$(BIN)/python -m bench.summary_speed
	$(BIN)/python -m bench.json_ld
	$(BIN)/python -m bench.views
	$(BIN)/python -m bench.frames
	$(BIN)/python -m bench.audit
	$(BIN)/python -m bench.crawl

scores: build $(VENV)/.tools $(VENV)/.fit-group
	$(BIN)/python -m tests.support.conformance
	$(BIN)/python -m tests.support.examples
	$(BIN)/python -m tests.support.agreement
	$(BIN)/python -m scripts.fit_summaries --peers

# A build with other flags, or for another processor, lives in a copy of the checkout. It reuses what Cython wrote.
COPIED := setup.py pyproject.toml README.md LICENSE vendor/unpack.py turbohtml turbohtml_lexbor scripts stubs tests \
	bench docs .pre-commit-hooks.yaml build/cython
LEXBOR_ENV := LEXBOR_SOURCE_DIR="$${LEXBOR_SOURCE_DIR:-$(CURDIR)/vendor/lexbor}"
define copy_checkout
	mkdir -p build/$(1) && cd build/$(1) && rm -rf $(COPIED)
	tar -cf - --format=posix --exclude='*.so' --exclude=__pycache__ $(COPIED) | tar -xf - -C build/$(1)
endef
define build_a_copy
	$(call copy_checkout,$(1))
	cd build/$(1) && $(LEXBOR_ENV) $(2) $(BIN)/python setup.py --quiet build_ext --inplace
endef
SHARED_ENV := TURBOHTML_SHARED="$${TURBOHTML_SHARED:-$(abspath ../shared)}"
SANITIZERS := address,undefined
FUZZ_SANITIZERS := $(SANITIZERS),fuzzer-no-link
SANITIZER_ENV := PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=4:quarantine_size_mb=32 \
	UBSAN_OPTIONS=print_stacktrace=1 $(SHARED_ENV)

sanitize: build $(VENV)/.tools
	$(call build_a_copy,sanitize,CC=gcc TURBOHTML_SANITIZE="$(SANITIZERS)")
	cd build/sanitize && $(SANITIZER_ENV) PYTHONPATH="$$PWD" \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
		$(BIN)/python -m pytest -m "not unsanitized" --capture=sys

# Needs clang and its sanitizers, which are Debian's libclang-rt-dev.
# The corpus grows in build/fuzz/corpus from run to run, and a finding is saved in build/fuzz.
fuzz: build $(VENV)/.fuzz-group
	$(call build_a_copy,fuzz,CC=clang TURBOHTML_SANITIZE="$(FUZZ_SANITIZERS)")
	cd build/fuzz && $(SANITIZER_ENV) \
		LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		$(BIN)/python -m tests.support.fuzz corpus -max_total_time=$(FUZZ_SECONDS)

$(VENV)/.%-group: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

# An sdist, and a wheel built from that sdist, in dist/. On Linux, auditwheel checks the wheel and tags it manylinux.
wheel: $(VENV)/.wheel-group
	rm -rf dist *.egg-info && mkdir -p build
	$(BIN)/python -m build . >build/wheel.log 2>&1 || { tail -n 40 build/wheel.log; exit 1; }
ifeq ($(shell uname),Linux)
	PATH="$(BIN):$$PATH" auditwheel repair --strip --wheel-dir dist dist/*-linux_*.whl
	rm dist/*-linux_*.whl
endif

package-check: build wheel $(VENV)/.tools
	$(SHARED_ENV) $(BIN)/python .ci/package-check dist

-include .ci/platforms.mk

# The manual, in build/docs. A broken link or reference is an error.
docs: build $(VENV)/.docs-group
	$(BIN)/mkdocs build --strict

clean:
	rm -rf build dist *.egg-info
	git clean -dfXq turbohtml turbohtml_lexbor
