"""A killed worker, a full disk and input that is cut off, as the editor sees them."""

import sys
import time

import psutil
import pytest
from simulated_editor import SYNONYM
from watched_editor import TEXT, WANTED


def start_stuck_request(editor, buffer):
    """The worker has been sent the request, or soon will be, and cannot answer."""
    (worker,) = editor.workers()
    worker.suspend()
    request = buffer.start_actions(SYNONYM)
    editor.messages()
    time.sleep(0.3)
    return worker, request


def test_a_request_outlives_the_worker_that_had_it(own_editor):
    own_editor.assert_well()
    buffer = own_editor.open(f"Well. {TEXT.replace(' gain', ' loss')}")
    worker, request = start_stuck_request(own_editor, buffer)
    worker.kill()
    results = map(buffer.with_action, own_editor.response(request)["result"])
    assert f"Well. {WANTED.replace(' gain', ' loss')}" in results
    (message,) = own_editor.messages()
    assert "worker" in message
    assert len(own_editor.workers()) == 1


def test_a_killed_server_takes_its_busy_worker_along(own_editor):
    own_editor.assert_well()
    worker, _ = start_stuck_request(own_editor, own_editor.open("It was a ‸big loss."))
    own_editor.process.kill()
    worker.resume()
    deadline = time.monotonic() + 30
    while is_alive(worker) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_alive(worker)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE  # A container may have no one to reap it.
    except psutil.NoSuchProcess:
        return False


def test_the_input_may_end_in_the_middle_of_a_message(own_editor):
    own_editor.write_raw(b"Content-Length: 500\r\n\r\n{")
    own_editor.process.stdin.close()
    assert own_editor.process.wait(30) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_word_list_on_a_full_disk_stays_whole_and_the_user_is_told(editor):
    path = editor.folder / ".lexsub-words.txt"
    path.write_text(before := "utilize\n" * 100_000)
    server = psutil.Process(editor.process.pid)
    limits = server.rlimit(psutil.RLIMIT_FSIZE)
    command = {"command": "lexsub.ignoreWord", "arguments": ["ameliorate", "workspace", ""]}
    server.rlimit(psutil.RLIMIT_FSIZE, (len(before) + 4, limits[1]))  # Room for half the word.
    editor.request("workspace/executeCommand", command)
    server.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert path.read_text() == before
    (message,) = editor.messages()
    assert f"Cannot write to {path}" in message
    editor.request("workspace/executeCommand", command)
    assert path.read_text() == before + "ameliorate\n"
