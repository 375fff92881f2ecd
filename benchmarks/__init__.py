"""Benchmarks. `make bench` runs them all, and docs/performance.md has the figures."""
