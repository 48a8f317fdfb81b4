"""The Spanish pack's entries. Its rules and word lists are in lists/es-*.toml."""

from pathlib import Path

from tools.packs.entries import Sources
from tools.packs.romance import Reader


def read(sources: Path) -> Sources:
    return Reader(sources, "es").read()
