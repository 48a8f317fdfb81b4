"""The PyTorch path: on the CPU everywhere, and on a GPU where there is one (pytest -m gpu)."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from lexsub_engine import Engine, SetupError
from lexsub_engine.models import catalog, gpu, store
from lexsub_engine.models.batching import Batcher
from lexsub_engine.models.packing import Packing
from lexsub_engine.pipeline import Pipeline
from tools.examples import labelled

torch = pytest.importorskip("torch", reason="needs the gpu extra")

GPU = None if gpu.obstacle() else gpu.present()
ON_GPU = [pytest.mark.gpu, pytest.mark.skipif(not GPU, reason="needs a GPU")]
ON_CUDA = [pytest.mark.gpu, pytest.mark.skipif(GPU != "cuda", reason="needs CUDA")]
OUT_OF_MEMORY = "The GPU is out of memory, so lexsub goes on on the CPU."
EXAMPLES = list(labelled("en"))[7::64]
REQUESTS = [replace(example.request, min_score=0, limit=3) for example in EXAMPLES]


def firsts(answers):
    return np.array([a.suggestions[0].lemma if a.suggestions else "" for a in answers])


def pipeline_on(device):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXSUB_DEVICE", device)
        return Pipeline(cache=False)


@pytest.fixture(scope="module", params=["torch-cpu", pytest.param("auto", marks=ON_GPU)])
def device(request):
    return request.param


@pytest.fixture(scope="module")
def eight_bit():
    return Pipeline("cpu", cache=False).answer_many(REQUESTS)


def test_batches_answer_as_single_requests_and_the_8_bit_path_do(device, eight_bit):
    pipeline = pipeline_on(device)
    batched = pipeline.answer_many(REQUESTS)
    assert pipeline.batch_size > 1
    assert pipeline.device == (GPU if device == "auto" else "cpu")
    assert np.mean(firsts(batched) == firsts(eight_bit)) >= 0.9
    right = [
        sum(first in example.gains for first, example in zip(firsts(own), EXAMPLES, strict=True))
        for own in (batched, eight_bit)
    ]
    assert abs(right[0] - right[1]) <= 2
    for request, answer in list(zip(REQUESTS, batched, strict=True))[::6]:
        scores = [[s.score for s in own.suggestions] for own in (answer, pipeline.answer(request))]
        np.testing.assert_allclose(*scores, atol=0.02 if device == "auto" else 0.001)


def test_jobs_share_each_call_and_an_error_reaches_all_that_made_it():
    batcher, sizes = Batcher(), []

    def double(batch):
        sizes.append(len(batch))
        return [2 * inputs["value"] for inputs in batch]

    def job(calls, value=1):
        for _ in range(calls):
            value = batcher.call(double, {"value": value})
        return value

    assert batcher.together([partial(job, calls) for calls in (3, 0, 1, 3)]) == [8, 1, 2, 8]
    assert sizes == [3, 2, 2]
    with pytest.raises(TypeError):
        batcher.together([partial(job, 2), partial(job, 1, None), partial(job, 0)])
    assert job(2) == 4


def test_half_precision_gives_way_where_it_overflows(device):
    from lexsub_engine.models.torch_module import DeviceEncoder

    store.prepare("en")
    name = GPU if device == "auto" else "cpu"
    encoder = DeviceEncoder(catalog.MPNET, store.snapshot(catalog.MPNET), name, half=True)
    packing = Packing()
    huge = np.linspace(-1e6, 1e6, 768, dtype=np.float32)[None]
    [states] = encoder([packing.inputs(packing.add(huge, 0))])
    assert np.isfinite(states).all()


# Stands between the worker and PyTorch: notes each pass and connection, and runs out on demand.
WATCHER = """
import os, sys
from pathlib import Path
here = Path(__file__).parent

def note(line):
    with open(here / "log", "a") as log:
        print(line, file=log)

def before(module, inputs):
    if type(module).__name__ == "PackedEncoder":
        note("pass")
        if (here / "full").exists():
            raise torch.OutOfMemoryError("CUDA out of memory.")

if "lexsub_engine.worker" in sys.orig_argv:
    sys.addaudithook(lambda e, _: e in ("socket.connect", "socket.getaddrinfo") and note(e))
    import torch
    torch.nn.modules.module.register_module_forward_pre_hook(before)
"""


async def test_the_worker_batches_offline_and_goes_on_when_memory_runs_out(
    device, eight_bit, tmp_path, monkeypatch, caplog
):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("LEXSUB_DEVICE", device)
    requests = REQUESTS[:12]
    async with Engine(cache=False) as engine:
        await engine.aload("en")
        (tmp_path / "log").write_text("")
        answers = await asyncio.gather(*map(engine.aanswer, requests))
        assert np.mean(firsts(answers) == firsts(eight_bit[:12])) >= 0.75
        assert (tmp_path / "log").read_text().count("pass") < len(requests)
        (tmp_path / "full").touch()
        assert await asyncio.gather(*map(engine.aanswer, requests)) == eight_bit[:12]
        assert await engine.aload("en") == "cpu"
    assert caplog.messages.count(OUT_OF_MEMORY) == 1
    assert "socket" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize("is_loaded", [pytest.param(v, marks=ON_CUDA) for v in (False, True)])
def test_cuda_really_out_of_memory(is_loaded, eight_bit, caplog):
    pipeline = pipeline_on("auto")
    if is_loaded:
        pipeline.load("en")
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(1e-5)
    try:
        assert pipeline.answer_many(REQUESTS) == eight_bit
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert caplog.messages.count(OUT_OF_MEMORY) == 1
    assert pipeline.device == "cpu"


@pytest.mark.parametrize("seconds", [pytest.param("1", marks=ON_CUDA)])
def test_cuda_memory_is_given_back_when_idle(seconds, monkeypatch):
    monkeypatch.setenv("LEXSUB_IDLE_SECONDS", seconds)
    pipeline = pipeline_on("auto")
    answer = pipeline.answer(REQUESTS[0])
    loaded, deadline = torch.cuda.memory_reserved(), time.monotonic() + 30
    while torch.cuda.memory_reserved() > loaded - 300e6:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    pipeline.load("en")
    assert (pipeline.answer(REQUESTS[0]), pipeline.device) == (answer, "cuda")


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="builds a driver")
@pytest.mark.parametrize(
    ("devices", "variable", "cuda", "line"),
    [
        (0, "", "13.0", "cpu\n"),
        (1, "", "13.0", "cuda\n"),
        (1, "", None, "cpu; a GPU (cuda) is going unused: this build of PyTorch has no CUDA"),
        (1, "cpu", "13.0", "cpu; a GPU (cuda) is going unused: LEXSUB_DEVICE is cpu"),
    ],
)
def test_doctor_finds_a_gpu_without_importing_pytorch(devices, variable, cuda, line, tmp_path):
    driver = f"int cuInit(int f) {{ return 0; }} int cuDeviceGetCount(int *n) {{ *n = {devices};"
    compile_ = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "libcuda.so.1"]
    subprocess.run(compile_, input=driver + "return 0; }", text=True, check=True)
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/__init__.py").write_text("raise SystemExit('PyTorch was imported')")
    (tmp_path / "torch/version.py").write_text(f"cuda = {cuda!r}")
    folders = dict.fromkeys(["LD_LIBRARY_PATH", "LEXSUB_MODELS_DIR"], str(tmp_path))
    path = os.pathsep.join([str(tmp_path), *sys.path])
    environment = os.environ | folders | {"PYTHONPATH": path, "LEXSUB_DEVICE": variable}
    doctor = [sys.executable, "-m", "lexsub_server", "doctor"]
    output = subprocess.check_output(doctor, env=environment, text=True, timeout=120)
    assert output.partition("Device")[2].lstrip().startswith(line)


@pytest.mark.parametrize(
    ("name", "value"),
    [("LEXSUB_DEVICE", "gpu"), ("LEXSUB_IDLE_SECONDS", "-1"), ("LEXSUB_THREADS", "2.5")],
)
def test_a_bad_variable_is_named(name, value, monkeypatch):
    monkeypatch.setenv("LEXSUB_DEVICE", "cpu")
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=f"{name} must be"):
        Pipeline()
