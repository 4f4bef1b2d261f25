"""Teaches a small language model the style of the marked questions, and has it draft new ones for the teachers to label.

Usage: python3 write.py QUESTIONS.jsonl DRAFTS.txt [--model NAME] [--batches N]

QUESTIONS.jsonl comes from `rehearse train RECIPE --write-questions`. DRAFTS.txt is in the practice corpus's format.
"""

import argparse
import json
import random
import re
import time

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup
from transformers.models.llama.modeling_llama import apply_rotary_pos_emb

# For each corpus: the one-token word that asks for its style, its share of the drafts, and how often a question is shown.
STYLES = {"practice": ("Exam", 0.74, 1), "scientsbank": ("School", 0.22, 5), "sprag": ("Code", 0.04, 2)}
MARKS = {"correct": "y", "incomplete": "h", "contradictory": "x", "incorrect": "n"}
TOKENS = 240
EPOCHS = 2
QUESTIONS_PER_STEP = 24
LEARNING_RATE = 1e-4
# A token this much less likely than the likeliest is never drawn.
MIN_RATIO = 0.03
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def one_line(text: str) -> str:
    return " ".join(text.replace("|", "/").replace("¦", "/").split())


def lesson(answers: list[dict], tokenizer, topics: set[int]) -> list[int]:
    """A style, a topic and then the question, so that drafts can be steered to every topic in the vocabulary."""
    first = answers[0]
    lines = [f"Q|{one_line(first['question'])}", *(f"P|{one_line(point)}" for point in first["key_points"])]
    # Rarer words have higher numbers.
    rare = sorted(topics.intersection(tokenizer.encode(" ".join(lines))))[-3:]
    for row in random.sample(answers, min(len(answers), 16)):
        share = "nhy"[round(2 * row["share"])]
        marks = row["marks"] or MARKS.get(row["label"], share) * len(first["key_points"])
        lines.append(f"A|{marks}|{one_line(row['answer'])}")
    prompt = [*tokenizer.encode(STYLES[first["source"]][0]), random.choice(rare or [min(topics)])]
    return (prompt + tokenizer.encode("\n" + "\n".join(lines) + "\n"))[:TOKENS]


def fine_tune(model, lessons: list[list[int]]) -> None:
    steps = range(0, len(lessons), QUESTIONS_PER_STEP)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 15, len(steps))
    for step, start in enumerate(steps):
        rows = [row + [-100] * (TOKENS - len(row)) for row in lessons[start : start + QUESTIONS_PER_STEP]]
        labels = torch.tensor(rows, device=DEVICE)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            loss = model(input_ids=labels.clamp_min(0), labels=labels).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"step {step} of {len(steps)}: loss {loss.item():.2f}", flush=True)


@torch.inference_mode()
def sample(model, prompts: torch.Tensor) -> torch.Tensor:
    """`generate` copies or masks the whole cache at every step, which is most of the time at this batch size."""
    config, (size, given) = model.config, prompts.shape
    shape = (config.num_hidden_layers, 2, size, config.num_key_value_heads, TOKENS, config.head_dim)
    cache = torch.empty(shape, dtype=model.dtype, device=DEVICE)
    tokens = torch.nn.functional.pad(prompts, (0, TOKENS - given))
    for at in range(TOKENS - 1):
        states = model.model.embed_tokens(tokens[:, at : at + 1])
        rotation = model.model.rotary_emb(states, torch.full((1, 1), at, device=DEVICE))
        for layer, (keys, values) in zip(model.model.layers, cache):
            attention, normed = layer.self_attn, layer.input_layernorm(states)
            projections = attention.q_proj, attention.k_proj, attention.v_proj
            query, key, value = (project(normed).view(size, -1, 1, config.head_dim) for project in projections)
            query, key = apply_rotary_pos_emb(query, key, *rotation)
            keys[:, :, at : at + 1], values[:, :, at : at + 1] = key, value
            with torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.FLASH_ATTENTION):
                mixed = scaled_dot_product_attention(query, keys[:, :, : at + 1], values[:, :, : at + 1], enable_gqa=True)
            states = states + attention.o_proj(mixed.reshape(size, 1, -1))
            states = states + layer.mlp(layer.post_attention_layernorm(states))
        if at + 1 >= given:
            chances = model.lm_head(model.model.norm(states[:, 0])).float().softmax(-1)
            chances *= chances >= MIN_RATIO * chances.amax(-1, keepdim=True)
            tokens[:, at + 1] = (chances / torch.empty_like(chances).exponential_()).argmax(-1)
    return tokens[:, given:]


def draft(text: str) -> str:
    """The well-formed part of a sample. Its last line was cut off."""
    found = re.match(r"\nQ\|([^|\n]+)\n((?:P\|[^|\n]+\n){1,6})((?:.*\n)*)", text.replace("¦", "/"))
    if not found:
        return ""
    question, points, rest = found.groups()
    answers = re.findall(rf"^A\|[yhxn]{{{points.count('P|')}}}\|[^|\n]*\w[^|\n]*$", rest.partition("Q|")[0], re.M)
    lines = [f"Q|en|Draft|{question}", points.replace("P|", "P|1|").rstrip(), *dict.fromkeys(answers)]
    return "\n".join(lines) + "\n\n" if answers else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions")
    parser.add_argument("drafts")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--batches", type=int, default=16)
    parser.add_argument("--batch-size", type=int, default=1280, help="1,280 takes 60 GB of GPU memory")
    options = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)

    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32).to(DEVICE)
    topics = {number for word, number in tokenizer.get_vocab().items() if re.fullmatch("Ġ[A-Za-z][a-z]{4,}", word)}
    english = ([row for row in json.loads(line) if row["lang"] == "en"] for line in open(options.questions))
    questions = [rows for rows in english if rows and rows[0]["source"] in STYLES]
    shown = [rows for rows in questions for _ in range(STYLES[rows[0]["source"]][2])]
    epochs = (random.sample(shown, len(shown)) for _ in range(EPOCHS))
    fine_tune(model, [lesson(rows, tokenizer, topics) for epoch in epochs for rows in epoch])
    model.to(torch.bfloat16).eval()
    torch.cuda.empty_cache()

    words, shares, _ = zip(*STYLES.values())
    started, all_topics = time.time(), sorted(topics)
    with open(options.drafts, "w") as drafts:
        for batch in range(options.batches):
            styles = random.choices(words, shares, k=options.batch_size)
            prompts = torch.tensor([[*tokenizer.encode(style), random.choice(all_topics)] for style in styles])
            drafts.writelines(map(draft, tokenizer.batch_decode(sample(model, prompts.to(DEVICE)).tolist())))
            drafts.flush()
            print(f"batch {batch + 1} after {time.time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
