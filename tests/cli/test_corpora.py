"""`batch` and `suggest_many` on input that is large, odd or has nowhere to go."""

import io
import itertools
import json
import random
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from lexsub_engine import Engine, Request, RequestError
from lexsub_server.cli import main

GAIN = {"text": "It was an enormous gain.", "start": 10, "end": 18}
LINE = json.dumps(GAIN | {"id": "é"}, ensure_ascii=False)
TARGETS = [
    Request(text, text.index(word), text.index(word) + len(word), mode)
    for text, word in [
        ("It was an enormous gain.", "enormous"),
        ("It was an enormous gain.", "gain"),
        ("They will purchase a house, if the bank agrees to lend them the money.", "purchase"),
        ("The panel consists of six judges.", "panel"),
    ]
    for mode in ("synonym", "simpler")
]


@pytest.fixture
def batch(tmp_path, capsys):
    def run(content):
        (tmp_path / "in").write_bytes(content)
        status = main(["batch", str(tmp_path / "in"), "--method", "fast"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_files_as_people_save_them(batch):
    _, [clean] = batch(LINE.encode())
    assert clean["id"] == "é"
    assert clean["suggestions"]
    saved = f"\ufeff{LINE}\r\n\r\n \t\n{LINE}\r{LINE}\n\ufeff{LINE}\r"
    assert batch(saved.encode()) == (0, [clean] * 4)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\r\n\n"])
def test_no_requests(batch, content):
    assert batch(content) == (0, [])


@pytest.mark.parametrize(
    "content",
    [
        *(f"{LINE}\r\n{LINE}\r\n".encode(name) for name in ("utf-16", "utf-16-be", "cp1252")),
        b"\x89PNG\r\n" + random.Random(0).randbytes(100_000),
        bytes(1 << 20),
    ],
    ids=["utf-16", "utf-16-be", "cp1252", "binary", "zeros"],
)
def test_what_is_not_utf8_names_the_cause(batch, content):
    status, replies = batch(content)
    assert status == 1
    assert replies[0]["error"] == "line 1: not UTF-8 text; save the file as UTF-8"
    assert all("error" in reply for reply in replies)


def test_lines_of_a_megabyte_and_broken_characters(batch):
    # Of two bytes each, so that some are cut in half by the end of a read.
    padding = "é" * (1 << 19)
    at = len(padding) + 2
    far = {"text": f"{padding}\n\n{GAIN['text']}", "start": at + 10, "end": at + 18}
    within = {"text": padding, "start": 9, "end": 19}
    halved = json.dumps(GAIN | {"text": f"{GAIN['text']} \ud83d"})
    lines = [*(json.dumps(r, ensure_ascii=False) for r in (far, within)), padding, halved, LINE]
    status, (far, within, prose, halved, clean) = batch("\n".join(lines).encode())
    assert status == 1
    words = [[found["word"] for found in reply["suggestions"]] for reply in (far, halved, clean)]
    assert words[0] == words[2] != []
    assert "huge" in words[1]
    assert (within["suggestions"], prose["error"][:16]) == ([], "line 3: not JSON")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "lexsub_server", "batch"]
        done = subprocess.run(command, input=b"{}\n{}\n", stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in done.stderr


def test_memory_does_not_grow_with_the_corpus(tmp_path):
    class Sink(io.TextIOBase):
        def write(self, text):
            return len(text)

    def peak(count):
        line = json.dumps({"text": "a word " * 300, "start": 0, "end": 0})
        (tmp_path / "in").write_text(f"{line}\n" * count)
        tracemalloc.start()
        with redirect_stdout(Sink()):
            main(["batch", str(tmp_path / "in")])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)  # Imports.
    assert peak(2000) < peak(200) + 500_000  # The file is 4 MB longer.


def test_on_the_cpu_an_answer_does_not_depend_on_its_neighbours():
    with Engine(device="cpu", min_score=0, cache=False) as engine:
        alone = [engine.answer(request) for request in TARGETS]
        order = random.Random(0).sample(range(len(TARGETS)), len(TARGETS))
        mixed = itertools.chain.from_iterable((TARGETS[n], {"text": ""}) for n in order)
        answers = list(engine.answer_many(mixed))
    assert all(answer.suggestions for answer in alone)
    assert answers[::2] == [alone[n] for n in order]
    assert all(isinstance(error, RequestError) for error in answers[1::2])


def test_on_the_cpu_no_request_is_taken_before_its_answer_is_asked_for(engine):
    requests = iter([{}] * 3)
    next(engine.suggest_many(requests))
    assert len(list(requests)) == 2


def test_a_gpus_runtime_gets_batches_yet_a_typed_line_does_not_wait(monkeypatch):
    pytest.importorskip("transformers", reason="needs the gpu extra")
    monkeypatch.setenv("LEXSUB_DEVICE", "torch-cpu")
    requests = iter([GAIN, {}, TARGETS[4], *[{}] * 100])
    with Engine(method="fast", cache=False) as engine:
        gain, error, house = itertools.islice(engine.suggest_many(requests), 3)
    assert 0 < len(list(requests)) < 100
    assert "huge" in [found.word for found in gain]
    assert "buy" in [found.word for found in house]
    assert isinstance(error, RequestError)

    command = [sys.executable, "-m", "lexsub_server", "batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as typed:
        typed.stdin.write(b'{"id": 7}\n')
        typed.stdin.flush()
        assert json.loads(typed.stdout.readline())["id"] == 7


def test_the_example_of_augmentation():
    script = Path(__file__).parents[2] / "examples" / "augment.py"
    text = "The enormous dog seemed happy, so the kids started to play."
    output = subprocess.check_output([sys.executable, script], input=f"{text}\n\n", text=True)
    first, empty = output.splitlines()
    original, *variants = first.split("\t")
    assert (original, empty, len({original, *variants})) == (text, "", 3)
    for variant in variants:
        assert len(set(text.split()) - set(variant.split())) == 1
