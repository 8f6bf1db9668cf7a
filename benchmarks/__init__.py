"""Benchmarks, run by scripts/bench. docs/performance.md gives the method and the figures."""
