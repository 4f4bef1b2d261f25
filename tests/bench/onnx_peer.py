"""Rehearse's model for onnxruntime.

    onnx_peer.py make FOLDER          turns what `rehearse unpack` wrote there into ONNX files and a tokenizer.json
    onnx_peer.py time FOLDER ROWS     grades a JSON Lines file with native onnxruntime, int8, and prints the seconds

The graph uses onnxruntime's fused operators, which are its fastest. Embeddings are looked up outside it, as ours are.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file
from tokenizers import Tokenizer

LAYERS, HEADS, WIDTH = 12, 12, 384


def graph(weights: dict[str, np.ndarray], dtype: type) -> onnx.ModelProto:
    nodes: list[onnx.NodeProto] = []
    constants: list[onnx.TensorProto] = []

    def node(kind: str, *inputs: str | np.ndarray, domain: str = "com.microsoft", **attributes: object) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                constants.append(numpy_helper.from_array(np.ascontiguousarray(value, dtype), f"w{len(constants)}"))
            names.append(value if isinstance(value, str) else constants[-1].name)
        nodes.append(helper.make_node(kind, names, [f"x{len(nodes)}"], f"n{len(nodes)}", domain=domain, **attributes))
        return nodes[-1].output[0]

    def part(name: str) -> tuple[np.ndarray, np.ndarray]:
        return weights[f"{name}.weight"].T, weights[f"{name}.bias"]

    def add_norm(states: str, residual: str, name: str) -> str:
        weight, bias = part(f"{name}.dense")
        projected = node("MatMul", states, weight, domain="")
        return node("SkipLayerNormalization", projected, residual, *part(f"{name}.LayerNorm"), bias, epsilon=1e-5)

    states = node("Cast", "embedded", domain="", to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))
    states = node("LayerNormalization", states, *part("embeddings.LayerNorm"), domain="", epsilon=1e-5)
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        parts = [part(f"{layer}.attention.self.{name}") for name in ("query", "key", "value")]
        context = node("Attention", states, *(np.concatenate(same, -1) for same in zip(*parts)), num_heads=HEADS)
        states = add_norm(context, states, f"{layer}.attention.output")
        weight, bias = part(f"{layer}.intermediate.dense")
        states = add_norm(node("BiasGelu", node("MatMul", states, weight, domain=""), bias), states, f"{layer}.output")
    weight, bias = (np.concatenate(same, -1) for same in zip(part("answer_head"), part("key_point_head")))
    logits = node("Add", node("MatMul", states, weight, domain=""), bias, domain="")
    nodes.append(helper.make_node("Cast", [logits], ["logits"], to=onnx.TensorProto.FLOAT))
    ends = [[helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, "tokens", size])] for name, size in (("embedded", WIDTH), ("logits", 9))]
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(helper.make_graph(nodes, "grader", *ends, constants), opset_imports=opsets, ir_version=9)


def make(folder: Path) -> None:
    weights = load_file(folder / "model.safetensors")
    onnx.save(graph(weights, np.float32), folder / "f32.onnx")
    onnx.save(graph(weights, np.float16), folder / "f16.onnx")
    options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    quantize_dynamic(folder / "f32.onnx", folder / "int8.onnx", weight_type=QuantType.QInt8, reduce_range=True, per_channel=True, extra_options=options)
    for table in ("words", "positions"):
        weights[table].tofile(folder / f"{table}.f16")

    rules = (folder / "tokenizer-rules.json").read_text()
    charsmap = rules.split('"precompiled_charsmap":"')[1].split('"')[0]
    steps = [{"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁", "add_prefix_space": True}]
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Precompiled", "precompiled_charsmap": charsmap},
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": steps},
        "post_processor": None,
        "decoder": None,
        "model": {"type": "Unigram", "unk_id": 3, "vocab": json.loads((folder / "pieces.json").read_text())},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))


def time_rows(folder: Path, rows: Path) -> None:
    started = time.perf_counter()
    options = onnxruntime.SessionOptions()
    # A row per core is faster than all cores on each row.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "int8.onnx", options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    words, positions = (np.fromfile(folder / f"{name}.f16", np.float16).reshape(-1, WIDTH) for name in ("words", "positions"))

    def grade(line: str) -> None:
        row = json.loads(line)
        question, answer = tokenizer.encode(row["question"]).ids, tokenizer.encode(row["answer"]).ids
        for reference in row["references"]:
            ids = [0, *question[-128:], 2, *answer[:220], 2, *tokenizer.encode(reference).ids[:160], 2]
            session.run(None, {"embedded": (words[ids].astype(np.float32) + positions[: len(ids)])[None]})

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(grade, rows.read_text().splitlines()))
    print(time.perf_counter() - started)


{"make": make, "time": time_rows}[sys.argv[1]](*map(Path, sys.argv[2:]))
