// `rehearse grade` beside native onnxruntime with int8 weights, on all cores. The argument is a JSON Lines file.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REHEARSE } from "../../scripts/assemble.ts";
import { BENCH, PEER, preparePeer, python } from "./peer.ts";

const [file] = process.argv.slice(2);
if (!file) throw new Error("name a JSON Lines file of answers");
preparePeer();

function seconds(rows: string): number {
  const started = performance.now();
  execFileSync(REHEARSE, ["grade", rows, "--json", "--languages", "en,de"], { stdio: ["ignore", "ignore", "inherit"] });
  return (performance.now() - started) / 1000;
}

const lines = readFileSync(file, "utf8").trim().split("\n");
const tenth = join(BENCH, "tenth.jsonl");
writeFileSync(tenth, lines.filter((_, index) => index % 10 === 0).join("\n"));
const [few, all] = [seconds(tenth), seconds(file)];
const peer = Number(execFileSync(python(), [join(import.meta.dirname, "onnx_peer.py"), "time", PEER, file]));
console.log(`${lines.length} answers: Rehearse ${all.toFixed(1)} s, onnxruntime ${peer.toFixed(1)} s`);
console.log(`${(peer / all).toFixed(2)} times as fast; a tenth of the rows took ${few.toFixed(1)} s`);
