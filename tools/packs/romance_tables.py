"""A Romance language's rules and word lists, read from its files in the lists folder."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from wordfreq import get_frequency_dict

from tools.packs.entries import LISTS, read_list


class Tables:
    def __init__(self, code: str) -> None:
        self.code = code
        self._tables = _read(f"{code}-tables.toml")
        self.frequencies = get_frequency_dict(code)
        self.words = {
            name: {word.replace("_", " ") for word in text.split()}
            for name, text in _read(f"{code}-words.toml").items()
        }
        self.listed = {
            (word, path.stem.partition("-")[0])
            for path in (LISTS / f"{code}-synonyms").glob("*.txt")
            for word in read_list(f"{code}-synonyms/{path.name}")
        }
        """Every word of the project's thesaurus, with its part of speech."""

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


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((LISTS / name).read_text("utf-8"))
