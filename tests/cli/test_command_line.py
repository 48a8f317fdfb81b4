import json
import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from lexsub_server.cli import COMMANDS, main
from lexsub_server.terminal import printable

LEXSUB = [sys.executable, "-m", "lexsub_server"]
GAIN = {"text": "It was an enormous gain.", "start": 10, "end": 18}
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def lexsub(capsys):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def line(**request):
    return json.dumps(request, ensure_ascii=False).encode() + b"\n"


def test_version_needs_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *LEXSUB[1:], "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"lexsub {version('lexsub')}\n"
    assert not [name for name in ("numpy", "nltk", "pygls", "torch") if name in done.stderr]


@pytest.mark.parametrize("command", COMMANDS)
def test_help(lexsub, command):
    status, out, _ = lexsub(command, "--help")
    assert (status, out.split()[:3]) == (0, ["usage:", "lexsub", command])


def test_suggest_shows_the_edited_sentence(lexsub):
    status, out, _ = lexsub("suggest", "It was an [ enormous] gain [1].\x1b", "--limit", 5)
    assert status == 0
    assert "It was a huge gain [1].\\x1b\n" in out
    assert len(out.splitlines()) <= 5


def test_suggest_as_json(lexsub):
    _, out, _ = lexsub("suggest", "They will [purchase] a house.", "--simpler", "--json")
    first = json.loads(out)["suggestions"][0]
    assert (first["word"], first["edits"]) == ("buy", [{"start": 10, "end": 18, "text": "buy"}])


def test_suggest_says_why_there_is_nothing(lexsub):
    status, out, err = lexsub("suggest", "It was a [zxqvk] gain.")
    assert (status, out, err.count("\n")) == (0, "", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "required"),
        (["sugest"], "invalid choice"),
        (["suggest", "no target"], "square brackets"),
        (["suggest", "[two] [targets]"], "square brackets"),
        (["suggest", f"[{'a' * 101}]"], "longer than 100"),
        (["suggest", "a [big] dog", "--lang", "xx"], "lang must be one of en"),
        (["suggest", "a [big] dog", "--limit", "0"], "1 or more"),
        (["batch", "--set", "threshold"], "not NAME=VALUE"),
        (["batch", "--set", "threshold=0.4"], "best has no parameters"),
        (["batch", "--method=presiuniv", "--set=threshold=0,4"], "a valid number, not '0,4'"),
        (["batch", "--method=presiuniv", "--set=treshold=0.4"], "did you mean threshold?"),
        (["suggest", "a [big] dog", "--method=presiuniv"], "cc.en.300"),
        (["batch", "--min-score", "nan"], "from 0 to 1"),
        (["batch", "no\nsuch.jsonl"], "no\\nsuch.jsonl: "),
        (["setup", "xx"], "must be one of en"),
        (["bench", "ls07"], "--data"),
        (["bench", "ls07", "--data", "nowhere"], "not a folder"),
        (["bench", "ls07", "--data", "."], "lst_test.gold"),
    ],
)
def test_bad_input_gets_one_line(lexsub, arguments, message):
    status, out, err = lexsub(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_batch_goes_on_after_bad_lines(lexsub, tmp_path):
    bad = {
        b"{oops\n": "not JSON",
        b"[1]\n": "must be an object",
        b"[" * 100_000 + b"\n": "not JSON",
        b'{"id": NaN}\n': "not JSON",
        b'{"text": "caf\xe9", "start": 0, "end": 4}\n': "UTF-8",
        line(text="big"): "lacks start and end",
        line(**GAIN | {"end": 99}): "do not mark a span",
        line(**GAIN | {"start": True}): "whole number",
        line(**GAIN, mode="shorter"): "mode must be",
        line(**GAIN, lang=["en"]): "lang must be",
    }
    first = b"\xef\xbb\xbf" + line(**GAIN, id="first", limit=2.0).replace(b"\n", b"\r\n\r\n")
    emoji = line(text="😀\u2028 They will purchase it.", start=13, end=21, id=[1], pos=None, mine=1)
    last = line(text="It was a zxqvk gain.", start=9, end=14).rstrip()
    (tmp_path / "in").write_bytes(first + b"".join(bad) + emoji + last)
    status, out, _ = lexsub("batch", tmp_path / "in", "--no-cache", "--min-score", 0)
    first, *errors, emoji, last = map(json.loads, out.splitlines())
    assert status == 1
    assert (first["id"], len(first["suggestions"])) == ("first", 2)
    for number, (reply, message) in enumerate(zip(errors, bad.values(), strict=True), 3):
        assert reply["error"].startswith(f"line {number}: ")
        assert message in reply["error"]
    assert emoji["id"] == [1]
    assert [{"start": 13, "end": 21, "text": "buy"}] in [s["edits"] for s in emoji["suggestions"]]
    assert last["suggestions"] == []
    assert last["note"]


def test_batch_names_the_cause_for_utf16(lexsub, tmp_path):
    (tmp_path / "in").write_text(json.dumps(GAIN), encoding="utf-16")
    status, out, _ = lexsub("batch", tmp_path / "in")
    assert status == 1
    assert "save the file as UTF-8" in json.loads(out)["error"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
def test_batch_answers_at_once_and_ends_quietly_on_ctrl_c():
    # A shell's background job ignores Ctrl-C, and so would its children.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([*LEXSUB, "batch"], **PIPES)
    signal.signal(signal.SIGINT, inherited)
    with process as batch:
        batch.stdin.write(line(**GAIN, id=7))
        batch.stdin.flush()
        assert json.loads(batch.stdout.readline())["id"] == 7
        batch.send_signal(signal.SIGINT)
        assert batch.wait(60) == 130
        assert b"Traceback" not in batch.stderr.read()


@pytest.mark.skipif(os.name == "nt", reason="POSIX pipes")
def test_batch_ends_quietly_when_its_reader_leaves():
    with subprocess.Popen([*LEXSUB, "batch"], **PIPES) as batch:
        batch.stdout.close()
        batch.stdin.write(b"{}\n")
        batch.stdin.close()
        assert (batch.wait(60), batch.stderr.read()) == (141, b"")


def test_the_examples_in_the_docs_run(lexsub, tmp_path):
    page = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
    suggest = re.search(r"^lexsub (suggest .*)", page, re.MULTILINE)[1]
    (tmp_path / "in").write_text(re.search(r"^echo '(.*)' \| lexsub batch", page, re.MULTILINE)[1])
    assert "The board will examine the plan." in lexsub(*shlex.split(suggest))[1]
    assert '"word": "huge"' in lexsub("batch", tmp_path / "in")[1]
    options = set(re.findall(r"--[a-z-]+", lexsub("suggest", "--help")[1]))
    assert not [option for option in options if f"`{option}" not in page]


@pytest.mark.parametrize(("options", "stored"), [([], True), (["--no-cache"], False)])
def test_the_cache_can_be_turned_off(lexsub, tmp_path, monkeypatch, options, stored):
    monkeypatch.setenv("LEXSUB_CACHE_DIR", str(tmp_path))
    assert lexsub("suggest", "a [big] dog", "--method=fast", *options)[0] == 0
    assert any(tmp_path.iterdir()) == stored


def test_setup(lexsub):
    assert lexsub("setup")[:2] == (0, "English is ready.\n")


def test_doctor_shows_the_state_and_downloads_nothing(tmp_path):
    (tmp_path / "lexsub.toml").write_text('method = "fast"\nhnits = false\n')
    environment = os.environ | {"LEXSUB_MODELS_DIR": str(tmp_path / "models")}
    done = subprocess.run(
        [*LEXSUB, "doctor"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    rows = [" ".join(row.split()) for row in done.stdout.splitlines()]
    assert {"English not set up (lexsub setup en)", 'method "fast"'} <= set(rows)
    assert (done.returncode, "hnits" in done.stderr) == (1, True)
    assert not list(tmp_path.glob("models/*"))


def test_printable_escapes_only_what_a_terminal_would_obey():
    assert printable("é😀\xa0\x1b[2J\n\u202e\udce9") == "é😀\xa0\\x1b[2J\\n\\u202e\\udce9"
