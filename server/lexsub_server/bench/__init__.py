"""Public benchmarks: their data, their official metrics, and a side-by-side speed test."""
