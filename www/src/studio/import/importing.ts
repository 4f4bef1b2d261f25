import { batch, type Signal, signal } from "@preact/signals";
import demoUrl from "../../../../examples/demo.csv?url";
import type { NamedFile } from "../../engine/studio";
import type { Column, Import } from "../../engine/types";
import { type Entry, toEntries } from "../course/entries";
import { createCourse, openCourse } from "../course/library";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { readFile } from "../files";
import { t } from "../messages";
import { go, route } from "../route";
import { clearTrouble, reportTrouble } from "../shell/trouble";

export interface Found {
  imported: Import;
  entries: Entry[];
}

/** Where an import stands; each step has its dialog. */
export type ImportStep =
  | { is: "pasting" }
  | { is: "reading" }
  | { is: "asking-columns"; file: NamedFile; rows: string[][] }
  | { is: "asking-where"; found: Found; course: OpenCourse }
  | { is: "empty"; imported: Import };

export const importStep: Signal<ImportStep | undefined> = signal();

export function endImport(): void {
  importStep.value = undefined;
}

export function takeInto(course: OpenCourse, { imported, entries }: Found, how: "add" | "replace"): void {
  batch(() => {
    course.take(imported, entries, how);
    go({ screen: "questions", course: course.id });
    endImport();
  });
}

function place(found: Found): void {
  const course = openCourse.value?.id === route.value.course ? openCourse.value : undefined;
  if (found.entries.length === 0) importStep.value = { is: "empty", imported: found.imported };
  else if (course && course.entries.value.length > 0) importStep.value = { is: "asking-where", found, course };
  else takeInto(course ?? createCourse(), found, "add");
}

async function run(name: string, read: () => Promise<NamedFile>, columns?: Column[]): Promise<void> {
  const reading: ImportStep = { is: "reading" };
  const isCancelled = (): boolean => importStep.value !== reading;
  clearTrouble();
  importStep.value = reading;
  try {
    const file = await read();
    const result = await (await studio()).importFile(file.name, file.bytes, columns);
    if (isCancelled()) return;
    if ("ambiguous" in result) {
      importStep.value = { is: "asking-columns", file, rows: result.ambiguous };
      return;
    }
    const entries = await toEntries(result.import.course.drafts.map((draft, key) => ({ key, draft })));
    if (!isCancelled()) place({ imported: result.import, entries });
  } catch (error) {
    if (isCancelled()) return;
    endImport();
    reportTrouble(name ? t("file.unreadable", { name }) : t("paste.unreadable"), error);
  }
}

export function importFiles([file, ...others]: File[]): void {
  if (others.length > 0) reportTrouble(t("import.oneAtATime"));
  else if (file) void run(file.name, () => readFile(file));
}

export function importText(text: string): void {
  importFiles([new File([text], "")]);
}

export function importWithColumns(file: NamedFile, columns: Column[]): void {
  void run(file.name, async () => file, columns);
}

export function importDemo(): void {
  const name = `${t("start.demoTitle")}.csv`;
  void run(name, async () => {
    const response = await fetch(demoUrl);
    if (!response.ok) throw new Error(t("checkConnection"));
    return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
  });
}

export function askForPaste(): void {
  importStep.value = { is: "pasting" };
}
