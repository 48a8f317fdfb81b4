import json

import pytest

from lexsub_server.bench.datasets import read_dataset
from lexsub_server.cli import main

FILES = {
    "lst_test.preprocessed": "enormous.a\t1\t3\tit was an enormous gain .\n"
    "select.v\t2\t1\tshe selected a new team .\n",
    "lst_test.gold": "enormous.a 1 :: huge 3;massive 1;\nselect.v 2 :: choose 3;pick 2;\n",
    "lst.gold.candidates": "enormous.a::wicked;huge;massive\nselect.v::click;choose;pick\n",
    "tsar2022_en_test_gold.tsv": "She selected a new team.\tselected\tchose\tpicked\n"
    "Enormous gains followed.\tEnormous\thuge\tbig\tmassive\n"
    "They will purchase a house.\tpurchase\tbuy\n"
    "It is a difficult task.\tdifficult\thard\ttough\n"
    "The shop is closed.\tshop\tstore\n",
    "lcp_single_test.tsv": "id\tcorpus\tsentence\ttoken\tcomplexity\n"
    "a\tx\tA hand.\thand\t0.1\nb\tx\tA phenotype.\tphenotype\t0.6\nc\tx\tA tariff.\ttariff\t0.4\n",
}


@pytest.fixture
def bench(tmp_path, capsys):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(*arguments):
        status = main(["bench", *map(str, arguments), "--data", str(tmp_path), "--json"])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else err

    return run


@pytest.mark.parametrize(
    ("name", "written", "metric", "least"),
    [
        ("ls07", "ls07_test.oot", "oot", 80),
        ("tsar-en", "tsar-en_test.tsv", "Potential@3", 1),
        ("complex", "complex_test.csv", "Pearson", 0.7),
    ],
)
def test_a_run_and_its_predictions_score_alike(bench, tmp_path, name, written, metric, least):
    live = bench(name, "--output", tmp_path / "out")["metrics"]
    assert live[metric] >= least
    assert live.pop("GAP", 100) > 80
    assert bench(name, "--predictions", tmp_path / "out" / written)["metrics"] == live


def test_a_sample_without_gap(bench):
    result = bench("ls07", "--method", "fast", "--sample", 1, "--seed", 3, "--no-gap")
    assert (result["items"], result["answered"], result["method"]) == (1, 1, "fast")
    assert "GAP" not in result["metrics"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ls07", "enormous.a 1 huge\n", "line 1"),
        ("ls07", "other.a 9 :: huge\n", "none of this split's items"),
        ("ls07", "enormous.a 1 :: huge\nselect.v 2 ::: pick\n", "mixes"),
        ("complex", "a,0.1\n", "lacks 2 items"),
        ("complex", "a,nan\n", "line 1"),
    ],
)
def test_bad_predictions_get_one_line(bench, tmp_path, name, content, message):
    (tmp_path / "guesses").write_text(content)
    [line] = bench(name, "--predictions", tmp_path / "guesses").splitlines()
    assert message in line


def test_trust_shows_fewer_words_as_the_threshold_rises(bench_data, capsys):
    assert main(["bench", "trust", "--data", str(bench_data), "--sample", "20", "--json"]) == 0
    curve = json.loads(capsys.readouterr().out)["curve"]
    shown = [point["shown"] for point in curve]
    assert shown == sorted(shown, reverse=True)
    assert shown[0] > shown[-1]
    assert all(p["acceptable"] <= p["conceivable"] <= p["conceivable of judged"] for p in curve)


def test_no_swords_document_is_both_trained_on_and_held_out(bench_data):
    dev, training, held_out = (
        {item.text for item in read_dataset("swords", bench_data, split)}
        for split in ("dev", "training", "held-out")
    )
    assert training | held_out == dev
    assert training and held_out and not training & held_out
