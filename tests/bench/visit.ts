// What a first visit to the demo course costs: bytes, memory over 1,000 grades, and the longest main-thread task.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import type { Grader } from "../../www/src/engine/index.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { WEBGPU_FLAGS } from "../support/builds.ts";
import { Host } from "../support/server.ts";
import { buildSiteFrom, ROOT } from "../support/sites.ts";
import { Student } from "../support/student.ts";
import { practiceSamples } from "./samples.ts";

declare const grader: Grader;

const TASKS = "disabled-by-default-devtools.timeline";
const site = buildSiteFrom("examples/demo.csv");
cpSync(join(ROOT, "lib/assets"), join(site, "lib/assets"), { recursive: true });
cpSync(join(ROOT, "lib/index.js"), join(site, "lib/index.js"));
const host = await new Host().start();
const address = host.publish(site);
const browser = await chromium.launch({ ...CHROMIUM, args: [...(CHROMIUM.args ?? []), ...WEBGPU_FLAGS] });
const session = await browser.newBrowserCDPSession();

/** The largest renderer's memory in MB, from Linux: its resident peak with the code that all tabs share, or its own. */
async function memory(field: "VmHWM" | "RssAnon"): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const read = (id: number): number =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return Math.round(
    Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => read(id))) * 1.024e-3,
  );
}

/** The most processor time in ms that one task of a page took. On few cores, a task also waits for the workers. */
function busiestTask(trace: Buffer): number {
  const events: { name: string; tid: number; tdur?: number; args: { name?: string } }[] = JSON.parse(
    trace.toString(),
  ).traceEvents;
  const pages = events.filter(({ args }) => args.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && pages.includes(tid));
  return Math.round(Math.max(...tasks.map(({ tdur }) => tdur ?? 0)) / 1000);
}

for (const backend of ["cpu", "webgpu"]) {
  const context = await browser.newContext({ locale: "en-GB" });
  await context.addInitScript(`window.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((task) => { longest = Math.max(longest, task.duration) }))
      .observe({ type: "longtask" })`);
  host.sent.length = 0;
  let ownPeak = 0;
  const sampling = setInterval(async () => {
    ownPeak = Math.max(await memory("RssAnon").catch(() => 0), ownPeak);
  }, 25);
  const page = await context.newPage();
  // Chromium's own pages have a renderer too, which is busy while a window opens.
  await page.waitForTimeout(2000);
  if (backend === "cpu") await browser.startTracing(page, { categories: [TASKS] });
  const student = await new Student(page).open(`${address}?backend=${backend}`);
  await student.waitForMarker();
  await student.waitUntilStored();
  const megabytes = host.sent.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  console.log(`${backend}: first visit ${megabytes.toFixed(1)} MB`);
  if (backend === "cpu") {
    await student.answer("Something to do with water, air and the way that the light falls.");
    await student.grade.waitFor();
    console.log(`longest task over 50 ms: ${await student.page.evaluate("longest")} ms`);
    console.log(`most processor time in a task: ${busiestTask(await browser.stopTracing())} ms`);
    console.log(`peak memory: ${ownPeak} MB the tab's own, ${await memory("VmHWM")} MB with shared code`);

    await student.page.goto(`${address}bank.json`);
    await student.page.evaluate(`import("./lib/index.js").then(async ({ Grader }) => {
      self.grader = await Grader.load({ modelUrl: "model/", backend: "cpu" }) })`);
    const samples = practiceSamples();
    for (let done = 0; done < 1000; done += 250) {
      await student.page.evaluate(
        async (samples) => {
          for (const { question, keyPoints, answer } of samples) {
            await grader.grade(await grader.question(question, [keyPoints.join(" ")]), answer);
          }
        },
        samples.slice(done, done + 250),
      );
      console.log(`the tab's own memory after ${done + 250} grades: ${await memory("RssAnon")} MB`);
    }
  }
  clearInterval(sampling);
  await context.close();
}
await browser.close();
await host.stop();
