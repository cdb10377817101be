"""Phones for tests and benchmarks: one that speaks plain HTTP, and one that is a real browser."""
