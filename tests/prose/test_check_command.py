"""`lexsub check` with the real models."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lexsub_server.cli import main
from lexsub_server.commands.check_files import files_in

HARD = "We will ascertain the cost."
EASY = "We will find the cost."
FRENCH = "Le gouvernement a pris une décision très difficile hier soir, après une longue réunion."


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXSUB_CONFIG_DIR", str(tmp_path / ".config"))


@pytest.fixture
def check(capsys, engine):
    engine.setup("en")  # Or its progress would be in the first test's output.

    def run(files, *arguments):
        write(files)
        capsys.readouterr()
        status = main(["check", *arguments])
        output = capsys.readouterr()
        return status, output.out.splitlines(), output.err.splitlines()

    return run


def places(lines):
    return [line.split(": ")[0] for line in lines]


def test_the_command_prints_the_place_and_simpler_words():
    write({"a.md": f"# Costs\n\n👩 {HARD} Call `ascertain`.\n"})
    command = [sys.executable, "-m", "lexsub_server", "check", "a.md"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert re.fullmatch(r"a\.md:3:11: ascertain -> [\w -]+(, [\w -]+)*\n", result.stdout)
    assert result.returncode == 1


def test_clean_files_are_silent(check):
    assert check({"a.txt": EASY, "empty.md": ""}, "a.txt", "empty.md") == (0, [], [])


def test_line_ends_and_a_bom_do_not_move_a_finding(check):
    files = {
        "bom.md": f"\ufeff\n\n{HARD}",
        "cr.md": f"Hi.\r\r{HARD}",
        "crlf.md": f"Hi.\r\n\r\n{HARD}\r\n",
        "feed.md": f"Hi.\fHi.\u2028\n\n{HARD}",
    }
    assert places(check(files, ".", "cr.md")[1]) == [f"{name}:3:9" for name in files]


def test_json_edits_apply_to_the_file(check):
    source = "% ascertain\nWe will \\emph{ascertain} the cost."
    _, (line,), _ = check({"a.tex": source}, "--json", "a.tex")
    finding = json.loads(line)
    best = finding.pop("suggestions")[0]
    assert best["edits"] == [{"start": 26, "end": 35, "text": best["word"]}]
    place = {"path": "a.tex", "line": 2, "column": 15, "start": 26, "end": 35}
    assert finding == {**place, "word": "ascertain", "lang": "en"}


def test_a_word_that_cannot_be_replaced_safely_is_withheld(check):
    assert check({"a.md": HARD.replace("ascertain", "**ascer**tain")}, "a.md") == (0, [], [])


def test_each_bad_file_gets_a_line_and_the_rest_go_on(check):
    files = {
        "binary.md": b"\x00\x01",
        "utf16.md": HARD.encode("utf-16"),
        "latin1.md": "café".encode("latin-1"),
        "huge.md": b"a" * 20_000_001,
        "table.csv": HARD,
        "good.md": HARD,
    }
    status, out, err = check(files, "missing\x1b.md", *files)
    assert (status, places(out)) == (2, ["good.md:1:9"])
    assert [line.split(": ")[1] for line in err] == ["missing\\x1b.md", *list(files)[:-1]]


def test_another_language_gets_one_explanation(check):
    status, out, (line,) = check({"a.md": f"{FRENCH}\n\n{FRENCH}"}, "a.md")
    assert (status, out) == (0, [])
    assert line.startswith("lexsub: a.md:1: This text is in French")
    assert check({"b.md": f"---\nlang: fr\n---\n{HARD}"}, "--lang", "en", "b.md")[0] == 1


def test_each_file_takes_its_own_workspace(check):
    files = {
        "ignores/.lexsub-words.txt": "Ascertain\n",
        "ignores/docs/pyproject.toml": "[tool.other]\n",
        "ignores/docs/a.md": HARD,
        "short/pyproject.toml": "[tool.lexsub]\nmax_suggestions = 1\n",
        "short/a.md": HARD,
    }
    status, (line,), _ = check(files, ".")
    assert (status, places([line])) == (1, [f"{Path('short/a.md')}:1:9"])
    assert "," not in line
    assert check({".config/words.txt": "ascertain"}, ".") == (0, [], [])


def test_a_wrong_setting_is_an_error_but_the_check_goes_on(check):
    status, out, (line,) = check({"lexsub.toml": 'reading_level = "x"', "a.md": HARD}, "a.md")
    assert (status, places(out)) == (2, ["a.md:1:9"])
    assert "reading_level" in line


def test_folders_leave_out_hidden_ignored_and_unknown_files():
    names = ["a.md", "src/é.py", "build/c.md", ".hidden/d.md", ".e.md", "logo.png"]
    write({".gitignore": "build/\n"} | dict.fromkeys(names, ""))

    def listed(name):
        return [path.as_posix() for path in files_in(Path(name), pytest.fail)]

    assert listed(".") == ["a.md", "build/c.md", "src/é.py"]
    subprocess.run(["git", "init", "--quiet"], check=True)
    assert listed(".") == ["a.md", "src/é.py"]
    assert listed("build") == ["build/c.md"]
    assert listed(".hidden") == [".hidden/d.md"]
