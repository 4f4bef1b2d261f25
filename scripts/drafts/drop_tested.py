"""Drops the questions that resemble a test question from files in the practice corpus's format, in place.

Usage: python3 drop_tested.py DATA FILE...

Tested are the probes, the demo bank, and all questions in DATA/marked but those of the corpora that drafts imitate.
A model may have met such a question on the web, and a common one comes up by chance.
"""

import csv
import json
import math
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The cosine of two questions' weighted words, from which they count as one.
MAX_LIKENESS = 0.36
# `rehearse reproduce` tests on any of their questions.
WHOLLY_TESTED = {"mohler", "dtgrade", "saf_de", "saf_en"}


def stems(text: str) -> set[str]:
    return {word[:6] for word in re.findall(r"\w{3,}", text.lower())}


def blocks(path: Path) -> list[str]:
    return re.split(r"\n(?=Q\|)", path.read_text().rstrip() + "\n")


def asked(block: str) -> list[str]:
    """The question with its key points, in its first and its last language."""
    texts = [line.split("|")[-1].split("¦") for line in block.splitlines() if line[:2] in ("Q|", "P|")]
    return [" ".join(text[at] for text in texts) for at in (0, -1)]


def tested_questions(data: Path):
    for path in (data / "marked").glob("*.jsonl"):
        rows = [json.loads(line) for line in path.open()]
        trained = set() if path.stem in WHOLLY_TESTED else {row["question_id"] for row in rows if row["split"] == "train"}
        yield from {f"{row['question']} {row['references'][0]}" for row in rows if row["question_id"] not in trained}
    for path in (ROOT / "data/probes").glob("fresh-*.txt"):
        yield from (text for block in blocks(path) for text in asked(block))
    for row in map(json.loads, (ROOT / "data/probes/reversals.jsonl").open()):
        yield f"{row['question']} {row['model_answer']}"
    for row in csv.DictReader((ROOT / "examples/demo.csv").open()):
        yield f"{row['question']} {row['model answer']}"


def main() -> None:
    files = {Path(name): blocks(Path(name)) for name in sys.argv[2:]}
    tested = [stems(text) for text in tested_questions(Path(sys.argv[1]))]
    practice = [stems(asked(block)[0]) for path in (ROOT / "data/practice").glob("*.txt") for block in blocks(path)]
    counts = Counter(stem for question in practice for stem in question)

    def weight(stem: str) -> float:
        return math.log(len(practice) / (1 + counts[stem])) ** 2

    holders = defaultdict(list)
    for index, question in enumerate(tested):
        length = math.sqrt(sum(map(weight, question)))
        for stem in question:
            holders[stem].append((index, weight(stem) / length))

    def is_tested(block: str) -> bool:
        question, overlaps = stems(asked(block)[0]), Counter()
        for index, share in (holder for stem in question if counts[stem] < 200 for holder in holders[stem]):
            overlaps[index] += share
        return max(overlaps.values(), default=0) > MAX_LIKENESS * math.sqrt(sum(map(weight, question)))

    for path, questions in files.items():
        kept = [block for block in questions if not is_tested(block)]
        if len(kept) < len(questions):
            path.write_text("\n".join(kept).rstrip() + "\n")
            print(f"{path}: dropped {len(questions) - len(kept)} of {len(questions)}")


if __name__ == "__main__":
    main()
