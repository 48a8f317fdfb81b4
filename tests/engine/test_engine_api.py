import itertools
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexsub_engine import Engine, LexsubError, Request, RequestError

GAIN = ("It was an enormous gain.", 10, 18)
HOUSE = ("They will purchase a house.", 10, 18)


def test_making_an_engine_imports_nothing_heavy():
    script = "import sys, lexsub_engine; lexsub_engine.Engine(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "onnxruntime", "nltk", "torch", "asyncio"}.intersection(modules)


def test_onnx_runtimes_telemetry_is_off_before_it_is_imported():
    script = (
        "import os, sys, lexsub_engine\n"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    environment = {name: value for name, value in os.environ.items() if "ORT_" not in name}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output == "1 False\n"


@pytest.mark.parametrize(
    "options", [{"method": "slow"}, {"lang": "xx"}, {"min_score": 2}, {"device": "tpu"}]
)
def test_a_bad_default_is_refused_at_once(options):
    with pytest.raises(RequestError, match=f"{next(iter(options))} must be"):
        Engine(**options)


def test_a_request_overrides_the_engines_defaults():
    with Engine(method="fast", min_score=1) as engine:
        assert engine.suggest(*GAIN) == []
        assert len(engine.suggest(*GAIN, min_score=0, limit=3)) == 3
    with pytest.raises(LexsubError, match="closed"):
        engine.suggest(*GAIN)


def test_suggest_many_is_lazy_and_ordered_and_survives_bad_requests(engine):
    as_dict = dict(zip(("text", "start", "end"), HOUSE, strict=True), id=1, mode="simpler")
    endless = itertools.cycle([Request(*GAIN), {"text": "x"}, "nonsense", as_dict])
    gain, incomplete, nonsense, house = itertools.islice(engine.suggest_many(endless), 4)
    assert gain == engine.suggest(*GAIN)
    assert house == engine.suggest(*HOUSE, mode="simpler")
    assert isinstance(incomplete, RequestError)
    assert isinstance(nonsense, RequestError)


def test_threads_get_the_answers_that_one_thread_gets(engine):
    targets = [GAIN, HOUSE]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda target: engine.suggest(*target), targets * 4))
    assert answers == [engine.suggest(*target) for target in targets] * 4


def test_rank_and_difficulty(engine):
    assert engine.rank(Request(*GAIN), ["wet", "huge"]) == ["huge", "wet"]
    assert engine.difficulty("dog", "en") < engine.difficulty("obfuscate", "en")


def test_a_paragraph_in_another_language_has_no_hard_words(engine):
    text = (
        "Die Bundesregierung hat gestern ein neues Gesetz über die Energieversorgung beschlossen."
    )
    assert engine.hard_words(text) == []


def test_the_examples_in_the_docs_run(tmp_path):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    (tmp_path / "examples.py").write_text(script, encoding="utf-8")
    output = subprocess.check_output([sys.executable, tmp_path / "examples.py"], text=True)
    assert output.splitlines() == re.findall(r"print\(.*\)  # (.*)", script)
