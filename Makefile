PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench picture

demo: .venv/has-scan
	$(BIN)/printkit demo --out output

test: .venv/has-test
	$(BIN)/pytest -n auto

lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks

picture: demo
	$(BIN)/python docs/make_picture.py output docs/pages.png

# One stamp for each extra in pyproject.toml, so a target installs only what it needs.
.venv/has-%: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
