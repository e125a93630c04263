# Every target sets up what it needs under .venv/ and .cache/.
PYTHON ?= python3
BIN := .venv/bin
KERNELS := .cache/kernels
PIP := -m pip install --quiet --disable-pip-version-check
# Many images set this. Every process that a test starts would then compile its modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-kernels test-amd test-installs test-parsers test-verify test-gpu lint conformance search release mutate bench docs clean

# A recommendation for this node, or for an MI355X if it has no usable GPU. A serious finding is an answer too.
demo: .venv/installed
	@if $(BIN)/advisor probe >/dev/null 2>&1; then gpu=; else gpu="--gpu mi355x"; fi; \
	echo "\$$ advisor recommend --model deepseek-v4.1-flash $$gpu"; \
	$(BIN)/advisor recommend --model deepseek-v4.1-flash $$gpu || test $$? = 1

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# A real Ray cluster, an environment that pip fills, and the long sweeps over releases and seeds.
test-slow: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadgroup -m slow $(ARGS)

# The tests that need torch and Triton. They need no GPU.
test-kernels: $(KERNELS)/installed
	$(KERNELS)/bin/pytest -n auto tests/kernels $(ARGS)

# The AMD adapters' kernels, compiled and interpreted without a GPU. ADVISOR_AITER names a checkout of ROCm/aiter.
test-amd: $(KERNELS)/installed
	$(KERNELS)/bin/python -m tests.kernels.amd $(ARGS)

# The wheel and a git URL, with pip and uv, on the oldest and newest Python and the lowest dependencies.
test-installs: .venv/installed-dev
	$(BIN)/pytest -n auto tests/installs $(ARGS)

# Our reading of flags and variables against each release's own parser.
test-parsers: .venv/installed-dev
	$(BIN)/pytest -m parsers -s tests/conformance $(ARGS)

# `advisor verify` against a real SGLang server on the CPU. ARGS=--short is what CI runs.
test-verify: .venv/installed-dev
	$(BIN)/python -m tests.verify.real $(ARGS)

# The launches with a known outcome, on a real Hopper GPU. ARGS="--python /opt/venv/bin/python --minutes 10"
test-gpu: .venv/installed-dev
	$(BIN)/python -m tests.rehearse.hopper $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

conformance: .venv/installed-dev
	$(BIN)/python -m tests.conformance $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m tests.recommend.rehearse_plans)

# make release ENGINE=vllm RELEASE=0.36.0 adds it, and lists what differs from the release before.
release: .venv/installed-dev
	$(BIN)/advisor add-release $(ENGINE) $(RELEASE)
	$(BIN)/python -m tests.releases.compare $(ENGINE) $(RELEASE) $(ARGS)

# Everyday features combined at random: the refusals that `check` misses. See docs/figures.md.
search: .venv/installed-dev
	$(BIN)/python -m tests.search $(ARGS)

# One-word changes to the rules' conditions that their examples do not notice.
mutate: .venv/installed-dev
	$(BIN)/python -m tests.rules.mutate $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

# The pages and the picture that are generated from capability_db.
docs: .venv/installed-dev
	$(BIN)/python -m tests.docs.generate

clean:
	rm -rf .venv .cache

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python $(PIP) --editable '.[dev]'
	@touch $@

$(KERNELS)/installed: pyproject.toml tests/kernels/requirements.txt
	test -x $(KERNELS)/bin/python || $(PYTHON) -m venv $(KERNELS)
	$(KERNELS)/bin/python $(PIP) --editable . --requirement tests/kernels/requirements.txt
	@touch $@
