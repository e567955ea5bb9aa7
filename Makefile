PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo desk test test-quick test-lowest lint bench rehearsal picture reference

demo: .venv/has-scan
	$(BIN)/printkit demo --out output

desk: .venv/has-scan
	test -f output/desk/event.toml || $(BIN)/printkit new ludium output/desk --sample
	$(BIN)/printkit desk output/desk

test: .venv/has-test
	$(BIN)/python -m compileall -q printkit
	$(BIN)/pytest -n auto

# Without the tests that need a browser, scans or LibreOffice, or that play a whole day.
test-quick: .venv/has-test
	$(BIN)/python -m compileall -q printkit
	$(BIN)/pytest -n auto -m "not slow"

# The oldest version of each dependency that pyproject.toml allows. TESTS picks some of the tests.
test-lowest: .venv/has-lowest
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable ".[test]"
	.venv/lowest/bin/pytest $(or $(TESTS),-n auto)

lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks

# A simulated 400-person Ludium, against the desk of an installed wheel.
rehearsal: .venv/has-test
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && bash .ci/install "$$scratch" scan && \
		$(BIN)/python -m benchmarks.rehearsal "$$scratch/venv/bin/printkit"

reference: .venv/has-scan
	$(BIN)/python docs/make_reference.py

picture: demo .venv/has-test
	$(BIN)/python docs/make_desk_pictures.py
	$(BIN)/python docs/make_picture.py output docs/pictures/pages.png
	$(BIN)/python docs/make_layouts_picture.py

# One stamp for each extra in pyproject.toml, so a target installs only what it needs.
.venv/has-%: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
