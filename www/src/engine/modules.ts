// Loads one of the wasm builds, inside a worker.
import { relaxedSimd } from "wasm-feature-detect";
import relaxedUrl from "../../wasm/relaxed.bin?url";
import simdUrl from "../../wasm/simd.bin?url";
import webgpuUrl from "../../wasm/webgpu.bin?url";
import { instantiate } from "./instantiate";

export type CpuModule = typeof import("../../wasm/simd.js");
export type GpuModule = typeof import("../../wasm/webgpu.js");

export async function cpuModule(): Promise<CpuModule> {
  return (await relaxedSimd())
    ? instantiate(import("../../wasm/relaxed.js"), relaxedUrl)
    : instantiate(import("../../wasm/simd.js"), simdUrl);
}

export function gpuModule(): Promise<GpuModule> {
  return instantiate(import("../../wasm/webgpu.js"), webgpuUrl);
}
