"""Set-up and its faults, in processes of their own with a models folder of their own."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
from filelock import FileLock

from lexsub_engine.languages import LANGUAGES
from lexsub_engine.models import store
from lexsub_engine.models.catalog import DATA_FOLDER, FILES, MPNET, ROBERTA

LEXSUB = [sys.executable, "-m", "lexsub_server"]
SUGGEST = [*LEXSUB, "suggest", "It was an [enormous] gain.", "--lang", "en"]
posix = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links or resource limits")


def start(command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **options)


def finish(process):
    output, errors = process.communicate(timeout=300)
    assert "Traceback" not in errors
    return process.returncode, output, errors


@pytest.fixture
def published():
    store.prepare("en")
    return {model: store.snapshot(model) for model in (ROBERTA, MPNET)}


@pytest.fixture
def models(published, tmp_path, monkeypatch):
    """An empty models folder, and no network: the hub is a port on loopback that refuses."""
    with socket.socket() as hub:
        hub.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("LEXSUB_MODELS_DIR", str(tmp_path / "models"))
        monkeypatch.setenv("LEXSUB_CACHE_DIR", os.devnull)
        yield tmp_path / "models"
    shutil.rmtree(tmp_path / "models", ignore_errors=True)


def test_a_killed_set_up_then_two_at_once_then_a_truncated_model(models):
    killed = start([*LEXSUB, "setup"])
    while not (list(models.glob("roberta*")) and (models / "unfinished").exists()):
        assert killed.poll() is None
        time.sleep(0.01)
    killed.kill()
    finish(killed)
    assert not store.is_prepared("en")

    first, second = map(finish, [start(SUGGEST), start(SUGGEST)])
    assert "huge" in first[1]
    assert first[:2] == second[:2]
    assert (first[2] + second[2]).count("Preparing") == 1
    assert {*models.iterdir()} - {models / "setup.lock"} == {*store.folders_of(LANGUAGES["en"])}

    os.truncate(store.encoder_folder(ROBERTA) / "graph.bin", 1000)
    status, _, errors = finish(start([*LEXSUB, "doctor"]))
    assert status == 1
    assert "English is damaged: run `lexsub setup en`" in errors
    assert finish(start(SUGGEST))[:2] == first[:2]


def test_no_network_before_set_up_says_what_to_do(models, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    status, _, errors = finish(start(SUGGEST))
    assert status == 2
    assert "check the connection" in errors
    assert "run `lexsub setup`" in errors


@posix
@pytest.mark.parametrize("name", FILES)
def test_a_truncated_download_is_named(name, published, models, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    copy = Path(tmp_path, "hub", *published[ROBERTA].parts[-3:])
    copy.mkdir(parents=True)
    for other in set(FILES) - {name}:
        (copy / other).symlink_to(published[ROBERTA] / other)
    with (published[ROBERTA] / name).open("rb") as whole:
        (copy / name).write_bytes(whole.read(100_000))
    status, _, errors = finish(start(SUGGEST))
    assert status == 2
    assert f"run `lexsub setup` ({copy / name} is damaged)" in errors


@posix
def test_a_full_disk_ends_set_up_with_one_line_and_takes_no_room(models):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    status, _, errors = finish(start([*LEXSUB, "setup"], preexec_fn=fill))
    assert status == 2
    assert "make room there" in errors.splitlines()[-1]
    assert {*models.iterdir()} <= {models / "setup.lock"}


def test_only_folders_that_no_version_has_used_for_long_are_removed(models):
    def folder(name, days, inside=store.GRAPH_FILE):
        (models / name).mkdir(parents=True)
        (models / name / inside).touch()
        for path in (models / name / inside, models / name):
            os.utime(path, (time.time() - days * 86400,) * 2)
        return models / name

    old = store.UNUSED_DAYS + 1
    unused = folder("roberta-base-e2da8e2f-00000000-1", old)
    own = folder(store.encoder_folder(ROBERTA).name, old)
    kept = [
        own,
        folder("roberta-base-e2da8e2f-11111111-1", old - 2),
        folder("holiday-photos", old),
        folder("backup-20240101-20241231-1", old, "notes.txt"),
    ]
    with FileLock(models / "setup.lock"):
        store.tidy()
    assert unused.exists()
    store.tidy()
    assert {*models.iterdir()} - {models / "setup.lock"} == {*kept}
    assert own.stat().st_mtime > time.time() - 3600


def test_after_set_up_nothing_heavy_is_imported_and_nothing_connects(published, monkeypatch):
    monkeypatch.delenv("LEXSUB_DEVICE", raising=False)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    script = """
import os, sys
seen = set()

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        seen.add(event)
    # Its uploader is native code, whose connections Python does not see.
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"

sys.addaudithook(watch)
import lexsub_engine
device = "cpu" if sys.platform == "darwin" else "auto"
assert lexsub_engine.Engine(device=device, cache=False).suggest("It was a very big dog.", 14, 17)
print(seen | {"torch", "transformers", "huggingface_hub", "onnx", "nltk"} & set(sys.modules))
"""
    assert finish(start([sys.executable, "-c", script]))[1].strip() == "set()"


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
