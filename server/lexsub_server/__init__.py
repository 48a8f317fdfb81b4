"""The language server and the `lexsub` command."""
