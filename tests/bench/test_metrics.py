import pytest

from lexsub_server.bench import metrics, predictions
from lexsub_server.bench.datasets import Item, read_dataset


def item(key, gold):
    return Item(key, "target", 0, 6, "en", None, None, gold, key)


def test_semeval_by_hand():
    items = [
        item("1", {"large": 3, "king-size": 1}),
        item("2", {"a": 1, "b": 1}),  # No mode.
        item("3", {"only": 1}),  # Too few votes for best and oot.
        item("unanswered", {"x": 2}),
    ]
    guesses = {"1": ["king size", "large", "large"], "2": ["a"], "3": ["only"]}
    assert metrics.semeval_scores(items, guesses) == pytest.approx(
        {"best": 25, "best-m": 0, "oot": 50, "oot-m": 50, "P@1": 50, "P@3": 25, "R@10": 50}
    )


def test_best_shares_credit_among_guesses():
    assert metrics.best_scores([item("1", {"a": 3, "b": 1})], {"1": ["a", "z"]})["best"] == 37.5


@pytest.mark.parametrize(
    ("ranking", "expected"),
    [
        (["a", "b", "z"], 100),
        (["x y", "a", "b"], 100),
        (["z", "b", "a"], 100 * (1 / 2 + 4 / 3) / (3 / 1 + 4 / 2)),
        ([], 0),
    ],
)
def test_gap(ranking, expected):
    items = [item("1", {"b": 1, "a": 3, "x y": 5}), item("phrases only", {"x y": 1})]
    assert metrics.gap(items, {"1": ranking}) == pytest.approx(expected)


def test_swords_by_hand():
    items = [item("1", {"good": 0.8, "half": 0.5, "faint": 0.1, "bad": 0.0})]
    assert metrics.swords_scores(items, {"1": ["unjudged", "good", "bad"]}) == pytest.approx(
        {
            "F@10 lenient acceptable": 100 * 2 / 3,
            "F@10 lenient conceivable": 40,
            "F@10 strict acceptable": 50,
            "F@10 strict conceivable": 100 / 3,
        }
    )


def test_tsar_skips_the_target_and_repeats():
    guesses = {"1": ["target", "b", "b", "z", "a"]}
    scores = metrics.tsar_scores([item("1", {"a": 2, "b": 1})], guesses)
    assert (scores["ACC@1"], scores["ACC@2@Top1"], scores["ACC@3@Top1"]) == (1, 0, 1)
    assert scores["MAP@3"] == 0.5555


def test_complexity_by_hand():
    assert metrics.complexity_scores([0, 0.5, 1], [0, 0, 1]) == pytest.approx(
        {"Pearson": 0.75**0.5, "Spearman": 0.75**0.5, "MAE": 1 / 6, "MSE": 1 / 12, "R2": 0.5}
    )
    assert metrics.complexity_scores([0, 1], [1, 1]) == {"MAE": 0.5, "MSE": 0.5}


def test_predictions_survive_their_files(tmp_path):
    words = ["très grand", *"abcdefghi"]
    semeval = {"e commerce.J 1": words, "big.a 2": []}
    best, oot = predictions.write_semeval(tmp_path / "run", semeval)
    assert best.read_text(encoding="utf-8").startswith("e commerce.J 1 :: très grand\n")
    assert predictions.read_semeval(best) == ({**semeval, "e commerce.J 1": words[:1]}, True)
    assert predictions.read_semeval(oot) == (semeval, False)
    tsar = {"A big dog.\tbig": words, "A cat.\tcat": []}
    assert predictions.read_tsar(*predictions.write_tsar(tmp_path / "run", tsar)) == tsar
    assert predictions.read_swords(*predictions.write_swords(tmp_path / "run", tsar)) == tsar
    [csv] = predictions.write_complexity(tmp_path / "run", {"x": 0.25})
    assert predictions.read_complexity_predictions(csv) == {"x": 0.25}


def test_agrees_with_the_official_ls07_scorer(bench_data):
    items = read_dataset("ls07", bench_data)
    best, _ = predictions.read_semeval(bench_data / "scorer-checks/ls07_test.best")
    oot, _ = predictions.read_semeval(bench_data / "scorer-checks/ls07_test.oot")
    scores = metrics.semeval_scores(items, oot) | metrics.best_scores(items, best)
    official = {"best": 24.32, "best-m": 41.95, "oot": 60.04, "oot-m": 79.11}
    assert {name: scores[name] for name in official} == pytest.approx(official, abs=0.2)


def test_agrees_with_the_official_tsar_scorer(bench_data):
    guesses = predictions.read_tsar(bench_data / "scorer-checks/tsar2022_en_test.tsv")
    assert metrics.tsar_scores(read_dataset("tsar-en", bench_data), guesses) == {
        "ACC@1": 0.7882,
        "ACC@1@Top1": 0.4262,
        "ACC@2@Top1": 0.5656,
        "ACC@3@Top1": 0.6380,
        "MAP@3": 0.5653,
        "MAP@5": 0.4372,
        "MAP@10": 0.2722,
        "Potential@3": 0.9490,
        "Potential@5": 0.9705,
        "Potential@10": 0.9946,
    }
