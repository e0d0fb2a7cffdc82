# The downloads, and the checks that they work once installed. docs/install.md describes each.

PROVIDE := $(BIN)/python packaging/system_packages.py
ON_A_SCREEN := xvfb-run -a -s '-screen 0 1366x768x24'

.PHONY: dist-linux dist-windows dist-macos verify-linux verify-windows verify-pip lint-packaging

dist-linux dist-windows: setup
	@$(PROVIDE) $@
	$(BIN)/python packaging/downloads.py $(@:dist-%=%)

dist-macos: setup
	$(BIN)/python packaging/downloads.py macos

verify-linux verify-windows: setup
	@$(PROVIDE) $@
	$(ON_A_SCREEN) packaging/$(@:verify-%=%)/verify.sh

verify-pip: setup
	@$(PROVIDE) test
	packaging/verify_pip.sh

lint-packaging: build/linters
	build/linters/bin/shellcheck -x .ci/run packaging/*.sh packaging/*/*.sh
	build/linters/bin/actionlint -shellcheck build/linters/bin/shellcheck

build/linters:
	micromamba create -qy -c conda-forge -p $(CURDIR)/$@ actionlint shellcheck
