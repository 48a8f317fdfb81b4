"""What differs between the Romance languages, and the names that their packs use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

Agreement = tuple[str, str]
"""A gender and a number."""

AGREEMENTS = (("m", "sg"), ("f", "sg"), ("m", "pl"), ("f", "pl"))

# An entry's traits. A noun's begin with its gender: m, f, this one, or both with the usual first.
COMMON_GENDER = "c"
STRESSED_A = "a"
"""A feminine noun that takes "el", as "agua" does."""
# A verb's are its uses: with a direct object, with a reflexive pronoun of its own, with neither.
TRANSITIVE, PRONOMINAL, INTRANSITIVE = "t", "p", "i"
ERGATIVE = "e"
"""A verb whose object can be its subject instead, with no pronoun: "el precio subió"."""
SELDOM_WITH_PRONOUN = "n"
"""A verb that no list has, and that may be intransitive."""

_PLAIN = str.maketrans("áéíóúâêô", "aeiouaeo")
_ACUTE = str.maketrans("aeiou", "áéíóú")

Paradigms = Mapping[str, Mapping[Agreement, str]]
"""For each word, all the forms of its row."""


def without_accents(word: str) -> str:
    return word.translate(_PLAIN)


def with_acute(vowel: str) -> str:
    return vowel.translate(_ACUTE)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def paradigms(text: str) -> Paradigms:
    """Reads rows parted by commas: four forms in the order of AGREEMENTS, or one ending in -o."""
    table: dict[str, Mapping[Agreement, str]] = {}
    for row in map(str.split, text.split(",")):
        if len(row) == 1:
            row = [row[0][:-1] + ending for ending in ("o", "a", "os", "as")]
        forms = {slot: word for slot, word in zip(AGREEMENTS, row, strict=True) if word != "-"}
        table |= dict.fromkeys(forms.values(), forms)
    return table


@dataclass(frozen=True)
class Grammar:
    articles: Paradigms
    """Determiners that open a noun phrase: articles, demonstratives and their contractions."""
    quantifiers: Paradigms
    """Determiners that may follow an article."""
    totals: Paradigms
    """Determiners that stand before an article, as in "toda la"."""
    partitives: Paradigms
    """Pronouns that take the gender of the noun after "de", as in "una de las"."""
    pronouns: Mapping[str, Agreement]
    """Third-person pronouns that are no determiners."""
    reflexives: Mapping[str, str]
    """Each reflexive pronoun's person, as verb tags end: 1sg, or 3 for either number."""
    object_pronouns: frozenset[str]
    """Those that stand before a verb for its direct object."""
    datives: frozenset[str]
    numerals: frozenset[str]
    prepositions: frozenset[str]
    governed: frozenset[str]
    """The prepositions that the word before them often chooses."""
    fused: Mapping[str, tuple[str, str]]
    """Each contraction's preposition and other word."""
    of: frozenset[str]
    """The preposition "de" and its contractions."""
    agents: frozenset[str]
    """The preposition "por" and its contractions."""
    coordinators: frozenset[str]
    subordinators: frozenset[str]
    degrees: frozenset[str]
    comparatives: frozenset[str]
    """Lemmas that no degree word may precede."""
    own_comparatives: frozenset[str]
    """Lemmas that mean "more ..." and take "que"."""
    subjects: frozenset[str]
    """Pronouns that no noun follows."""
    copulas: frozenset[str]
    auxiliaries: frozenset[str]
    """Lemmas that form the perfect tenses."""
    perfect_tag: str
    """The tag of the participle that follows them."""
    helpers: frozenset[str]
    """Lemmas that can carry the pronoun of the verb after them: "se puede retirar"."""
    other_gender: Mapping[str, frozenset[str]]
    """For a noun whose gender is part of its meaning, the lemmas that call for its rarer one."""
    without_pronoun: Mapping[str, frozenset[str]]
    """For a verb that its pronoun gives another meaning, the plain verbs that have that one."""
    men: frozenset[str]
    """Nouns for people that have no feminine to show it."""
    marks_people: bool
    """Whether an object that is a person takes "a"."""
    times: frozenset[str]
    """Nouns that say when, and are no object, in "empezó el lunes"."""

    @cached_property
    def contractions(self) -> frozenset[str]:
        """Articles that hold a preposition."""
        return frozenset(self.fused.keys() & self.articles.keys())
