import json

import pytest

from lexsub_server.bench.datasets import read_dataset
from lexsub_server.bench.speed_figures import Figure, numbered
from lexsub_server.bench.speed_requests import _lengthened
from lexsub_server.cli import main

SENTENCES = """She selected a new team.\tselected\tchose
Enormous gains followed.\tEnormous\thuge
They will purchase a house.\tpurchase\tbuy
Wait! It is a difficult task.\tdifficult\thard
The café 🙂 shop is closed.\tshop\tstore
"""


@pytest.fixture
def data(tmp_path):
    (tmp_path / "tsar2022_en_test_gold.tsv").write_text(SENTENCES, "utf-8")
    return tmp_path


def test_each_figure_stands_beside_its_baseline_and_target(data, capsys):
    """Set-up and the three large models would take a minute, and are left out."""
    pytest.importorskip("transformers")
    parts = "--parts start cache memory scaling requests"
    sizes = "--english-only --starts 1 --files 2 --idle-seconds 1 --lines 1"
    assert main(["bench", "speed", "--data", str(data), "--json", *f"{parts} {sizes}".split()]) == 0
    result = json.loads(capsys.readouterr().out)
    figures = {figure["name"]: figure for figure in result["figures"]}
    assert result["sentences"] == 2
    assert figures["fast"]["baseline"] == figures["best"]["baseline"] > 0
    assert figures["best, 500 words"]["baseline"] == figures["best"]["value"]
    assert figures["memory, server and worker"]["value"] > 100, "the worker is not counted"
    assert sum(figure["met"] is not None for figure in figures.values()) == 12


@pytest.mark.parametrize(
    ("value", "at_most", "met"), [(1, 0.5, True), (3, 1, False), (3, None, None)]
)
def test_a_target_bounds_the_ratio(value, at_most, met):
    assert Figure("a", value, "s", 2, "b", at_most).met is met


def test_made_up_sentences_are_distinct_and_keep_their_targets(data):
    items = read_dataset("tsar-en", data)
    long = [_lengthened(items, at) for at in range(len(items))]
    assert all(len(item.text.split()) == 500 and item.text.count(".") == 1 for item in long)
    assert [item.target for item in long] == [item.target for item in items]
    many = numbered(items, 10)
    assert len({item.text for item in many}) == 10
    assert [item.target for item in many] == 2 * [item.target for item in items]
