"""A Romance language's rules and word lists, read from its file in the lists folder."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from wordfreq import get_frequency_dict

from tools.packs.entries import LISTS


class Tables:
    def __init__(self, code: str) -> None:
        self.code = code
        self._tables = tomllib.loads((LISTS / f"{code}-tables.toml").read_text("utf-8"))
        self.frequencies = get_frequency_dict(code)
        self.words = {
            name: {word.replace("_", " ") for word in text.split()}
            for name, text in self._tables["words"].items()
        }

    def __getitem__(self, name: str) -> Any:
        return self._tables[name]

    def matches(self, pattern: str, word: str) -> bool:
        return re.search(self._tables["patterns"][pattern], word) is not None

    def rewritten(self, rules: str, word: str) -> Iterator[str]:
        """What each rule that applies makes of the word. A rule is "pattern>replacement"."""
        for rule in self._tables["rules"][rules].split():
            pattern, _, replacement = rule.rpartition(">")
            for match in re.finditer(pattern, word):
                yield word[: match.start()] + match.expand(replacement) + word[match.end() :]

    def per_billion(self, *words: str) -> float:
        return 1e9 * sum(float(self.frequencies.get(word, 0)) for word in words)
