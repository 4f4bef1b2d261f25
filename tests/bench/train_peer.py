"""Times PyTorch on the batches that `rehearse gpu-check --batches FILE` timed.

The same encoder and heads, frozen embeddings, bf16 where there is any, fused attention, clipping and fused AdamW. Weights are
random, which does not change the speed.
"""

import json
import sys
import time

import torch
from transformers import XLMRobertaConfig, XLMRobertaModel

POOLS = 8


def tensors(batch: list[dict]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    length = -(-max(len(row["ids"]) for row in batch) // 8) * 8
    ids = torch.tensor([row["ids"] + [1] * (length - len(row["ids"])) for row in batch])
    pooling = torch.zeros(len(batch), POOLS, length)
    for index, row in enumerate(batch):
        for pool, span in enumerate([{"start": 0, "end": 1}, *row["key_points"]]):
            pooling[index, pool, span["start"] : span["end"]] = 1 / (span["end"] - span["start"])
    return ids, ids != 1, pooling


def main() -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    has_bf16 = device == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    with open(sys.argv[1]) as file:
        timed = json.load(file)
    config = XLMRobertaConfig(
        vocab_size=250_002,
        hidden_size=384,
        num_hidden_layers=12,
        num_attention_heads=12,
        intermediate_size=1536,
        max_position_embeddings=514,
        attn_implementation="sdpa",
    )
    encoder = XLMRobertaModel(config, add_pooling_layer=False).to(device).train()
    encoder.embeddings.requires_grad_(False)
    heads = torch.nn.Linear(384, 16).to(device)
    weights = [weight for weight in [*encoder.parameters(), *heads.parameters()] if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=1e-4, fused=True)
    # Prepared ahead, as a data loader would.
    batches = [[part.to(device) for part in tensors(batch)] for batch in timed["batches"]]

    # The first round lets cuDNN plan every shape.
    for _ in range(2 if device == "cuda" else 1):
        for step, (ids, mask, pooling) in enumerate(batches):
            if step == len(batches) // 4:
                torch.get_device_module(device).synchronize()
                started = time.perf_counter()
            with torch.autocast(device, torch.bfloat16, enabled=has_bf16):
                logits = heads(pooling @ encoder(input_ids=ids, attention_mask=mask).last_hidden_state)
            logits.float().log_softmax(-1).mean().neg().backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
        torch.get_device_module(device).synchronize()
        seconds = time.perf_counter() - started
    tokens = sum(len(row["ids"]) for batch in timed["batches"][len(batches) // 4 :] for row in batch)
    ours = timed["tokens_per_second"]
    print(f"PyTorch {torch.__version__}: {tokens / seconds:.0f} tokens/s; Rehearse is {ours * seconds / tokens:.2f}x")


main()
