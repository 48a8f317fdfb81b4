"""The 8-bit graphs against PyTorch, and packed passes against plain calls of the models."""

from contextlib import suppress

import numpy as np
import pytest

from lexsub_engine.analysis import NothingToSuggest
from lexsub_engine.languages import LANGUAGES
from lexsub_engine.methods import Stages
from lexsub_engine.models import catalog, store
from lexsub_engine.models.packing import Packing
from lexsub_engine.models.runtime import OnnxRuntime, TorchRuntime
from lexsub_engine.stages.features import unit
from tools.examples import labelled

pytest.importorskip("transformers", reason="needs the gpu extra")


def test_both_runtimes_rank_alike_with_the_multilingual_models():
    """For English, see test_gpu.py."""
    lang = "es"
    store.prepare(lang)
    eight_bit, floats = (Stages(LANGUAGES[lang], r) for r in (OnnxRuntime(), TorchRuntime("cpu")))
    same = []
    for example in list(labelled(lang))[5::30]:
        with suppress(NothingToSuggest):
            rankings = [stages.rank(example.request, "best") for stages in (eight_bit, floats)]
            same.append(len({int(own.forms[own.logits.argmax()]) for own in rankings}) == 1)
    assert len(same) >= 30
    assert np.mean(same) >= 0.9


@pytest.mark.parametrize("model", [catalog.ROBERTA, catalog.MPNET], ids=lambda model: model.name)
def test_a_packed_run_equals_the_plain_model(model):
    import torch

    from lexsub_engine.models.torch_module import PackedEncoder

    store.prepare("en")
    encoder = OnnxRuntime().encoder(model)
    before, after = encoder.checkpoint.context("The board will", " the plan.", 20)
    tokens = before + encoder.checkpoint.pieces(["study"])[0] + after
    packing = Packing()
    packing.add(encoder.checkpoint.embeddings[[900, 901, 902]], 4)
    inputs = packing.inputs(packing.add(encoder.checkpoint.embeddings[tokens], 0))
    module = PackedEncoder(model, store.snapshot(model))
    with torch.inference_mode():
        packed = module(**{name: torch.tensor(array) for name, array in inputs.items()})
        plain = module.model(torch.tensor([tokens]))[0][0]
        ours = module.model.lm_head.decoder(packed) if model.is_masked else packed[-1]
    np.testing.assert_allclose(ours, plain, atol=1e-3)
    assert (unit(encoder.run(inputs)) * unit(packed.numpy())).sum(axis=-1).min() > 0.98
