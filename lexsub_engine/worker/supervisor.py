"""Decides what the worker does next, and replaces it when it dies.

Jobs wait here, not in the worker, which is sent one at a time, or on a GPU one batch: so a
cancelled job never runs, and none is lost with a worker. It is built on threads so that it belongs
to no one event loop.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile
from threading import Condition, Thread
from typing import Any

from lexsub_engine.types import Progress
from lexsub_engine.worker.process import WorkerProcess
from lexsub_engine.worker.protocol import ANSWER, DROP_STEPS, NEXT_STEP, Call, Reply, WorkerError

MAX_WAITING = 1000
"""Of user jobs, and of background jobs."""
QUIET_SECONDS = 0.3
"""User jobs come in bursts, so background work waits this long after one."""
MAX_DEATHS = 4
"""After so many in a row, with no reply between, no worker is started for a while."""
REST_SECONDS = 30.0


@dataclass(eq=False)
class _Job:
    call: Call
    progress: Progress | None
    background: bool
    future: Future[Any] = field(default_factory=Future)
    items: list[object] = field(default_factory=list)
    retried: bool = False
    alone: bool = False
    """It was in a batch that failed, perhaps through its fault."""

    @property
    def can_join(self) -> bool:
        return self.call.name == ANSWER and not self.alone

    def finish(self, reply: Reply) -> None:
        with suppress(InvalidStateError):  # It was cancelled while it ran.
            if reply.error:
                self.future.set_exception(reply.error)
            else:
                self.future.set_result(self.items if self.background else reply.value)

    def fail(self, message: str) -> None:
        self.finish(Reply(error=WorkerError(message)))


class Supervisor:
    """Starts nothing until the first job. Callbacks run on its thread, and must be quick."""

    def __init__(
        self, arguments: Sequence[str], on_death: Callable[[str], None], *, keep_alive: bool = True
    ) -> None:
        self._arguments = arguments
        self._on_death = on_death
        self._keep_alive = keep_alive
        self._changed = Condition()
        # A job stays at the head of its queue until its future is done.
        self._user_jobs: deque[_Job] = deque()
        self._background_jobs: deque[_Job] = deque()
        self._thread: Thread | None = None
        self._worker: WorkerProcess | None = None
        self._stepping: _Job | None = None
        self._closed = False
        self._batch_size = 1
        self._deaths = 0
        self._quiet_at = self._rested_at = 0.0

    def submit(
        self, call: Call, progress: Progress | None = None, *, background: bool = False
    ) -> Future[Any]:
        """A background call is a generator, run a step at a time; its result lists the items."""
        job = _Job(call, progress, background)
        queue = self._background_jobs if background else self._user_jobs

        def forget(_: object) -> None:
            with self._changed:
                queue.remove(job)
                self._changed.notify()

        with self._changed:
            if self._closed:
                raise WorkerError("the engine is closed")
            if len(queue) >= MAX_WAITING:
                raise WorkerError(f"{MAX_WAITING} requests are waiting already; try again later")
            queue.append(job)
            job.future.add_done_callback(forget)
            if self._thread is None:
                self._thread = Thread(target=self._run, name="lexsub-supervisor", daemon=True)
                self._thread.start()
            self._changed.notify()
        return job.future

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for job in [*self._user_jobs, *self._background_jobs]:
                job.fail("the engine is closed")
            worker = self._worker
            self._changed.notify()
        if worker:
            worker.kill()

    def _run(self) -> None:
        while not self._closed:
            jobs = self._wait_for_jobs()
            if self._worker and self._worker.exit_code is not None:
                self._note_death()
            elif jobs:
                self._advance(jobs)
                if not (self._keep_alive or self._user_jobs):
                    self._stop_worker()
        self._stop_worker()

    def _wait_for_jobs(self) -> list[_Job]:
        """One job, or a batch. None if the engine closes or the worker dies first."""
        with self._changed:
            while not (self._closed or (self._worker and self._worker.exit_code is not None)):
                if self._user_jobs:
                    batch = takewhile(lambda job: job.can_join, self._user_jobs)
                    return list(islice(batch, self._batch_size)) or [self._user_jobs[0]]
                delay = self._quiet_at - time.monotonic()
                if self._background_jobs and delay <= 0:
                    return [self._background_jobs[0]]
                if self._stepping and self._stepping.future.cancelled():
                    return [_Job(DROP_STEPS, None, background=True)]
                self._changed.wait(delay if self._background_jobs else None)
        return []

    def _advance(self, jobs: list[_Job]) -> None:
        """Runs user jobs, or one step of a background job."""
        job, *others = jobs
        try:
            worker = self._live_worker()
        except (WorkerError, OSError) as error:
            job.fail(f"the worker process could not be started: {error}")
            return
        call = NEXT_STEP if job is self._stepping else job.call
        if job.background and call is job.call:
            self._stepping, job.items = job, []
        if others:
            call = Call(ANSWER, tuple(member.call.args[0] for member in jobs))
            for member in jobs:
                member.alone = True
        if (reply := self._call(worker, call, job)) is None or (others and reply.error):
            return
        self._deaths = 0
        if not job.background:
            self._batch_size = reply.batch_size
            self._quiet_at = time.monotonic() + QUIET_SECONDS
        if call.name == ANSWER and not reply.error:
            for member, answer in zip(jobs, reply.value, strict=True):
                member.finish(Reply(answer))
        elif not reply.more:
            job.finish(reply)
        elif reply.value is not None:
            job.items.append(reply.value)

    def _call(self, worker: WorkerProcess, call: Call, job: _Job) -> Reply | None:
        """None where the job is to be tried again, with another worker."""
        try:
            return worker.call(call, job.progress)
        except (EOFError, OSError):
            message = self._note_death()
            if job.retried:  # The job itself may be what kills it.
                job.fail(message)
            job.retried = True
            return None
        except Exception as error:  # Were this thread to end, every later job would hang.
            self._stop_worker()
            message = f"the worker process could not be given the request: {error}"
            return Reply(error=WorkerError(message))

    def _live_worker(self) -> WorkerProcess:
        with self._changed:
            if self._closed:
                raise WorkerError("the engine is closed")
            if time.monotonic() < self._rested_at:
                raise WorkerError(f"it died {self._deaths} times in a row; try again shortly")
            self._worker = self._worker or WorkerProcess(self._arguments, self._wake)
            return self._worker

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def _stop_worker(self) -> int | None:
        worker, self._worker, self._stepping = self._worker, None, None
        self._batch_size = 1
        if worker:
            worker.close()
        return worker.exit_code if worker else None

    def _note_death(self) -> str:
        message = f"the worker process ended unexpectedly (exit code {self._stop_worker()})"
        self._deaths += 1
        if self._deaths >= MAX_DEATHS:
            self._rested_at = time.monotonic() + REST_SECONDS
        if not self._closed:
            self._on_death(message)
        return message
