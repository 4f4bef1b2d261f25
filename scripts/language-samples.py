"""Writes a text sample per shipped language, from which `rehearse export --pack` chooses its pieces.

Usage: pip install wordfreq && python3 scripts/language-samples.py FOLDER

Words are drawn from wordfreq's frequency lists, and the practice corpus is added for the vocabulary of exams.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from wordfreq import get_frequency_dict

LANGUAGES = "en de es fr pt it nl pl tr ru ar zh id".split()
WORDS = 3_000_000
# Below 1, rare words are drawn more often than in everyday text, as they are in exams.
FLATTENING = 0.9


def practice_text() -> dict[str, list[str]]:
    texts: dict[str, list[str]] = defaultdict(list)
    for path in sorted((Path(__file__).parent.parent / "data/practice").glob("*.txt")):
        languages: list[str] = []
        for fields in (line.split("|") for line in path.read_text().splitlines() if line):
            if fields[0] == "Q":
                languages = fields[1].split("¦")
            spoken = [fields[2]] if fields[0] == "A" and len(fields) == 4 else languages
            for language, text in zip(spoken, fields[-1].split("¦")):
                texts[language].append(text)
    return texts


def drawn_text(language: str, rng: random.Random) -> str:
    frequencies = get_frequency_dict(language)
    words = rng.choices(list(frequencies), [share**FLATTENING for share in frequencies.values()], k=WORDS)
    if language == "zh":
        return " ".join("".join(words[start : start + 6]) for start in range(0, WORDS, 6))
    if language in ("fr", "it"):
        # The lists split "l'eau" in two.
        words = [f"l'{word}" if word[0] in "aeiouéh" and rng.random() < 0.2 else word for word in words]
    # The lists are in lower case, and spell ß as ss.
    capitals = 0.45 if language == "de" else 0.12
    words = [word.replace("ss", "ß") if language == "de" and rng.random() < 0.3 else word for word in words]
    return " ".join(word.capitalize() if rng.random() < capitals else word for word in words)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    practice = practice_text()
    for language in LANGUAGES:
        lines = [drawn_text(language, random.Random(1)), *practice[language] * 5]
        (folder / f"{language}.txt").write_text("\n".join(lines))


main()
