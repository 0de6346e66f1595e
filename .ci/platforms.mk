# Other platforms and other Pythons, all from one x86-64 Debian machine with micromamba.
# .ci/run lists the Debian packages that these need, but for musl-tools.
.PHONY: aarch64 windows msvc macos musl pythons

ROOTS := $(abspath build/roots)
CORE_TESTS ?= tests/html tests/formats tests/base/test_records.py tests/base/test_urls.py tests/safety/test_fuzz.py
PYTEST_CORE := -m pytest --numprocesses auto -m "not unsanitized" $(CORE_TESTS)

$(ROOTS)/%/.ready: .ci/%-root | $(VENV)/.wheel-group
	PYTHON=$(BIN)/python $< $(@D)
	touch $@

ARM := $(ROOTS)/aarch64
ARM_CC ?= aarch64-linux-gnu-gcc
aarch64: build $(ARM)/.ready
	$(call build_a_copy,aarch64,CC="$(ARM_CC)" LDSHARED="$(ARM_CC) -shared" SETUPTOOLS_EXT_SUFFIX=.so \
		CFLAGS="-DNDEBUG -I$(ARM)/include -idirafter $(ARM)/usr/include")
	cd build/aarch64 && $(SHARED_ENV) PYTHONPATH="$(ARM)/packages" \
		qemu-aarch64 -L $(ARM) $(ARM)/usr/bin/python3 -m pytest -m "not unsanitized" $(CORE_TESTS)

WINDOWS := $(ROOTS)/windows
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
WINDOWS_TESTS ?= $(addprefix tests/,base html formats graph document entities schemaorg values summaries audit extruct cli \
	crawl/test_downloads.py crawl/test_resume.py safety/test_fuzz.py project/test_stored_pickles.py)
WINE := WINEPREFIX=$(WINDOWS)/wine $(CURDIR)/.ci/wine $(WINDOWS)/python/python.exe
# The last two macros choose the system's strtod, as MSVC does. MinGW's own rounds wrongly just below a power of two.
windows: build $(VENV)/.tools $(WINDOWS)/.ready
	$(call build_a_copy,windows,_PYTHON_HOST_PLATFORM=win-amd64 CC="$(WINDOWS_CC)" SETUPTOOLS_EXT_SUFFIX=.pyd \
		LDSHARED="$(WINDOWS_CC) -shared -static-libgcc $(WINDOWS)/python/python311.dll" \
		CFLAGS="-DNDEBUG -DMS_WIN64 -D__USE_MINGW_ANSI_STDIO=0 -D__strtod=strtod -I$(WINDOWS)/python/include")
	$(SHARED_ENV) $(BIN)/python -m tests.support.results build/windows/results.json
	cd build/windows && $(SHARED_ENV) $(WINE) -m tests.support.results --compare results.json
	cd build/windows && $(SHARED_ENV) $(WINE) -m pytest $(WINDOWS_TESTS)

msvc: build $(WINDOWS)/.ready
	$(BIN)/python .ci/msvc-check $(WINDOWS)/python "$${LEXBOR_SOURCE_DIR:-vendor/lexbor}"

# This compiles and links, and runs nothing.
MAC := $(ROOTS)/macos
MAC_CC = $(BIN)/python -m ziglang cc -target aarch64-macos.11.0
$(MAC)/.ready:
	micromamba create --quiet --yes --prefix $(MAC) --platform osx-arm64 --channel conda-forge --no-deps python=3.11
	touch $@
macos: build $(VENV)/.macos-group $(MAC)/.ready
	$(call build_a_copy,macos,_PYTHON_HOST_PLATFORM=macosx-11.0-arm64 CC="$(MAC_CC)" SETUPTOOLS_EXT_SUFFIX=.so \
		LDSHARED="$(MAC_CC) -shared -undefined dynamic_lookup" CFLAGS="-DNDEBUG -I$(MAC)/include/python3.11")

MUSL := $(ROOTS)/musl
musl: build $(MUSL)/.ready
	$(call build_a_copy,musl,CC=musl-gcc LDSHARED="musl-gcc -shared" SETUPTOOLS_EXT_SUFFIX=.so \
		CFLAGS="-DNDEBUG -I$(MUSL)/headers")
	cd build/musl && $(SHARED_ENV) PYTHONPATH="$(MUSL)/packages" $(MUSL)/bin/python3 $(PYTEST_CORE)

# The whole suite on each supported Python. `oldest` has the lowest versions of the extras that pyproject.toml allows.
PYTHONS ?= 3.10 3.11 3.12 3.13 3.14 3.14t oldest
pythons: $(addprefix python-,$(PYTHONS))

python-%: build $(VENV)/.wheel-group
	$(call copy_checkout,$@)
	cd build/$@ && $(SHARED_ENV) $(LEXBOR_ENV) PYTHON=$(BIN)/python $(CURDIR)/.ci/test-python $* $(ROOTS)/$@
