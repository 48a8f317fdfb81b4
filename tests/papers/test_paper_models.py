"""The loader, and each model against a direct call of transformers."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from lexsub_engine.errors import SetupError
from lexsub_engine.models.pretrained import Pretrained
from lexsub_engine.papers.lexsubdis import BERT, detection_error, in_force

torch = pytest.importorskip("torch", reason="needs the papers extra")


def slot_for(model, word, hidden=False, left="the dog eats the", right=" and the cat."):
    from lexsub_engine.models.language_model import Slot

    before, after = model.surround(left, right)
    pieces = model.pieces(word)
    return Slot(before, model.embeddings[pieces], after, hidden), [*before, *pieces, *after]


@pytest.mark.parametrize(("word", "hidden"), [("bread", False), ("bread", True), ("zxq", False)])
def test_xlnet_is_read_as_by_a_direct_call(transformers, small_xlnet, word, hidden):
    model = Pretrained().language_model(small_xlnet)
    slot, tokens = slot_for(model, word, hidden)
    tokenizer = transformers.AutoTokenizer.from_pretrained(small_xlnet)
    sentence = tokenizer(f"<eod> the dog eats the {word} and the cat.", add_special_tokens=False)
    assert tokens[-len(sentence["input_ids"]) :] == sentence["input_ids"]

    unseen = torch.zeros(1, len(tokens), len(tokens))
    mapping = torch.zeros(1, len(slot.positions), len(tokens))
    for row, position in enumerate(slot.positions):
        mapping[0, row, position] = 1
        for viewer in range(len(tokens)) if hidden else slot.positions:
            unseen[0, viewer, position] = 1
    direct = transformers.XLNetLMHeadModel.from_pretrained(small_xlnet)
    wanted = direct(torch.tensor([tokens]), perm_mask=unseen, target_mapping=mapping).logits
    logits = model.logits(model.states([slot])[0])
    np.testing.assert_allclose(logits, wanted.detach()[0][:, model.word_tokens], atol=1e-4)


@pytest.mark.parametrize("hidden", [True, False])
def test_only_a_hidden_target_leaves_no_trace_in_xlnet(small_xlnet, hidden):
    model = Pretrained().language_model(small_xlnet)
    bread, door = model.states([slot_for(model, word, hidden)[0] for word in ("bread", "door")])
    assert np.allclose(bread, door, atol=1e-5) == hidden


def test_bert_fills_a_mask_as_by_a_direct_call(transformers, small_bert, word_pieces):
    model = Pretrained().language_model(small_bert)
    direct = transformers.BertForMaskedLM.from_pretrained(small_bert)
    wanted = direct(**word_pieces("the [MASK] eats.", return_tensors="pt")).logits.detach()[0, 2]
    logits = model.fill_mask("the ", " eats.")
    np.testing.assert_allclose(logits, wanted[model.word_tokens], atol=1e-4)
    assert "dog" in model.words
    assert all(map(str.isalpha, model.words))
    assert word_pieces.mask_token_id not in model.surround("a [MASK] b", "")[0]


@pytest.mark.parametrize("checkpoint", ["small_bert", "small_xlnet"])
def test_a_batch_gives_what_each_slot_gives_alone(request, checkpoint):
    model = Pretrained().language_model(request.getfixturevalue(checkpoint))
    cases = [("bread", "the dog eats"), ("zx", "the"), ("door", "the cat opens"), ("book", "a")]
    slots = [slot_for(model, word, left=left)[0] for word, left in cases]
    for slot, states in zip(slots, model.states(slots), strict=True):
        np.testing.assert_allclose(states, model.states([slot])[0], atol=1e-4)


def test_electra_scores_a_corrupted_sentence_worse(small_electra):
    original, sound, corrupted, longer = (
        Pretrained()
        .discriminator(small_electra)
        .read([f"the {word} eats the bread." for word in ("dog", "cat", "opens", "zxq")])
    )
    assert corrupted[1].argmax() == 1
    assert detection_error(original, corrupted) > 5 * detection_error(original, sound)
    assert len(longer[0]) == len(longer[1]) == len(original[0]) + 2


@pytest.mark.parametrize(
    ("tokens", "replaced", "error"),
    [
        ([1, 2, 3], [0.1, 0.2, 0.3], 0),
        ([1, 9, 3], [0.2, 0.8, 0.1], (0.1 + 0.6 + 0.2) / 3),
        ([1, 8, 9, 3], [0.1, 0.4, 0.6, 0.3], 0.3 / 3),
        ([7, 8, 9, 3], [0.3, 0.4, 0.5, 0.3], 0.25 / 2),
    ],
)
def test_what_differs_between_two_sentences_is_one_position(tokens, replaced, error):
    original = [1, 2, 3], np.array([0.1, 0.2, 0.3])
    assert detection_error(original, (tokens, np.array(replaced))) == pytest.approx(error)


@pytest.mark.parametrize(
    ("role", "checkpoint", "message"),
    [
        ("language_model", "small_electra", "not a language model"),
        ("discriminator", "small_bert", "not an ELECTRA"),
        ("language_model", "tmp_path", "could not load"),
    ],
)
def test_a_folder_of_the_wrong_kind_is_named(request, role, checkpoint, message):
    folder = str(request.getfixturevalue(checkpoint))
    with pytest.raises(SetupError, match=message) as error:
        getattr(Pretrained(), role)(folder)
    assert folder in str(error.value)
    assert "\n" not in str(error.value)


def test_a_checkpoint_cannot_bring_code(small_bert, tmp_path):
    shutil.copytree(small_bert, tmp_path, dirs_exist_ok=True)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: ...")
    modules = [{"idx": 0, "name": "0", "path": "", "type": "own.Own"}]
    (tmp_path / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(SetupError):
        Pretrained().sentence_model(str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_a_folder_cannot_pass_for_a_default_model(small_bert, tmp_path, monkeypatch):
    shutil.copytree(small_bert, tmp_path / BERT)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SetupError, match="hides the model"):
        Pretrained().language_model(in_force({}, True)[0].generator)
    assert "dog" in Pretrained().language_model(f"./{BERT}").words


def test_a_missing_checkpoint_is_named(transformers, tmp_path):
    command = [sys.executable, "-m", "lexsub_server", "suggest", "A [big] gain.", "--lang", "en"]
    empty_hub = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run(
        [*command, "--method", "lexsubdis"],
        env=os.environ | empty_hub,
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    assert "xlnet/xlnet-large-cased" in done.stderr.splitlines()[-1]
    assert "--stand-ins" in done.stderr
