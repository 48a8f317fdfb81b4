import numpy as np
import pytest

from lexsub_engine import Engine, Request
from lexsub_engine.languages import LANGUAGES
from lexsub_engine.methods import Stages
from lexsub_engine.models import catalog
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.models.runtime import OnnxRuntime
from lexsub_engine.papers import strategies
from lexsub_engine.papers.lexsubdis import BERT, LexSubDis, detection_error, in_force
from lexsub_engine.parameters import LexSubDisParameters as Parameters

# The default method's models, which are on disk already.
REAL = {"generator": catalog.ROBERTA.repo, "sentence_model": catalog.MPNET.repo}
PIECES = np.array([[1, 8], [3, 0], [2, 4]], np.float32)


def marked(text, **fields):
    start, end = text.index("["), text.index("]") - 1
    return Request(text.replace("[", "", 1).replace("]", "", 1), start, end, lang="en", **fields)


@pytest.fixture(scope="module")
def pretrained(transformers):
    return Pretrained()


@pytest.fixture(scope="module")
def stages():
    return Stages(LANGUAGES["en"], OnnxRuntime())


@pytest.fixture(scope="module")
def method(pretrained):
    return LexSubDis(pretrained)


@pytest.fixture
def ranked(method, stages):
    def run(text, **given):
        return method.ranked(stages, marked(text), [Parameters(**REAL | {"scores": "p"} | given)])[
            0
        ]

    return run


@pytest.mark.parametrize(
    ("strategy", "subwords", "synonyms", "wanted"),
    [
        ("keep", "first", [], PIECES),
        ("keep", "average", [], [[2, 4]]),
        ("mask", "first", [], [[9, 9], [3, 0], [2, 4]]),
        ("mask", "average", [], [[9, 9]]),
        ("mixup", "first", [[4, 0], [8, 0]], [[4.75, 2], [3, 0], [2, 4]]),
        ("mixup", "average", [[4, 0], [8, 0]], [[5, 1]]),
        ("mixup", "average", [], [[2, 4]]),
    ],
)
def test_input_strategies(strategy, subwords, synonyms, wanted):
    parameters = Parameters(input=strategy, subwords=subwords)
    shown = strategies.shown(PIECES, np.array([[9, 9]]), synonyms, parameters, "")
    np.testing.assert_allclose(shown, wanted)


@pytest.mark.parametrize(
    ("strategy", "measure", "wanted"),
    [("dropout", lambda row: np.mean(row == 0), 0.3), ("gaussian", np.std, 0.01)],
)
def test_noise_has_the_papers_size_and_is_seeded(strategy, measure, wanted):
    pieces = np.ones((2, 10_000), np.float32)

    def shown(seed):
        parameters = Parameters(input=strategy, subwords="first", seed=seed)
        return strategies.shown(pieces, pieces, [], parameters, "A sentence.")

    assert measure(shown(0)[0]) == pytest.approx(wanted, rel=0.05)
    assert (shown(0)[1] == 1).all()
    assert (shown(0) == shown(0)).all()
    assert (shown(0) != shown(1)).any()


@pytest.mark.parametrize(
    ("strategy", "wanted"),
    [
        ("first", [1, 8]),
        ("min", [1, 0]),
        ("max", [3, 8]),
        ("mean", [2, 4]),
        ("linear", np.array([1, 0.75, 0.5]) @ PIECES / 2.25),
        ("exponential", np.array([1, 0.9, 0.81]) @ PIECES / 2.71),
    ],
)
def test_output_strategies(strategy, wanted):
    pooled = strategies.pooled(PIECES, Parameters(output=strategy))
    np.testing.assert_allclose(pooled, wanted, rtol=1e-6)


def test_embs_multiplies_by_a_softmax_of_likeness(ranked, pretrained, small_bert):
    given = {"generator": small_bert, "candidates": 200}
    plain = ranked("It was a [big] gain.", embs=False, **given).scores
    with_embs = ranked("It was a [big] gain.", temperature=0.5, **given).scores
    model = pretrained.language_model(small_bert)
    big, huge, door = (model.embeddings[model.pieces(word)[0]] for word in ("big", "huge", "door"))
    lift = (with_embs["huge"] / with_embs["door"]) / (plain["huge"] / plain["door"])
    assert lift == pytest.approx(np.exp((huge - door) @ big / 0.5), rel=1e-3)
    assert sum(with_embs.values()) == pytest.approx(1)

    divided = ranked("It was a [big] gain.", temperature=0.5, prior_power=1, **given).scores
    assert divided["bread"] / divided["the"] > 2 * with_embs["bread"] / with_embs["the"]


def test_candidates_are_twenty_lemmas_other_than_the_targets(ranked):
    lemmas = list(ranked("She [bought] a new house.").scores)
    assert len(lemmas) == 20
    assert "purchase" in lemmas[:3]
    assert not {"buy", "bought", "buying", "purchased"} & set(lemmas)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [("They [took] the money.", 10, 10), ("We [postpone] it.", 1, 9), ("A red [zxqv].", 0, 0)],
)
def test_the_merge_with_wordnet(ranked, text, least, most):
    own, merged = ranked(text).scores, ranked(text, wordnet=True)
    first_ten, fifth = list(own)[:10], list(own.values())[4]
    synonyms = [word for word in merged.place.synonyms() if word not in first_ten][:10]
    filling = [word for word in list(own)[10:] if word not in synonyms][: 10 - len(synonyms)]
    assert least <= len(synonyms) <= most
    assert merged.scores == pytest.approx(
        {word: own[word] for word in first_ten + filling} | dict.fromkeys(synonyms, fifth)
    )


def test_the_three_scores_are_summed_as_in_the_paper(ranked, pretrained, small_electra):
    text, sentences = "The [dog] eats the bread.", ["The dog eats the bread."]
    given = {"discriminator": small_electra, "candidates": 3}
    lemma, prediction = next(iter(ranked(text, **given).scores.items()))
    sentences.append(sentences[0].replace("dog", lemma))
    original, changed = pretrained.sentence_model(REAL["sentence_model"]).embed(sentences)
    error = detection_error(*pretrained.discriminator(small_electra).read(sentences))
    wanted = 0.7 * (original @ changed) + 0.3 * ((1 - error) + prediction)
    assert ranked(text, scores="srp", **given).scores[lemma] == pytest.approx(wanted / 1.3, 1e-4)
    assert ranked(text, scores="r", **given).scores[lemma] == pytest.approx(1 - error, 1e-4)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("It was an [enormous] gain.", "It was a huge gain."),
        ("She [bought] a house.", "She purchased a house."),
        ("[Big] gains followed", "Huge gains followed"),
        ("Wait.\r\n\r\nA <mask> \ud83d is [big].", "Wait.\r\n\r\nA <mask> \ud83d is huge."),
    ],
)
def test_a_suggestion_is_inflected_and_fitted(method, stages, text, wanted):
    request = marked(text, parameters=REAL | {"candidates": 6}, stand_ins=True)
    answer = method.answer(stages, request)
    assert wanted in [suggestion.apply(request.text) for suggestion in answer.suggestions]
    scores = [suggestion.score for suggestion in answer.suggestions]
    assert [1, *scores, 0] == sorted([1, *scores, 0], reverse=True)
    assert answer.stand_ins == in_force(REAL, True)[1]


@pytest.mark.parametrize(
    ("given", "stand_ins", "generator", "scores", "named"),
    [
        ({}, False, None, "srp", []),
        ({}, True, BERT, "sp", ["xlnet-large-cased", "electra-large-discriminator"]),
        ({"scores": "p"}, True, BERT, "p", ["xlnet-large-cased"]),
        ({"generator": "mine", "discriminator": "mine"}, True, "mine", "srp", []),
    ],
)
def test_stand_ins_replace_only_the_papers_models(given, stand_ins, generator, scores, named):
    parameters, phrases = in_force(given, stand_ins)
    assert (parameters.generator, parameters.scores) == (generator, scores)
    assert [phrase.rpartition("/")[2] for phrase in phrases] == named


def test_the_whole_method_through_the_engine(small_xlnet, small_bert, small_electra):
    models = {
        "generator": small_xlnet,
        "sentence_model": small_bert,
        "discriminator": small_electra,
    }
    with Engine("lexsubdis", parameters=models) as engine:
        answer = engine.answer(marked("The [dog] eats the bread.", limit=5))
        assert (len(answer.suggestions), answer.stand_ins) == (5, ())
        lemmas = [suggestion.lemma for suggestion in answer.suggestions]
        assert engine.rank(marked("The [dog] eats the bread."), lemmas[::-1]) == lemmas
    with Engine("lexsubdis") as engine:
        assert "only English" in engine.answer(Request("Un perro.", 3, 8, lang="es")).note
