# make serve, make test, make bench. Each installs what it needs into .venv and node_modules.

PYTHON ?= python3
BIN := .venv/bin
LMIR_DATA ?= $(abspath $(wildcard ../shared/data))
export LMIR_DATA

.PHONY: serve site test lint test-web test-native test-pyodide test-browsers bench browser system-browser

serve: .venv/.lmir
	$(BIN)/lmir serve --include found $(ARGS)

site: .venv/.lmir
	$(BIN)/lmir build --include found --out site $(ARGS)

# Keeps the reports apart, where make can: macOS's 3.81 cannot.
OUTPUT_SYNC := $(if $(filter output-sync,$(.FEATURES)),--output-sync)

test:
	$(MAKE) -j3 $(OUTPUT_SYNC) .venv/.dev node_modules/.package-lock.json system-browser
	$(MAKE) -j3 $(OUTPUT_SYNC) --assume-old=system-browser lint test-web test-pyodide test-native

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint lmir --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent check

test-web: node_modules/.package-lock.json
	npm --silent test

# Each process takes the next file when it is free. tests/conftest.py puts the slow ones first.
test-native: .venv/.dev node_modules/.package-lock.json browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-pyodide: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m tests.pyodide.run

# Needs Firefox with geckodriver, and WebKitWebDriver with Xvfb: see docs/architecture.md.
test-browsers: .venv/.dev
	$(BIN)/pip install --quiet --editable '.[browsers]'
	$(BIN)/pytest tests/other_browsers/smoke.py

bench: .venv/.dev browser
	$(BIN)/python -m tests.bench $(ARGS)

system-browser:
	$(PYTHON) -m tests.browser.chromium

browser: .venv/.dev system-browser
	$(BIN)/python -m tests.browser.chromium --or-playwright

.venv/.lmir: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.lmir
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	$(BIN)/pip install --quiet --editable '.[kenlm]' || echo 'kenlm did not compile, so its tests will skip.'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
