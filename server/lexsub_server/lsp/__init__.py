"""The language server: one file for each feature, wired together in `server`."""
