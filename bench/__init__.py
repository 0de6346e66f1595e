"""Benchmarks and scores. Each module that has a `main` runs as `python -m bench.NAME`."""
