"""An editor that checks what its server leaves behind: processes, and the log."""

from contextlib import contextmanager

import psutil
from simulated_editor import Editor

PRIVATE = "zanzibar"
"""Stands in the tests' texts, and must never reach a log."""
TEXT = f"In {PRIVATE} it was an ‸enormous gain."
WANTED = f"In {PRIVATE} it was a huge gain."


class WatchedEditor(Editor):
    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def assert_well(self):
        assert WANTED in self.open(TEXT).rewrites()


@contextmanager
def watched(home, **env):
    log = home / "stderr"
    env["LEXSUB_CACHE_DIR"] = str(home / "cache")
    with log.open("wb") as stderr, WatchedEditor(home, env=env, log=stderr) as editor:
        yield editor
        workers = editor.workers() if editor.process.poll() is None else []
    assert psutil.wait_procs(workers, timeout=30)[1] == []
    logged = log.read_text("utf-8", "replace") + str(editor.received["window/logMessage"])
    assert PRIVATE not in logged
    assert "Traceback" not in logged and ", line " not in logged
