"""Superlatives in -ísimo and -íssimo, which the packs do not list."""

from typing import TYPE_CHECKING

import regex

from lexsub_engine.languages.morphology import Reading
from lexsub_engine.languages.romance_grammar import with_acute

if TYPE_CHECKING:
    from lexsub_engine.lexicon import Lexicon

_SUPERLATIVE = regex.compile(r"(\w+?)(?:íss?im)([oa])(s?)")
_BEFORE_SUPERLATIVE = {"qu": "c", "gu": "g", "c": "z", "bil": "bl"}


def superlatives(lexicon: "Lexicon", word: str) -> list[Reading]:
    """Reads "riquísimas" as "ricas"."""
    if (parts := _SUPERLATIVE.fullmatch(word)) is None:
        return []
    stem, tag = parts[1], f"ADJ:{'m' if parts[2] == 'o' else 'f'}.{'pl' if parts[3] else 'sg'}"
    stems = [stem]
    for end, plain in _BEFORE_SUPERLATIVE.items():
        stems += [stem.removesuffix(end) + plain] * stem.endswith(end)
    stems += [s[:at] + with_acute(s[at]) + s[at + 1 :] for s in stems for at in range(len(s))]
    lemmas = dict.fromkeys(own + ending for own in stems for ending in ("o", "e", "", "io"))
    forms = (f for w in lemmas for e in lexicon.entries(w) for f in lexicon.forms(e))
    return [Reading(int(form)) for form in forms if lexicon.tag(form) == tag][:1]
