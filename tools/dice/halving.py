"""Stores a model's weights at half precision, which halves its file. OpenCV widens them again."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def halve(source: Path, target: Path) -> None:
    model = onnx.load(source)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) > 1:
            name, weights = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(weights, f"{name}.half"))
            widening = helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widening)
    onnx.save(model, target)
