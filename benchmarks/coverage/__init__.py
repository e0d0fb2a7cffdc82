"""How often each interval holds the truth. Run it with `python -m benchmarks.coverage`."""
