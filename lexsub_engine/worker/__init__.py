"""Runs the pipeline in a supervised child process, for the engine's async calls."""
