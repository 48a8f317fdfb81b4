"""Environment variables that tune how models run."""

import os

from lexsub_engine.errors import SetupError

_MAX_DIGITS = 6


def whole_number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or len(value) > _MAX_DIGITS:
        raise SetupError(f"{name} must be a whole number below a million, not {value!r:.40}")
    return int(value)


def choice(name: str, choices: tuple[str, ...]) -> str:
    """The first is the default."""
    value = os.environ.get(name, "").strip() or choices[0]
    if value not in choices:
        raise SetupError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")
    return value
