// How long the studio takes to import 5,000 and 50,000 questions, how much memory that needs, and how it responds then.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "@playwright/test";
import { csv, type Upload, xlsx } from "../studio/files.ts";
import { Instructor, publishStudio } from "../studio/instructor.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { COURSE } from "../support/course.ts";
import { Host } from "../support/server.ts";
import { tempFolder } from "../support/sites.ts";

const RUNS = 3;
const TIMEOUT_MS = 300_000;

/** Runs in the page before the studio. */
const STOPWATCH = `
  const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.imported = new Promise((resolve) => addEventListener("change", async () => {
    const start = performance.now();
    while (!document.querySelector("[role=option]")) await afterPaint();
    await afterPaint();
    resolve(performance.now() - start);
  }, { capture: true, once: true }));
  window.keystrokes = [];
  addEventListener("keydown", async ({ timeStamp }) => {
    await afterPaint();
    keystrokes.push(performance.now() - timeStamp);
  }, true);
  window.scrollFrames = async () => {
    const frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 120; ) {
      document.querySelector("[role=listbox]").scrollTop += 240;
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    return frames;
  };
`;

function quantile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN);
}

/** The resident memory of the page's process, which holds its workers too. */
async function megabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1024;
}

async function slowKeystroke(page: Page, text: string): Promise<number> {
  await page.keyboard.type(text, { delay: 80 });
  return quantile(await page.evaluate("keystrokes.splice(0)"), 0.95);
}

async function measure(address: string, file: string): Promise<Record<string, number>> {
  const browser = await chromium.launch(CHROMIUM);
  try {
    const page = await browser.newPage({ locale: "en-GB" });
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.addInitScript(STOPWATCH);
    await page.goto(address, { waitUntil: "networkidle" });
    const instructor = new Instructor(page);
    const before = await megabytes(browser);
    await instructor.choose("Choose a file", file);
    const importing: number = await page.evaluate("imported");
    await page.locator("[data-saved=saved]").waitFor();
    const memory = (await megabytes(browser)) - before;
    const scrolling = quantile(await page.evaluate("scrollFrames()"), 0.95);
    await instructor.field("Model answer").focus();
    const typing = await slowKeystroke(page, "One more sentence for the model answer. ");
    await page.getByRole("searchbox").focus();
    const searching = await slowKeystroke(page, "classed as mammals 123");
    return {
      "import ms": importing,
      "added MB": memory,
      "scroll frame ms": scrolling,
      "typing ms": typing,
      "search ms": searching,
    };
  } finally {
    await browser.close();
  }
}

function bank(count: number): string[][] {
  const rows = Array.from({ length: count }, (_, at) => {
    const { question = "", answer = "" } = COURSE[at % COURSE.length] ?? {};
    return [`Topic ${at % 40}`, `Case ${at}: ${question}`, `In case ${at}: ${answer}`];
  });
  return [["Topic", "Question", "Model answer"], ...rows];
}

function onDisk({ name, buffer }: Upload): string {
  const path = join(tempFolder(), name);
  writeFileSync(path, buffer);
  return path;
}

const host = await new Host().start();
try {
  const table: Record<string, Record<string, number>> = {};
  for (const file of [
    csv("5000.csv", bank(5000)),
    await xlsx("5000.xlsx", bank(5000)),
    await xlsx("50000.xlsx", bank(50_000)),
  ]) {
    const runs: Record<string, number>[] = [];
    while (runs.length < RUNS) runs.push(await measure(publishStudio(host), onDisk(file)));
    const median = (name: string): number =>
      quantile(
        runs.map((run) => run[name] ?? Number.NaN),
        0.5,
      );
    table[file.name] = Object.fromEntries(Object.keys(runs[0] ?? {}).map((name) => [name, median(name)]));
  }
  console.log(`Medians of ${RUNS} runs, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]}`);
  console.log("Frames and keystrokes are each run's 95th percentile; a keystroke lasts until the next paint.");
  console.table(table);
  console.log("Targets: 5,000 questions in under 2,000 ms; 50,000 in about ten times the time and memory.");
} finally {
  await host.stop();
}
