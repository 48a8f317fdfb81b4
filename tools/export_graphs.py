"""Exports each model's graph without its weights: python -m tools.export_graphs"""

import shutil
from typing import Any

import onnx
import torch
from huggingface_hub import hf_hub_download

from lexsub_engine.models.catalog import MODELS, Model
from lexsub_engine.models.download import download
from lexsub_engine.models.torch_module import PackedEncoder


def export(model: Model) -> None:
    shutil.copyfile(
        hf_hub_download(model.repo, "config.json", revision=model.revision), model.config
    )
    module = PackedEncoder(model, download(model, lambda step, fraction: None))
    tokens, read = torch.export.Dim("tokens"), torch.export.Dim("read")
    example = (
        torch.zeros(7, module.model.config.hidden_size),
        torch.arange(7),
        torch.ones(7, 7, dtype=torch.bool),
        torch.arange(3),
    )
    # The optimiser would fold weights into constants, and so lose their names.
    program = torch.onnx.export(
        module,
        example,
        dynamic_shapes=({0: tokens}, {0: tokens}, {0: tokens, 1: tokens}, {0: read}),
        output_names=["states"],
        opset_version=20,
        optimize=False,
    )
    assert program is not None
    used = {value.name for node in program.model.graph for value in node.inputs if value}
    program.model.graph.initializers.clear()
    proto = program.model_proto
    proto.graph.initializer.extend(
        onnx.TensorProto(name=name)
        for name in sorted(filter(None, used))
        if name.startswith("model.")
    )
    # Metadata holds stack traces with this computer's paths.
    graph = proto.graph
    parts: list[Any] = [proto, graph, *graph.node, *graph.input, *graph.output]
    for part in parts:
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    onnx.save(proto, model.graph)


if __name__ == "__main__":
    for listed in MODELS:
        export(listed)
