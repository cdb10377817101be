# Every target does its own set-up, and repeats only the parts that are out of date.

VENV ?= .venv
STACKS ?= .venv-stacks
BIN = $(VENV)/bin
export VENV STACKS

.PHONY: help play update test soak soak-bookworm soak-trixie soak-arm64 bench autostart no-autostart

help: ## list these targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /make \1|/p' Makefile | awk -F'|' '{printf "%-20s %s\n", $$1, $$2}'

play: ## open the app; ARGS passes flags or a command, as in ARGS=--demo
	@tools/setup.sh play
	@$(BIN)/quartermaster $(ARGS)

update: ## back up, then fetch the newest version; games, sets and settings are kept
	@tools/update.sh

test: ## lint, check types and imports, and run the tests on small samples
	@tools/setup.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@# The tests start many Pythons, which may have been told not to keep bytecode themselves.
	@$(BIN)/python -m compileall -q -j 0 companion vision hw calibration ui tools
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 4 --dist worksteal $(ARGS)

soak: soak-bookworm soak-trixie soak-arm64 ## the full sample counts on both Pi stacks, then arm64

soak-bookworm soak-trixie: soak-%:
	@tools/setup.sh test
	@tools/pi_stack.sh $*
	QUARTERMASTER_SOAK=1 $(STACKS)/$*/bin/pytest -n 4 --dist worksteal $(ARGS)

soak-arm64:
	@tools/setup.sh test
	@tools/pi_stack.sh arm64
	$(BIN)/python -m tools.check_arm64 $(STACKS)/arm64

bench: ## print each speed and memory figure beside its baseline
	@tools/setup.sh test
	@status=0; for bench in $(sort $(basename $(notdir $(wildcard tools/bench_*.py)))); do \
		echo "== $$bench"; $(BIN)/python -m tools.$$bench || status=1; \
	done; exit $$status

autostart: ## start the app at boot, full screen, and again if it dies
	@tools/setup.sh play
	@tools/autostart.sh on

no-autostart: ## undo make autostart
	@tools/autostart.sh off
