"""Reads and writes predictions in each task's official format."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from lexsub_server.bench.datasets import DataError, parse_lines, tsar_key
from lexsub_server.bench.metrics import Predictions


def write_semeval(stem: Path, predictions: Predictions) -> list[Path]:
    return [
        _write(
            stem,
            suffix,
            (f"{key} {separator} {';'.join(words[:k])}" for key, words in predictions.items()),
        )
        for suffix, separator, k in ((".best", "::", 1), (".oot", ":::", 10))
    ]


def read_semeval(path: Path) -> tuple[Predictions, bool]:
    """The predictions, and whether they are for the `best` task rather than out-of-ten."""

    def parse(line: str) -> tuple[str, str, list[str]]:
        if not (match := re.fullmatch(r"(.+?) (:::?)(.*)", line)):
            raise ValueError("expected `lemma.pos id :: guesses`")
        return match[1], match[2], _words(match[3].split(";"))

    lines = list(parse_lines(path, parse))
    separators = {separator for _, separator, _ in lines}
    if len(separators) > 1:
        raise DataError(f"{path} mixes best (::) and out-of-ten (:::) lines")
    # The official scorer keeps an item's first line.
    return {key: words for key, _, words in reversed(lines)}, separators == {"::"}


def write_tsar(stem: Path, predictions: Predictions) -> list[Path]:
    return [_write(stem, ".tsv", ("\t".join([key, *words]) for key, words in predictions.items()))]


def read_tsar(path: Path) -> Predictions:
    def parse(line: str) -> tuple[str, list[str]]:
        sentence, target, *words = line.split("\t")
        return tsar_key(sentence, target), _words(words)

    return dict(parse_lines(path, parse))


def write_swords(stem: Path, predictions: Predictions) -> list[Path]:
    """The scorer uses scores only to sort by."""
    substitutes = {
        key: [(word, -rank) for rank, word in enumerate(words, 1)]
        for key, words in predictions.items()
    }
    result = {"substitutes_lemmatized": True, "substitutes": substitutes}
    return [_write(stem, ".lsr.json", [json.dumps(result)])]


def read_swords(path: Path) -> Predictions:
    try:
        result = json.loads(path.read_bytes())
        if not result["substitutes_lemmatized"]:
            raise DataError(f"{path}: the substitutes must be lemmas")
        return {
            key: _words(word for word, _ in sorted(scored, key=lambda pair: -pair[1]))
            for key, scored in result["substitutes"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DataError(f"{path}: not a SWORDS result file ({error})") from error


def write_complexity(stem: Path, predictions: Mapping[str, float]) -> list[Path]:
    return [_write(stem, ".csv", (f"{id_},{score}" for id_, score in predictions.items()))]


def read_complexity_predictions(path: Path) -> dict[str, float]:
    def parse(line: str) -> tuple[str, float]:
        id_, score = line.split(",")
        if not math.isfinite(float(score)):
            raise ValueError(f"{score} is not a score")
        return id_.strip(), float(score)

    return dict(parse_lines(path, parse))


def _words(fields: Iterable[str]) -> list[str]:
    return [word for field in fields if (word := field.strip())]


def _write(stem: Path, suffix: str, lines: Iterable[str]) -> Path:
    path = stem.with_name(stem.name + suffix)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    return path
