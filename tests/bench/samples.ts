// Answers from the practice corpus, in three sizes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { ROOT } from "../../scripts/run.ts";

export interface Sample {
  question: string;
  keyPoints: string[];
  answer: string;
}

export const SIZES: number[] = [40, 130, 400];

export function practiceSamples(): Sample[] {
  const folder = join(ROOT, "data/practice");
  const files = readdirSync(folder).filter((name) => /^(en|de|ownwords|guide)-/.test(name));
  const blocks = files.flatMap((name) => readFileSync(join(folder, name), "utf8").split(/\n(?=Q\|)/));
  return blocks.flatMap((block) => {
    const lines = (kind: string): string[] =>
      block.split("\n").flatMap((line) => (line.startsWith(`${kind}|`) ? line.split("|").slice(-1) : []));
    const question = [...lines("C"), ...lines("Q")].join(" ");
    return lines("A").map((answer) => ({ question, keyPoints: lines("P"), answer }));
  });
}

/** `count` samples of each size. No practice answer makes 400 tokens, so those join two questions and their answers. */
export function samplesBySize(tokenizerFile: string, count: number): Sample[][] {
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(tokenizerFile, "utf8")), {});
  const tokens = (text: string): number => tokenizer.encode(text, { add_special_tokens: false }).ids.length;
  const all = practiceSamples().filter((_, index) => index % 5 === 0);
  const long = all.filter((sample) => sample.answer.length > 250 && sample.keyPoints.length <= 3);
  const joined = long.flatMap((first, index) =>
    long.slice(index + 1, index + 30).map((second) => ({
      question: `${first.question} ${second.question}`,
      keyPoints: [...first.keyPoints, ...second.keyPoints],
      answer: `${first.answer} ${second.answer}`,
    })),
  );
  return SIZES.map((size) => {
    const found: Sample[] = [];
    for (const sample of size > 200 ? joined : all) {
      const [question = 0, answer = 0, keyPoints = 0] = [
        sample.question,
        sample.answer,
        sample.keyPoints.join(" "),
      ].map(tokens);
      const isOnePass = question <= 128 && answer <= 220 && keyPoints <= 160;
      if (isOnePass && Math.abs(question + answer + keyPoints + 4 - size) <= size * 0.05) found.push(sample);
      if (found.length === count) break;
    }
    return found;
  });
}
