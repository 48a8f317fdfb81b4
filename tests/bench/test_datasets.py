import gzip
import json

import pytest

from lexsub_engine import LexsubError
from lexsub_server.bench.datasets import DATASETS, read_complexity, read_dataset
from lexsub_server.bench.detokenize import detokenize
from lexsub_server.commands.bench import BENCHMARKS


@pytest.mark.parametrize(
    ("tokens", "target", "marked"),
    [
        ("he did n't go , did he ?", 3, "he didn't [go], did he?"),
        ("i didn n't know", 3, "i didn't [know]"),
        ("`` big '' -lrb- sic -rrb- .", 1, '"[big]" (sic).'),
        ('she said " go home " twice', 3, 'she said "[go] home" twice'),
        ('it is over , " he said .', 2, 'it is [over]," he said.'),
        ('he says , " this will fail .', 6, 'he says, "this will [fail].'),
        ("the dogs ' bowl 's red", 3, "the dogs' [bowl]'s red"),
        ("a ' real ' gain of $ 5 or 3 %", 2, "a '[real]' gain of $5 or 3%"),
    ],
)
def test_detokenize_keeps_the_target(tokens, target, marked):
    text, start, end = detokenize(tokens.split(), target)
    assert f"{text[:start]}[{text[start:end]}]{text[end:]}" == marked


@pytest.mark.parametrize("own_folder", [True, False])
def test_ls07_warts(tmp_path, own_folder):
    folder = tmp_path / "ls07"
    folder.mkdir()
    (folder / "lst_test.preprocessed").write_bytes(
        b"stand.n.v\t1\t3\tcaf\xe9 , we stand .\r\n\r\nrun.v\t2\t0\trun\r\n"
    )
    (folder / "lst_test.gold").write_text("stand.n.v 1 :: get up 2;pn 1;rise 1;\n")
    (folder / "lst.gold.candidates").write_text("stand.n::rise;stall\n")
    [item] = read_dataset("ls07", folder if own_folder else tmp_path)
    assert (item.target, item.lemma, item.pos, item.key) == (
        "stand",
        "stand",
        "VERB",
        "stand.n.v 1",
    )
    assert item.gold == {"get up": 2, "rise": 1}
    assert item.candidates == ("rise", "stall")


@pytest.mark.parametrize(("split", "kept"), [("dev", ["2"]), ("test", ["1"])])
def test_coinco_leaves_out_what_swords_shares(tmp_path, split, kept):
    files = {
        f"coinco_{split}.no_problematic.preprocessed": "big.J\t1\t0\tbig\n..N\t2\t0\tetc\n",
        "coinco_all.no_problematic.gold": "big.J 1 :: large 2;\n..N 2 :: so on 1;; 1;\n",
        "coinco.no_problematic.candidates": "",
        "leave-out-of-training.txt": "1\n",
        "leave-out-of-test.txt": "2\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert [item.id for item in read_dataset("coinco", tmp_path, split)] == kept


@pytest.mark.parametrize(
    ("line", "start", "target", "gold"),
    [
        ("\ufeffA party for art.\tart\tcraft\tart\tcraft\r", 12, "art", {"craft": 2}),
        ("Huge dogs.\thuge \tbig\t\t", 0, "Huge", {"big": 1}),
        ('"So," it said.\tsaid\ttold', 9, "said", {"told": 1}),
        ('"2.\tAvoid it"\tAvoid\tshun', 3, "Avoid", {"shun": 1}),
    ],
)
def test_tsar_layout(tmp_path, line, start, target, gold):
    (tmp_path / "tsar2022_en_test_gold.tsv").write_text(line + "\n", encoding="utf-8")
    [item] = read_dataset("tsar-en", tmp_path)
    assert (item.start, item.target, item.gold, item.pos) == (start, target, gold, None)


def test_swords_keeps_rejected_words_and_drops_unsure_votes(tmp_path):
    labels = {"sum": ["TRUE", "FALSE", "UNSURE"], "all": ["FALSE"], "odd": ["UNSURE"]}
    target = {"context_id": "c", "target": "total", "offset": 2, "pos": "NOUN", "extra": {}}
    data = {
        "contexts": {"c": {"context": "A total."}},
        "targets": {"t": target},
        "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
        "substitute_labels": labels,
    }
    (tmp_path / "swords-v1.1_dev.json.gz").write_bytes(gzip.compress(json.dumps(data).encode()))
    [item] = read_dataset("swords", tmp_path)
    assert (item.target, item.gold) == ("total", {"sum": 0.5, "all": 0})


@pytest.mark.parametrize(
    ("name", "split", "file_name", "content", "message"),
    [
        ("tsar-en", None, "tsar2022_en_test_gold.tsv", b"a b\tb\tc\nno tabs\n", "line 2"),
        ("tsar-en", None, "tsar2022_en_test_gold.tsv", b"", "no items"),
        ("tsar-en", "dev", "other", b"", "test, trial"),
        ("swords", None, "swords-v1.1_dev.json.gz", b"<html>", "not a SWORDS file"),
    ],
)
def test_bad_data_names_the_cause(tmp_path, name, split, file_name, content, message):
    (tmp_path / file_name).write_bytes(content)
    with pytest.raises(LexsubError, match=message):
        read_dataset(name, tmp_path, split)


def test_every_data_set_has_a_command():
    assert DATASETS.keys() <= BENCHMARKS.keys()


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("ls07", 1703),
        ("coinco", 9644),
        ("swords", 370),
        ("tsar-en", 373),
        ("tsar-es", 368),
        ("tsar-pt", 374),
        ("mlsp-es", 30),
        ("easier", 2470),
        ("simplex-pb", 412),
    ],
)
def test_published_files(bench_data, name, count):
    items = read_dataset(name, bench_data)
    assert len(items) == count
    assert all(item.target and item.target == item.target.strip() for item in items)


@pytest.mark.parametrize(("name", "count"), [("complex", 917), ("mlsp-pt", 30)])
def test_published_complexity(bench_data, name, count):
    words = read_complexity(name, bench_data)
    assert len(words) == count
    assert all(0 <= word.complexity <= 1 for word in words)
