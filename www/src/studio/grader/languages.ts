import type { Draft, Question } from "../../engine/types";
import { BLANK_DRAFT } from "../course/entries";
import { studio } from "../engine";

/** Enough to find a large bank's languages without reading all of it. */
const SAMPLE = 500;

/** The language packs that these drafts need. */
export async function languagesOf(drafts: Draft[]): Promise<string[]> {
  const step = Math.ceil(drafts.length / SAMPLE);
  const sample = drafts.filter((_, at) => at % step === 0);
  return (await (await studio()).bank({ title: "", drafts: sample, media: {} })).languages;
}

export function languagesOfQuestions(questions: Question[]): Promise<string[]> {
  const drafts = questions.map(({ text, solution }): Draft => {
    const answers = solution.type === "text" ? solution.model_answers : solution.options;
    return { ...BLANK_DRAFT, question: text, model_answers: answers.map((answer) => answer.text) };
  });
  return languagesOf(drafts);
}
