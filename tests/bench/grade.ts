// `npm run bench`: Rehearse and onnxruntime-web in turn, in one Chromium, on the same weights and answers.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type BrowserContext, chromium, type Page } from "@playwright/test";
import { ROOT } from "../../scripts/run.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { type Build, forceBuild, WEBGPU_FLAGS, waitForAdapter } from "../support/builds.ts";
import { Host } from "../support/server.ts";
import { tempFolder } from "../support/sites.ts";
import { BENCH, PEER, preparePeer } from "./peer.ts";
import { type Sample, SIZES, samplesBySize } from "./samples.ts";

interface Contender {
  name: string;
  engine: "rehearse" | "onnxruntime";
  backend: "cpu" | "webgpu";
  weights?: string;
  build?: Build;
}

interface Timed {
  score: number;
  milliseconds: number;
}

declare function start(contender: Contender, sample: Sample): Promise<number>;
declare function time(samples: Sample[]): Promise<Timed[]>;

const { values: options } = parseArgs({
  options: { json: { type: "boolean" }, only: { type: "string" }, rounds: { type: "string", default: "4" } },
});

const CONTENDERS: Contender[] = [
  { name: "Rehearse, relaxed SIMD", engine: "rehearse", backend: "cpu" },
  { name: "Rehearse, plain SIMD", engine: "rehearse", backend: "cpu", build: "simd" },
  { name: "onnxruntime-web, int8", engine: "onnxruntime", backend: "cpu", weights: "int8" },
  { name: "Rehearse, WebGPU", engine: "rehearse", backend: "webgpu" },
  { name: "onnxruntime-web, WebGPU f32", engine: "onnxruntime", backend: "webgpu", weights: "f32" },
  { name: "onnxruntime-web, WebGPU f16", engine: "onnxruntime", backend: "webgpu", weights: "f16" },
];

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 0.5))] ?? Number.NaN;

function layOutSite(): void {
  const folders = {
    ".": "tests/bench/page",
    lib: "lib",
    model: "models",
    ort: "node_modules/onnxruntime-web/dist",
    tokenizers: "node_modules/@huggingface/tokenizers/dist",
  };
  mkdirSync(BENCH, { recursive: true });
  for (const [name, source] of Object.entries(folders))
    cpSync(join(ROOT, source), join(BENCH, name), { recursive: true });
}

async function open(
  context: BrowserContext,
  url: string,
  contender: Contender,
  sample: Sample,
): Promise<[Page, number]> {
  const page = await context.newPage();
  if (contender.build) await forceBuild(page, contender.build);
  await page.goto(url);
  return [page, await page.evaluate(([contender, sample]) => start(contender, sample), [contender, sample] as const)];
}

preparePeer();
layOutSite();
const samples = samplesBySize(join(PEER, "tokenizer.json"), 10);
const firstSample = samples[1]?.[0] as Sample;
const host = await new Host().start();
const url = host.publish(BENCH);
const args = [...(CHROMIUM.args ?? []), ...WEBGPU_FLAGS];
const context = await chromium.launchPersistentContext(tempFolder(), { ...CHROMIUM, args });

const probe = await context.newPage();
await probe.goto(url);
await waitForAdapter(probe);
const adapter = await probe.evaluate(async () => {
  const found = await navigator.gpu?.requestAdapter();
  const name = found && `${found.info.vendor} ${found.info.architecture} ${found.info.description}`.trim();
  return { name, isHardware: found?.info.isFallbackAdapter === false, hasF16: found?.features.has("shader-f16") };
});
// Times on a software adapter say nothing about a GPU.
const contenders = CONTENDERS.filter(({ backend, weights }) => {
  const canRun = backend === "cpu" || (adapter.isHardware && (weights !== "f16" || adapter.hasF16));
  return canRun && backend === (options.only ?? backend);
});

const entries = [];
for (const contender of contenders) {
  const firstGrades: number[] = [];
  // The first visit only fills the caches.
  for (let visit = 0; visit < 4; visit += 1) {
    const [page, milliseconds] = await open(context, url, contender, firstSample);
    if (visit > 0) firstGrades.push(milliseconds);
    await page.close();
  }
  entries.push({ contender, firstGrades, timed: samples.map((): Timed[] => []), page: probe });
}
for (const entry of entries) [entry.page] = await open(context, url, entry.contender, firstSample);
// The engines take turns, so that all meet the same background load. Round 0 warms up.
for (let round = 0; round <= Number(options.rounds); round += 1) {
  for (const [size, ofSize] of samples.entries()) {
    for (const { page, timed } of entries) {
      await page.bringToFront();
      const results = await page.evaluate((samples) => time(samples), ofSize);
      if (round > 0) timed[size]?.push(...results);
    }
  }
}
await context.close();
await host.stop();

const measured = entries.map(({ contender, firstGrades, timed }) => ({
  ...contender,
  times: [firstGrades, ...timed.map((results) => results.map((result) => result.milliseconds))],
  scores: timed.flat().map((result) => result.score),
}));
const MEASURES = ["first grade", ...SIZES.map((size) => `${size} tokens`)];
const results = measured.map(({ name, backend, times, scores }) => {
  const peers = measured.filter((other) => other.engine === "onnxruntime" && other.backend === backend);
  const figures = times.map((values, index) => {
    const fastestPeer = Math.min(...peers.map((peer) => quantile(peer.times[index] ?? [], 0.5)));
    const median = quantile(values, 0.5);
    return [MEASURES[index], { median, p95: quantile(values, 0.95), ratio: fastestPeer / median }] as const;
  });
  const scoreGap = Math.max(...scores.map((score, index) => Math.abs(score - (measured[0]?.scores[index] ?? 0))));
  return { name, figures, scoreGap };
});

if (options.json) {
  console.log(
    JSON.stringify({ adapter, results: results.map((row) => ({ ...row, figures: Object.fromEntries(row.figures) })) }),
  );
} else {
  console.log(`WebGPU adapter: ${adapter.name ?? "none"}${adapter.isHardware ? "" : " (not hardware, so not timed)"}`);
  console.log("Median ms / p95 ms / times as fast as the fastest peer on that device");
  const cell = ({ median, p95, ratio }: Record<string, number>): string =>
    `${median?.toFixed(1)} / ${p95?.toFixed(1)} / ${ratio?.toFixed(2)}`;
  const row = ({ figures, scoreGap }: (typeof results)[number]): object => ({
    ...Object.fromEntries(figures.map(([measure, figure]) => [measure, cell(figure)])),
    "score gap": scoreGap.toFixed(3),
  });
  console.table(Object.fromEntries(results.map((result) => [result.name, row(result)])));
}
