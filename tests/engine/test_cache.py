"""What the cache answers, what it keeps, and that its faults cost speed only."""

import json
import os
import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsub_engine import Request, SetupError
from lexsub_engine.cache.disk import Disk, cache_folder
from lexsub_engine.cache.versions import fingerprint
from lexsub_engine.pipeline import Pipeline
from lexsub_server.cli import main

posix = pytest.mark.skipif(os.name == "nt", reason="needs modes or resource limits")


def marked(text, lang="en", **fields):
    start, end = text.index("["), text.index("]") - 1
    return Request(text.replace("[", "").replace("]", ""), start, end, lang=lang, **fields)


GAIN = marked("Zanzibar saw an [enormous] gain.")


@contextmanager
def no_models():
    """Whatever the cache can't answer raises SetupError."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXSUB_MODELS_DIR", os.path.join(__file__, "models"))  # noqa: PTH118
        yield


@contextmanager
def database():
    with closing(sqlite3.connect(cache_folder() / "cache.db", isolation_level=None)) as connection:
        yield connection


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXSUB_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def cached(folder):
    return Pipeline("cpu")


@pytest.fixture(scope="module")
def uncached():
    return Pipeline("cpu", cache=False)


@pytest.fixture
def expected(cached):
    """GAIN's answer, alone in the cache."""
    cached.answer(GAIN)
    Disk().clear()
    answer = cached.answer(GAIN)
    assert any(len(suggestion.edits) == 2 for suggestion in answer.suggestions)
    return answer


@pytest.mark.parametrize(
    "text", ["{}", "It rained.  {} Then it stopped.", "\n  {}\r\n\r\nMore.", "A 🙂.\n\n{}\n"]
)
def test_a_sentence_hits_wherever_it_stands_with_no_model(text, expected, uncached):
    request = marked(text.format("Zanzibar saw an [enormous] gain."))
    with no_models():
        answer = Pipeline("cpu").answer(request)
    assert answer == uncached.answer(request)


@pytest.mark.parametrize(
    "request_",
    [
        marked("Zanzibar saw an [enormous] loss."),
        marked("Zanzibar saw an enormous [gain]."),
        marked("The colour of the harbour. Zanzibar saw an [enormous] gain."),
        replace(GAIN, mode="simpler"),
        replace(GAIN, limit=3),
        replace(GAIN, pos="ADJ"),
        replace(GAIN, method="fast"),
        replace(GAIN, min_score=0.1),
        replace(GAIN, lang="es"),
    ],
)
def test_whatever_the_answer_depends_on_is_in_the_key(request_, expected, cached):
    with no_models(), pytest.raises(SetupError):
        cached.answer(request_)


def test_another_runtime_never_hits(expected, monkeypatch):
    pytest.importorskip("transformers", reason="needs the gpu extra")
    monkeypatch.setenv("LEXSUB_DEVICE", "torch-cpu")
    with no_models(), pytest.raises(SetupError, match="could not prepare"):
        Pipeline().answer(GAIN)


@pytest.mark.parametrize("name", ["stages/views.py", "data/en/best.npz", "data/graphs/a.onnx"])
def test_an_upgrade_changes_the_key_though_names_sizes_and_times_stay(name, tmp_path):
    fingerprints = []
    for number, content in enumerate([1, 1, 2]):
        path = tmp_path / str(number) / name
        path.parent.mkdir(parents=True)
        np.savez(path, weight=content) if path.suffix == ".npz" else path.write_text(str(content))
        os.utime(path, (0, 0))
        fingerprints.append(fingerprint(tmp_path / str(number)))
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


AROUND = st.lists(
    st.sampled_from(["", " ", "\n\n", "Dr. ", "An ", "Yes. ", "A grey colour. ", "The color. "]),
    max_size=2,
).map("".join)


@settings(max_examples=25)
@given(AROUND, st.sampled_from(["They [examine] it.", "[Odd] ideas", "a [smell]"]), AROUND)
def test_the_cache_never_changes_an_answer(cached, uncached, before, sentence, after):
    request = marked(f"{before}{sentence} {after}", method="fast", min_score=0)
    assert cached.answer(request) == uncached.answer(request)


def test_hints_hit_after_an_edit_elsewhere(cached, uncached):
    text = "They will endeavour to ameliorate the deleterious effects."
    list(cached.hard_words(text, "en"))
    with no_models():
        hints = list(cached.hard_words(f"It is so. {text}", "en"))
    assert any(hints)
    assert hints == list(uncached.hard_words(f"It is so. {text}", "en"))


def test_values_are_json_and_give_away_no_word(expected):
    with database() as connection:
        [(value,)] = connection.execute("SELECT value FROM Cache")
    assert json.loads(value)
    held = b"".join(path.read_bytes() for path in cache_folder().iterdir()).lower()
    for word in ("zanzibar", "enormous", expected.suggestions[0].word):
        assert word.encode() not in held


@posix
@pytest.mark.parametrize("state", ["missing", "empty", "in use"])
def test_the_folder_is_private_and_other_things_are_left_alone(state, tmp_path, monkeypatch):
    named = tmp_path / "named"
    monkeypatch.setenv("LEXSUB_CACHE_DIR", str(named))
    if state != "missing":
        named.mkdir()
        named.chmod(0o755)
    if state == "in use":
        (named / "notes.txt").touch()
    Disk().put("key", 1)
    assert [p.stat().st_mode & 0o077 for p in (named / "answers", *named.glob("*/*"))] == [0, 0]
    Disk().clear()
    assert named.stat().st_mode & 0o777 == (0o755 if state == "in use" else 0o700)
    assert (named / "notes.txt").exists() == (state == "in use")


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.parametrize("change", ["value = :pickle", "value = NULL, filename = :file"])
def test_a_row_is_never_unpickled_and_names_no_file(change, expected, cached, tmp_path):
    trap = pickle.dumps(Trap(tmp_path / "sprung"))
    (tmp_path / "file").write_bytes(trap)
    with database() as connection:
        values = {"pickle": trap, "file": str(tmp_path / "file")}
        connection.execute(f"UPDATE Cache SET mode = 4, {change}", values)
    assert cached.answer(GAIN) == expected
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def one_letter_changed(data):
    at = data.index(b'"masked": "') + 100
    return data[:at] + (b"A" if data[at : at + 1] != b"A" else b"B") + data[at + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: b"not a database" * 999,
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"access_time", b"access_tame"),
        lambda data: data.replace(b"masked", b"marked"),
        one_letter_changed,
    ],
)
def test_a_damaged_cache_mends_itself(damage, expected, cached):
    path = cache_folder() / "cache.db"
    data = bytearray(damage(path.read_bytes()))
    if data:  # SQLite's signs that another process has changed the rows and the tables.
        data[24] = data[40] = 127
    path.write_bytes(data)
    for _ in range(2):
        assert cached.answer(GAIN) == expected
        assert cached.answer(replace(GAIN, limit=1)).suggestions == expected.suggestions[:1]
    with no_models():
        assert cached.answer(GAIN) == expected
        assert cached.answer(replace(GAIN, limit=1)).suggestions


def test_a_stuck_process_holds_nobody_up(expected, cached):
    with database() as connection:
        connection.execute("BEGIN EXCLUSIVE")
        assert cached.answer(GAIN) == expected
    with no_models():
        assert cached.answer(GAIN) == expected


@posix
@pytest.mark.parametrize("room", [0, 10_000, 40_000])
def test_a_full_disk_costs_speed_only(room, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSUB_CACHE_DIR", str(tmp_path))
    script = f"""
import resource
from lexsub_engine.cache.disk import Disk
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, resource.RLIM_INFINITY))
disk = Disk()
for number in range(50):
    disk.put(str(number), [number] * 300)
    assert disk.get(str(number)) in (None, [number] * 300)
assert disk.get("49") is None
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
disk.put("key", 1)
assert disk.get("key") == 1
"""
    subprocess.run([sys.executable, "-B", "-c", script], check=True, timeout=120)


@posix
@pytest.mark.parametrize("obstacle", ["read-only", "a file"])
def test_a_folder_that_cannot_be_written_costs_speed_only(
    obstacle, expected, tmp_path, monkeypatch
):
    named = tmp_path / "named"
    named.mkdir(0o500) if obstacle == "read-only" else named.touch()
    monkeypatch.setenv("LEXSUB_CACHE_DIR", str(named))
    assert Pipeline("cpu").answer(GAIN) == expected


def test_processes_share_it_and_its_size_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSUB_CACHE_DIR", str(tmp_path))
    script = """
from lexsub_engine.cache.disk import Disk
disk = Disk(size_limit=200_000)
for number in range(600):
    disk.put(str(number), [number] * 200)
    assert disk.get(str(number - 1)) in (None, [number - 1] * 200)
"""
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert (cache_folder() / "cache.db").stat().st_size < 220_000
    assert Disk().get("599") == [599] * 200
    with database() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_doctor_counts_answers_and_clear_removes_them(is_damaged, expected, cached, capsys):
    with no_models():
        main(["doctor"])
        assert "of 64 MB; answers: 1\n" in capsys.readouterr().out
        if is_damaged:
            (cache_folder() / "cache.db").write_bytes(b"not a database" * 999)
        assert main(["cache", "clear"]) == 0
        with pytest.raises(SetupError):
            cached.answer(GAIN)
