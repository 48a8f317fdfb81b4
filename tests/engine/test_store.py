"""Set-up, in processes of their own with an empty models folder."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from lexsub_engine.languages import LANGUAGES
from lexsub_engine.models import store
from lexsub_engine.models.catalog import DATA_FOLDER

SUGGEST = [sys.executable, "-m", "lexsub_server", "suggest", "It was an [enormous] gain."]


def start(command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def test_two_first_uses_at_once_then_a_damaged_model(tmp_path):
    store.prepare("en")
    (tmp_path / "unfinished").mkdir()
    (tmp_path / "unfinished/graph.bin").write_text("left by a set-up that was killed")
    for process in [start(SUGGEST, LEXSUB_MODELS_DIR=tmp_path, HF_HUB_OFFLINE=1) for _ in "ab"]:
        assert "huge" in process.communicate(timeout=300)[0]
    os.truncate(next(tmp_path.glob("roberta*/graph.bin")), 1000)
    _, error = start(SUGGEST, LEXSUB_MODELS_DIR=tmp_path).communicate(timeout=300)
    assert "is damaged: delete it" in error
    assert len(error.splitlines()) == 1


def test_no_network_before_set_up_says_what_to_do(tmp_path):
    process = start(SUGGEST, LEXSUB_MODELS_DIR=tmp_path, HF_HUB_CACHE=tmp_path, HF_HUB_OFFLINE=1)
    _, error = process.communicate(timeout=300)
    assert process.returncode != 0
    assert "run `lexsub setup`" in error
    assert "Traceback" not in error


def test_after_set_up_nothing_heavy_or_online_is_imported():
    store.prepare("en")
    script = (
        "import sys, lexsub_engine;"
        "assert lexsub_engine.Engine(lang='en').suggest('a big dog', 2, 5);"
        "print({'torch', 'transformers', 'huggingface_hub', 'onnx', 'nltk'} & set(sys.modules))"
    )
    assert start([sys.executable, "-c", script]).communicate(timeout=300)[0].strip() == "set()"


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_pack_is_small_and_names_its_sources(language):
    folder = language.pack.parent
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 15_000_000
    assert "CC BY" in (folder / "NOTICE").read_text("utf-8")


def test_no_shipped_array_is_a_pickle():
    paths = list(DATA_FOLDER.rglob("*.npz"))
    assert paths
    for path in paths:
        with ZipFile(path) as archive:
            assert not [name for name in archive.namelist() if b"'|O'" in archive.read(name)[:128]]
