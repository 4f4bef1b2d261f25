import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { NamedFile } from "../../engine/studio";
import type { Assessment, Course, Draft, Examples, Import, Question, Responses, Skipped } from "../../engine/types";
import { t } from "../messages";
import { FORMAT, type Parts } from "../storage/database";
import { save } from "../storage/saving";
import { BLANK_DRAFT, type Counts, countEntries, type Entry, toEntries } from "./entries";
import { toPages } from "./pages";

/** What a course stores beside its drafts, a part each. */
export interface Details {
  title?: string;
  media?: Course["media"];
  /** What its imports left out, and what they remarked. */
  report?: { skipped: Skipped[]; notes: string[] };
  /** Her choice of language packs. */
  languages?: string[];
  learnt?: { examples: Examples; marks: number };
  /** The files under review, and the bank as it was when they were read. */
  sheets?: { files: NamedFile[]; questions: Question[] };
  responses?: Responses;
  /** Of the first so many responses. */
  assessments?: Assessment[];
}

/** The course being edited. Every change is saved as it is made. */
export class OpenCourse {
  readonly id: string;
  readonly entries: Signal<Entry[]>;
  readonly details: Signal<Details>;
  readonly counts: ReadonlySignal<Counts> = computed(() => countEntries(this.entries.value));

  constructor(id: string, entries: Entry[] = [], details: Details = {}) {
    this.id = id;
    this.entries = signal(entries);
    this.details = signal(details);
  }

  get title(): string {
    return this.details.value.title?.trim() || t("course.untitled");
  }

  get content(): Course {
    const drafts = this.entries.value.map(({ draft }) => draft);
    return { title: this.title, drafts, media: this.details.value.media ?? {} };
  }

  set(change: Details): void {
    this.#change(this.entries.value, [], change);
  }

  /** Brings in an import's `entries`, after the present questions or in their place. */
  take({ course, skipped, notes }: Import, entries: Entry[], how: "add" | "replace"): void {
    const { title, media, report }: Details = how === "add" ? this.details.value : { title: this.details.value.title };
    const [before, first] = [this.entries.value, how === "add" ? this.#nextKey() : 0];
    const taken = entries.map((entry, at) => ({ ...entry, key: first + at }));
    const changed = how === "add" ? taken : [...before, ...taken];
    this.#change(
      how === "add" ? [...before, ...taken] : taken,
      changed.map(({ key }) => key),
      {
        title: title || course.title,
        media: { ...media, ...course.media },
        report: { skipped: [...(report?.skipped ?? []), ...skipped], notes: [...(report?.notes ?? []), ...notes] },
      },
    );
  }

  /** Gives the key of the new question. */
  addBlank(topic = ""): number {
    const key = this.#nextKey();
    const entry: Entry = { key, draft: { ...BLANK_DRAFT, topic }, readiness: "flawed", warnings: [] };
    this.#change([...this.entries.value, entry], [key]);
    return key;
  }

  async edit(key: number, change: Partial<Draft>): Promise<void> {
    const at = this.entries.value.findIndex((entry) => entry.key === key);
    const before = this.entries.value[at];
    if (!before) return;
    const edited = { ...before, draft: { ...before.draft, ...change } };
    this.#change(this.entries.value.with(at, edited), [key]);

    const [inspected] = await toEntries([edited]);
    const now = this.entries.value.indexOf(edited);
    // Not found after a later keystroke, which has its own inspection on the way.
    if (inspected && now >= 0) this.entries.value = this.entries.value.with(now, inspected);
  }

  remove(key: number): void {
    const others = this.entries.value.filter((entry) => entry.key !== key);
    this.#change(others, [key]);
  }

  #nextKey(): number {
    return (this.entries.value.at(-1)?.key ?? -1) + 1;
  }

  #change(entries: Entry[], changedKeys: number[], details?: Details): void {
    batch(() => {
      this.entries.value = entries;
      if (details) this.details.value = { ...this.details.value, ...details };
    });
    const parts: Parts = new Map([...toPages(entries, changedKeys), ...Object.entries(details ?? {})]);
    const title = this.details.value.title ?? "";
    save({ listing: { format: FORMAT, id: this.id, title, questions: entries.length, changed_at: Date.now() }, parts });
  }
}
