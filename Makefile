PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
# Environments for the tests on other versions.
NEWEST := .tools/venv-newest
LOWEST := .tools/venv-lowest

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
# The image's name without its tag, such as registry.example.com/gangkeeper.
IMAGE := gangkeeper
DIST := dist
# The first that works: a Docker client may be installed with no engine behind it.
ENGINE = $(shell for each in docker podman buildah; do $$each info >/dev/null 2>&1 && echo $$each && break; done)

# The tests start Python hundreds of times. With this set, each start would compile gangkeeper again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test conformance test-newest test-lowest test-release lint bench generate lock image dist version

demo: $(READY)  ## Play the stories, why and watch on a real API server; KEEP=1 leaves it running
	@$(BIN)/python -m tests.demo $(if $(KEEP),--keep)

test: $(READY)  ## Run every test, on all cores; ARGS goes to pytest, and ARGS=-n0 keeps to one process
	$(BIN)/pytest -n auto $(ARGS)

test-newest: $(NEWEST)/.installed  ## Run the API client's tests on Python 3.13, from conda-forge
	$(NEWEST)/bin/python -m pytest $(or $(ARGS),tests/cluster)

test-lowest:  ## Run the tests with each dependency at its lowest allowed version; needs uv
	uv venv -q --clear --python 3.11 $(LOWEST)
	uv pip compile -q --python $(LOWEST) --resolution lowest-direct pyproject.toml -o $(LOWEST)/lowest.txt
	uv pip install -q --python $(LOWEST) -c $(LOWEST)/lowest.txt --editable '.[dev]'
	$(LOWEST)/bin/python -m pytest $(or $(ARGS),tests/engine tests/offline tests/cluster tests/server)

test-release: $(READY)  ## Build and run the image, and upgrade the last release; needs root, buildah and debootstrap
	$(BIN)/pytest tests/release/slow $(ARGS)

conformance: $(READY)  ## Play the scenarios against the real programs in PROGRAMS; see tests/conformance/README.md
	$(BIN)/python -m tests.conformance $(if $(PROGRAMS),--programs $(PROGRAMS)) $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict webhook
	$(BIN)/lint-imports

bench: $(READY)  ## Measure everything in tests/benchmarks/README.md; PROGRAMS is as for conformance
	$(BIN)/python -m tests.benchmarks $(if $(PROGRAMS),--programs $(PROGRAMS)) $(ARGS)

generate: $(READY)  ## Rewrite the manifests and docs that derive from the registries
	$(BIN)/python -m tests.generate

image:  ## Build IMAGE with Docker, Podman or Buildah; ENGINE chooses one, and ARGS goes to it
	$(or $(ENGINE),$(error found no working docker, podman or buildah)) build --tag $(IMAGE):$(VERSION) $(ARGS) .

dist: $(READY)  ## Put the wheel, the sdist, the chart and the install file in DIST; the last two name IMAGE
	$(BIN)/python -m tests.release.dist --image '$(IMAGE)' '$(DIST)'

version:
	@echo $(VERSION)

COMPILE := uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

lock:  ## Needs uv
	$(COMPILE) pyproject.toml -o requirements.lock
	$(PYTHON) -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb")); \
		print("pip", *project["build-system"]["requires"], sep="\n")' | $(COMPILE) - -o requirements-build.lock
	$(COMPILE) pyproject.toml --extra dev -c requirements.lock -c requirements-build.lock -o requirements-dev.lock

$(READY): pyproject.toml requirements-dev.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --disable-pip-version-check -r requirements-dev.lock
	$(BIN)/pip install --disable-pip-version-check --quiet --no-deps --editable .
	@touch $@

# It ends in an exec, because py-rattler can crash a Python that exits just after an install.
$(NEWEST)/.installed: $(READY)
	$(BIN)/python -c 'import os, sys; from tests.harness.tools import tool; python = tool("python3.13"); \
		os.execv(python, [python, *sys.argv[1:]])' -m venv --clear $(NEWEST)
	$(NEWEST)/bin/pip install --disable-pip-version-check --quiet -r requirements-dev.lock
	$(NEWEST)/bin/pip install --disable-pip-version-check --quiet --no-deps --editable .
	@touch $@
