// Drafts are stored in pages: one record each would make a large import slow, and one in all every keystroke.
import type { Parts } from "../storage/database";
import type { KeyedDraft } from "./entries";

const PAGE_SIZE = 200;
const PREFIX = "drafts/";

const pageOf = (key: number): number => Math.floor(key / PAGE_SIZE);

/** The pages that hold the `changed` keys, as they now stand. */
export function toPages(all: KeyedDraft[], changed: number[]): Parts {
  const pages = new Map<number, KeyedDraft[]>(changed.map((key) => [pageOf(key), []]));
  for (const { key, draft } of all) pages.get(pageOf(key))?.push({ key, draft });
  return new Map([...pages].map(([page, held]) => [PREFIX + page, held.length > 0 ? held : undefined]));
}

export function fromPages(parts: Parts): KeyedDraft[] {
  const pages = [...parts].filter(([name, page]) => name.startsWith(PREFIX) && page !== undefined);
  return pages.flatMap(([, page]) => page as KeyedDraft[]).sort((a, b) => a.key - b.key);
}
