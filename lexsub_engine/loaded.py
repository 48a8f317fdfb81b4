"""What a pipeline holds in memory, and on which device: loaded on demand, unloaded when idle."""

import ctypes
import gc
import logging
import sys
import time
import weakref
from collections.abc import Callable
from threading import RLock, Timer
from typing import TYPE_CHECKING, TypeVar

from threadpoolctl import ThreadpoolController

from lexsub_engine.languages import LANGUAGES
from lexsub_engine.methods import Stages
from lexsub_engine.models import environment, store
from lexsub_engine.models.runtime import OnnxRuntime, choose_runtime
from lexsub_engine.types import Device, Progress

if TYPE_CHECKING:
    from lexsub_engine.papers.methods import Papers

T = TypeVar("T")

IDLE_SECONDS = 900
_PAPERS = "papers"


class Loaded:
    def __init__(self, device: Device, progress: Progress | None) -> None:
        self.runtime = choose_runtime(device)
        self._progress = progress
        self._idle_seconds = environment.whole_number("LEXSUB_IDLE_SECONDS", IDLE_SECONDS)
        self._stages: dict[str, Stages] = {}
        self._papers: Papers | None = None
        self._used_at: dict[str, float] = {}
        self._in_use = RLock()
        self._timer: Timer | None = None
        self._threads = ThreadpoolController()

    def run(self, work: Callable[[], T]) -> T:
        """All use of what is loaded goes through here. If the GPU fails, the CPU does the work."""
        # NumPy's threads spin after each product, on the cores that the encoders need next.
        with self._in_use, self._threads.limit(limits=1, user_api="blas"):
            started = time.monotonic()
            try:
                try:
                    return work()
                except Exception as error:
                    if not (failure := self.runtime.failure(error)):
                        raise
                logging.getLogger("lexsub_engine").warning(
                    "%s, so lexsub goes on on the CPU.", failure
                )
                self._unload(list(self._used_at))
                self.runtime = OnnxRuntime()
                return work()
            finally:
                now = time.monotonic()
                self._used_at = {k: now if at >= started else at for k, at in self._used_at.items()}
                self._set_timer()

    def stages(self, lang: str) -> Stages:
        """Needs no set-up, until a stage asks for its model."""
        if lang not in self._stages:
            store.tidy()
            self._stages[lang] = Stages(LANGUAGES[lang], self.runtime)
        self._used_at[lang] = time.monotonic()
        return self._stages[lang]

    def prepare(self, lang: str) -> None:
        store.prepare(lang, self._progress)

    def papers(self) -> "Papers":
        from lexsub_engine.models.pretrained import Pretrained
        from lexsub_engine.papers.methods import Papers

        self._papers = self._papers or Papers(Pretrained(self.runtime.device, self._progress))
        self._used_at[_PAPERS] = time.monotonic()
        return self._papers

    def _set_timer(self) -> None:
        if self._timer or not (self._used_at and self._idle_seconds):
            return
        delay = min(self._used_at.values()) + self._idle_seconds - time.monotonic()
        # Held weakly, so that the timer keeps no closed engine's models.
        unload = weakref.WeakMethod(self._unload_idle)
        self._timer = Timer(delay, lambda: (method := unload()) and method())
        self._timer.daemon = True
        self._timer.start()

    def __del__(self) -> None:
        if timer := getattr(self, "_timer", None):
            timer.cancel()

    def _unload_idle(self) -> None:
        with self._in_use:
            self._timer = None
            since = time.monotonic() - self._idle_seconds
            if idle := [name for name, at in self._used_at.items() if at <= since]:
                self._unload(idle)
            self._set_timer()

    def _unload(self, names: list[str]) -> None:
        for name in names:
            del self._used_at[name]
            self._stages.pop(name, None)
        if _PAPERS in names:
            self._papers = None
        self.runtime.keep_only([LANGUAGES[lang] for lang in self._stages])
        gc.collect()
        self.runtime.release_memory()
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)  # Or glibc keeps most of what was freed.
