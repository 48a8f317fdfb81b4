"""Batches model calls beneath the stages, which are written for one request."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Condition
from typing import TypeVar

from lexsub_engine.lexicon import Floats
from lexsub_engine.models.packing import Inputs

T = TypeVar("T")

BatchedGraph = Callable[[Sequence[Inputs]], Sequence[Floats]]


class Batcher:
    """Each job has a thread, but they take turns, so the stages need no locks.

    A job's turn lasts until it calls a model. When all are waiting, each model runs once.
    """

    def __init__(self) -> None:
        self._turn = Condition()
        self._running = 0
        self._waiting: dict[BatchedGraph, list[tuple[Inputs, Future[Floats]]]] = defaultdict(list)

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        self._running = len(jobs)
        with ThreadPoolExecutor(len(jobs), "lexsub-batch") as threads:
            futures: list[Future[T]] = []
            try:
                futures.extend(threads.submit(self._run, job) for job in jobs)
            finally:  # After Ctrl-C, none may wait for a job that was never started.
                self._leave(len(jobs) - len(futures))
        return [future.result() for future in futures]

    def call(self, graph: BatchedGraph, inputs: Inputs) -> Floats:
        if self._running <= 0:
            return graph([inputs])[0]
        output: Future[Floats] = Future()
        self._waiting[graph].append((inputs, output))
        self._flush_if_all_wait()
        self._turn.wait_for(output.done)
        return output.result()

    def _run(self, job: Callable[[], T]) -> T:
        with self._turn:
            try:
                return job()
            finally:
                self._leave(1)

    def _leave(self, count: int) -> None:
        with self._turn:
            self._running -= count
            self._flush_if_all_wait()

    def _flush_if_all_wait(self) -> None:
        if sum(map(len, self._waiting.values())) < self._running:
            return
        while self._waiting:
            graph, calls = self._waiting.popitem()
            inputs, outputs = zip(*calls, strict=True)
            try:
                for output, result in zip(outputs, list(graph(inputs)), strict=True):
                    output.set_result(result)
            except Exception as error:
                for output in outputs:
                    output.set_exception(error)
        self._turn.notify_all()
