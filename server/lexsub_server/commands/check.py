"""List hard words as path:line:col, with simpler ones. Exit: 0 for none, 1 for some, 2 on error."""

import argparse
import json
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from tqdm import tqdm

from lexsub_engine import Engine, LexsubError
from lexsub_engine.languages import LANGUAGE_CODES, explain_unsupported
from lexsub_engine.types import Answer, Edit, ReadingLevel
from lexsub_server.commands.check_files import FileError, files_in, read_prose, workspace_of
from lexsub_server.prose import LanguageChooser, Paragraph, Prose
from lexsub_server.settings import Settings, load_workspace_settings
from lexsub_server.terminal import SetupProgress, printable, warn
from lexsub_server.word_lists import ignored_words

_LINE_END = re.compile(r"\r\n?|\n")


class _Workspace(NamedTuple):
    settings: Settings
    ignored: frozenset[str]


class _Finding(NamedTuple):
    start: int
    end: int
    word: str
    lang: str
    substitutes: list[tuple[str, tuple[Edit, ...]]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    parser.add_argument("--json", action="store_true", help="one JSON object for each hard word")
    parser.add_argument(
        "--lang", choices=("auto", *LANGUAGE_CODES), help="default: the language setting"
    )
    parser.add_argument(
        "--level", choices=get_args(ReadingLevel), help="default: the reading_level setting"
    )


def run(args: argparse.Namespace) -> int:
    with SetupProgress() as progress, Engine(progress=progress) as engine:
        return _Checker(engine, args).check_all()


class _Checker:
    def __init__(self, engine: Engine, args: argparse.Namespace) -> None:
        self._engine = engine
        self._args = args
        self._workspaces: dict[Path | None, _Workspace] = {}
        self._status = 0

    def check_all(self) -> int:
        paths: dict[Path, Path] = {}
        for given in self._args.paths:
            for path in files_in(given, self._fail):
                paths.setdefault(path.absolute(), path)
        if not paths and not self._status:
            warn("There are no files with prose to check.")
        for number, path in enumerate(paths.values(), 1):
            try:
                self._check(path, f"{number}/{len(paths)} {printable(path.name)}")
            except FileError as error:
                self._fail(error)
        return self._status

    def _fail(self, error: object) -> None:
        warn(str(error))
        self._status = 2

    def _workspace(self, folder: Path | None) -> _Workspace:
        if folder not in self._workspaces:
            settings, problems = load_workspace_settings(folder)
            try:
                ignored = ignored_words(folder)
            except LexsubError as error:
                ignored, problems = frozenset(), [*problems, str(error)]
            for problem in problems:
                self._fail(problem)
            self._workspaces[folder] = _Workspace(settings, ignored)
        return self._workspaces[folder]

    def _check(self, path: Path, label: str) -> None:
        prose = read_prose(path)
        settings, ignored = self._workspace(workspace_of(path))
        level = self._args.level or settings.reading_level
        chooser = LanguageChooser(prose, self._args.lang or settings.language)
        line_starts = [0, *(found.end() for found in _LINE_END.finditer(prose.source))]
        explanation = None
        for paragraph in _with_progress(prose, label):
            lang = chooser.language_of(paragraph)
            if unsupported := explain_unsupported(lang):
                line, _ = _place(line_starts, paragraph.start)
                explanation = explanation or f"{path}:{line}: {unsupported}"
                continue
            for answer in self._engine.hard_words(paragraph.text, lang, level, ignored):
                if finding := _in_source(answer, paragraph, settings.max_suggestions):
                    self._status = max(self._status, 1)
                    show = _as_json if self._args.json else _as_text
                    tqdm.write(show(path, *_place(line_starts, finding.start), finding))
        if explanation:
            warn(explanation)


def _with_progress(prose: Prose, label: str) -> Iterator[Paragraph]:
    with tqdm(
        desc=label,
        total=len(prose.source),
        bar_format="{l_bar}{bar}| {remaining} left",
        leave=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        for paragraph in prose.paragraphs():
            yield paragraph
            bar.update(max(paragraph.end - bar.n, 0))


def _in_source(answer: Answer, paragraph: Paragraph, limit: int) -> _Finding | None:
    """None where no simpler word could be written in safely."""
    word = answer.word
    if word is None or (span := paragraph.to_source(word.start, word.end)) is None:
        return None
    substitutes = [
        (suggestion.word, edits)
        for suggestion in answer.suggestions
        if (edits := paragraph.source_edits(suggestion.edits))
    ]
    written = paragraph.text[word.start : word.end]
    return _Finding(*span, written, word.lang, substitutes[:limit]) if substitutes else None


def _place(line_starts: list[int], offset: int) -> tuple[int, int]:
    line = bisect_right(line_starts, offset)
    return line, offset - line_starts[line - 1] + 1


def _as_text(path: Path, line: int, column: int, finding: _Finding) -> str:
    words = ", ".join(word for word, _ in finding.substitutes)
    return printable(f"{path}:{line}:{column}: {finding.word} -> {words}")


def _as_json(path: Path, line: int, column: int, finding: _Finding) -> str:
    fields = {"path": str(path), "line": line, "column": column, **finding._asdict()}
    fields["suggestions"] = [
        {"word": word, "edits": [vars(edit) for edit in edits]}
        for word, edits in finding.substitutes
    ]
    del fields["substitutes"]
    return json.dumps(fields)
