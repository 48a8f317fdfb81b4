"""One worker process, as its parent sees it."""

import logging
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread

from lexsub_engine.types import Progress
from lexsub_engine.worker.protocol import GREETING, Call, Notice, Reply, receive, send


class WorkerProcess:
    def __init__(self, arguments: Sequence[str], on_exit: Callable[[], None]) -> None:
        # Not multiprocessing, which would run the user's script again. -P keeps the current
        # folder, which may be anyone's project, off the import path.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "lexsub_engine.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._child.stdin and self._child.stdout
        self._outgoing, self._incoming = self._child.stdin, self._child.stdout
        self._greeted = False
        Thread(target=self._watch, args=(on_exit,), name="lexsub-watch", daemon=True).start()

    def _watch(self, on_exit: Callable[[], None]) -> None:
        self._child.wait()
        on_exit()

    @property
    def exit_code(self) -> int | None:
        return self._child.returncode

    def call(self, call: Call, progress: Progress | None) -> Reply:
        """Waits for the reply. Raises EOFError or OSError if the process ends first."""
        while not self._greeted:
            if not (line := self._incoming.readline()):
                raise EOFError
            self._greeted = line.endswith(GREETING)
        send(self._outgoing, call)
        while not isinstance(message := receive(self._incoming), Reply):
            if isinstance(message, Notice):
                logging.getLogger("lexsub_engine").warning("%s", message.message)
            elif progress:
                progress(message.step, message.fraction)
        return message

    def kill(self) -> None:
        """Safe from any thread. The worker holds nothing that needs saving."""
        self._child.kill()
        self._child.wait()

    def close(self) -> None:
        """Only for the thread that makes the calls."""
        self.kill()
        self._incoming.close()
        with suppress(OSError):
            self._outgoing.close()
