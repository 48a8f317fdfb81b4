"""Answers to earlier requests, on disk, shared by every lexsub process of one user."""
