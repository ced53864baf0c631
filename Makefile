# Every target sets up what it needs. Only Python 3.11 or later and make are assumed.

PYTHON ?= python3
PRIVATE_UV := $(CURDIR)/.tools/bin/uv
UV := $(shell uv --version >/dev/null 2>&1 && command -v uv || echo "$(PRIVATE_UV)")
RUN := "$(UV)" run --frozen
# Small batches, so that one worker is not left alone with the browser tests.
PYTEST := pytest -n 2 --maxschedchunk 4
# Some images set this, and then every process that a test starts compiles Django anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint test-slow test-postgres check-wheel bench screenshots uv chromium webkit

run: uv
	@$(RUN) --no-dev standfast $(if $(filter-out 0,$(LAN)),--lan) $(ARGS)

test: lint chromium
	$(RUN) $(PYTEST) $(ARGS)

lint: uv
	$(RUN) ruff check
	$(RUN) ruff format --check
	find templates -name '*.html' -exec $(RUN) djade --check --target-version 5.2 {} +
	$(RUN) lint-imports
	$(RUN) mypy

test-slow: chromium webkit
	$(RUN) $(PYTEST) -m slow $(ARGS)

test-postgres: uv
	$(RUN) python -m scripts.postgres $(PYTEST) -m "postgres or not slow" \
	  --ignore tests/browser --ignore tests/rules $(ARGS)

check-wheel: uv
	$(RUN) python -m scripts.check_wheel "$(UV)"

bench: chromium
	$(RUN) python -m bench $(ARGS)

screenshots: chromium
	$(RUN) python -m scripts.screenshots

chromium: uv
	@$(RUN) python -m scripts.chromium

# After Chromium, so that `make -j` never runs two apt-gets at once.
webkit: chromium
	@$(RUN) python -m scripts.webkit

# Some systems ship Python with venv but no pip, and some the other way round.
uv:
	@"$(UV)" --version >/dev/null 2>&1 || { \
	  echo "Installing a private copy of uv in .tools/"; \
	  { $(PYTHON) -m venv --clear .tools >/dev/null 2>&1 && .tools/bin/python -m pip install --quiet uv; } || \
	  { rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv; } || \
	  { echo "Could not install uv. Check the network, and that Python has pip or venv (Debian: python3-venv)." >&2; exit 1; }; }
