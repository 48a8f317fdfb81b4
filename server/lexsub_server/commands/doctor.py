"""Show the device, the models, the cache and the settings in force here. Downloads nothing."""

import argparse
import json
import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path

from lexsub_engine import LexsubError, definitions
from lexsub_engine.cache.disk import SIZE_LIMIT, Disk
from lexsub_engine.languages import LANGUAGE_CODES, language_name
from lexsub_engine.models import gpu, store
from lexsub_engine.pipeline import Pipeline
from lexsub_server.settings import WORKSPACE_FILES, load_workspace_settings
from lexsub_server.terminal import print_table, warn
from lexsub_server.word_lists import list_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace) -> int:
    folder = Path.cwd()
    settings, problems = load_workspace_settings(folder)
    # The models come first: only loading them shows whether the GPU can run them.
    pipeline = Pipeline(cache=False)
    models = [
        (f"  {language_name(lang)}", _model_state(pipeline, lang, problems))
        for lang in LANGUAGE_CODES
    ]
    rows = [
        ("lexsub", version("lexsub")),
        ("Python", f"{platform.python_version()}, {sys.executable}"),
        ("Device", _device_state(pipeline.device)),
        ("Models", str(store.models_folder())),
        *models,
        *_cache_rows(),
    ]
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


def _device_state(device: str) -> str:
    if device != "cpu" or not (unused := gpu.present()):
        return device
    asked = os.environ.get("LEXSUB_DEVICE", "").strip()
    reason = f"LEXSUB_DEVICE is {asked}" if asked.endswith("cpu") else gpu.obstacle()
    return f"cpu; a GPU ({unused}) is going unused: {reason or 'the models failed on it'}"


def _model_state(pipeline: Pipeline, lang: str, problems: list[str]) -> str:
    if store.is_damaged(lang):
        problems.append(f"A model for {language_name(lang)} is damaged: run `lexsub setup {lang}`")
        return "damaged"
    if not store.is_prepared(lang):
        return f"not set up (lexsub setup {lang})"
    try:
        pipeline.load(lang)
    except LexsubError as error:
        problems.append(str(error))
        return "cannot be loaded"
    return "ready"


def _cache_rows() -> list[tuple[str, str]]:
    disk = Disk()
    count, size = disk.usage()
    state = f"{size / 2**20:.1f} of {SIZE_LIMIT // 2**20} MB; answers: {count:,}"
    if disk.failure:
        state = f"not in use, which costs speed only: {str(disk.failure) or 'it is busy'}"
    return [("Cache", str(disk.folder)), ("", state)]
