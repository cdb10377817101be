"""Benchmarks and model training. Not installed."""
