import type { Draft, Inspection, Question, Warning } from "../../engine/types";
import { studio } from "../engine";

/** Drafts go to the worker this many at a time, so that copying them never stalls the page. */
const BATCH = 1000;

export type Readiness = "ready" | "needs_model_answer" | "flawed";

export interface KeyedDraft {
  /** Ascending through a course, and unchanged by edits. */
  key: number;
  draft: Draft;
}

/** A draft with as much of its inspection as a list needs. */
export interface Entry extends KeyedDraft {
  readiness: Readiness;
  warnings: Warning[];
}

export const BLANK_DRAFT: Draft = {
  place: "",
  id: "",
  topic: "",
  context: "",
  question: "",
  model_answers: [],
  hint: "",
  explanation: "",
  wrong_answers: [],
  options: [],
  multiple: false,
  suggestion: "",
};

async function inspectAll<Kept>(drafts: Draft[], keep: (inspection: Inspection) => Kept): Promise<Kept[]> {
  const kept: Kept[] = [];
  for (let at = 0; at < drafts.length; at += BATCH) {
    kept.push(...(await (await studio()).inspect(drafts.slice(at, at + BATCH))).map(keep));
  }
  return kept;
}

function readinessOf({ question, needs_model_answer }: Inspection): Readiness {
  if (question) return "ready";
  return needs_model_answer ? "needs_model_answer" : "flawed";
}

export async function toEntries(keyed: KeyedDraft[]): Promise<Entry[]> {
  const drafts = keyed.map(({ draft }) => draft);
  const found = await inspectAll(drafts, (it) => ({ readiness: readinessOf(it), warnings: it.warnings }));
  return found.map((findings, at) => ({ ...(keyed[at] as KeyedDraft), ...findings }));
}

export async function readyQuestions(drafts: Draft[]): Promise<Question[]> {
  return (await inspectAll(drafts, ({ question }) => question ?? [])).flat();
}

export type Counts = Record<Readiness | "warned", number>;

export function countEntries(entries: Entry[]): Counts {
  const counts: Counts = { ready: 0, needs_model_answer: 0, flawed: 0, warned: 0 };
  for (const { readiness, warnings } of entries) {
    counts[readiness] += 1;
    if (warnings.length > 0) counts.warned += 1;
  }
  return counts;
}
