import json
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


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/codeAction", None, -32602),
        ("textDocument/codeAction", {"textDocument": {"uri": "untitled:1"}}, -32602),
        ("textDocument/hover", {"textDocument": {}, "position": {"line": -1}}, -32602),
        ("textDocument/completion", [1], -32602),
        ("completionItem/resolve", "word", -32602),
        ("workspace/executeCommand", {"command": "other"}, -32602),
        ("textDocument/rename", {}, -32602),
        ("no/suchMethod", {}, -32601),
    ],
)
def test_a_malformed_request_gets_an_error_response(editor, method, params, code):
    assert editor.response(editor.start(method, params))["error"]["code"] == code


def test_the_server_outlives_garbage_and_a_storm_of_edits(editor):
    for body in (b"{not json", b"\xff\xfe", b"[]", b"{}", json.dumps({"jsonrpc": "2.0"}).encode()):
        editor.write(body)
    editor.notify("textDocument/didOpen", {"textDocument": 5})
    buffer = editor.open(f"{TEXT}\n\n")
    requests = []
    for _ in range(1000):
        buffer.edit(len(buffer.text), len(buffer.text), "x ")
        requests.append(buffer.start_actions())
    for request in requests[:-1:2]:
        editor.notify("$/cancelRequest", {"id": request})
    responses = [editor.response(request) for request in requests]
    assert {each["error"]["code"] for each in responses if "error" in each} <= {-32800, -32801}
    assert buffer.with_action(responses[-1]["result"][0]).endswith("gain.\n\n" + "x " * 1000)
    assert editor.messages() == []
