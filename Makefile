# A thin front to CMake.
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
PARSERS := files cells moves numbers inequalities expressions
ADDRESS := address,undefined
FUZZ_SANITIZERS := $(ADDRESS),fuzzer-no-link
# The tests that start threads, but for one whose memory limit the thread sanitizer itself would pass.
THREADED := SharedGrid.*:Large*:Routes.*:Maps.*:Runtime.*:Memory.*:Series.Long*:*Larger*:StateSpace.*:-*TightLimit
PYTHON := build/venv/bin/python

# $(call configure,FOLDER,OPTIONS) and $(call build,FOLDER,TARGETS)
configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2)
build = cmake --build $(1) --parallel $(JOBS) --target $(2)

.PHONY: all demo test tested-build lint sanitize sanitize-address sanitize-thread bench fuzz test-clang test-arm64 web play test-web bench-web install wheel clean

all:
	@scripts/install-packages build
	@test -f build/build.ninja || $(call configure,build)
	@$(call build,build,command)

demo: all
	@for puzzle in arrows commute downhill jump; do \
	  echo "$$ gridpaths judge $$puzzle examples/$$puzzle.txt"; \
	  build/gridpaths judge $$puzzle examples/$$puzzle.txt || exit; \
	done

# $(call in-halves,COMMAND OF THE ENGINE TESTS): runs the two halves of the tests side by side.
in-halves = printf '0\n1\n' | xargs -P $(JOBS) -I @ env GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=@ $(1) --gtest_brief=1

test: tested-build
	$(call in-halves,build/tests/engine-tests)
	PYTHONPATH=build/python $(PYTHON) -m pytest -q

tested-build: build/venv/ready
	@scripts/install-packages build test
	@$(call configure,build,-DGRIDPATHS_TESTS=ON -DGRIDPATHS_PYTHON=ON -DPython_EXECUTABLE="$(CURDIR)/$(PYTHON)")
	@$(call build,build,all)

lint: build/venv/ready
	@scripts/install-packages build test lint
	scripts/lint $(JOBS)

# $(call test-variant,FOLDER,OPTIONS,TARGETS,SCALE OF THE RANDOM TESTS,WORDS BEFORE THE PROGRAM)
test-variant = $(call configure,$(1),-DGRIDPATHS_TESTS=ON $(2)) && $(call build,$(1),engine-tests $(3)) && \
  $(call in-halves,GRIDPATHS_TEST_SCALE=$(4) $(5) $(1)/tests/engine-tests)
# $(call with-clang,OPTIMISATION)
with-clang = -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$(1) -gline-tables-only"

sanitize: sanitize-address sanitize-thread

sanitize-address: build/venv/ready
	@scripts/install-packages build test clang
	@$(call test-variant,build-address,$(call with-clang,-O0) -DGRIDPATHS_SANITIZE=$(ADDRESS),command,0.2)
	GRIDPATHS_COMMAND=build-address/gridpaths $(PYTHON) -m pytest -q tests/command -m "not capped and not slow"

sanitize-thread:
	@scripts/install-packages build test clang
	@$(call test-variant,build-thread,$(call with-clang,-O0) -DGRIDPATHS_SANITIZE=thread,,0.2,GTEST_FILTER='$(THREADED)')

test-clang:
	@scripts/install-packages build test clang
	@$(call test-variant,build-clang,-DCMAKE_CXX_COMPILER=clang++,command,1)

test-arm64:
	@scripts/install-packages build arm64
	@$(call test-variant,build-arm64,--toolchain cmake/arm64.cmake,,0.2,qemu-aarch64)

# The playground. Each recipe starts by finding the toolchain, which is made on first use.
WITH_TOOLCHAIN = GRIDPATHS_TOOLCHAIN=$$(scripts/web-toolchain) && export GRIDPATHS_TOOLCHAIN &&
NPM := npm --prefix web --silent
PORT ?= 8000

web: web/node_modules/.package-lock.json
	@scripts/install-packages web
	@$(WITH_TOOLCHAIN) $(call configure,build/wasm,--toolchain $(CURDIR)/cmake/wasm.cmake -DGRIDPATHS_TESTS=ON) && \
	  $(call build,build/wasm,playground) && $(NPM) run build
	@echo "The playground is in build/web."

play: web
	python3 -m http.server $(PORT) --bind 127.0.0.1 --directory build/web

test-web: web tested-build
	@scripts/install-packages browser
	@$(WITH_TOOLCHAIN) $(call build,build/wasm,engine-tests)
	@# Two groups of tests need threads, and the naive enumerator needs a deep stack.
	$(call in-halves,GRIDPATHS_TEST_SCALE=0.3 node --stack-size=7000 build/wasm/tests/engine-tests.js --gtest_filter='-Memory.*:SharedGrid.*')
	$(NPM) run lint
	$(NPM) test

bench-web: web all
	@scripts/install-packages browser
	$(NPM) run measure

web/node_modules/.package-lock.json: web/package-lock.json
	@command -v npm >/dev/null || { echo "The playground needs Node.js 20 or later, with npm." >&2; exit 1; }
	$(NPM) ci --ignore-scripts --no-audit --no-fund

bench: tested-build
	$(MAKE) --silent -j$(JOBS) -f bench/baselines/Makefile OUT=build/baselines
	$(PYTHON) -m pip install --quiet --disable-pip-version-check -r bench/requirements.txt
	PYTHONPATH=build/python $(PYTHON) bench/run.py $(if $(MAPS),--maps "$(MAPS)") $(SUITES)

install: all
	cmake --install build --prefix "$(PREFIX)" --component native

wheel: build/venv/ready
	@scripts/install-packages build
	$(PYTHON) -m pip wheel --no-deps --wheel-dir dist .

build/venv/ready: tests/requirements.txt
	@scripts/install-packages python
	python3 -m venv build/venv
	$(PYTHON) -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

fuzz: build/venv/ready
	@scripts/install-packages build clang
	@$(call configure,build-fuzz,$(call with-clang,-O1) -DGRIDPATHS_FUZZERS=ON -DGRIDPATHS_SANITIZE="$(FUZZ_SANITIZERS)")
	@$(call build,build-fuzz,$(PARSERS:%=fuzz-%))
	$(PYTHON) tests/fuzz/seeds.py build-fuzz/corpus
	cd build-fuzz && echo $(PARSERS) | tr ' ' '\n' | xargs -P $(JOBS) -I @ sh -c \
	  './fuzz-@ corpus/@ -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=10 >@.log 2>&1 && tail -n 1 @.log || { tail -n 40 @.log; exit 1; }'

clean:
	rm -rf build build-* dist
