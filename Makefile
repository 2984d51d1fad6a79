PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test lint bench generate lock

demo: $(READY)  ## Play the five stories on a real API server; KEEP=1 leaves it running
	@$(BIN)/python -m tests.demo $(if $(KEEP),--keep)

test: $(READY)  ## Run every test; ARGS goes to pytest
	$(BIN)/pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict webhook
	$(BIN)/lint-imports

bench: $(READY)  ## Measure everything in docs/performance.md; ARGS goes to the benchmark
	$(BIN)/python -m tests.benchmarks $(ARGS)

generate: $(READY)  ## Rewrite the manifests and docs that derive from the registries
	$(BIN)/python -m tests.generate

lock:  ## Needs uv
	uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
		pyproject.toml -o requirements.lock
	uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
		pyproject.toml --extra dev -c requirements.lock -o requirements-dev.lock

$(READY): pyproject.toml requirements-dev.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --disable-pip-version-check -r requirements-dev.lock
	$(BIN)/pip install --disable-pip-version-check --quiet --no-deps --editable .
	@touch $@
