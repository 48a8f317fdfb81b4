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
from lexsub_engine.types import ReadingLevel
from lexsub_server.commands.check_files import FileError, files_in, read_prose, workspace_of
from lexsub_server.prose import LanguageChooser, Paragraph, Prose
from lexsub_server.prose.offers import Hint, make_hints
from lexsub_server.settings import Settings, load_workspace_settings
from lexsub_server.terminal import SetupProgress, printable, warn
from lexsub_server.word_lists import ignored_words

_LINE_END = re.compile(r"\r\n?|\n")


class _Workspace(NamedTuple):
    settings: Settings
    ignored: frozenset[str]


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
            answers = self._engine.hard_words(paragraph.text, lang, level, ignored)
            for hint in make_hints(paragraph, answers, settings.max_suggestions):
                if not hint.is_among(ignored):
                    self._status = max(self._status, 1)
                    place = (path, *_place(line_starts, hint.start))
                    as_json = self._args.json
                    tqdm.write(_as_json(*place, hint, lang) if as_json else _as_text(*place, hint))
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


def _place(line_starts: list[int], offset: int) -> tuple[int, int]:
    line = bisect_right(line_starts, offset)
    return line, offset - line_starts[line - 1] + 1


def _as_text(path: Path, line: int, column: int, hint: Hint) -> str:
    words = ", ".join(offer.word for offer in hint.offers)
    return printable(f"{path}:{line}:{column}: {hint.word} -> {words}")


def _as_json(path: Path, line: int, column: int, hint: Hint, lang: str) -> str:
    place = {"path": str(path), "line": line, "column": column}
    word = {"start": hint.start, "end": hint.end, "word": hint.word, "lang": lang}
    suggestions = [{"word": each.word, "edits": [*map(vars, each.edits)]} for each in hint.offers]
    return json.dumps({**place, **word, "suggestions": suggestions})
