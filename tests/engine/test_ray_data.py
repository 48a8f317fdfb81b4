import json
import os
import re
import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HOME

from lexsub_engine import Engine, RequestError
from lexsub_engine.models.store import models_folder

pytest.importorskip("ray.data")

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
SCRIPT = """
import sys, ray
ray.init(
    address="local", num_cpus=3, num_gpus=0, resources={"TPU": 0}, include_dashboard=False,
    object_store_memory=100 << 20, _temp_dir=sys.argv[1],
)
""" + re.search(r"```py\n(import ray.*?)```", PAGE, re.DOTALL)[1]
TEXT = "😀 It was an enormous gain, and they will purchase a zxqvk house."
SPANS = [(12, 20), (21, 25), (41, 49), (52, 57), (58, 99)]


def on_a_private_cluster(rows):
    """Ray binds to loopback only, and a proxy of ours shows that it asked nothing of any host."""
    # A short path, as Ray's sockets go in it.
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as proxy:
        # Without this file Ray asks the clouds' metadata services, even with statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        environment = os.environ | {
            "HOME": home,
            "USERPROFILE": home,
            "HF_HOME": HF_HOME,
            "LEXSUB_CACHE_DIR": str(Path(home, "cache")),
            "LEXSUB_MODELS_DIR": str(models_folder()),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_USAGE_STATS_ENABLED": "0",
            "http_proxy": address,
            "https_proxy": address,
            "no_proxy": "127.0.0.1,localhost",
        }
        Path(home, "requests.jsonl").write_text("\n".join(map(json.dumps, rows)))
        command = [sys.executable, "-c", SCRIPT, home]
        subprocess.run(command, cwd=home, env=environment, timeout=600, check=True)
        assert not select.select([proxy], [], [], 0)[0]
        files = Path(home, "answers").iterdir()
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def test_actors_give_the_answers_of_one_process():
    rows = [
        {"id": number, "text": TEXT, "start": start, "end": end, "mode": mode, "note": "mine"}
        for number, (mode, (start, end)) in enumerate(
            (mode, span) for mode in ["synonym", "simpler"] * 14 for span in SPANS
        )
    ]
    with Engine(method="fast", cache=False) as engine:
        answers = list(engine.answer_many(rows[:10])) * 14
    assert answers[0].suggestions
    blank = dict.fromkeys(("suggestions", "note", "stand_ins", "error"))
    expected = [
        row | blank | ({"error": str(a)} if isinstance(a, RequestError) else a.as_json())
        for row, a in zip(rows, answers, strict=True)
    ]
    found = sorted(on_a_private_cluster(rows), key=lambda row: row["id"])
    assert found == json.loads(json.dumps(expected))


def test_a_bad_option_is_refused_before_any_actor_starts():
    from lexsub_engine.ray_data import suggest_dataset

    with pytest.raises(RequestError, match="method must be"):
        suggest_dataset(None, method="slow")
