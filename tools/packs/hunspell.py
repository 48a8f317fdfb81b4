"""Hunspell spelling lists: which words exist, and which of them belong to one stem."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path


@dataclass(frozen=True)
class _Affix:
    flag: str
    strip: str
    add: str
    next_flags: str
    condition: str

    def fits(self, stem: str) -> bool:
        return _compiled(self.condition).search(stem) is not None


_compiled = cache(re.compile)


class SpellingList:
    """One dictionary with one-letter flags. Forms with hyphenated pronouns are left out."""

    def __init__(self, sources: Path, name: str) -> None:
        path = sources / "debian/usr/share/hunspell" / name
        self.stems: dict[str, str] = defaultdict(str)
        """Each stem's flags, with the stems that affixes derive."""
        self.notes: dict[str, list[str]] = defaultdict(list)
        """The grammatical fields of each stem's lines, where the list has them."""
        self._suffixes: dict[tuple[str, str], list[_Affix]] = defaultdict(list)
        self._by_ending: dict[str, dict[str, list[_Affix]]] = defaultdict(lambda: defaultdict(list))
        rules = path.with_suffix(".aff").read_text("utf-8-sig")
        barred = set(re.findall(r"^(?:FORBIDDENWORD|NOSUGGEST) (\S)", rules, re.MULTILINE))
        prefixes: dict[str, list[_Affix]] = defaultdict(list)
        for kind, affix in _affixes(rules):
            if kind == "PFX":
                prefixes[affix.flag].append(affix)
            else:
                self._suffixes[affix.flag, affix.strip].append(affix)
                self._by_ending[affix.add][affix.strip].append(affix)
        for line in path.with_suffix(".dic").read_text("utf-8-sig").splitlines()[1:]:
            head, _, note = line.partition("\t")
            stem, _, flags = head.strip().partition("/")
            if barred.isdisjoint(flags):
                self._add(stem, flags, prefixes)
                if note:
                    self.notes[stem].append(note)

    def __contains__(self, word: str) -> bool:
        for at in range(len(word) + 1):
            for strip, affixes in self._by_ending.get(word[at:], {}).items():
                flags = self.stems.get(stem := word[:at] + strip)
                if flags and any(affix.flag in flags and affix.fits(stem) for affix in affixes):
                    return True
        return word in self.stems

    def forms(self, stem: str) -> set[str]:
        return {form for form, _ in self._suffixed(stem, self.stems.get(stem, ""))}

    def _add(self, stem: str, flags: str, prefixes: dict[str, list[_Affix]]) -> None:
        self.stems[stem] += flags
        for flag in flags:
            for prefix in prefixes.get(flag, ()):
                if prefix.fits(stem):
                    self.stems[prefix.add + stem.removeprefix(prefix.strip)] += flags
        if deriving := "".join(flag for flag in flags if flag in self._deriving_flags):
            for derived, affix in self._suffixed(stem, deriving):
                self.stems[derived] += affix.next_flags

    @cached_property
    def _deriving_flags(self) -> set[str]:
        return {affix.flag for own in self._suffixes.values() for affix in own if affix.next_flags}

    def _suffixed(self, stem: str, flags: str) -> Iterator[tuple[str, _Affix]]:
        for flag in set(flags):
            for at in range(len(stem) + 1):
                for affix in self._suffixes.get((flag, stem[at:]), ()):
                    if affix.fits(stem):
                        yield stem[:at] + affix.add, affix


class Spelling:
    """A language's spelling lists together."""

    def __init__(self, sources: Path, names: Sequence[str]) -> None:
        self.lists = [SpellingList(sources, name) for name in names]
        self.stems = {stem for own in self.lists for stem in own.stems}

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and any(word in own for own in self.lists)

    def forms(self, stem: str) -> set[str]:
        return {form for own in self.lists for form in own.forms(stem)}

    def notes(self, stem: str) -> list[str]:
        return [note for own in self.lists for note in own.notes.get(stem, ())]


def _affixes(rules: str) -> Iterator[tuple[str, _Affix]]:
    for line in rules.splitlines():
        fields = line.split()
        if len(fields) >= 5 and fields[0] in ("PFX", "SFX") and "-" not in fields[3]:
            kind, flag, strip, addition, condition = fields[:5]
            add, _, next_flags = addition.partition("/")
            anchored = f"^{condition}" if kind == "PFX" else f"{condition}$"
            yield kind, _Affix(flag, strip.strip("0"), add.strip("0"), next_flags, anchored)
