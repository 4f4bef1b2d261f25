// How long the studio takes to review 300 answers on the CPU, from the click to the findings, loading the model included.
// Takes a sheet of answers with their questions and model answers; without one, it uses a made-up class.
import { cpus, loadavg } from "node:os";
import { chromium } from "@playwright/test";
import { ANSWER_HEADER, BANK, classAnswers } from "../studio/class-answers.ts";
import { csv } from "../studio/files.ts";
import { Instructor, publishStudio } from "../studio/instructor.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { Host } from "../support/server.ts";

const ANSWERS = 300;
const TARGET_SECONDS = 45;
const TIMEOUT_MS = 600_000;

const sheet = process.argv[2];
const host = await new Host().start();
const browser = await chromium.launch(CHROMIUM);
try {
  const page = await browser.newPage({ locale: "en-GB" });
  await page.goto(`${publishStudio(host)}?backend=cpu`);
  const instructor = new Instructor(page);
  if (sheet) {
    await instructor.button("Get a second opinion").click();
  } else {
    await instructor.import(csv("Science.csv", BANK));
    await instructor.goTo("Review marks");
  }
  await instructor.choose("Choose files", sheet ?? csv("Class.csv", [ANSWER_HEADER, ...classAnswers(ANSWERS)]));
  const loaded = await page.getByRole("heading", { name: /answers to/ }).innerText();

  const start = performance.now();
  await instructor.button("Start the review").click();
  await page.locator(".list-tabs").waitFor({ timeout: TIMEOUT_MS });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]}`);
  console.log(`${loaded}: reviewed in ${seconds} s (target for ${ANSWERS}: under ${TARGET_SECONDS} s)`);
} finally {
  await browser.close();
  await host.stop();
}
