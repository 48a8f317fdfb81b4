"""English: possessives, a and an, mass nouns, particles, and comparison with more and most."""

from collections.abc import Mapping
from dataclasses import replace

import regex

from lexsub_engine.languages.morphology import Morphology, Reading, Substitution
from lexsub_engine.target import Neighbour, Target
from lexsub_engine.types import Edit
from lexsub_engine.words import WORD, cased_like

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
_HAVE = frozenset({"had", "has", "have", "having"})
_DO = frozenset({"did", "do", "does"})
_BE = (_AUXILIARIES - _HAVE) | {"get", "gets", "got"}
_COUNTING = frozenset({"a", "an", "another", "each", "every", "one"})
_POINTING = _DEFINITE | {"any", "no", "that", "this", "what", "which", "whose"}
_INDEFINITES = frozenset({"all", "anything", "everyone", "everything", "someone", "something"})
_OBJECT_WORDS = 4
_NOUN_TAGS = ("NOUN:singular", "NOUN:plural")


class English(Morphology):
    lead_in = "And"
    alternates = ("a", "an")
    prepositions = frozenset("about against as at for from in into of on to upon with".split())
    contractions: Mapping[str, str] = {"upon": "on"}
    free_prepositions = prepositions - {"about", "against", "of"}
    after_objects = frozenset({"from", "inf", "into", "of", "with"})
    persons = _OBJECT_PRONOUNS - {"it"} | {"her"}
    time_words = frozenset("last next today tomorrow tonight yesterday".split())
    relatives = frozenset("that what which who whom".split())
    conjunction = "that"
    infinitive_marker = "to"
    verb_frames: Mapping[str, str] = {"VERB:gerund": "ing"}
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
        if self.usual_tag(target.after[:1]).startswith("NOUN"):
            weights["NOUN:singular"] = 0.4
        if any(found.word in ("a", "an", "one", "the") for found in target.before[:1]):
            weights["VERB:base"] = 0.01
        found = {own: self.lexicon.tag(own.form) for own in super().readings(target)}
        if "VERB:participle" in found.values() and self._is_perfect(target):
            weights["ADJ:positive"] = 0.02
        if self._is_auxiliary(target):
            found = {own: tag for own, tag in found.items() if not tag.startswith("VERB")} or found
        return [replace(own, weight=weights.get(tag, 1)) for own, tag in found.items()]

    def stands_as_name(self, target: Target) -> bool:
        is_subject = self.usual_tag(target.after[:1]) in ("VERB:past", "VERB:third")
        return is_subject and self.lexicon.is_name(target.word)

    def detached_particle(self, target: Target) -> Neighbour | None:
        words = target.after
        for at, word in enumerate(words[: _OBJECT_WORDS + 1]):
            if word.word in _SEPARABLE and at:
                forms = self.lexicon.readings(f"{target.word} {word.word}")
                is_verb = any(self.lexicon.tag(form).startswith("VERB") for form in forms)
                return word if is_verb and self._ends_object(words, at) else None
            is_nominal = self.usual_tag([word]).startswith(("NOUN", "ADJ", "VERB:base")) and at
            opens = word.word in self.object_starts or self.usual_tag([word]).startswith("NOUN")
            if not (is_nominal or (opens and not at) or word.word in _INDEFINITES):
                break
        return None

    def is_passive(self, target: Target, form: int) -> bool:
        if self.lexicon.tag(form) != "VERB:participle":
            return False
        for found in target.before[:3]:
            if found.word in _BE:
                return True
            if found.word.removesuffix("n't") in _HAVE or found.word.endswith(("'ve", "'d")):
                return False
        return not (target.after and target.after[0].word in self.object_starts)

    def countability(self, target: Target, form: int) -> frozenset[str]:
        """Neither "a useful advice" nor "some suggestion"."""
        following = self._tags(target.after[0]) if target.after else set()
        is_modifier = "OTHER:" not in following and not following.isdisjoint(_NOUN_TAGS)
        if self.lexicon.tag(form) != "NOUN:singular" or is_modifier:
            return frozenset()
        own = self.lexicon.frames(self.lexicon.form_entry[form])
        for found in target.before:
            if found.word in _COUNTING:
                return frozenset({"count"})
            if found.word in _POINTING or found.word.endswith("'s"):
                return frozenset()
            if found.word in ("and", "or"):
                return frozenset()
            if not self._can_modify(found):
                return own & {"mass"}
        is_subject = len(WORD.findall(target.left)) == len(target.before)
        return own & {"mass"} if is_subject else frozenset()

    def substitute(self, target: Target, reading: Reading, form: int) -> Substitution | None:
        word = self.lexicon.text(form)
        if target.particle:
            return self._around_object(target, target.particle, word)
        if not self._fits_what_follows(target, form):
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

    def _ends_object(self, words: list[Neighbour], at: int) -> bool:
        """Not in "took the back road", "turned her back" or "walked the dog up the hill"."""
        before, following = words[at - 1].word, words[at + 1 : at + 2]
        if before in _DETERMINERS and (before != "her" or words[at].word == "back"):
            return False
        if not following or following[0].word in self.time_words:
            return True
        is_noun = self.usual_tag(following).startswith("NOUN")
        return not is_noun and following[0].word not in _DETERMINERS | {"of"}

    def _is_perfect(self, target: Target) -> bool:
        follows_have = any(found.word in _HAVE for found in target.before[:1])
        return follows_have and not self.usual_tag(target.after).startswith("NOUN")

    def _is_auxiliary(self, target: Target) -> bool:
        """As "was" is in "was not chosen", where no verb can replace it."""
        words = (found for found in target.after if not self.usual_tag([found]).startswith("ADV"))
        if target.word not in _AUXILIARIES | _DO or (following := next(words, None)) is None:
            return False
        verbs = {"VERB:base"} if target.word in _DO else {"VERB:participle", "VERB:gerund"}
        is_verb = not verbs.isdisjoint(self._tags(following))
        is_noun = self.usual_tag([following]).startswith("NOUN")
        return following.word == "not" or (is_verb and not is_noun)

    def _tags(self, word: Neighbour) -> set[str]:
        return set(map(self.lexicon.tag, self.lexicon.readings(word.word).tolist()))

    def _can_modify(self, word: Neighbour) -> bool:
        tags, usual = self._tags(word), self.usual_tag([word])
        is_adjective = "ADJ:positive" in tags and not usual.startswith("OTHER")
        return is_adjective or not tags or usual.startswith(("ADJ", "ADV", "NOUN:singular"))

    def _around_object(self, target: Target, particle: Neighbour, word: str) -> Substitution | None:
        """From "put it off" to "push it back", or to "postpone it"."""
        verb, _, rest = word.partition(" ")
        if rest in _SEPARABLE:
            changed = Edit(particle.start, particle.end, cased_like(rest, particle.written))
            return Substitution(verb, [] if rest == particle.word else [changed])
        # A line break that went with the particle would join two lines.
        if target.text[particle.start - 1] != " ":
            return None
        return Substitution(word, [Edit(particle.start - 1, particle.end, "")])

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
            return self.usual_tag(target.after[:1]).startswith(("ADJ", "ADV"))
        if " " not in word or last not in _PARTICLES | _SEPARABLE:
            return True
        # Neither "rely on on it" nor "put off it".
        return following != last and not (last in _SEPARABLE and following in _OBJECT_PRONOUNS)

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
            return not self.usual_tag(target.after[1:]).startswith("ADJ")
        is_before_noun = self.usual_tag(target.after).startswith(("NOUN", "ADJ"))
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
