import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempDisposableSync,
  mkdtempSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Bank } from "../../www/src/engine/types.ts";

export const ROOT: string = join(import.meta.dirname, "../..");
const REHEARSE = process.env.REHEARSE ?? join(ROOT, "target/release/rehearse");

let scratch: string | undefined;

/** An empty folder that is removed when the process ends. */
export function tempFolder(): string {
  if (scratch === undefined) {
    const { path, remove } = mkdtempDisposableSync(join(tmpdir(), "rehearse-test-"));
    process.on("exit", remove);
    scratch = path;
  }
  return mkdtempSync(join(scratch, "t"));
}

export interface Row {
  topic: string;
  question: string;
  answer: string;
  hint?: string;
  context?: string;
}

export function buildSiteFrom(bankFile: string, options: string[] = []): string {
  const site = join(tempFolder(), "site");
  execFileSync(REHEARSE, ["build", bankFile, "--out", site, ...options], { cwd: ROOT, stdio: "pipe" });
  return site;
}

const built = new Map<string, string>();

/** The site of these rows, built once. Tests share it, so change it only through `editSite`. */
export function buildSite(rows: Row[], options: string[] = []): string {
  const quote = (cell = ""): string => `"${cell.replaceAll('"', '""')}"`;
  const lines = rows.map((row) => [row.topic, row.context, row.question, row.answer, row.hint].map(quote).join(","));
  const csv = ["topic,context,question,model answer,hint", ...lines].join("\n");
  const key = `${options}\n${csv}`;
  let site = built.get(key);
  if (site === undefined) {
    const bankFile = join(tempFolder(), "science.csv");
    writeFileSync(bankFile, csv);
    site = buildSiteFrom(bankFile, options);
    built.set(key, site);
  }
  return site;
}

export type SiteBank = Bank & { scorm?: boolean };

export function readBank(site: string): SiteBank {
  return JSON.parse(readFileSync(join(site, "bank.json"), "utf8"));
}

/** A copy of `site` with what a CSV cannot say: a changed bank.json, and further files. */
export function editSite(site: string, edit: (bank: SiteBank) => void, extra: Record<string, string> = {}): string {
  const copy = join(tempFolder(), "site");
  cpSync(site, copy, { recursive: true });
  const bank = readBank(site);
  edit(bank);
  for (const [url, content] of Object.entries({ ...extra, "bank.json": JSON.stringify(bank) })) {
    mkdirSync(dirname(join(copy, url)), { recursive: true });
    writeFileSync(join(copy, url), content);
    const entry = JSON.stringify({ url, revision: hash("sha256", content) });
    const others = `self.COURSE_FILES.filter((file) => file.url !== ${JSON.stringify(url)})`;
    appendFileSync(join(copy, "course-files.js"), `\n;self.COURSE_FILES = [...${others}, ${entry}];`);
  }
  return copy;
}
