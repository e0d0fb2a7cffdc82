PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint setup lock words

run: setup
	@$(BIN)/python packaging/system_packages.py run
	$(BIN)/python main.py

test: setup
	@$(BIN)/python packaging/system_packages.py test
	$(BIN)/pytest -q -n 2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/ready

.venv/ready: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Treestrap needs Python 3.11 or newer")'
	@$(PYTHON) packaging/system_packages.py venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	$(BIN)/python -m pip install -q --no-deps --no-build-isolation -e .
	touch $@

# Collect every template, and bring each language's catalogue up to date with them. Babel takes
# "95% low" for a format, and with that flag an editor would refuse its translation.
words: setup
	mkdir -p build
	$(BIN)/pybabel -q extract --no-default-keywords -k tr -k later -k tr_count:1,2 -k note:2 -k warning:2 \
		-k error:2 -k InputError:2 -k record:4 -k fix:1 --no-location --sort-output \
		--project Treestrap -o build/treestrap.pot engine gui
	for po in engine/treestrap/locale/*.po; do \
		$(BIN)/pybabel -q update -i build/treestrap.pot -o $$po -l $$(basename $$po .po) \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 100; \
		sed -i.old -e '/^#, python-format$$/d' -e '/^#,/s/, python-format//' $$po; rm $$po.old; \
	done

# Pin every dependency anew, for all systems. Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o requirements.txt

-include packaging/dist.mk benchmarks/benchmarks.mk


