"""Fills exported graphs with published weights, at 8 bits.

ONNX Runtime's own quantisers do not suit these encoders. One scale for all activations is
swamped by a few huge dimensions, and its block-wise kernel is slower than floats on processors
without VNNI. So each product here first spreads the huge dimensions over their neighbours with a
Hadamard rotation, which the weights undo, and then scales each token on its own.
"""

from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_BLOCK = 32
_ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 5) / _BLOCK**0.5
_PAGE = 4096
_CONSTANTS: dict[str, NDArray[Any]] = {
    "rotation": _ROTATION,
    "blocks": np.array([-1, _BLOCK]),
    "last_axis": np.array([-1]),
    "step": np.array(1 / 127, np.float32),
    "zero_point": np.array(128, np.uint8),
}


def quantise(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rotated rows as integer columns, and the scale of each."""
    rotated = (matrix.reshape(-1, _BLOCK) @ _ROTATION).reshape(matrix.shape)
    # AVX2 adds each pair of products in 16 bits, so a pair of weights must sum to 128 at most.
    pairs = np.abs(rotated[:, 0::2]) + np.abs(rotated[:, 1::2])
    scales = np.maximum(pairs.max(axis=1) / 127, 1e-12)
    return np.rint(rotated / scales[:, None]).astype(np.int8).T, scales


class _Graph:
    """Collects the nodes and weights of an 8-bit graph."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights = dict(_CONSTANTS)

    def add(self, operator: str, *inputs: str, domain: str = "") -> str:
        output = f"quantised_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain))
        return output

    def add_product(self, source: str, matrix: NDArray[np.float32], output: str) -> None:
        weight, scales = f"{output}.weight", f"{output}.scales"
        self.weights[weight], self.weights[scales] = quantise(matrix)
        blocks = self.add("MatMul", self.add("Reshape", source, "blocks"), "rotation")
        rotated = self.add("Reshape", blocks, self.add("Shape", source))
        peaks = self.add("ReduceMax", self.add("Abs", rotated), "last_axis")
        integers = self.add("QuantizeLinear", self.add("Div", rotated, peaks), "step", "zero_point")
        product = self.add(
            "MatMulIntegerToFloat",
            *(integers, weight, "step", scales, "zero_point"),
            domain="com.microsoft",
        )
        self.nodes.append(helper.make_node("Mul", [product, peaks], [output]))

    def save(self, interface: onnx.GraphProto, path: Path) -> None:
        """Weights go in a file of their own, which the runtime maps instead of parsing."""
        weights = [numpy_helper.from_array(array, name) for name, array in self.weights.items()]
        model = helper.make_model(
            helper.make_graph(self.nodes, path.stem, interface.input, interface.output, weights),
            ir_version=10,
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        )
        location = f"{path.stem}.bin"
        onnx.save(model, path, save_as_external_data=True, location=location, size_threshold=_PAGE)


def write_encoder(exported: Path, tensors: dict[str, NDArray[np.float32]], path: Path) -> None:
    source = onnx.load(exported).graph
    published = {
        slot.name: tensors[slot.name.removeprefix("model.")] for slot in source.initializer
    }
    graph = _Graph()
    transposed = {}
    for node in source.node:
        if node.op_type == "Transpose" and node.input[0] in published:
            transposed[node.output[0]] = published.pop(node.input[0])
        elif node.op_type == "MatMul" and node.input[1] in transposed:
            graph.add_product(node.input[0], transposed[node.input[1]], node.output[0])
        else:
            graph.nodes.append(node)
    graph.weights.update(published)
    graph.save(source, path)


def write_decoder(rows: NDArray[np.float32], path: Path) -> None:
    """A graph that multiplies states by the given rows of the embedding table."""
    states, products = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["read", width])
        for name, width in (("states", rows.shape[1]), ("products", rows.shape[0]))
    )
    graph = _Graph()
    graph.add_product(states.name, rows, products.name)
    graph.save(helper.make_graph([], "", [states], [products]), path)
