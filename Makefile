PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := -m pip install --quiet --disable-pip-version-check
# Four workers even on two cores, since the browser tests often wait. tests/thrift.py sets the order.
IN_PARALLEL := -q -n 4 --dist loadfile --no-loadscope-reorder
# Runs each script of a folder of tests/, and fails at the end if any did.
run_all = status=0; for file in $$(grep -l '^if __name__' tests/$(1)/*.py); do echo "== $$file"; \
	$(BIN)/python -m tests.$(1).$$(basename $$file .py) || status=1; done; exit $$status

.PHONY: demo quick test lint lint-js bench soak first-boot train test-bookworm clean

# The virtual table; with neither a terminal nor a browser, a box that plays by itself.
demo: $(VENV)/.installed
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then open=--open; fi; \
	if [ -t 0 ] || { [ -n "$$open" ] && [ -z "$$CI" ]; }; then \
		$(BIN)/fatebox run --sim --port 0 --data build/demo $$open; \
	else \
		if command -v espeak-ng >/dev/null; then speech='--speech build/demo-speech'; fi; \
		rm -rf build/demo-screens build/demo-speech; \
		$(BIN)/fatebox demo --screens build/demo-screens $$speech; \
	fi

# A broad check in under a minute, which installs no program: the rules, and a little of each part.
QUICK := tests/test_manual.py tests/test_formats.py tests/rules \
	$(addprefix tests/device/,box referee settings roster typed panel/test_play.py page/test_api.py \
		camera/test_dice_in_play.py bowls/test_counter.py voice/test_lines.py)
NOT_QUICK := random or reference or many_hands or late_corrections or no_run_of_keys or test_typed.py
quick: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/pytest -q -n 2 --dist worksteal -k 'not ($(NOT_QUICK))' $(QUICK)

# The lint runs beside the tests, and what it says comes after them. It goes by another name here,
# since `make -n` would run a line that names $(MAKE).
LINT := $(MAKE) --no-print-directory lint
test: $(VENV)/.installed-dev node_modules/.installed
	bash .ci/tools.sh
	@mkdir -p build
	@$(LINT) >build/lint.txt 2>&1 & lint=$$!; status=0; \
	$(BIN)/pytest $(IN_PARALLEL) || status=1; \
	wait $$lint || status=1; cat build/lint.txt; exit $$status

lint: $(VENV)/.installed-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=vision $(BIN)/lint-imports

# The page's scripts are checked against types that are made from the box's own OpenAPI file.
lint-js: $(VENV)/.installed-dev node_modules/.installed
	npx biome check --error-on-warnings
	@mkdir -p build
	$(BIN)/python -m tests.device.page.print_openapi > build/openapi.json
	npx openapi-typescript build/openapi.json -o build/api.d.ts \
		--default-non-nullable=false --root-types --root-types-no-schema-prefix
	npx tsc

bench: $(VENV)/.installed-dev
	@$(call run_all,benchmarks)

soak: $(VENV)/.installed-dev
	@$(call run_all,soak)

# Installs and boots the box in a stand-in for a Pi; it needs root. See docs/installing.md.
first-boot: $(VENV)/.installed
	$(BIN)/python -m tests.first_boot $(ONLY)

# The same tests on the NumPy and OpenCV that Raspberry Pi OS Bookworm gets.
test-bookworm:
	$(PYTHON) -m venv .venv-bookworm
	grep -viE '^(numpy|opencv-python-headless)==' constraints.txt > .venv-bookworm/constraints.txt
	.venv-bookworm/bin/python $(PIP) -c .venv-bookworm/constraints.txt -e '.[dev]' \
		numpy==1.24.2 opencv-python-headless==4.11.0.86
	bash .ci/tools.sh
	.venv-bookworm/bin/pytest $(IN_PARALLEL)

# Makes the dice networks anew; see docs/dice.md. Each of two processes keeps to one thread, and
# holds on to the memory that it frees.
train:
	@dpkg -s $$(cat vision/training/fonts.txt) >/dev/null 2>&1 || \
		$$([ "$$(id -u)" = 0 ] || echo sudo) apt-get install -y $$(cat vision/training/fonts.txt)
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/python $(PIP) -c constraints.txt -e . -r vision/training/requirements.txt
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MALLOC_TRIM_THRESHOLD_=4000000000 \
		MALLOC_MMAP_THRESHOLD_=1000000000 PYTHONPATH=vision .venv-train/bin/python -m training \
		--seed $(or $(SEED),0) --share $(or $(SHARE),1) $(if $(PHOTOS),--photos "$(PHOTOS)")

clean:
	rm -rf .venv .venv-* node_modules build dist firmware/build hardware/build

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Fatebox needs Python 3.11 or newer. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP) -c constraints.txt -e .
	$(BIN)/python -m compileall -q rules vision device
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python $(PIP) -c constraints.txt -e '.[dev]'
	touch $@

node_modules/.installed: package.json
	@command -v npm >/dev/null || bash .ci/tools.sh
	@command -v npm >/dev/null || { echo "Linting the page needs Node 18 or newer, with npm."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund
	touch $@
