"""Translates the English questions and some of the drafts, so that an English row's labels also teach other languages.

Usage: python3 translate.py QUESTIONS.jsonl DRAFTS.txt TRANSLATIONS.jsonl [--model NAME]

A row of TRANSLATIONS.jsonl holds `lang`, `english` and `text` for one sentence.
"""

import argparse
import json
import re

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

# For each language: T5's name for it, and every how many questions and drafts are translated.
LANGUAGES = {"de": ("German", 1, 2), "fr": ("French", 4, 18)}
BATCH_TOKENS = 60_000
MAX_TOKENS = 56
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def english_texts(rows: list[dict]) -> list[str]:
    english = (row for row in rows if row["lang"] == "en")
    return [text for row in english for text in (row["question"], row["answer"], *row["key_points"])]


def translate(model, tokenizer, sentences: list[str], language: str):
    """Yields each sentence with its translation. One that never ends has gone into a loop, and is left out."""
    encoded = tokenizer([f"translate English to {language}: {sentence}" for sentence in sentences]).input_ids
    waiting = sorted((pair for pair in zip(encoded, sentences) if len(pair[0]) <= MAX_TOKENS), key=lambda pair: -len(pair[0]))
    while waiting:
        longest = len(waiting[0][0])
        batch, waiting = waiting[: BATCH_TOKENS // longest], waiting[BATCH_TOKENS // longest :]
        ids = torch.tensor([ids + [0] * (longest - len(ids)) for ids, _ in batch], device=DEVICE)
        outputs = model.generate(input_ids=ids, attention_mask=ids != 0, max_new_tokens=int(1.5 * longest), num_beams=1).tolist()
        for (_, sentence), output, text in zip(batch, outputs, tokenizer.batch_decode(outputs, skip_special_tokens=True)):
            if tokenizer.eos_token_id in output and tokenizer.unk_token_id not in output and text.strip():
                yield sentence, text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("questions", "drafts", "translations"):
        parser.add_argument(name)
    parser.add_argument("--model", default="google-t5/t5-base")
    options = parser.parse_args()

    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForSeq2SeqLM.from_pretrained(options.model, dtype=torch.bfloat16).to(DEVICE).eval()
    questions = [english_texts(json.loads(line)) for line in open(options.questions)]
    drafts = [[line.split("|")[-1] for line in block.splitlines()] for block in open(options.drafts).read().split("\n\n")]
    with open(options.translations, "w") as translations:
        for code, (language, question_step, draft_step) in LANGUAGES.items():
            texts = {text for texts in questions[::question_step] + drafts[::draft_step] for text in texts}
            sentences = sorted({sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+(?=[A-Z])", text.strip())})
            for english, text in translate(model, tokenizer, sentences, language):
                print(json.dumps({"lang": code, "english": english, "text": text}, ensure_ascii=False), file=translations)
            print(f"{language}: {len(sentences)} sentences", flush=True)


if __name__ == "__main__":
    main()
