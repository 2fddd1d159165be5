"""Write the trained network as the tokenizer and int8 ONNX file that are shipped."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

from facetlens.opinions.encoder import OUTPUTS
from training.network import Network


def export(network: Network, texts: Sequence[str], models: Path) -> None:
    """`texts` are typical passages, which set the range of the int8 activations."""
    network.cpu().eval()
    by_text, by_token, grid = {0: "texts"}, {0: "kept"}, {0: "texts", 1: "tokens"}
    axes = {"ids": grid, "kept": grid, "keys": by_token, "polarity": by_token, "query": by_text, "stars": by_text}
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "encoder.onnx")
        sample = (network.ids(texts[:8]),)
        torch.onnx.export(
            network, sample, path, input_names=["ids"], output_names=OUTPUTS, dynamic_axes=axes, dynamo=False
        )
        fused = optimize_model(path, opt_level=0).model
        quantize_dynamic(
            fused,
            path,
            per_channel=True,
            reduce_range=True,  # Seven-bit weights cannot overflow on processors without VNNI.
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        model = onnx.load(path)
    _fix_scales(model, network.ids(texts).numpy())
    _fuse_products(model.graph)
    onnx.save(model, models / "encoder.onnx")
    network.tokenizer.save(str(models / "tokenizer.json"), pretty=False)


def _fix_scales(model: Any, ids: np.ndarray[Any, Any]) -> None:
    """A scale taken from each batch would make a review's result depend on the reviews beside it."""
    nodes = [node for node in model.graph.node if node.op_type == "DynamicQuantizeLinear"]
    names = [name for node in nodes for name in node.output[1:]]
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    values = onnxruntime.InferenceSession(model.SerializeToString()).run(names, {"ids": ids})
    del model.graph.output[-len(names) :]
    model.graph.initializer.extend(map(numpy_helper.from_array, values, names))
    for node in nodes:
        node.CopyFrom(helper.make_node("QuantizeLinear", [*node.input, *node.output[1:]], node.output[:1]))


def _fuse_products(graph: Any) -> None:
    """Let each integer product scale its own output. The runtime does this unasked only for unfixed scales."""
    users = {name: node for node in graph.node for name in node.input}
    makers = {name: node for node in graph.node for name in node.output}
    for product in [node for node in graph.node if node.op_type == "MatMulInteger"]:
        cast = users[product.output[0]]
        scaling = users[cast.output[0]]
        scales = makers[scaling.input[1]]
        inputs = [*product.input[:2], *scales.input, *product.input[2:]]
        scaling.CopyFrom(helper.make_node("MatMulIntegerToFloat", inputs, scaling.output, domain="com.microsoft"))
        for node in (product, cast, scales):
            graph.node.remove(node)
