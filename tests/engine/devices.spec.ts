// The shipped model through the library, on every device.
import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { REHEARSE } from "../../scripts/assemble.ts";
import type { BackendSetting, Grader } from "../../www/src/engine/index.ts";
import { practiceSamples, type Sample } from "../bench/samples.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { beforeWorkers, forceBuild, WEBGPU_FLAGS, waitForAdapter } from "../support/builds.ts";
import { Host } from "../support/server.ts";
import { ROOT, tempFolder } from "../support/sites.ts";

declare const grader: Grader;

test.use({ launchOptions: { ...CHROMIUM, args: [...(CHROMIUM.args ?? []), ...WEBGPU_FLAGS] } });

const SAMPLES = practiceSamples().filter(({ answer }, index) => index % 199 === 0 && answer.length > 30);
// A software adapter takes seconds for a few tokens.
const GPU_SAMPLES = process.env.HARDWARE_GPU
  ? SAMPLES
  : SAMPLES.toSorted((a, b) => JSON.stringify(a).length - JSON.stringify(b).length).slice(0, 3);
const host = new Host();
let url: string;

test.beforeAll(async () => {
  const folder = tempFolder();
  for (const name of ["lib", "models"]) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Test</title>");
  url = (await host.start()).publish(folder);
});
test.afterAll(() => host.stop());

async function load(page: Page, backend: BackendSetting) {
  await page.goto(url);
  await waitForAdapter(page);
  const options = JSON.stringify({ modelUrl: "models/", languages: ["en", "de"], backend });
  await page.evaluate(
    `import("./lib/index.js").then(async ({ Grader }) => { self.grader = await Grader.load(${options}) })`,
  );
  return page.evaluate(() => grader.device);
}

const rows = (samples: Sample[]) =>
  samples.map(({ question, keyPoints, answer }) => ({
    question,
    answer,
    references: [keyPoints.map((text) => `${text} (1 P)`).join("\n")],
  }));

function scores(page: Page, samples: Sample[]) {
  return page.evaluate(async (rows) => {
    const found = [];
    for (const row of rows)
      found.push(await grader.grade(await grader.question(row.question, row.references), row.answer));
    return found.map((grade) => grade.score ?? grade.points);
  }, rows(samples));
}

async function expectNativeScores(page: Page, samples: Sample[]) {
  const file = join(tempFolder(), "answers.jsonl");
  writeFileSync(
    file,
    rows(samples)
      .map((row) => JSON.stringify(row))
      .join("\n"),
  );
  const printed = execFileSync(REHEARSE, ["grade", file, "--json", "--languages", "en,de"], { encoding: "utf8" });
  const native = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map((grade) => grade.score ?? grade.points);
  const gap = Math.max(...(await scores(page, samples)).map((score, index) => Math.abs(score - native[index])));
  console.log(`largest gap to native over ${samples.length} answers: ${gap.toFixed(4)}`);
  expect(gap).toBeLessThan(0.02);
}

for (const build of ["relaxed", "simd"] as const) {
  test(`the ${build} build scores as the command does`, async ({ page }) => {
    await forceBuild(page, build);
    await load(page, "cpu");
    expect(host.requests.findLast((path) => path.includes("/assets/") && path.endsWith(".bin"))).toContain(
      `/${build}-`,
    );
    await expectNativeScores(page, SAMPLES);
  });
}

test("WebGPU scores as the command does, in at most 100 dispatches and one read-back a pass", async ({ page }) => {
  await beforeWorkers(
    page,
    `self.calls = [];
    for (const [owner, name] of [[GPUComputePassEncoder, "dispatchWorkgroups"], [GPUBuffer, "mapAsync"], [GPUDevice, "createShaderModule"]]) {
      const original = owner.prototype[name];
      owner.prototype[name] = function (...args) { calls.push(name); return original.apply(this, args) };
    }`,
  );
  expect(await load(page, "webgpu")).toEqual({ backend: "webgpu" });
  const takeCalls = async () => (await page.workers()[0]?.evaluate<string[]>("calls.splice(0)")) ?? [];
  await takeCalls();
  await scores(page, GPU_SAMPLES.slice(0, 1));
  const calls = await takeCalls();
  const count = (name: string) => calls.filter((call) => call === name).length;
  expect(count("dispatchWorkgroups")).toBeLessThanOrEqual(100);
  expect([count("mapAsync"), count("createShaderModule")]).toEqual([1, 0]);
  await expectNativeScores(page, GPU_SAMPLES);
});

test("WebGPU is the default only on a hardware adapter", async ({ page }) => {
  const expected = process.env.HARDWARE_GPU ? { backend: "webgpu" } : { backend: "cpu", reason: "software-adapter" };
  expect(await load(page, "auto")).toEqual(expected);
});

test("a driver that silently skips shaders fails the start-up check, and the CPU takes over", async ({ page }) => {
  await beforeWorkers(page, "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}");
  expect(await load(page, "webgpu")).toEqual({ backend: "cpu", reason: "check-failed" });
});

test("an answer is still graded when the GPU is lost", async ({ page }) => {
  await beforeWorkers(
    page,
    `const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (...args) { return (self.device = await request.apply(this, args)) }`,
  );
  expect(await load(page, "webgpu")).toEqual({ backend: "webgpu" });
  await page.workers()[0]?.evaluate("device.destroy()");
  await expectNativeScores(page, SAMPLES.slice(0, 3));
  expect(await page.evaluate(() => grader.device)).toEqual({ backend: "cpu", reason: "lost" });
});
