# Each target installs what it needs into .venv. PYTHON=/path/to/python picks the interpreter.

BIN := .venv/bin
PIP := -m pip install --quiet --prefer-binary --disable-pip-version-check
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14 python
BENCHMARKS = $(basename $(notdir $(shell grep -l '^if __name__ ==' $(wildcard benchmarks/*.py))))

.PHONY: help install demo test lint bench eval
.NOTPARALLEL:

help:
	@sed -n 's/^## /make /p' Makefile

## demo      Play a short thread. Needs no key or token.
demo: .venv/installed
	@$(BIN)/pitwall demo

## install   Install the pitwall command.
install: .venv/installed
	@echo "Run $(BIN)/pitwall, or put it on your PATH with: . $(BIN)/activate"

# Many tests start the command, which may have no leave to write its own bytecode.
## test      Run the tests. ARGS="tests/bot -x" goes to pytest.
test: .venv/installed-dev
	@$(BIN)/python -m compileall -q bot pitwall
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

## lint      Check style, formatting, types and the direction of imports.
lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

## bench     Run every benchmark. BENCHMARKS=turns picks some.
bench: .venv/installed-dev
	@failed=; for name in $(BENCHMARKS); do \
		printf '\n== %s\n' "$$name"; \
		$(BIN)/python -m "benchmarks.$$name" || failed="$$failed $$name"; \
	done; \
	[ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }

## eval      Run the evalsets on the configured model. Needs GOOGLE_API_KEY.
eval: .venv-eval/installed
	.venv-eval/bin/python -m evals.run $(ARGS)

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Pit Wall into .venv, which can take a few minutes..."
	@$(BIN)/python $(PIP) --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Pit Wall and its test tools into .venv, which can take a few minutes..."
	@$(BIN)/python $(PIP) --constraint constraints.txt --editable '.[dev]'
	@touch .venv/installed $@

# ADK's eval extra needs an older google-genai than the one pinned, so it lives apart.
.venv-eval/installed: pyproject.toml evals/constraints.txt | .venv-eval/bin/pip
	@echo "Installing ADK's evaluation tools into .venv-eval, about 1 GB..."
	@.venv-eval/bin/python $(PIP) --constraint evals/constraints.txt \
		--editable '.[openai]' 'google-adk[eval]'
	@touch $@

.venv/bin/pip .venv-eval/bin/pip: %/bin/pip:
	@for python in $(PYTHON); do \
		"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue; \
		"$$python" -m venv $* >/dev/null && exit 0; \
		echo "$$python cannot create $*. On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 1; \
	done; \
	echo "Pit Wall needs Python 3.11 or newer, and none of these is: $(PYTHON)." >&2; \
	echo "Install one, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python" >&2; \
	exit 1
