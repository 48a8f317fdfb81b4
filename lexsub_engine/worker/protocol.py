"""What the engine and its worker say to each other, over pipes that only they hold."""

import pickle
from dataclasses import dataclass
from typing import IO, Any

from lexsub_engine.errors import LexsubError

GREETING = b"lexsub worker\n"
"""The worker's first words. What comes before them was printed while Python started."""


class WorkerError(LexsubError):
    """The worker could not do a job: it died, failed, or has too many waiting."""


@dataclass(frozen=True)
class Call:
    """Names a method of the worker's `Service`."""

    name: str
    args: tuple[object, ...] = ()


@dataclass(frozen=True)
class Report:
    """Progress of the call in hand."""

    step: str
    fraction: float | None


@dataclass(frozen=True)
class Notice:
    """A warning that the worker logged, for the parent to log."""

    message: str


@dataclass(frozen=True)
class Reply:
    value: Any = None
    error: LexsubError | None = None
    more: bool = False
    """The call is a generator, and this is one of its items."""
    batch_size: int = 1
    """How many requests the worker would now take at once."""


ANSWER = "answer"
"""The one call that can be joined with others: it takes any number of requests."""
NEXT_STEP = Call("next_step")
DROP_STEPS = Call("drop_steps")


def send(pipe: IO[bytes], message: Call | Report | Notice | Reply) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Raises EOFError once the other side has gone."""
    try:
        return pickle.load(pipe)
    except pickle.UnpicklingError as error:
        raise EOFError("the pipe closed in the middle of a message") from error
