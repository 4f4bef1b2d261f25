// A made-up class and its answers to a small bank, marked by the key points that each answer was built from.
import { MIRROR, WHALES } from "../support/course.ts";
import type { Cells } from "./files.ts";

export const BANK: Cells = [
  ["Topic", "Question", "Model answer"],
  ...[WHALES, MIRROR].map((row) => [row.topic, row.question, row.answer]),
];

const OPENINGS = [
  "",
  "I think that ",
  "As far as I remember, ",
  "The main reason is that ",
  "In the lecture we heard that ",
];
const ENDINGS = [
  "",
  " That is the usual explanation.",
  " I read this in the textbook last week.",
  " We saw an example of it in class.",
  " At least that is how I understood it.",
  " There may be other reasons as well.",
  " This was also on the slides.",
];

const CLAIMS: [question: string, claim: string, mark: number][] = [
  [WHALES.question, "they breathe air using lungs and they feed their babies with milk.", 2],
  [MIRROR.question, "the shower puts water vapour into the air, and it condenses into drops on the cold mirror.", 3],
  [WHALES.question, "they have lungs and must come up to breathe air.", 1],
  [MIRROR.question, "the hot water fills the air in the room with vapour.", 1],
  [WHALES.question, "they are very large and live in the ocean.", 0],
  [MIRROR.question, "soap from the shower sticks to the glass.", 0],
  [WHALES.question, "a whale has lungs for breathing air, and the mother gives milk to her calf.", 2],
  [MIRROR.question, "hot water evaporates into the air and then condenses as droplets on the cool glass.", 3],
  [WHALES.question, "they swim in groups and sing to each other.", 0],
];

export const ANSWER_HEADER = ["Name", "Question", "Answer", "Mark"];

/** Up to 315 different answers, a row each. Those from `marked` on have no mark. */
export function classAnswers(count: number, marked = count): Cells {
  return Array.from({ length: count }, (_, at) => {
    const [question, claim, mark] = CLAIMS[at % CLAIMS.length] ?? [];
    const round = Math.floor(at / CLAIMS.length);
    const answer = `${OPENINGS[round % OPENINGS.length]}${claim}${ENDINGS[round % ENDINGS.length]}`;
    return [`Surname${at}`, question, answer, at < marked ? mark : undefined];
  });
}
