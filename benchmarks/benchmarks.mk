.PHONY: benchmark

# The peers get a folder of their own, so that they cannot end up in a bundle.
build/peers: benchmarks/requirements.txt | setup
	$(BIN)/python -m pip install -q --upgrade --target $@ -c requirements.txt -r $<

benchmark: build/peers
	PYTHONPATH=build/peers $(BIN)/python -m benchmarks.speed $(PARTS)
