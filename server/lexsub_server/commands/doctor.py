"""Show the device, the models and the settings in force here. Downloads nothing."""

import argparse
import json
import platform
import sys
from importlib.metadata import version
from pathlib import Path

from lexsub_engine import Engine, LexsubError, definitions
from lexsub_engine.languages import LANGUAGE_CODES, language_name
from lexsub_engine.models.store import is_prepared, models_folder
from lexsub_server.settings import WORKSPACE_FILES, load_workspace_settings
from lexsub_server.terminal import print_table, warn
from lexsub_server.word_lists import list_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    from lexsub_engine.pipeline import Pipeline

    folder = Path.cwd()
    settings, problems = load_workspace_settings(folder)
    rows = [
        ("lexsub", version("lexsub")),
        ("Python", f"{platform.python_version()}, {sys.executable}"),
        ("Device", Pipeline().device),
        ("Models", str(models_folder())),
    ]
    for lang in LANGUAGE_CODES:
        try:
            state = _model_state(lang)
        except LexsubError as error:
            state = "cannot be loaded"
            problems.append(str(error))
        rows.append((f"  {language_name(lang)}", state))
    rows.append(("Definitions", "from NLTK's WordNet; optional"))
    rows += [
        (f"  {language_name(lang)}", definitions.why_unavailable(lang) or "ready")
        for lang in LANGUAGE_CODES
    ]
    rows += [("Ignored words", str(path)) for path in list_paths(folder) if path.is_file()]
    files = [name for name in WORKSPACE_FILES if (folder / name).is_file()]
    rows.append(("Settings", ", ".join(["the defaults", *files]) + "; an editor may add its own"))
    rows += [(f"  {name}", json.dumps(value)) for name, value in settings.model_dump().items()]
    print_table(rows)
    for problem in problems:
        warn(problem)
    return 1 if problems else 0


def _model_state(lang: str) -> str:
    if not is_prepared(lang):
        return f"not set up (lexsub setup {lang})"
    with Engine() as engine:
        engine.load(lang)
    return "ready"
