"""A server with no models yet."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from simulated_editor import MODERN

TEXT = "They will ‸ameliorate the situation."


@pytest.fixture
def slow_hub(tmp_path):
    """Keeps each download waiting until it is told to give up, and then has no such model."""
    give_up = Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            give_up.wait()
            self.send_error(404)

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
            "LEXSUB_MODELS_DIR": str(tmp_path / "models"),
        }
        yield env, give_up
        give_up.set()
        hub.shutdown()


def progress_kinds(editor):
    return [each["value"]["kind"] for each in editor.received["$/progress"]]


@pytest.mark.parametrize("has_progress", [True, False])
def test_no_request_waits_for_a_download_and_a_failure_is_explained(
    new_editor, slow_hub, has_progress
):
    env, give_up = slow_hub
    editor = new_editor(env=env).initialize(MODERN | {"window": {"workDoneProgress": has_progress}})
    buffer = editor.open(TEXT)
    editor.wait_for_state("downloading")
    assert buffer.at_cursor("hover") is None
    assert buffer.actions() == []
    editor.wait_for_message("still downloading")
    assert any("Downloading the models" in each for each in editor.messages()) != has_progress

    give_up.set()
    assert "lexsub setup" in editor.wait_for_state("error")["message"]
    editor.wait_for_message("could not download")
    kinds = progress_kinds(editor)
    assert kinds[:1] + kinds[-1:] == (["begin", "end"] if has_progress else [])

    give_up.clear()
    assert buffer.actions() == []  # Being asked, it tries again.
    editor.wait_for_state("downloading")


def test_hints_appear_once_set_up_is_done(new_editor, tmp_path):
    """The published files are in Hugging Face's cache, so this only prepares them."""
    editor = new_editor(env={"LEXSUB_MODELS_DIR": str(tmp_path / "models")}).initialize()
    editor.open(TEXT).wait_for_hints(["ameliorate"])
    states = [status["state"] for status in editor.received["lexsub/status"]]
    assert states[1:] == ["downloading", "loading", "ready"]
    assert [*dict.fromkeys(progress_kinds(editor))] == ["begin", "report", "end"]
