"""The examples that rankers learn from, and those that they are checked on."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from lexsub_engine.types import Pos, Request
from lexsub_server.bench.datasets import DATASETS, read_dataset

LABELLED = Path(__file__).parent / "labelled"
FULL_GAIN = 5.0
"""A gain is this times the square of the share of writers who would accept the word."""
# The gains of the labelled files' lists: best, good and loose. Each falls along its list.
_GAINS = (FULL_GAIN, 2.0, 0.7)


@dataclass(frozen=True)
class Example:
    source: str
    request: Request
    lemma: str
    gains: dict[str, float]
    """The lemmas that fit, and how well."""
    wrong: frozenset[str] = frozenset()
    opposite: frozenset[str] = frozenset()

    @property
    def lang(self) -> str:
        return str(self.request.lang)

    @property
    def target(self) -> str:
        return self.request.text[self.request.start : self.request.end]

    @property
    def is_published(self) -> bool:
        """Labelled by people."""
        return self.source in DATASETS

    @property
    def is_held_out(self) -> bool:
        """A fifth of the lemmas, so that validation meets only targets that training did not."""
        return zlib.crc32(self.lemma.encode()) % 5 == 0


def labelled(lang: str) -> Iterator[Example]:
    for path in sorted((LABELLED / lang).glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            sentence, pos, lemma, *columns = line.split("\t")
            *fitting, wrong, opposite = ([w for w in c.split(",") if w] for c in columns)
            start, end = sentence.index("["), sentence.index("]") - 1
            text = sentence.replace("[", "").replace("]", "")
            gains = {
                word: gain * 0.85**rank
                for gain, words in zip(_GAINS, fitting, strict=True)
                for rank, word in enumerate(words)
            }
            yield Example(
                f"{lang}-{path.stem.rstrip('-0123456789') or 'labelled'}",
                Request(text, start, end, lang=lang, pos=cast(Pos, pos)),
                lemma,
                gains,
                frozenset(wrong),
                frozenset(opposite),
            )


def published(name: str, data: Path, split: str | None = None) -> Iterator[Example]:
    for item in read_dataset(name, data, split):
        # SWORDS gives the share of judges who accept a word; the others give votes.
        gains = {
            word: FULL_GAIN * weight**2 if name == "swords" else weight
            for word, weight in item.gold.items()
            if weight > 0
        }
        yield Example(
            name,
            Request(item.text, item.start, item.end, lang=item.lang, pos=item.pos),
            item.lemma or item.target.lower(),
            gains,
            frozenset(item.gold.keys() - gains.keys()),
        )


def training_examples(lang: str, data: Path) -> list[Example]:
    examples = list(labelled(lang))
    if lang == "en":
        for name, split in (("ls07", "trial"), ("coinco", "dev"), ("swords", "training")):
            examples += published(name, data, split)
    return examples
