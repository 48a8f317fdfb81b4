"""What lexsub is timed against, in plain PyTorch on the CPU, at full precision."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

import psutil

from lexsub_engine import LexsubError
from lexsub_server.bench.datasets import Item

MODEL = "FacebookAI/roberta-base"
# A program of its own, so that nothing of ours counts towards its time or memory.
_PROGRAM = f"""
import sys, transformers
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
fill = transformers.pipeline("fill-mask", model="{MODEL}", device="cpu")
for line in sys.stdin.buffer:
    fill(line.decode().strip(), top_k=10)
    print(flush=True)
"""
_CANDIDATES = 20


class PipelineRun(NamedTuple):
    seconds_to_first: float
    megabytes: float


def require_transformers() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise LexsubError(
            "the speed benchmark needs torch and transformers: install lexsub with its gpu extra"
        )


def fill_mask() -> Callable[[Item], object]:
    import transformers

    fill = transformers.pipeline("fill-mask", model=MODEL, device="cpu")
    return lambda item: fill(_masked(item), top_k=10)


def run_pipeline(items: Sequence[Item]) -> PipelineRun:
    """Starts the fill-mask pipeline in a new process, and takes its memory after the last item."""
    started, answered = time.perf_counter(), []
    command = [sys.executable, "-P", "-c", _PROGRAM]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for item in items:
            process.stdin.write(" ".join(_masked(item).split()).encode() + b"\n")
            process.stdin.flush()
            if not process.stdout.readline():
                raise LexsubError(f"the fill-mask pipeline could not be run on {MODEL}")
            answered.append(time.perf_counter())
        memory = psutil.Process(process.pid).memory_info().rss
    return PipelineRun(answered[0] - started, memory / 1e6)


def lexsubdis_calls() -> Callable[[Item], object]:
    """One pass of XLNet-large; then the sentence and its 20 rewritings, in one batch each, through
    a Sentence-BERT the size of RoBERTa-large and through ELECTRA-large.

    The weights are random: only the shapes count. RoBERTa's tokenizer gives all three a length.
    """
    import torch
    import transformers

    library: Any = transformers  # Its configurations take their fields in many ways.
    large = {
        "hidden_size": 1024,
        "num_hidden_layers": 24,
        "num_attention_heads": 16,
        "intermediate_size": 4096,
    }
    xlnet = library.XLNetConfig(d_model=1024, n_layer=24, n_head=16, d_inner=4096)
    generator = library.XLNetLMHeadModel(xlnet).eval()
    scorers = [
        library.RobertaModel(library.RobertaConfig(**large)).eval(),
        library.ElectraForPreTraining(library.ElectraConfig(embedding_size=1024, **large)).eval(),
    ]
    tokenizer = library.AutoTokenizer.from_pretrained(MODEL)

    def call(item: Item) -> None:
        length = len(tokenizer(item.text)["input_ids"])
        ids = torch.randint(1000, 30_000, (1 + _CANDIDATES, length))
        target = torch.eye(length)[None, length // 2, None]
        with torch.inference_mode():
            generator(ids[:1], perm_mask=torch.zeros(1, length, length), target_mapping=target)
            for scorer in scorers:
                scorer(ids)

    return call


def _masked(item: Item) -> str:
    return f"{item.text[: item.start]}<mask>{item.text[item.end :]}"
