import pytest

from lexsub_server import terminal


@pytest.mark.parametrize(("items", "last"), [("abc", "3/3"), (iter("abc"), "3it")])
def test_progress_in_a_log_is_whole_lines(monkeypatch, capsys, items, last):
    monkeypatch.setattr(terminal, "_LOG_SECONDS", 0)
    assert "".join(terminal.with_progress(items, "letters")) == "abc"
    *lines, end = capsys.readouterr().err.split("\n")
    assert (len(lines), end) == (3, "")
    assert all(line.startswith("lexsub: letters:") and line.isprintable() for line in lines)
    assert last in lines[-1]
