PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
PICO_STUBS := .venv/pico-stubs
FOUNDRY_TYPES := build/foundry-types

.PHONY: run compiled test test-pi test-windows lint lint-firmware lint-pages lint-foundry emulate soak fuzz bench phrases kit pictures arm-wheels arm-root

run: $(READY)  ## Start the virtual station. More flags go in ARGS.
	$(BIN)/dicestation run $(ARGS)

test: compiled  ## Three at a time, since many tests wait for a device or a browser.
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

test-pi:  ## The tests of the camera, screens and parts, on a Pi's versions. ARGS is bookworm or trixie.
	tools/kit/test_pi.sh $(ARGS)

test-windows:  ## The rules, the store and a served roll, on Windows' Python. Needs wine, micromamba and uv.
	tools/wine.sh $(ARGS)

lint: $(READY) lint-firmware lint-pages lint-foundry
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for system in win32 darwin; do $(BIN)/mypy --platform $$system --cache-dir .mypy_cache/$$system station || exit; done
	$(BIN)/lint-imports

lint-firmware: $(READY) $(PICO_STUBS)
	for file in station/firmware/*.py; do $(BIN)/mpy-cross -o /dev/null $$file || exit; done
	MYPYPATH=$(PICO_STUBS) $(BIN)/mypy --config-file tools/firmware-mypy.ini --custom-typeshed-dir $(PICO_STUBS)

lint-pages: node_modules/.installed  ## Biome and tsc, which need Node. `npm run format` mends the layout.
	npm run --silent lint

lint-foundry: node_modules/.installed $(FOUNDRY_TYPES)/package  ## The Foundry module, against Foundry's published types.
	node_modules/.bin/tsc --project tools/foundry-tsconfig.json

emulate: $(READY)  ## Flash and play an emulated RP2040. UF2 names MicroPython's file for the Pico.
	$(BIN)/pip install --quiet rp2040py==0.3.6
	MICROPYTHON_UF2=$(UF2) nice $(BIN)/pytest -s --timeout 0 tests/firmware/emulated.py

soak: $(READY)  ## The long runs, of which `test` has short forms.
	$(BIN)/pytest -m soak --timeout 0 -s $(ARGS)

fuzz: $(READY)  ## Ten minutes of atheris on each parser, and of schemathesis on the web. Findings are left in build/fuzz.
	$(BIN)/pip install --quiet atheris schemathesis
	for parser in answer formula serial shared backup roster xlsx game configuration; do $(BIN)/python -m tools.fuzz $$parser 600 build/fuzz || exit; done
	$(BIN)/python -m tools.fuzz.web 600 build/fuzz

bench: compiled  ## Every figure in docs/figures.md but the soaks'. It wants a quiet machine.
	for bench in station reader tray phone photos odds formulas roster hostile_files booth owed corrections party event; do $(BIN)/python -m tools.bench.$$bench || exit; done

phrases: $(READY)  ## Add each newly marked line to the shipped languages, blank.
	$(BIN)/python -m tools.phrases

kit: $(READY)  ## Draw the diagrams and pictures, and make the STLs. Needs openscad, graphviz and xvfb.
	xvfb-run -a $(BIN)/python -m tools.kit.draw

pictures: $(READY)  ## Take the manual's pictures again. ARGS names some. Needs chromium and mosquitto.
	$(BIN)/python -m tools.pictures $(ARGS)

arm-wheels: $(READY)  ## Check that a Pi has nothing to compile.
	PYTHON=$(BIN)/python tools/kit/wheels.sh

arm-root: $(READY)  ## As root: install and play under qemu. ARGS is bookworm or trixie.
	nice tools/kit/arm_root.sh $(ARGS)

compiled: $(READY)  # Where Python may not keep bytecode, each station that starts would compile it all.
	$(BIN)/python -m compileall -q rules simulation station tools

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(FOUNDRY_TYPES)/package:  # Unpacked, not installed: its many dependencies describe nothing that the module uses.
	mkdir -p $(@D)
	cd $(@D) && tar xzf "$$(npm pack --silent @league-of-foundry-developers/foundry-vtt-types@13.345.1)"

$(PICO_STUBS): | $(READY)  # Kept apart, since they describe another standard library.
	$(BIN)/pip install --quiet --target $@ 'micropython-rp2-rpi-pico-stubs==1.29.*'
