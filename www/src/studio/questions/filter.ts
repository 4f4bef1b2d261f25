import type { Draft } from "../../engine/types";
import type { Entry } from "../course/entries";

export const SHOWN = ["all", "unfinished", "warned", "ready"] as const;

export interface Filter {
  search: string;
  show: (typeof SHOWN)[number];
  /** Undefined for every topic. */
  topic?: string;
}

export const NO_FILTER: Filter = { search: "", show: "all" };

const TESTS: Record<Filter["show"], (entry: Entry) => boolean> = {
  all: () => true,
  unfinished: ({ readiness }) => readiness !== "ready",
  warned: ({ warnings }) => warnings.length > 0,
  ready: ({ readiness }) => readiness === "ready",
};

const fold = (text: string): string => text.normalize().toLowerCase();

/** An edit makes a new draft, so only that one is folded again. */
const folded = new WeakMap<Draft, string>();

function searchedText(draft: Draft): string {
  let text = folded.get(draft);
  if (text === undefined) {
    const { question, context, topic, id, model_answers, options } = draft;
    text = fold([question, context, topic, id, ...model_answers, ...options.map((option) => option.text)].join("\n"));
    folded.set(draft, text);
  }
  return text;
}

/** The entry with the key `kept` always passes: a question must not vanish while she mends it. */
export function applyFilter(entries: Entry[], { search, show, topic }: Filter, kept?: number): Entry[] {
  const words = fold(search).split(/\s+/).filter(Boolean);
  if (words.length === 0 && show === "all" && topic === undefined) return entries;
  const passes = (entry: Entry): boolean =>
    TESTS[show](entry) &&
    (topic === undefined || entry.draft.topic === topic) &&
    words.every((word) => searchedText(entry.draft).includes(word));
  return entries.filter((entry) => entry.key === kept || passes(entry));
}

export function topicsOf(entries: Entry[]): string[] {
  const topics = new Set<string>();
  for (const { draft } of entries) topics.add(draft.topic);
  return [...topics];
}
