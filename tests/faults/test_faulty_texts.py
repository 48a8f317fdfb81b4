"""A paragraph that no one could read costs the others nothing, in the editor and in `check`."""

import subprocess
import sys

import pytest
from watched_editor import PRIVATE

HARD = f"They will ameliorate the situation in {PRIVATE}."
DEPTH = 1500  # Past Python's limit on recursion.
FORMATS = {
    "plaintext": (".txt", "", ["> ", "(", "`"]),
    "markdown": (".md", "", ["> ", "- ", "1. ", "[", "![", "*a _b ", "<b>", "[a]("]),
    "latex": (".tex", "", ["{", "\\emph{", "\\footnote{a ", "\\section{", "\\begin{quote}"]),
    "restructuredtext": (".rst", "", ["- ", "*a ", "|a ", ".. note:: "]),
    "git-commit": ("COMMIT_EDITMSG", "", ["> ", "a("]),
    "python": (".py", "# ", ["(", "[", "lambda: "]),
    "javascript": (".js", "// ", ["(", "{", "[{a:"]),
    "lua": (".lua", "-- ", ["(", "{"]),
}


def hostile(language_id):
    """Each opener nested deeply, a staircase of lists, and a megabyte with no space."""
    _, leader, openers = FORMATS[language_id]
    staircase = "\n".join(f"{leader}{'  ' * depth}- a" for depth in range(60))
    pieces = [*(opener * DEPTH + "x" for opener in openers), staircase, leader + "ab" * 500_000]
    return "\n\n".join(["", *pieces, f"{leader}{HARD}\n"])


def check(folder, *names, **options):
    command = [sys.executable, "-m", "lexsub_server", "check", *names]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, cwd=folder, text=True, timeout=600, **options)


@pytest.mark.parametrize("language_id", FORMATS)
def test_the_server_reads_past_deep_markup_and_an_endless_line(editor, language_id):
    buffer = editor.open(hostile(language_id), language_id)
    buffer.selection = (len(buffer.text) - 500_000,) * 2
    assert buffer.actions() == []
    assert buffer.at_cursor("hover") is None
    buffer.edit(*buffer.selection, "é;;")
    assert buffer.text.replace("ameliorate", "improve") == buffer.with_action(
        next(each for each in buffer.select("ameliorate").actions() if "improve" in each["title"])
    )
    assert buffer.words(buffer.wait_for_hints(["ameliorate"])) == ["ameliorate"]


def test_check_reads_past_them_and_names_each_file_that_is_not_text(tmp_path, english):
    texts = {
        ("a" * name.startswith(".") + name): hostile(language_id)
        for language_id, (name, *_) in FORMATS.items()
    }
    files = {name: text.encode() for name, text in texts.items()}
    files["bom.md"] = f"# A\r\n\r\n{HARD}\r\n".encode("utf-8-sig")
    unreadable = {
        f"{codec}.md": HARD.encode(codec)
        for codec in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
    }
    unreadable |= {"picture.md": bytes(range(256)) * 999, "cut.md": f"{HARD} é".encode()[:-1]}
    for name, content in (files | unreadable).items():
        (tmp_path / name).write_bytes(content)
    result = check(tmp_path, *unreadable, *files)
    assert result.returncode == 2
    places = [line.split(":")[:2] for line in result.stdout.splitlines()]
    assert places == [[name, str(content.count(b"\n"))] for name, content in files.items()]
    complaints = result.stderr.splitlines()
    assert [line.split(": ")[1] for line in complaints] == [*unreadable]
    assert all("save it as UTF-8" in line and PRIVATE not in line for line in complaints)
    assert all((tmp_path / name).read_bytes() == content for name, content in files.items())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_check_says_when_its_output_has_no_room(tmp_path, english):
    (tmp_path / "a.md").write_text(HARD)
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = check(tmp_path, "a.md", stdout=full)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "No space left" in line) == (2, True)
