"""Model-labelled judgements of how hard words are."""

from pathlib import Path


def levels(lang: str) -> dict[str, int]:
    """Words drawn by frequency, each with the level that begins its line.

    1 is known to a small child, 2 is everyday, 3 is plain to any adult, 4 is formal, 5 is bookish,
    6 leaves many adults unsure, and 7 is for specialists.
    """
    return {word: int(level) for level, *words in _lines(f"{lang}-levels") for word in words}


def pairs(lang: str) -> list[list[str]]:
    """A word and a simpler one of like meaning. They check the score, and never train it."""
    return _lines(f"{lang}-pairs")


def _lines(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8-sig").splitlines()
    return [[word.replace("_", " ") for word in line.split()] for line in lines if line.strip()]
