// Prepares the shipped model for onnxruntime, in target/bench.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REHEARSE } from "../../scripts/assemble.ts";
import { output, ROOT, run } from "../../scripts/run.ts";

export const BENCH: string = join(ROOT, "target", "bench");
export const PEER: string = join(BENCH, "peer");

/** A Python with onnxruntime: the one in PYTHON or on the path, else a fresh environment. */
export function python(): string {
  const own = join(BENCH, "python", "bin", "python");
  const works = (program: string): boolean =>
    output(program, ["-c", "import onnx, onnxruntime, safetensors, tokenizers; tokenizers.Tokenizer.compile"]) !==
    undefined;
  const found = [process.env.PYTHON ?? "python3", own].find(works);
  if (found) return found;
  run("python3", ["-m", "venv", join(BENCH, "python")]);
  run(own, ["-m", "pip", "install", "--quiet", "onnx", "onnxruntime", "safetensors", "tokenizers>=1", "sympy"]);
  return own;
}

export function preparePeer(): void {
  const [manifest, stamp] = [readFileSync(join(ROOT, "models/manifest.json"), "utf8"), join(PEER, "made-from.json")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === manifest) return;
  run(REHEARSE, ["unpack", "--model", "models", "--languages", "en,de", "--out", PEER]);
  run(python(), ["tests/bench/onnx_peer.py", "make", PEER]);
  writeFileSync(stamp, manifest);
}
