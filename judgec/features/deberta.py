"""DeBERTa-v3 classifiers on ONNX Runtime, built straight from the weights: no PyTorch and no export step.

Beside Transformers it saves the projection of the position table on every call, and leaves the word table on disk.
Each pair runs alone, unpadded and on one thread, so its result depends on nothing else. It stays in 32 bits: DeBERTa's
activations have outliers, and 8 bits either changed verdicts or saved no time.
"""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Array = NDArray[Any]

_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}


def can_run(config: Mapping[str, Any]) -> bool:
    return (
        all(config.get(name) == value for name, value in _V3.items())
        and sorted(config.get("pos_att_type") or ()) == ["c2p", "p2c"]
        and config.get("position_buckets", 0) > 0
        and not config.get("conv_kernel_size")
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and config.get("dtype", config.get("torch_dtype")) != "bfloat16"
    )


class Deberta:
    def __init__(self, weights: Path, config: Mapping[str, Any], threads: int) -> None:
        self._config, self._threads = config, threads
        self._words = safe_open(weights, "numpy").get_slice("deberta.embeddings.word_embeddings.weight")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        graph = _Graph(safe_open(weights, "numpy"), config)
        message = graph.serialised()
        options.add_external_initializers(list(graph.external), list(graph.external.values()))
        self._session = onnxruntime.InferenceSession(message, options, providers=["CPUExecutionProvider"])

    def logits(self, encodings: Sequence[Any]) -> list[Array]:
        pool = ThreadPoolExecutor(self._threads)
        try:
            return list(pool.map(self._one, [each.ids for each in encodings]))
        finally:
            pool.shutdown(cancel_futures=True)

    def _one(self, ids: list[int]) -> Array:
        rows = self._position_rows(len(ids))
        first, last = int(rows.min()), int(rows.max())
        inputs = {
            "words": np.concatenate([self._words[at : at + 1] for at in ids]).astype(np.float32),
            "first": np.array([first]),
            "after": np.array([last + 1]),
            "rows": np.tile(rows - first, (self._config["num_attention_heads"], 1, 1)),
        }
        logits: Array = self._session.run(None, inputs)[0][0]
        return logits

    def _position_rows(self, length: int) -> Array:
        """For each two tokens, their row of the position table: one for each near distance, then logarithmic."""
        buckets, config = self._config["position_buckets"], self._config
        near = buckets // 2
        farthest = max(config.get("max_relative_positions", 0), 0) or config["max_position_embeddings"]
        distance = np.arange(1 - length, length)
        size = np.maximum(abs(distance), near)
        far = np.ceil(np.log(size / near) / math.log((farthest - 1) / near) * (near - 1)) + near
        bucket = np.where(size <= near, distance, far * np.sign(distance)).astype(np.int32)
        places = np.arange(length)
        rows: Array = np.clip(bucket + buckets, 0, 2 * buckets - 1)[places[:, None] - places + length - 1]
        return rows


class _Graph:
    def __init__(self, file: Any, config: Mapping[str, Any]) -> None:
        self._file, self._config = file, config
        self._heads = config["num_attention_heads"]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self.external: dict[str, Any] = {}

    def serialised(self) -> bytes:
        table = self._weight("deberta.encoder.rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(
            table.var(1, keepdims=True) + self._config["layer_norm_eps"]
        )
        table = table * self._weight("deberta.encoder.LayerNorm.weight") + self._weight(
            "deberta.encoder.LayerNorm.bias"
        )
        state = self._norm("words", "deberta.embeddings")
        layers = self._config["num_hidden_layers"]
        for number in range(layers):
            layer = f"deberta.encoder.layer.{number}"
            attended = self._attention(state, f"{layer}.attention.self", table)
            if number == layers - 1:
                # The classifier reads only the first token.
                attended, state = (self._op("Gather", each, np.array([0])) for each in (attended, state))
            state = self._residual(attended, state, f"{layer}.attention.output")
            inner = self._op("Gelu", self._linear(state, f"{layer}.intermediate.dense"))
            state = self._residual(inner, state, f"{layer}.output")
        pooled = self._op("Gelu", self._linear(state, "pooler.dense"))
        logits = self._linear(pooled, "classifier")
        kinds = {"words": TensorProto.FLOAT, "first": TensorProto.INT64, "after": TensorProto.INT64}
        inputs = [
            helper.make_tensor_value_info(name, kind, None)
            for name, kind in (kinds | {"rows": TensorProto.INT32}).items()
        ]
        output = helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "deberta", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 20)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=9).SerializeToString())

    def _attention(self, state: str, name: str, table: Array) -> str:
        heads, width = self._heads, self._config["hidden_size"] // self._heads

        def by_head(projection: str) -> str:
            split = self._op("Reshape", self._linear(state, f"{name}.{projection}"), np.array([-1, heads, width]))
            return self._op("Transpose", split, perm=[1, 0, 2])

        def against_positions(tokens: str, projection: str, rows: str) -> str:
            projected = table @ self._weight(f"{name}.{projection}.weight").T + self._weight(
                f"{name}.{projection}.bias"
            )
            whole = projected.reshape(-1, heads, width).transpose(1, 2, 0)
            needed = self._op("Slice", whole, "first", "after", np.array([2]))
            return self._op("GatherElements", self._op("MatMul", tokens, needed), rows, axis=2)

        def transposed(value: str) -> str:
            return self._op("Transpose", value, perm=[0, 2, 1])

        query, key, value = map(by_head, ("query_proj", "key_proj", "value_proj"))
        scores = self._op(
            "Sum",
            self._op("MatMul", query, transposed(key)),
            against_positions(query, "key_proj", "rows"),
            transposed(against_positions(key, "query_proj", transposed("rows"))),
        )
        shares = self._op("Softmax", self._op("Mul", scores, np.array(1 / math.sqrt(3 * width), np.float32)))
        mixed = self._op("Transpose", self._op("MatMul", shares, value), perm=[1, 0, 2])
        return self._op("Reshape", mixed, np.array([-1, heads * width]))

    def _residual(self, value: str, state: str, name: str) -> str:
        return self._norm(self._op("Add", self._linear(value, f"{name}.dense"), state), name)

    def _norm(self, value: str, name: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._op("LayerNormalization", value, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _linear(self, value: str, name: str) -> str:
        return self._op("Gemm", value, self._weight(f"{name}.weight"), self._weight(f"{name}.bias"), transB=1)

    def _weight(self, name: str) -> Array:
        return np.asarray(self._file.get_tensor(name), np.float32)

    def _op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"value{len(self._nodes)}"], **attributes))
        return f"value{len(self._nodes) - 1}"

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self._constants)}"
        if value.dtype == np.float32 and value.ndim > 1:
            # Inside the graph's message, the weights would be copied three more times.
            constant = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=value.shape)
            constant.data_location = TensorProto.EXTERNAL
            constant.external_data.add(key="location", value="memory")
            self.external[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(value))
        else:
            constant = numpy_helper.from_array(value, name)
        self._constants.append(constant)
        return name
