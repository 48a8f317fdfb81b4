"""English: possessives, a and an, and comparison with more and most."""

from dataclasses import replace

import regex

from lexsub_engine.languages.morphology import Morphology, Reading, Substitution
from lexsub_engine.target import Neighbour, Target
from lexsub_engine.types import Edit
from lexsub_engine.words import cased_like

VOWEL_SOUND = "v"
"""The trait of an entry that takes "an"."""

_CLITIC = regex.compile(r"['’](?:s|ll|d|ve|re)$", regex.IGNORECASE)
_AUXILIARIES = frozenset("am are be been being had has have having is was were".split())
_DEGREES = {"more": "comparative", "most": "superlative"}
_DEFINITE = frozenset({"the", "my", "your", "his", "her", "its", "our", "their"})
_DETERMINERS = _DEFINITE | {"a", "an"}
_IN_A_LIST = regex.compile(r"(?:,\s+\w+)*,?\s+(?:and|or)\s+(?!more\b|most\b|less\b)")
_PARTICLES = frozenset(
    "about across after along around aside at away back by down for forth from in into of off on "
    "out over through to together up upon with".split()
)
_OBJECT_PRONOUNS = frozenset({"me", "him", "it", "us", "them", "you"})
_SEPARABLE = frozenset({"apart", "aside", "away", "back", "down", "off", "out", "together", "up"})


class English(Morphology):
    lead_in = "And"
    alternates = ("a", "an")
    prepositions = frozenset("about against at for from in into of on to upon with".split())
    object_starts = _OBJECT_PRONOUNS | _DETERMINERS | {"this", "these", "those"}
    abbreviations = frozenset(
        "mr mrs ms dr prof sr jr st mt gen sen rep gov col lt sgt rev fig eq vol vs cf al inc ltd "
        "co corp jan feb aug sept oct nov dec e g i".split()
    )

    def narrow(self, text: str, start: int, end: int) -> tuple[int, int]:
        clitic = _CLITIC.search(text, start + 1, end)
        return start, clitic.start() if clitic else end

    def readings(self, target: Target) -> list[Reading]:
        weights = {}
        if any(found.word in _AUXILIARIES for found in target.before[:2]):
            weights["VERB:past"] = 0.2
        if self._usual_tag(target.after[:1]).startswith("NOUN"):
            weights["NOUN:singular"] = 0.4
        return [
            replace(reading, weight=weights.get(self.lexicon.tag(reading.form), 1))
            for reading in super().readings(target)
        ]

    def stands_as_name(self, target: Target) -> bool:
        is_subject = self._usual_tag(target.after[:1]) in ("VERB:past", "VERB:third")
        return is_subject and self.lexicon.is_name(target.word)

    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        word = self.lexicon.text(form)
        if not self._fits_what_follows(target, form) or self._counts_a_mass_noun(target, form):
            return None
        before = [neighbour.word for neighbour in target.before[:3]]
        after = [neighbour.word for neighbour in target.after[:2]]
        if self._is_compared(reading, before):
            compared = self._compared(form, before[0])
            if compared is not None:
                is_safe = self._degree_is_the_targets_alone(target, before)
                return self._absorb_degree(target, compared, form) if is_safe else None
        elif before[:2] == ["and", target.word] or after == ["and", target.word]:
            return None  # Half of "bigger and bigger".
        return Substitution(word, self._article_fix(target.before[:1], target, word, form))

    def _usual_tag(self, words: list[Neighbour]) -> str:
        """The tag of the first word's commonest reading, if there is one."""
        usual = self.lexicon.commonest_reading(words[0].word) if words else None
        return "" if usual is None else self.lexicon.tag(usual)

    def _fits_what_follows(self, target: Target, form: int) -> bool:
        word = self.lexicon.text(form)
        if regex.match(r"['’](?!\w)", target.right) and target.word.endswith("s"):
            # The workers' pay can't become the staff' pay.
            return word.endswith("s") or regex.search(r"(?<!\w)['‘]", target.left) is not None
        if regex.match(r"['’][sS]\b", target.right) and self.lexicon.tag(form) == "NOUN:plural":
            return not word.endswith("s")
        last = word.rpartition(" ")[2]
        following = target.after[0].word if target.after else ""
        if word == "very":  # It grades adjectives and adverbs, and "really" verbs too.
            return self._usual_tag(target.after[:1]).startswith(("ADJ", "ADV"))
        if " " not in word or last not in _PARTICLES | _SEPARABLE:
            return True
        # Neither "rely on on it" nor "put off it".
        return following != last and not (last in _SEPARABLE and following in _OBJECT_PRONOUNS)

    def _counts_a_mass_noun(self, target: Target, form: int) -> bool:
        """As in "a useful advice": a noun without a plural takes no "a"."""
        if self.lexicon.tag(form) != "NOUN:singular":
            return False
        for found in target.before:
            if found.word in ("a", "an"):
                return self.lexicon.inflect(self.lexicon.form_entry[form], "NOUN:plural") is None
            tags = set(map(self.lexicon.tag, self.lexicon.readings(found.word).tolist()))
            if "ADJ:positive" not in tags:
                break
        return False

    def _is_compared(self, reading: Reading, before: list[str]) -> bool:
        """Whether more or most grades the target, rather than counting the noun after it."""
        if not before or before[0] not in _DEGREES:
            return False
        if self.lexicon.tag(reading.form) not in ("ADJ:positive", "ADV:positive"):
            return False
        is_definite = len(before) > 1 and (before[1] in _DEFINITE or before[1].endswith("'s"))
        return self._compared(reading.form, before[0]) is None and (
            before[0] == "more" or is_definite
        )

    def _degree_is_the_targets_alone(self, target: Target, before: list[str]) -> bool:
        """Not in "more and more tiring", "more tiring and dull" or "more skilled workers"."""
        following = target.after[0].word if target.after else ""
        if before[1:] == ["and", "more"] or _IN_A_LIST.match(target.right):
            return False
        if following == "than":
            return not self._usual_tag(target.after[1:]).startswith("ADJ")
        is_before_noun = self._usual_tag(target.after).startswith(("NOUN", "ADJ"))
        return not is_before_noun or not _DETERMINERS.isdisjoint(before[1:])

    def _compared(self, form: int, degree: str) -> str | None:
        """The form in -er or -est, where the word has one."""
        tag = self.lexicon.tag(form).replace("positive", _DEGREES[degree])
        compared = self.lexicon.inflect(self.lexicon.form_entry[form], tag)
        return compared if compared and " " not in compared else None

    def _absorb_degree(self, target: Target, word: str, form: int) -> Substitution | None:
        """Turns "a more difficult" into "a harder"."""
        degree = target.before[0]
        if not target.text[degree.end : target.start].isspace():
            return None
        word = cased_like(word, degree.written)
        article = self._article_fix(target.before[1:2], target, word, form)
        return Substitution(word, [*article, Edit(degree.start, target.start, "")])

    def _article_fix(
        self, before: list[Neighbour], target: Target, word: str, form: int
    ) -> list[Edit]:
        if not before or before[0].word not in ("a", "an"):
            return []
        article = before[0]
        is_capital = article.written == "A" and not target.in_capitals
        if is_capital and regex.search(
            r"\w\s+$", target.text[target.sentence_start : article.start]
        ):
            return []  # A label, as in "vitamin A helps".
        takes_an = VOWEL_SOUND in self.lexicon.traits(self.lexicon.form_entry[form])
        wanted = "an" if takes_an and not word.startswith(("more ", "most ")) else "a"
        if wanted == article.word:
            return []
        is_shouted = article.written.isupper() and target.written.isupper()
        wanted = wanted.upper() if is_shouted else cased_like(wanted, article.written)
        return [Edit(article.start, article.end, wanted)]
