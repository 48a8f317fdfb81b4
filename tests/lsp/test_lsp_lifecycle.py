import subprocess
import sys

import psutil
import pytest

TEXT = "It was an ‸enormous gain."
WANTED = "It was a huge gain."
GENEROUS_SECONDS = 20


def has_ended(process):
    try:
        process.wait(GENEROUS_SECONDS)
    except psutil.TimeoutExpired:
        return process.status() == psutil.STATUS_ZOMBIE  # A container may have no one to reap it.
    return True


@pytest.mark.parametrize(
    ("end", "code"), [("shutdown", 0), ("exit", 1), ("closed pipe", 1), ("editor killed", 1)]
)
def test_the_server_and_its_worker_end_with_the_editor(new_editor, end, code):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        editor = new_editor().initialize(processId=parent.pid)
        editor.open(TEXT).start_actions()
        editor.wait_for_state("ready")
        (worker,) = psutil.Process(editor.process.pid).children()
        if end == "shutdown":
            assert editor.request("shutdown") is None
            assert editor.response(editor.start("shutdown"))["error"]["code"] == -32600
        if end == "closed pipe":
            editor.process.stdin.close()
        elif end == "editor killed":
            parent.kill()
        else:
            editor.notify("exit")
        assert editor.process.wait(GENEROUS_SECONDS) == code
        assert has_ended(worker)
        parent.kill()


def test_nothing_loads_before_there_is_prose_and_then_without_being_asked(new_editor):
    editor = new_editor()
    assert editor.response(editor.start("shutdown"))["error"]["code"] == -32002
    editor.initialize(options={"hints": False})
    assert editor.open("x‸ = 1", "python").actions() == []
    assert psutil.Process(editor.process.pid).children() == []
    editor.open(TEXT)
    assert editor.wait_for_state("ready")["device"] in ("cpu", "cuda", "mps")
    states = [(each["state"], each["language"]) for each in editor.received["lexsub/status"]]
    assert states == [("ready", None), ("loading", "en"), ("ready", "en")]


def test_what_a_library_prints_does_not_reach_the_editor(new_editor, tmp_path, capfd):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "noisy = lambda event, args: event == 'import' and args[0] in ('pygls', 'numpy')\n"
        "sys.addaudithook(lambda *call: noisy(*call) and os.write(1, b'native noise\\n'))\n"
    )
    editor = new_editor(env={"PYTHONPATH": str(tmp_path)}).initialize()
    assert WANTED in editor.open(TEXT).rewrites()
    assert "native noise" in capfd.readouterr().err


def test_a_dead_worker_is_replaced_and_mentioned_once(new_editor):
    editor = new_editor().initialize()
    buffer = editor.open(TEXT)
    for _ in range(2):
        assert WANTED in buffer.rewrites()
        (worker,) = psutil.Process(editor.process.pid).children()
        worker.kill()
    assert WANTED in buffer.rewrites()
    (message,) = editor.messages()
    assert "worker" in message
