import json
import sqlite3
from contextlib import closing

import pytest

from lexsub_server.bench.intervals import estimate
from lexsub_server.cli import main

FILES = {
    "lst_trial.preprocessed": "enormous.a\t1\t3\tit was an enormous gain .\n",
    "lst_trial.gold": "enormous.a 1 :: huge 3;big 1;\n",
    "lst_test.preprocessed": "big.a\t2\t1\tthe big dog eats\ndog.n\t3\t1\tthe dog reads a book .\n"
    "door.n\t4\t1\tthe ' door\n",
    "lst_test.gold": "big.a 2 :: large 3;huge 2;\ndog.n 3 :: cat 2;\ndoor.n 4 :: gate 2;\n",
    "lst.gold.candidates": "enormous.a::door;huge;big\nbig.a::cat;large;huge\ndog.n::cat;book\n",
    "coinco_dev.no_problematic.preprocessed": "enormous.J\t1\t3\tit was an enormous gain .\n",
    "coinco_test.no_problematic.preprocessed": "big.J\t2\t1\tthe big dog eats\n",
    "coinco_all.no_problematic.gold": "enormous.J 1 :: huge 3;big 1;\nbig.J 2 :: large 3;\n",
    "coinco.no_problematic.candidates": "enormous.J::door;huge;big\nbig.J::cat;large\n",
    "leave-out-of-test.txt": "2\n",
    "tsar2022_en_test_gold.tsv": "It was an enormous gain.\tenormous\thuge\tbig\tlarge\n",
}


@pytest.fixture
def bench(tmp_path, capsys):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(name, *arguments, **parameters):
        assignments = [f"--set={key}={value}" for key, value in parameters.items()]
        work = [] if name == "plot" else ["--work", str(tmp_path / "work")]
        status = main(["bench", name, *arguments, *assignments, *work, "--data", str(tmp_path)])
        out, err = capsys.readouterr()
        if status:
            return err
        return json.loads(out) if "--json" in arguments else out

    return run


def cells(part, label):
    return next(row["metrics"] for row in part["rows"] if row["label"] == label)


def test_rows_and_tables_share_passes(bench, small_bert):
    [part] = bench("lexsubdis-2", "--json", generator=small_bert)["parts"]
    # Five strategies for each item, and five more for the one whose target is in pieces.
    assert (part["split"], part["items"], part["passes"], part["passes_reused"]) == (
        "all",
        2,
        15,
        0,
    )
    assert part["models"] == [small_bert]
    assert cells(part, "mixup, average")["P@1"]["published"] == 43.8
    average, first, difference = (
        cells(part, f"mask, {label}")["oot"] for label in ("average", "first", "average - first")
    )
    assert difference["ours"] == pytest.approx(average["ours"] - first["ours"])
    assert difference["published"] == 0.9

    [part] = bench("lexsubdis-3", "--json", "--only", "coinco", generator=small_bert)["parts"]
    assert (part["passes"], part["passes_reused"]) == (2, 2)
    assert 0 < cells(part, "mean")["GAP"]["ours"] <= 100


def test_a_word_outside_the_vocabulary_earns_no_gap(bench, small_bert, tmp_path):
    (tmp_path / "lst_trial.gold").write_text("enormous.a 1 :: huge 1;vast 1;\n")
    (tmp_path / "lst.gold.candidates").write_text("enormous.a::huge;vast\n")
    result = bench("lexsubdis-3", "--json", "--only=ls07", "--split=trial", generator=small_bert)
    assert cells(result["parts"][0], "first")["GAP"]["ours"] == 50


def test_an_interrupted_run_resumes_to_the_same_figures(bench, small_bert, tmp_path):
    [whole] = bench("lexsubdis-2", "--json", generator=small_bert)["parts"]
    with closing(sqlite3.connect(tmp_path / "work" / "outputs.sqlite")) as database, database:
        database.execute("DELETE FROM outputs WHERE rowid > 6")
    [resumed] = bench("lexsubdis-2", "--json", generator=small_bert)["parts"]
    assert (resumed["passes_reused"], resumed["rows"]) == (6, whole["rows"])


@pytest.mark.parametrize("with_discriminator", [True, False])
def test_a_score_without_a_model_is_left_out_and_named(
    bench, small_bert, small_electra, with_discriminator
):
    models = {"generator": small_bert, "sentence_model": small_bert}
    models |= {"discriminator": small_electra} if with_discriminator else {}
    ls07, coinco = bench("lexsubdis-4", "--json", "--stand-ins", "--sample=3", **models)["parts"]
    assert (ls07["items"], ls07["of"], ls07["seed"], coinco["items"]) == (3, 4, 0, 2)
    assert (cells(ls07, "Sr")["oot"]["ours"] is not None) == with_discriminator
    assert ("electra" in str(ls07["stand_ins"])) != with_discriminator
    low, high = cells(ls07, "Ssrp")["oot"]["interval"]
    assert low <= cells(ls07, "Ssrp")["oot"]["ours"] <= high


@pytest.mark.parametrize(
    ("flags", "line"), [([], "CILex3  "), (["--markdown"], "| CILex3 | - / 23.3 | - / 41.0 |")]
)
def test_a_table_as_text(bench, small_bert, flags, line):
    models = {"generator": small_bert, "sentence_model": small_bert}
    text = bench("lexsubdis-1", "--stand-ins", "--only=ls07", *flags, **models)
    assert any(own.startswith(line) for own in text.splitlines())
    for fact in ("/ 48.5", "Split: all, 4 of 4 items", "Models:", "Stand-ins:", "Time:"):
        assert fact in text


def test_presiunivs_thresholds_share_one_pass(bench, small_bert):
    result = bench("presiuniv-2", "--json", "--stand-ins", "--only=tsar-en", model=small_bert)
    [part] = result["parts"]
    assert (part["passes"], len(part["rows"])) == (1, 17)
    assert part["stand_ins"]
    cell = cells(part, "PresiUniv, threshold 0.5")["ACC@1"]
    assert cell == {"ours": 1, "interval": [1, 1], "published": 0.4021}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lexsubdis-2", "--only=ls07"], "must be one of coinco"),
        (["lexsubdis-2", "--set=input=keep"], "rows each set input"),
        (["lexsubdis-3", "--set=mixpu=1"], "did you mean mixup"),
        (["presiuniv-2"], "tsar2022_es_test_gold.tsv"),
        (["presiuniv-2", "--only=tsar-en"], "--stand-ins"),
        (["plot", "--output=plot.svg", "--set=mixup=1"], "lexsubdis.NAME"),
    ],
)
def test_a_bad_run_gets_one_line(bench, arguments, message):
    [line] = bench(*arguments).splitlines()
    assert message in line


def test_a_damaged_store_is_named(bench, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "outputs.sqlite").write_text("not a database" * 20)
    [line] = bench("lexsubdis-2").splitlines()
    assert "outputs.sqlite" in line


def test_the_plot_has_all_four_methods(bench, small_bert, tmp_path):
    pytest.importorskip("matplotlib")
    names = ("lexsubdis.generator", "lexsubdis.sentence_model", "presiuniv.model")
    arguments = ["--json", "--stand-ins", "--slow-sample=2", f"--output={tmp_path / 'plot.svg'}"]
    points = bench("plot", *arguments, **dict.fromkeys(names, small_bert))["methods"]
    assert [(point["method"], point["items"], bool(point["stand_ins"])) for point in points] == [
        ("best", 3, False),
        ("fast", 3, False),
        ("lexsubdis", 2, True),
        ("presiuniv", 3, True),
    ]
    assert "lexsubdis with stand-ins, 2 items" in (tmp_path / "plot.svg").read_text("utf-8")


def test_the_interval_is_near_the_normal_one():
    half_width = 1.96 * 100 * (0.25 / 400) ** 0.5
    wanted = 50, 50 - half_width, 50 + half_width
    assert estimate([0, 1] * 200, 100) == pytest.approx(wanted, abs=0.5)
    assert estimate([], 100) is None
