import json
import re
import sys
from pathlib import Path

import pytest

from lexsub_engine import Engine, Request, RequestError, SetupError
from lexsub_engine.models import catalog
from lexsub_engine.papers import taggers
from lexsub_server.cli import main

GAIN = ("it was a big gain.", 9, 12)
COSINES = {"big": 1, "water": 1, "huge": 0.9, "dog": 0.7, "large": 0.55, "book": 0.45, "cat": 0}
TAGGED = {
    "en": ["it/PRP was/VBD a/DT {}/JJ gain/NN ./.", "it/PRP was/VBD a/DT {}/NN ./."],
    "es": ["el/DET canto/NOUN suena/VERB", "yo/PRON canto/VERB bien/ADV"],
    "pt": ["o/ART canto/N soa/V", "eu/PROPESS canto/V|+ bem/ADV"],
}


def tagged(sentence):
    return [tuple(token.split("/")) for token in sentence.split()]


@pytest.fixture
def nltk_data(tmp_path, monkeypatch):
    import nltk

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def english_tagger(nltk_data):
    from nltk.tag import PerceptronTagger

    adjective, noun = TAGGED["en"]
    sentences = [*map(adjective.format, ["big", "huge", "large"]), *map(noun.format, ["dog"])]
    tagger = PerceptronTagger(load=False)
    tagger.train([*map(tagged, sentences)] * 30, nr_iter=1)
    folder = nltk_data / "taggers" / "averaged_perceptron_tagger_eng"
    folder.mkdir(parents=True)
    for name, part in zip(tagger.param_files(), tagger.encode_json_obj(), strict=True):
        (folder / name).write_text(json.dumps(part))


@pytest.fixture
def resources(small_bert, tmp_path):
    lines = [f"{word} {3 * cos} {3 * (1 - cos**2) ** 0.5}\n" for word, cos in COSINES.items()]
    (tmp_path / "small.vec").write_text(f"{len(lines)} 2\n{''.join(lines)}")
    return {"model": small_bert, "vectors": str(tmp_path / "small.vec")}


@pytest.fixture(scope="module")
def fillers(transformers, small_bert):
    """The model's order, by a direct call."""
    fill = transformers.pipeline("fill-mask", small_bert)
    filled = fill("it was a [MASK] gain.", top_k=len(fill.tokenizer))
    return [row["token_str"] for row in filled if row["token_str"].isalpha()]


def words(parameters, target=GAIN):
    with Engine("presiuniv", "en", parameters=parameters) as engine:
        answer = engine.answer(Request(*target))
    assert not answer.stand_ins
    return [found.word for found in answer.suggestions]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({"prune": False}, {"huge", "dog", "large"}),
        ({"prune": False, "threshold": 0.4}, {"huge", "dog", "large", "book"}),
        ({"prune": False, "threshold": 0.6}, {"huge", "dog"}),
        ({}, {"huge", "large"}),
        ({"threshold": 0.95}, set()),
    ],
)
def test_selects_and_prunes_in_the_models_order(resources, english_tagger, fillers, given, kept):
    assert words(resources | given) == [word for word in fillers if word in kept]


def test_only_the_top_fillers_are_tried(resources, fillers):
    first = min(("huge", "dog", "large"), key=fillers.index)
    given = resources | {"prune": False}
    assert words(given | {"candidates": fillers.index(first) + 1}) == [first]
    assert words(given | {"candidates": fillers.index(first)}) == []


def test_a_capital_is_kept_and_finds_lower_case_vectors(resources):
    assert "Huge" in words(resources | {"prune": False}, ("Big gain \ud83d.", 0, 3))


def test_ranks_what_it_keeps_first(resources, english_tagger):
    with Engine("presiuniv", "en", parameters=resources) as engine:
        assert engine.rank(Request(*GAIN), ["cat", "dog", "huge"]) == ["huge", "cat", "dog"]


def test_what_is_missing_is_named(resources, nltk_data):
    with pytest.raises(SetupError, match=r"cc\.en\.300.*`vectors`.*--stand-ins"):
        words({})
    with pytest.raises(SetupError, match=r"averaged_perceptron_tagger_eng.*--stand-ins"):
        words(resources)


def test_mac_morpho_is_learned_once(nltk_data, monkeypatch):
    monkeypatch.setenv("LEXSUB_MODELS_DIR", str(nltk_data / "models"))
    with pytest.raises(SetupError, match=r"nltk\.downloader mac_morpho"):
        taggers.mac_morpho()
    corpus = nltk_data / "corpora" / "mac_morpho" / "a.txt"
    corpus.parent.mkdir(parents=True)
    tokens = " ./. ".join([*TAGGED["pt"] * 30, ""]).split()
    corpus.write_text("\n".join(tokens).replace("/", "_") + "\n")
    for _ in ("learned", "read back"):
        tag = taggers.mac_morpho()
        assert [tag("o ", "canto", " soa."), tag("eu ", "canto", " bem.")] == ["N", "V"]
        corpus.unlink(missing_ok=True)


def test_the_spanish_tagger(tmp_path, monkeypatch):
    spacy = pytest.importorskip("spacy")
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("es")
    pipeline.add_pipe("morphologizer")
    examples = []
    for sentence in TAGGED["es"]:
        tokens, tags = zip(*tagged(sentence), strict=True)
        examples.append(Example.from_dict(pipeline.make_doc(" ".join(tokens)), {"pos": tags}))
    optimiser = pipeline.initialize(lambda: examples)
    for _ in range(20):
        pipeline.update(examples, sgd=optimiser)
    pipeline.to_disk(tmp_path / "trained")
    (tmp_path / "es_core_news_md.py").write_text(
        f"import spacy\ndef load(**options): return spacy.load({str(tmp_path / 'trained')!r})"
    )
    monkeypatch.syspath_prepend(tmp_path)
    tag = taggers.spanish_pipeline()
    del sys.modules["es_core_news_md"]
    assert [tag("el\n", "canto", " suena \ud83d"), tag("yo ", "canto", " bien")] == ["NOUN", "VERB"]


@pytest.mark.parametrize(
    ("text", "wanted", "forbidden", "said"),
    [
        ("It will be [compulsory] for those who get help.", "mandatory", "available", "cc.en"),
        ("Los niños [adquirieron] una casa muy grande.", "compraron", "comprar", "spanish"),
        ("Foi um erro [enorme] do governo.", "grande", "político", "portuguese"),
    ],
)
def test_stand_ins_need_no_set_up_and_are_said(transformers, capsys, text, wanted, forbidden, said):
    # English takes a model that is on disk already; the others' stand-in is one too.
    options = ["--set", f"model={catalog.ROBERTA.repo}"] if said == "cc.en" else []
    options += ["--set", "candidates=3000"]  # A mask expects "compraron" only after 2,000 others.
    assert main(["suggest", text, "--method", "presiuniv", "--stand-ins", *options]) == 0
    *rows, last = capsys.readouterr().out.splitlines()
    offered = [row.split()[0] for row in rows]
    assert wanted in offered
    assert forbidden not in offered
    assert last.startswith("Stand-ins: ")
    assert said in last


def test_the_example_in_the_docs(transformers, capsys):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    example = re.search(r'```py\n(with Engine\("presiuniv".*?)```', page, re.DOTALL)[1]
    exec(example, {"Engine": Engine})
    assert capsys.readouterr().out == example.partition("  # ")[2]


def test_stand_ins_are_said_in_json_and_in_python(resources, tmp_path, capsys):
    said = ("lexsub's lexicon for NLTK's tagger",)
    with Engine("presiuniv", "en", parameters=resources, stand_ins=True) as engine:
        suggestions = engine.suggest(*GAIN)
        strict = engine.answer(Request(*GAIN, parameters={"threshold": 0.95}))
    assert {(s.word, s.stand_ins) for s in suggestions} == {("huge", said), ("large", said)}
    assert sum(s.score for s in suggestions) <= 1
    assert (strict.suggestions, strict.stand_ins) == ([], said)

    line = dict(zip(("text", "start", "end"), GAIN, strict=True), parameters={"vectors": "mine"})
    (tmp_path / "in").write_text(f"{json.dumps(line)}\n{json.dumps(line | {'method': 'fast'})}")
    options = [f"--set={name}={value}" for name, value in resources.items()]
    main(["batch", str(tmp_path / "in"), "--method=presiuniv", "--stand-ins", *options])
    paper, fast = map(json.loads, capsys.readouterr().out.splitlines())
    assert [s["word"] for s in paper["suggestions"]] == [s.word for s in suggestions]
    assert (paper["stand_ins"], "stand_ins" in fast) == (list(said), False)


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        ("presiuniv", {"threshold": 2}, "threshold should be less than or equal to 1, not 2"),
        ("presiuniv", {"threshold": float("nan")}, "not nan"),
        ("presiuniv", {"threshold": "0.4"}, "should be a valid number"),
        ("presiuniv", {"candidates": True}, "should be a valid integer"),
        ("presiuniv", {"model": ""}, "at least 1 character"),
        ("presiuniv", {"treshold": 0.4}, "did you mean threshold"),
        ("presiuniv", ["threshold"], "names with values"),
        ("lexsubdis", {"input": "blank"}, "'keep', 'mask'"),
        ("best", {"threshold": 0.4}, "best has no parameters"),
    ],
)
def test_a_bad_parameter_is_refused_at_once(method, parameters, message):
    with pytest.raises(RequestError, match=message):
        Engine(method, parameters=parameters)
    with pytest.raises(RequestError, match=message):
        Engine().answer(Request(*GAIN, method=method, parameters=parameters))
