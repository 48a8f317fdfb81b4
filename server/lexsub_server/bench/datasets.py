"""Reads each benchmark's files, as published, into one kind of item."""

import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from lexsub_engine.errors import LexsubError
from lexsub_engine.types import Pos, check_choice
from lexsub_server.bench.detokenize import detokenize

T = TypeVar("T")

WHOLE = "all"
"""Both splits, as LexSubDis's paper scores them. `best` and `fast` were trained on one."""

_POS: dict[str, Pos] = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}
_PROPER_NAME = "pn"  # LS07's vote for "this is a name", which the official scorer drops.


class DataError(LexsubError):
    """A benchmark's file is missing, or is not in its published format."""


@dataclass(frozen=True)
class Item:
    """A target in its sentence, with the substitutes that annotators gave or judged."""

    id: str
    text: str
    start: int
    end: int
    lang: str
    pos: Pos | None
    lemma: str | None
    gold: Mapping[str, float]
    """Votes; in SWORDS, the fraction of judges who accepted it, which may be 0."""
    key: str
    """What names the item in a file of predictions."""
    candidates: tuple[str, ...] = ()
    """The lemmas to rank for GAP."""

    @property
    def target(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True)
class RatedWord:
    """A word in its sentence, with a complexity from 0 to 1."""

    id: str
    text: str
    word: str
    lang: str
    complexity: float


@dataclass(frozen=True)
class Dataset:
    folder: str
    splits: tuple[str, ...]
    """The first is the one that results are reported on."""
    read: Callable[[Path, str], list[Item]]
    task: Literal["semeval", "swords", "tsar"]
    """Whose metrics and format of predictions it uses."""
    inflected_gold: bool = False


def read_dataset(name: str, data_dir: Path | str, split: str | None = None) -> list[Item]:
    """The items that have gold. `data_dir` is the data set's own folder, or its parent."""
    check_choice("the data set", name, tuple(DATASETS))
    dataset = DATASETS[name]
    split = split or dataset.splits[0]
    check_choice(f"the split of {name}", split, dataset.splits)
    items = dataset.read(_folder(data_dir, dataset.folder), split)
    if not (items := [item for item in items if item.gold]):
        raise DataError(f"the files of {name} under {data_dir} hold no items")
    return items


def read_complexity(name: str, data_dir: Path | str, split: str | None = None) -> list[RatedWord]:
    """CompLex's single words (`complex`), or an MLSP trial set (`mlsp-en`, `-es`, `-pt`)."""
    check_choice("the data set", name, ("complex", "mlsp-en", "mlsp-es", "mlsp-pt"))
    if name == "complex":
        lang, split = "en", split or "test"
        check_choice("the split of complex", split, ("test", "trial", "train"))
        path = _folder(data_dir, "complex") / f"lcp_single_{split}.tsv"
    else:
        lang = name.removeprefix("mlsp-")
        check_choice(f"the split of {name}", split or "trial", ("trial",))
        path = _folder(data_dir, "mlsp2024") / f"multilex_trial_{lang}_lcp.tsv"

    def parse(line: str) -> RatedWord | None:
        id_, _, text, word, complexity = line.split("\t")
        return None if id_ == "id" else RatedWord(id_, text, word.strip(), lang, float(complexity))

    return [word for word in parse_lines(path, parse) if word]


def parse_lines(path: Path, parse: Callable[[str], T]) -> Iterator[T]:
    """Parses each line that is not blank, and names the one that cannot be."""
    # LS07 as published has a byte that is not UTF-8.
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield parse(line.strip())
                except (ValueError, LookupError) as error:
                    raise DataError(
                        f"{path}, line {number}: not in the task's format, or not UTF-8 ({error})"
                    ) from error


def tsar_key(sentence: str, word: str) -> str:
    return f"{sentence.strip()}\t{word.strip()}"


def _folder(data_dir: Path | str, name: str) -> Path:
    parent = Path(data_dir)
    if not parent.is_dir():
        raise DataError(f"{parent} is not a folder")
    return parent / name if (parent / name).is_dir() else parent


def _read_ls07(folder: Path, split: str) -> list[Item]:
    if split == WHOLE:
        return _read_ls07(folder, "trial") + _read_ls07(folder, "test")
    return _read_semeval_layout(
        folder / f"lst_{split}.preprocessed",
        folder / f"lst_{split}.gold",
        folder / "lst.gold.candidates",
    )


def _read_coinco(folder: Path, split: str) -> list[Item]:
    items = [
        item
        for part in (("dev", "test") if split == WHOLE else (split,))
        for item in _read_semeval_layout(
            folder / f"coinco_{part}.no_problematic.preprocessed",
            folder / "coinco_all.no_problematic.gold",
            folder / "coinco.no_problematic.candidates",
        )
    ]
    if split == WHOLE:
        return items
    # SWORDS shares targets with CoInCo's other split. These files list them, but are not
    # part of CoInCo as published.
    shared = folder / f"leave-out-of-{'training' if split == 'dev' else 'test'}.txt"
    left_out = set(parse_lines(shared, str)) if shared.exists() else set()
    return [item for item in items if item.id not in left_out]


def _read_semeval_layout(sentences: Path, gold_file: Path, candidates_file: Path) -> list[Item]:
    gold = dict(parse_lines(gold_file, _parse_gold))
    candidates = dict(parse_lines(candidates_file, _parse_candidates))

    def parse(line: str) -> Item:
        key, id_, position, sentence = line.split("\t")
        # `stand.n.v` was sampled as a noun and is a verb; the lemma of `..N` is a full stop.
        lemma, sampled_as, corrected = re.split(r"\.(\w)(?:\.(\w))?$", key)[:3]
        text, start, end = detokenize(sentence.split(" "), int(position))
        if start == end:
            raise ValueError(f"the sentence has no token {position}")
        return Item(
            id=id_,
            text=text,
            start=start,
            end=end,
            lang="en",
            pos=_POS[(corrected or sampled_as).lower()],
            lemma=lemma,
            gold=gold.get(id_, {}),
            key=f"{key} {id_}",
            candidates=candidates.get(f"{lemma}.{sampled_as}", ()),
        )

    return list(parse_lines(sentences, parse))


def _parse_gold(line: str) -> tuple[str, dict[str, float]]:
    key, responses = line.split(" ::", 1)
    votes = {
        word.strip(): float(count) for word, count in re.findall(r"([^;]+) (\d+)(?:;|$)", responses)
    }
    return key.split()[-1], {w: n for w, n in votes.items() if w and w != _PROPER_NAME}


def _parse_candidates(line: str) -> tuple[str, tuple[str, ...]]:
    key, words = line.split("::", 1)
    return key, tuple(word for word in words.split(";") if word and word != _PROPER_NAME)


def _read_swords(folder: Path, split: str) -> list[Item]:
    """`training` and `held-out` part the documents of dev between them."""
    path = folder / f"swords-v1.1_{'test' if split == 'test' else 'dev'}.json.gz"
    try:
        data = json.loads(gzip.decompress(path.read_bytes()))
        gold: dict[str, dict[str, float]] = defaultdict(dict)
        for id_, substitute in data["substitutes"].items():
            labels = [label for label in data["substitute_labels"][id_] if label != "UNSURE"]
            if labels:
                accepted = labels.count("TRUE") / len(labels)
                gold[substitute["target_id"]][substitute["substitute"]] = accepted
        return [
            Item(
                id=id_,
                text=data["contexts"][target["context_id"]]["context"],
                start=target["offset"],
                end=target["offset"] + len(target["target"]),
                lang="en",
                pos=target["pos"],
                lemma=target["extra"].get("coinco_lemma"),
                gold=gold[id_],
                key=id_,
            )
            for id_, target in data["targets"].items()
            if split in ("dev", "test") or split == _part(data["contexts"][target["context_id"]])
        ]
    except (gzip.BadGzipFile, EOFError, ValueError, LookupError, TypeError) as error:
        raise DataError(f"{path}: not a SWORDS file ({error})") from error


def _part(context: Mapping[str, Any]) -> str:
    document = context["extra"]["coinco_ids"][0].partition(":")[0]
    return "training" if zlib.crc32(document.encode()) % 2 else "held-out"


def _read_tsar_layout(file_name: str, lang: str, folder: Path, split: str) -> list[Item]:
    path = folder / file_name.format(lang=lang, split=split)

    def parse(line: str) -> tuple[str, str, Counter[str]]:
        # EASIER quotes the two sentences that hold a tab. Other quotation marks are text.
        line = re.sub(r'^"([^"\t]*)\t([^"\t]*)"(?=\t)', r"\1 \2", line)
        text, word, *votes = (field.strip() for field in line.split("\t"))
        return text, word, Counter(vote for vote in votes if vote and vote != word)

    return [
        Item(str(number), text, *span, lang, None, None, dict(votes), tsar_key(text, word))
        for number, (text, word, votes) in enumerate(parse_lines(path, parse), 1)
        if (span := _find_word(text, word))
    ]


def _find_word(text: str, word: str) -> tuple[int, int] | None:
    """A few published targets lack their capital or their plural ending, and one is absent."""
    stem = rf"(?<!\w){re.escape(word)}"
    for pattern in (rf"{stem}(?!\w)", rf"(?i){stem}(?!\w)", rf"(?i){stem}\w*"):
        if word and (match := re.search(pattern, text)):
            return match.span()
    return None


def _tsar_layout(
    folder: str, file_name: str, lang: str, *splits: str, inflected_gold: bool = True
) -> Dataset:
    read = partial(_read_tsar_layout, file_name, lang)
    return Dataset(folder, splits, read, "tsar", inflected_gold)


DATASETS: dict[str, Dataset] = {
    "ls07": Dataset("ls07", ("test", "trial", WHOLE), _read_ls07, "semeval"),
    "coinco": Dataset("coinco", ("test", "dev", WHOLE), _read_coinco, "semeval"),
    "swords": Dataset("swords", ("dev", "test", "held-out", "training"), _read_swords, "swords"),
    **{
        f"tsar-{lang}": _tsar_layout(
            "tsar2022", "tsar2022_{lang}_{split}_gold.tsv", lang, "test", "trial"
        )
        for lang in ("en", "es", "pt")
    },
    **{
        f"mlsp-{lang}": _tsar_layout("mlsp2024", "multilex_{split}_{lang}_ls.tsv", lang, "trial")
        for lang in ("en", "es", "pt")
    },
    "easier": _tsar_layout("easier", "{split}.tsv", "es", "dev", inflected_gold=False),
    "simplex-pb": _tsar_layout("simplex-pb", "{split}.tsv", "pt", "dev", inflected_gold=False),
}
