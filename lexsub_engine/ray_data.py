"""The engine on Ray Data, one for each actor. Needs the `ray` extra."""

import math
import os
from typing import Any

import pyarrow as pa
from ray.data import ActorPoolStrategy, Dataset

from lexsub_engine.engine import Engine
from lexsub_engine.errors import RequestError

_ROWS = 64
_EDIT = pa.struct({"start": pa.int64(), "end": pa.int64(), "text": pa.string()})
_SUGGESTION = pa.struct(
    {
        "word": pa.string(),
        "lemma": pa.string(),
        "score": pa.float64(),
        "difficulty": pa.float64(),
        "edits": pa.list_(_EDIT),
    }
)
# Stated, as a block with no suggestion or no error in it would get other types than the rest.
_COLUMNS = {
    "suggestions": pa.list_(_SUGGESTION),
    "note": pa.string(),
    "stand_ins": pa.list_(pa.string()),
    "error": pa.string(),
}


def suggest_dataset(
    requests: Dataset,
    *,
    actors: int | None = None,
    num_cpus: float = 1,
    num_gpus: float = 0,
    **options: Any,
) -> Dataset:
    """Adds the keys of `lexsub batch`'s answer to each row. Other options are `Engine`'s.

    Each actor gets `num_cpus` and `num_gpus`. Without `actors`, Ray starts as many as fit.
    """
    Engine(**options)  # A bad option is refused here, not in every actor.
    return requests.map_batches(
        _Actor,
        fn_constructor_args=[math.ceil(num_cpus) or 1],
        fn_constructor_kwargs=options,
        batch_format="pyarrow",
        batch_size=_ROWS,
        compute=ActorPoolStrategy(size=actors),
        num_cpus=num_cpus,
        num_gpus=num_gpus,
    )


class _Actor:
    def __init__(self, threads: int, **options: Any) -> None:
        os.environ["LEXSUB_THREADS"] = str(threads)  # Or each would take all of a node's cores.
        self._engine = Engine(**options)

    def __call__(self, rows: pa.Table) -> pa.Table:
        replies: list[dict[str, Any]] = [
            {"error": str(answer)} if isinstance(answer, RequestError) else answer.as_json()
            for answer in self._engine.answer_many(rows.to_pylist())
        ]
        rows = rows.drop_columns([name for name in _COLUMNS if name in rows.column_names])
        for name, kind in _COLUMNS.items():
            rows = rows.append_column(name, pa.array([reply.get(name) for reply in replies], kind))
        return rows
